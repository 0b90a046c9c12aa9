"""The embedded Ray. Each integration test runs a process that starts a Ray of its own."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import uuid
from contextlib import suppress

import psutil
import pytest

from slotwise.common import environment
from slotwise.common.errors import SlotwiseError

LOOPBACK_ONLY = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
TRACE_NETWORK = ["strace", "-f", "--seccomp-bpf", "-qq", "-s0", "-e", "trace=connect,sendto,sendmmsg", "-o", "trace"]
LOOPBACK_ADDRESSES = {"127.0.0.1", "::1", "::ffff:127.0.0.1"}

# Uses the package as a library, with Ray and MLflow imported before any variable is set.
DEMO_PROGRAM = """
import sys, mlflow, ray.data, ray.serve
from slotwise.interactive.demo import DemoConfig, run_demo
from slotwise.serving.settings import ServeSettings
from slotwise.vision.extractor import ExtractorConfig

extractor, settings = ExtractorConfig(backbone=sys.argv[1], side=64), ServeSettings(port=0, slot_deployments=1)
run_demo(None, DemoConfig(20, 30, 1, extractor, [f"encoder={sys.argv[2]}"], settings))
"""

# A command that keeps a worker busy until it is stopped, run through the real entry point.
BUSY_COMMAND_PROGRAM = """
import signal
from slotwise.cli.main import app, main

signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job inherits SIG_IGN

@app.command()
def block():
    import time, ray
    from slotwise.runtime.session import ray_runtime

    with ray_runtime():
        ray.get(ray.remote(lambda: None).remote())
        task = ray.remote(lambda: time.sleep(600)).remote()
        print("ready", flush=True)
        ray.get(task)

main()
"""

# Ray is imported first, with authentication disabled, and its first start fails after it has spawned processes.
SETTINGS_PROGRAM = """
import json, os, psutil, ray
from slotwise.runtime.session import ray_runtime

def get_settings():
    is_token_mode = ray._raylet.get_authentication_mode() == int(ray._raylet.AuthenticationMode.TOKEN)
    return [is_token_mode, os.environ["HOME"], "GLOO_SOCKET_IFNAME" in os.environ]

def time_out_once(node):
    ray._private.node.Node.start_ray_processes = start_ray_processes
    raise Exception("The current node timed out during startup.")

start_ray_processes = ray._private.node.Node.start_ray_processes
ray._private.node.Node.start_ray_processes = time_out_once
get_settings()
try:
    with ray_runtime():
        processes = psutil.Process().children(recursive=True)
        connections = [connection for process in processes if process.name() in ("raylet", "gcs_server")
                       for connection in process.net_connections()]
        result = {
            "driver": get_settings(),
            "worker": ray.get(ray.remote(get_settings).remote()),
            "gcs_count": sum(process.name() == "gcs_server" for process in processes),
            "addresses": [connection.laddr.ip for connection in connections],
        }
        raise SystemExit(3)
finally:
    result["after_exit"] = [os.environ.get(name) for name in ("RAY_AUTH_MODE", "GLOO_SOCKET_IFNAME")]
    print(json.dumps(result))
"""


@pytest.fixture
def process_options(tmp_path):
    """Popen options with a user's environment. Afterwards, asserts that no process started with them remains."""
    test_variables = {*environment.RAY, *environment.MLFLOW, "GLOO_SOCKET_IFNAME", "CI", "PYTEST_CURRENT_TEST"}
    variables = {
        name: value
        for name, value in os.environ.items()
        if name not in test_variables and not name.startswith(("RAY_", "HF_HUB_OFFLINE"))
    }
    marker = uuid.uuid4().hex
    variables |= {"SLOTWISE_HOME": str(tmp_path / "home"), "TEST_PROCESS_MARKER": marker}
    yield {"env": variables, "cwd": tmp_path, "text": True}
    leaked_commands = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get("TEST_PROCESS_MARKER") == marker:
                leaked_commands.append(process.cmdline())
                process.kill()
    assert leaked_commands == []


@pytest.mark.integration
def test_demo_runs_every_stage_without_external_connections(process_options, backbone, vectors, tmp_path):
    if not (shutil.which("strace") and shutil.which("unshare")) or subprocess.run([*LOOPBACK_ONLY, "true"]).returncode:
        pytest.skip("needs strace, iproute2 and network namespaces")
    command = [
        *LOOPBACK_ONLY,
        *TRACE_NETWORK,
        sys.executable,
        "-c",
        DEMO_PROGRAM,
        backbone,
        vectors.with_name("encoder"),
    ]
    demo = subprocess.run(command, capture_output=True, timeout=600, **process_options)
    assert demo.returncode == 0, demo.stderr
    assert len(re.findall(r"^state: \{", demo.stdout, re.MULTILINE)) == 4
    assert "mlflow ui" in demo.stdout
    assert not re.search(r"INFO|WARNING|Traceback|pid=", demo.stderr), demo.stderr

    system_calls = (tmp_path / "trace").read_text()
    addresses = set(re.findall(r'inet_(?:addr\(|pton\(AF_INET6, )"([^"]+)"', system_calls))
    assert addresses and addresses <= LOOPBACK_ADDRESSES
    assert "htons(53)" not in system_calls  # DNS


def kill_raylet(command):
    [raylet] = [child for child in psutil.Process(command.pid).children() if child.name() == "raylet"]
    raylet.kill()


@pytest.mark.integration
@pytest.mark.parametrize(
    ("stop_command", "expected_code", "expected_output"),
    [
        (lambda command: os.killpg(command.pid, signal.SIGINT), 130, ""),  # a terminal signals the process group
        (subprocess.Popen.terminate, 130, ""),
        (lambda command: os.killpg(command.pid, signal.SIGTERM), 130, ""),  # as `timeout` and systemd do
        (kill_raylet, 1, r"error: Ray's raylet process on this machine has died.*\n"),
    ],
    ids=["ctrl-c", "sigterm", "sigterm to group", "raylet dies"],
)
def test_stopped_command_leaves_no_process(process_options, stop_command, expected_code, expected_output):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    arguments = [sys.executable, "-c", BUSY_COMMAND_PROGRAM, "block"]
    with subprocess.Popen(arguments, start_new_session=True, **pipes, **process_options) as command:
        try:
            assert command.stdout.readline() == "ready\n"
            stop_command(command)
            _, stderr = command.communicate(timeout=60)
        finally:
            command.kill()
    assert re.fullmatch(f"Starting Ray\n{expected_output}", stderr), stderr
    assert command.returncode == expected_code


@pytest.mark.integration
def test_start_is_retried_and_binds_loopback_with_token_even_if_ray_was_imported_first(process_options):
    process_options["env"]["RAY_AUTH_MODE"] = "disabled"
    process = subprocess.run(
        [sys.executable, "-c", SETTINGS_PROGRAM], capture_output=True, timeout=180, **process_options
    )
    assert process.returncode == 3, process.stderr
    result = json.loads(process.stdout)
    assert result["driver"] == result["worker"] == [True, os.environ["HOME"], True]
    assert result["gcs_count"] == 1
    assert result["addresses"] and set(result["addresses"]) <= LOOPBACK_ADDRESSES
    assert result["after_exit"] == ["disabled", None]


@pytest.fixture
def replace_ray_init(monkeypatch):
    """Runs `ray_runtime` with another `ray.init`, leaving alone any Ray that other tests have started."""
    import ray

    monkeypatch.setattr(ray, "is_initialized", lambda: False)
    monkeypatch.setattr(ray, "shutdown", lambda: None)
    monkeypatch.setattr(ray._raylet, "Config", type("Config", (), {"initialize": str}))
    return lambda function: monkeypatch.setattr(ray, "init", function)


def test_session_that_the_caller_opened_counts_as_a_cluster(monkeypatch):
    from slotwise.runtime import session
    from slotwise.runtime.resources import is_external_cluster

    monkeypatch.delenv(session.EXTERNAL_CLUSTER_VARIABLE, raising=False)
    monkeypatch.setattr("ray.is_initialized", lambda: True)
    with session.ray_runtime():
        assert is_external_cluster()
    with environment.override_variables(session._get_embedded_variables()):
        assert not is_external_cluster()


def test_repeated_start_timeout_is_one_line(replace_ray_init):
    from slotwise.runtime.session import ray_runtime

    def time_out(*args, **kwargs):
        raise Exception("The current node timed out during startup. This could happen because\nof several things.")

    replace_ray_init(time_out)
    with pytest.raises(SlotwiseError, match=r"^Ray did not start in 2 attempts \(.*\); .*again$"), ray_runtime():
        pass


@pytest.mark.parametrize(
    ("platform", "memory_gib", "shared_memory_gib", "expected_gib"),
    [("darwin", 64, 0, 2), ("linux", 4, 1 / 16, 0.4), ("linux", 512, 1 / 16, 10**10 / 2**30), ("linux", 64, 32, 6.4)],
    ids=["large Mac", "small container", "Docker's default shm", "server"],
)
def test_object_store_size_passes_rays_checks(
    replace_ray_init, monkeypatch, tmp_path, platform, memory_gib, shared_memory_gib, expected_gib
):
    import ray
    from ray._private import services, utils

    from slotwise.runtime.session import ray_runtime

    sizes = []

    def size_object_store(*args, object_store_memory=None, **kwargs):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            patch.setattr(ray._common.utils, "get_system_memory", lambda: memory_gib * 2**30)
            patch.setattr(utils, "get_shared_memory_bytes", lambda: int(shared_memory_gib * 2**30))
            size = utils.resolve_object_store_memory(memory_gib * 2**30, object_store_memory)
            services.determine_plasma_store_config(size, str(tmp_path))
        sizes.append(size)
        raise KeyboardInterrupt  # Ray itself is not started

    replace_ray_init(size_object_store)
    with pytest.raises(KeyboardInterrupt), ray_runtime():
        pass
    assert sizes == [pytest.approx(expected_gib * 2**30)]
