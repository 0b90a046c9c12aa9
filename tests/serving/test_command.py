"""`slotwise serve` as an operator runs it."""

import os
import queue
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import psutil
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

import slotwise
from benchmarks.serving_faults import list_replica_pids
from slotwise.client import slotwise_pb2 as pb
from slotwise.client.messages import SERVICE
from slotwise.client.transport import RETRYABLE_CODES
from slotwise.common.errors import SlotwiseError
from slotwise.data.dialogue_log import read_dialogue_log
from slotwise.registry.loading import load_bundle
from tests.helpers import build_command, find_free_port, wait_until
from tests.registry.helpers import register_test_version
from tests.serving.helpers import (
    NOT_SERVING,
    SERVING,
    TOKEN,
    build_text_turns,
    create_http_client,
    get_health,
    write_certificate,
)

pytestmark = pytest.mark.integration


@contextmanager
def start_server(stored_project, *options, **variables):
    """Yields the process and its address."""
    model = stored_project / "bundles" / "template"
    command = build_command("serve", model, "--port", 0, "--set", "slot_deployments=0", *options)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | variables, text=True, **pipes) as process:
        try:
            address = process.stdout.readline().strip()
            assert address, process.stderr.read()
            yield process, address
        finally:
            if process.poll() is None:
                process.terminate()
                process.communicate()  # the server needs its pipes until it has deleted its applications


def test_token_and_tls_are_enforced_and_sigterm_drains(ray_session, stored_project, tmp_path):
    import ray

    tls = write_certificate(tmp_path)
    options = ["--tls-cert", tls["tls_cert"], "--tls-key", tls["tls_key"], "--http-port", http_port := find_free_port()]
    options += ["--log-dialogues", tmp_path / "log"]
    variables = {"RAY_ADDRESS": ray.get_runtime_context().gcs_address, "SLOTWISE_TOKEN": TOKEN}
    with start_server(stored_project, *options, **variables) as (process, address):
        with slotwise.connect(address, token=TOKEN, tls_ca=tls["tls_cert"]) as tracker:
            assert tracker.dialogue().turn("not red")["colour"].dislike == ("red",)
        with pytest.raises(SlotwiseError, match="SLOTWISE_TOKEN"):
            slotwise.connect(address, token=TOKEN + "x", tls_ca=tls["tls_cert"])
        with pytest.raises(SlotwiseError, match="TLS"):
            slotwise.connect(address, token=TOKEN, timeout=2)
        channel = grpc.secure_channel(address, grpc.ssl_channel_credentials(tls["tls_cert"].read_bytes()))
        wait_until(lambda: get_health(channel) == SERVING)
        with pytest.raises(grpc.RpcError, match="UNAUTHENTICATED"):
            next(channel.stream_stream(f"/{SERVICE}/Converse")(iter([b""])))

        with create_http_client(
            http_port, "https", verify=ssl.create_default_context(cafile=tls["tls_cert"])
        ) as client:
            assert [client.get(path).status_code for path in ("/healthz", "/v1/model")] == [200, 401]
        assert list_replica_pids(address).keys() == {"gateway", "encoder"}

        assert_sigterm_drains(process, channel)
        assert process.wait(120) == 0
        assert read_dialogue_log(tmp_path / "log")[0].turns[0].input.user.text == "not red"
        assert list_replica_pids(address) == {}


def assert_sigterm_drains(process, channel):
    """Accepted calls finish, open streams end, and every other call gets a status that clients retry."""
    options = {"metadata": [("authorization", f"Bearer {TOKEN}")], "timeout": 120}
    codecs = pb.TrackBatchRequest.SerializeToString, pb.TrackBatchReply.FromString
    request, outcomes = pb.TrackBatchRequest(turns=build_text_turns("not red " * 30) * 100), []
    upload, stream_requests = queue.SimpleQueue(), queue.SimpleQueue()
    # A unary call whose request is still in transit when the server starts to stop.
    slow_call = channel.stream_unary(f"/{SERVICE}/TrackBatch", *codecs).future(iter(upload.get, None), **options)
    idle_stream = channel.stream_stream(f"/{SERVICE}/Converse")(iter(stream_requests.get, None), **options)
    health_updates = health_pb2_grpc.HealthStub(channel).Watch(health_pb2.HealthCheckRequest(), **options)
    stream_requests.put(b"")
    next(idle_stream)
    assert SERVING in (update.status for update in health_updates)

    def call_until_rejected():
        try:
            while True:
                outcomes.extend(channel.unary_unary(f"/{SERVICE}/TrackBatch", *codecs)(request, **options).outcomes)
        except grpc.RpcError as error:
            return error

    with ThreadPoolExecutor(3) as pool:
        futures = [pool.submit(call_until_rejected) for _ in range(3)]
        try:
            wait_until(lambda: outcomes)
        finally:
            process.terminate()
        assert NOT_SERVING in (update.status for update in health_updates)
        process.terminate()  # a repeated signal changes nothing
    time.sleep(2)  # the server has no turn in progress, but must keep waiting for `slow_call`
    upload.put(request)
    upload.put(None)
    outcomes.extend(slow_call.result().outcomes)
    assert [outcome.failure for outcome in outcomes if not outcome.HasField("reply")] == []
    errors = [future.result() for future in futures]
    assert {error.code() for error in errors} <= RETRYABLE_CODES, errors
    for stream in (idle_stream, health_updates):
        with pytest.raises(grpc.RpcError, match="the server is stopping"):
            list(stream)
    stream_requests.put(None)


def test_serve_config_waits_for_a_model_that_is_registered_later(ray_session, stored_project):
    from ray import serve

    from slotwise.runtime.session import get_logs_directory
    from slotwise.serving.application import build
    from slotwise.serving.deployments import start_application

    name = f"slotwise-{(port := find_free_port())}"
    serve.start(proxy_location="Disabled")
    start_application(build({"model": f"models:/{name}@champion", "port": port, "slot_deployments": 0}), name)
    try:
        log_pattern = f"serve/replica_{name}_alias-watcher_*"
        wait_until(lambda: any("retrying" in path.read_text() for path in get_logs_directory().glob(log_pattern)), 200)
        register_test_version(name, load_bundle(stored_project / "bundles" / "template"))
        with slotwise.connect(f"127.0.0.1:{port}", timeout=200) as tracker:
            assert tracker.dialogue().turn("not red").version == f"models:/{name}/1"
    finally:
        for application in sorted(one for one in serve.status().applications if one.startswith(name)):
            serve.delete(application)


def test_raylet_death_is_reported_in_one_line(stored_project):
    with start_server(stored_project) as (process, _):
        descendants = psutil.Process(process.pid).children(recursive=True)
        next(child for child in descendants if child.name() == "raylet").kill()
        _, errors = process.communicate(timeout=90)
    assert process.returncode == 1
    [message] = errors.partition("slotwise chat --server")[2].splitlines()[1:]
    assert message.startswith("error: ") and "raylet" in message
    wait_until(lambda: not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in descendants))
