"""What an operator can set, on the command line or in a Serve config."""

import hmac
import ipaddress
import os
import socket
import ssl
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from cryptography import x509
from pydantic import Field, ValidationError, field_validator, model_validator

from slotwise.client.messages import is_loopback, resolve_token
from slotwise.common.errors import SlotwiseError, format_validation_error
from slotwise.common.settings import Settings
from slotwise.data.dialogue_log import create_log_directory
from slotwise.dialogue.ontology import Ontology, read_ontology

MIN_TOKEN_LENGTH = 16


@dataclass(frozen=True, repr=False)
class TlsCredentials:
    private_key: bytes
    certificate_chain: bytes


@dataclass(frozen=True, repr=False)
class Secrets:
    token: str
    tls: TlsCredentials | None

    def is_authorized(self, authorization_header: str) -> bool:
        scheme, _, token = authorization_header.partition(" ")
        is_equal = hmac.compare_digest(token.encode(errors="replace"), self.token.encode())
        return not self.token or (scheme.lower() == "bearer" and is_equal)


class ServeSettings(Settings):
    ontology: Path | None = None  # replaces the ontology of every version
    host: str = "127.0.0.1"
    port: int = Field(9000, ge=0, le=65535)
    tls_cert: Path | None = None
    tls_key: Path | None = None
    behind_proxy: bool = False  # a proxy in front of the server terminates TLS
    http_port: int | None = Field(None, ge=1, le=65535)
    metrics_port: int | None = Field(None, ge=1, le=65535)
    gateways: int = Field(1, ge=1)  # at most one a node
    gateway_resource: str | None = None  # a custom resource that marks their nodes

    slot_deployments: int = Field(12, ge=0)  # with more slots than this, several share one; with 0, the encoder decodes
    min_replicas: int = Field(1, ge=1)
    max_replicas: int | None = Field(None, ge=1)  # by default the cluster's CPUs, from 2 to 8
    replica_cpus: float | None = Field(None, ge=0.001)  # by default, two versions fit at max_replicas
    target_load: float = Field(1.5, gt=0)  # mean concurrent calls a replica
    upscale_seconds: float = Field(10, gt=0)
    downscale_seconds: float = Field(300, gt=0)

    max_waiting: int = Field(4096, ge=1)  # turns, in each queue of a gateway
    poll_seconds: float = Field(2, gt=0)  # between reads of the alias

    log_dialogues: Path | None = None  # a directory on each gateway's node
    log_megabytes: int = Field(200, ge=1)  # above this, the oldest turns are deleted

    @field_validator("log_dialogues")
    @classmethod
    def _make_absolute(cls, directory: Path | None) -> Path | None:
        """A replica may have another working directory."""
        return directory and directory.expanduser().absolute()

    @model_validator(mode="after")
    def _validate_combinations(self) -> Self:
        if self.max_replicas and self.max_replicas < self.min_replicas:
            raise ValueError("max_replicas is less than min_replicas; increase it")
        if (self.tls_cert is None) != (self.tls_key is None):
            raise ValueError("TLS needs both --tls-cert and --tls-key")
        if self.gateways > 1 and not self.ip.is_unspecified:
            raise ValueError("gateways on several nodes need --host 0.0.0.0")
        return self

    @property
    def ip(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
        try:
            return ipaddress.ip_address("127.0.0.1" if self.host == "localhost" else self.host)
        except ValueError:
            raise SlotwiseError(f"--host {self.host}: not an IP address; give one, such as 0.0.0.0 for all") from None

    @property
    def address(self) -> str:
        return self.format_address(self.port)

    def format_address(self, port: int) -> str:
        return f"[{self.ip}]:{port}" if self.ip.version == 6 else f"{self.ip}:{port}"

    def load_ontology(self) -> Ontology | None:
        return read_ontology(self.ontology) if self.ontology else None

    def check_log_directory(self) -> None:
        """Creates the directory of the dialogue log. Raises SlotwiseError if it is not writable on this node."""
        if not self.log_dialogues:
            return
        try:
            create_log_directory(self.log_dialogues)
            tempfile.TemporaryFile(dir=self.log_dialogues).close()
        except OSError as error:
            message = f"--log-dialogues {self.log_dialogues}: {error.strerror}; give a writable directory"
            raise SlotwiseError(message) from error

    def load_secrets(self) -> Secrets:
        """Reads this process's environment and files. Raises SlotwiseError if they do not secure the address."""
        token, is_public = resolve_token(), not is_loopback(str(self.ip))
        fix = f"set SLOTWISE_TOKEN to {MIN_TOKEN_LENGTH} or more characters, such as from `openssl rand -hex 32`"
        if is_public and len(token) < MIN_TOKEN_LENGTH:
            raise SlotwiseError(f"--host {self.host}: any address but loopback needs a token; {fix}")
        if self.behind_proxy and len(token) < MIN_TOKEN_LENGTH:
            raise SlotwiseError(f"--behind-proxy: a proxy exposes the server, so it needs a token; {fix}")
        if self.tls_cert and self.tls_key:
            return Secrets(token, _load_tls_credentials(self.tls_cert, self.tls_key))
        if is_public and not self.behind_proxy:
            fix = "give --tls-cert and --tls-key, or --behind-proxy if a proxy terminates TLS"
            raise SlotwiseError(f"--host {self.host}: any address but loopback needs TLS; {fix}")
        return Secrets(token, None)

    @contextmanager
    def reserve_ports(self) -> Iterator[Self]:
        """Yields a copy with a free port in place of port 0. Raises SlotwiseError if a port is in use."""
        with ExitStack() as reservations:
            port = reservations.enter_context(self._reserve_port(self.port, "--port"))
            options_by_port = {port: "--port"}
            for option, other_port in (("--http-port", self.http_port), ("--metrics-port", self.metrics_port)):
                if other_port in options_by_port:
                    raise SlotwiseError(f"{option} {other_port} is also {options_by_port[other_port]}; choose another")
                if other_port:
                    options_by_port[reservations.enter_context(self._reserve_port(other_port, option))] = option
            yield self.model_copy(update={"port": port})

    @property
    def _address_family(self) -> socket.AddressFamily:
        return socket.AF_INET6 if self.ip.version == 6 else socket.AF_INET

    def create_listener(self, port: int) -> socket.socket:
        is_dual_stack = self.ip.version == 6 and self.ip.is_unspecified  # as gRPC listens on ::
        return socket.create_server((str(self.ip), port), family=self._address_family, dualstack_ipv6=is_dual_stack)

    @contextmanager
    def _reserve_port(self, port: int, option: str) -> Iterator[int]:
        """Keeps Linux from assigning the port to one of Ray's sockets while a gateway starts or restarts."""
        with socket.socket(self._address_family) as reservation:
            try:
                with self.create_listener(port) as probe:
                    port = probe.getsockname()[1]
                if sys.platform == "linux":  # only Linux lets a gateway bind beside a socket that does not listen
                    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                    reservation.bind((str(self.ip), port))
            except OSError as error:
                cause = os.strerror(error.errno or 0)
                message = f"cannot listen on {self.host}:{port} ({cause}); choose another {option}"
                raise SlotwiseError(message) from error
            yield port


def _load_tls_credentials(certificate_path: Path, key_path: Path) -> TlsCredentials:
    credentials = TlsCredentials(key_path.read_bytes(), certificate_path.read_bytes())
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate_path, key_path, password="")
        certificates = x509.load_pem_x509_certificates(credentials.certificate_chain)
    except (ssl.SSLError, ValueError) as error:
        fix = "give a PEM certificate and its PEM key, without a password"
        raise SlotwiseError(f"{certificate_path} and {key_path} are not a pair; {fix}") from error
    now = datetime.now(UTC)
    for certificate in certificates:
        location = f"{certificate_path}: the certificate {certificate.subject.rfc4514_string()!r}"
        if now > (end_time := certificate.not_valid_after_utc):
            raise SlotwiseError(f"{location} expired at {end_time:%Y-%m-%d %H:%M} UTC; renew it")
        if now < (start_time := certificate.not_valid_before_utc):
            raise SlotwiseError(f"{location} is not valid before {start_time:%Y-%m-%d %H:%M} UTC; check the clock")
    return credentials


def parse_serve_settings(raw_settings: dict[str, Any]) -> ServeSettings:
    try:
        return ServeSettings.model_validate(raw_settings)
    except ValidationError as error:
        raise SlotwiseError(format_validation_error(error)) from error
