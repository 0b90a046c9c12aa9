"""Against a real `mlflow server`, behind a proxy that injects faults. Both listen on loopback."""

import http.client
import os
import signal
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.registry.client import open_mlflow_client
from slotwise.registry.database import initialize_database
from slotwise.registry.loading import load_bundle
from slotwise.registry.promotion import promote_version, restore_previous_champion
from slotwise.registry.runs import start_run
from slotwise.registry.versions import register_version, resolve_alias
from tests.helpers import find_free_port, is_port_open, wait_until
from tests.registry.helpers import register_test_version

pytestmark = pytest.mark.integration
DISCONNECT = "disconnect"
MLFLOW_RESPONSES = {403: b'{"error_code": "PERMISSION_DENIED"}', 500: b'{"error_code": "INTERNAL_ERROR"}'}


class FaultInjectingHandler(BaseHTTPRequestHandler):
    def forward_request(self):
        proxy = self.server
        proxy.request_count += 1
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if proxy.fault == DISCONNECT:
            return
        if proxy.fault:
            status, content = proxy.fault, MLFLOW_RESPONSES.get(proxy.fault, b"<html>from the proxy</html>")
        else:
            connection = http.client.HTTPConnection("127.0.0.1", proxy.upstream_port)
            connection.request(self.command, self.path, body, dict(self.headers))
            response = connection.getresponse()
            status, content = response.status, response.read()
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_PUT = do_PATCH = forward_request


@pytest.fixture(scope="module")
def server_port(tmp_path_factory):
    directory, port = tmp_path_factory.mktemp("server"), find_free_port()
    initialize_database(directory / "server.db")
    options = ["--host", "127.0.0.1", "--port", str(port), "--workers", "1"]
    with subprocess.Popen(
        [sys.executable, "-m", "mlflow", "server", *options, "--backend-store-uri", "sqlite:///server.db"],
        cwd=directory,
        stdout=subprocess.DEVNULL,
        env=os.environ | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false", "MLFLOW_DISABLE_TELEMETRY": "true"},
        start_new_session=True,
    ) as process:
        try:
            wait_until(lambda: is_port_open(port))
            yield port
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def proxy(server_port, project, monkeypatch):
    """Set its `fault` to an HTTP status or DISCONNECT."""
    with ThreadingHTTPServer(("127.0.0.1", 0), FaultInjectingHandler) as proxy:
        proxy.upstream_port, proxy.fault, proxy.request_count = server_port, None, 0
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{proxy.server_port}")
        monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
        yield proxy
        proxy.shutdown()


def test_versions_are_registered_compared_and_loaded_through_server(proxy, project, bundle, restaurant_dataset, caplog):
    caplog.set_level("INFO", "slotwise")
    for _ in range(2):
        register_test_version("remote", bundle, dev_items=restaurant_dataset.read_split("dev"))
    promote_version("remote", 2)
    assert "on the dev data of version 1" in caplog.text
    assert restore_previous_champion("remote") == 1
    assert load_bundle("models:/remote@champion").scores == bundle.scores
    with pytest.raises(SlotwiseError, match="did you mean 'champion'"):
        load_bundle("models:/remote@champ")
    assert not project.exists()


@pytest.mark.parametrize("fault", [401, 403, 503, DISCONNECT])
def test_fault_before_training_raises_after_one_request(proxy, fault):
    proxy.fault = fault
    with pytest.raises(SlotwiseError, match=r"MLflow failed: .*check MLFLOW_TRACKING_URI"), start_run("run", []):
        pytest.fail("start_run yielded")
    with pytest.raises(SlotwiseError, match="MLflow failed"):
        resolve_alias("models:/remote@champion")
    assert proxy.request_count == 2


@pytest.mark.parametrize(
    ("fault", "is_retried"), [(429, True), (500, True), (503, True), (DISCONNECT, True), (403, False), (413, False)]
)
def test_only_transient_fault_during_training_is_retried(proxy, bundle, caplog, fault, is_retried):
    with start_run("run", []) as run:
        proxy.fault = fault
        run.log_metrics({"during_fault": 1})
        proxy.fault = None
        run.log_metrics({"after_fault": 1})
        version = register_version(run, bundle, f"fault-{fault}", {})
    with open_mlflow_client() as client:
        record = client.get_run(run.id)
    assert (version.number, record.info.status, record.data.metrics["after_fault"]) == (1, "FINISHED", 1)
    assert ("during_fault" in record.data.metrics) == is_retried
    assert ("will be sent later" if is_retried else "is lost") in caplog.text
