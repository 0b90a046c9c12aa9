"""Tiny trained models, certificates, raw gRPC calls, and replicas that fail on request."""

import ipaddress
import os
import tarfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import grpc
import httpx2
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from grpc_health.v1 import health_pb2, health_pb2_grpc

from slotwise.client.messages import SERVICE, UNARY_METHODS

STORED_ARTIFACTS = Path(__file__).parents[1] / "compatibility" / "artifacts" / "0.2.0"
TOKEN = "a-token-for-these-tests"
SERVING, NOT_SERVING = health_pb2.HealthCheckResponse.SERVING, health_pb2.HealthCheckResponse.NOT_SERVING


def extract_stored_project(directory):
    """Extracts the dataset `shop`, with the slots colour, shape and size, and `bundles` that were trained on it."""
    for name in ("inputs", "bundles"):
        with tarfile.open(STORED_ARTIFACTS / f"{name}.tar.xz") as archive:
            archive.extractall(directory, filter="data")
    return directory


def write_certificate(directory, start_days=-1, end_days=1):
    """Writes a self-signed certificate for 127.0.0.1, with a validity period relative to now. Returns its settings."""
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=test"),
        datetime.now(UTC),
    )
    validity = now + timedelta(start_days), now + timedelta(end_days)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), *validity)
    addresses = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    certificate = builder.add_extension(addresses, critical=False).sign(key, hashes.SHA256())
    directory.mkdir(exist_ok=True)
    pem, paths = serialization.Encoding.PEM, {"tls_cert": directory / "cert.pem", "tls_key": directory / "key.pem"}
    paths["tls_cert"].write_bytes(certificate.public_bytes(pem))
    paths["tls_key"].write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return paths


def call_method(address, method, **fields):
    types = UNARY_METHODS[method]
    with grpc.insecure_channel(address) as channel:
        stub = channel.unary_unary(f"/{SERVICE}/{method}", types.request.SerializeToString, types.reply.FromString)
        return stub(types.request(**fields), timeout=200)


def create_http_client(port, scheme="http", **options):
    return httpx2.Client(base_url=f"{scheme}://127.0.0.1:{port}", trust_env=False, timeout=200, **options)


def get_health(channel):
    return health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(service=SERVICE)).status


def build_text_turns(*texts):
    return [{"user": {"text": text}} for text in texts]


def build_faulty_replica_classes(control_directory):
    """Returns subclasses of the encoder and slot replicas that act on marker words in a turn's text.

    MEMORY raises MemoryError in the encoder. BLOCK holds each such batch in the encoder until the file `release-N`
    exists, where N counts those batches from 0; the file `blocked-N` shows that it waits. EXIT ends a slot's process.
    An encoder does not start while the file `block-start` exists. The classes are local, so Ray pickles them by value.
    """
    from slotwise.serving.replicas import EncoderReplica, SlotReplica

    class FaultyEncoder(EncoderReplica):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            while (control_directory / "block-start").exists():
                time.sleep(0.02)

        def encode_turns(self, turns):
            markers = {word for turn in turns for word in turn.text.split() if word.isupper()}
            if "MEMORY" in markers:
                (control_directory / f"raised-{time.monotonic_ns()}").touch()
                raise MemoryError(turns[0].text)
            if "BLOCK" in markers and not (control_directory / "release-all").exists():
                index = len(list(control_directory.glob("blocked-*")))
                (control_directory / f"blocked-{index}").touch()
                while not any((control_directory / f"release-{name}").exists() for name in (index, "all")):
                    time.sleep(0.02)
            return super().encode_turns(turns)

    class FaultySlot(SlotReplica):
        def decode_slots(self, payload):
            if b"EXIT" in payload:
                os._exit(1)
            return super().decode_slots(payload)

    return FaultyEncoder, FaultySlot
