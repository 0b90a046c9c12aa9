"""The Ray session of a job: an embedded Ray, or a connection to the cluster at RAY_ADDRESS."""

import _thread
import logging
import os
import re
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any

import psutil
import ray

from slotwise.common import environment
from slotwise.common.errors import SlotwiseError, raise_if_disk_full
from slotwise.runtime import ray_compat

log = logging.getLogger(__name__)
EXTERNAL_CLUSTER_VARIABLE = "SLOTWISE_JOINED"  # in the driver and workers: 0 if Slotwise started Ray, 1 if it joined
OBJECT_STORE_FRACTION = 0.1  # of available memory; image features are passed through files, not the object store
START_ATTEMPT_COUNT = 2
_raylet: psutil.Process | None = None  # of the current session's node, unless it is in another container


@contextmanager
def ray_runtime() -> Iterator[None]:
    """Starts or joins Ray, unless this process is already connected. On exit it stops every process that it started."""
    if ray.is_initialized():
        yield
        return
    address = os.environ.get("RAY_ADDRESS")
    environment.set_defaults(environment.RAY | {"RAY_BACKEND_LOG_LEVEL": "fatal"})
    variables = {EXTERNAL_CLUSTER_VARIABLE: "1"} if address else _get_embedded_variables()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    ray_processes: set[psutil.Process] = set()
    with environment.override_variables(variables), ray_compat.reload_import_time_settings():
        try:
            if address:
                _join_cluster(address)
            else:
                _start_embedded_ray(ray_processes)
            _set_signal_handlers(handlers)  # `ray.init` replaces them
            silence_ray_logs()
            with _watch_raylet():
                yield
        finally:
            _set_signal_handlers(dict.fromkeys(handlers, signal.SIG_IGN))  # a second Ctrl-C must not abort the shutdown
            _shut_down_ray(ray_processes)
            _set_signal_handlers(handlers)


def _get_embedded_variables() -> dict[str, str]:
    """The environment of a single-machine Ray. These values would break the nodes of a cluster."""
    overridable = {
        "RAY_DEFAULT_OBJECT_STORE_MEMORY_PROPORTION": str(OBJECT_STORE_FRACTION),
        "RAY_TRAIN_ENABLE_PREEMPTION_WATCHER": "0",
    }
    return {name: os.environ.get(name, value) for name, value in overridable.items()} | {
        EXTERNAL_CLUSTER_VARIABLE: "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Ray binds to loopback, and does not look up a routable address
        "GLOO_SOCKET_IFNAME": socket.if_indextoname(1),  # the loopback interface: lo on Linux, lo0 on macOS
        "RAY_AUTH_MODE": "token",  # Serve replicas listen on every interface, and only the token protects them
    }


def _start_embedded_ray(ray_processes: set[psutil.Process]) -> None:
    """Adds the child processes that Ray starts to `ray_processes`, even if the start fails or is interrupted."""
    log.info("Starting Ray")
    existing_children = set(psutil.Process().children())
    for attempt in range(1, START_ATTEMPT_COUNT + 1):
        try:
            try:
                with ray_compat.disable_api_server(), _discard_output():
                    ray.init("local", include_dashboard=False, log_to_driver=False, logging_level=logging.CRITICAL)
                return
            finally:
                ray_processes |= set(psutil.Process().children()) - existing_children
        except Exception as error:  # Ray reports a start timeout as a plain Exception
            _shut_down_ray(ray_processes)
            raise_if_disk_full(error)
            cause = _find_cause_line(error).split(". ")[0].rstrip(".")
            if attempt == START_ATTEMPT_COUNT:
                raise SlotwiseError(
                    f"Ray did not start in {attempt} attempts ({cause}); "
                    "stop other programs to free processor time and memory, and run the command again"
                ) from error
            log.info("Ray did not start (%s); retrying", cause)


def _join_cluster(address: str) -> None:
    log.info("Connecting to Ray at %s", address)
    runtime_env = {"env_vars": {name: os.environ[name] for name in (*environment.RAY, EXTERNAL_CLUSTER_VARIABLE)}}
    try:
        with _discard_output():
            ray.init(address, runtime_env=runtime_env, log_to_driver=False, logging_level=logging.CRITICAL)
    except (ConnectionError, ValueError, ray.exceptions.AuthenticationError) as error:
        raise SlotwiseError(
            f"cannot join Ray at {address} ({type(error).__name__}); "
            "check RAY_ADDRESS and RAY_AUTH_TOKEN, or unset RAY_ADDRESS to work on this machine"
        ) from error


def _shut_down_ray(ray_processes: set[psutil.Process]) -> None:
    process_tree = list(ray_processes)
    for process in ray_processes:
        with suppress(psutil.NoSuchProcess):
            process_tree += process.children(recursive=True)
    ray.shutdown()
    for process in process_tree:  # a busy worker outlives its raylet
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(process_tree, timeout=1)


@contextmanager
def _discard_output() -> Iterator[None]:
    """Redirects file descriptors 1 and 2, which Ray's compiled code and its child processes write to directly."""
    sys.stdout.flush()
    duplicates = {descriptor: os.dup(descriptor) for descriptor in (1, 2)}
    try:
        with Path(os.devnull).open("wb") as null_device:
            for descriptor in duplicates:
                os.dup2(null_device.fileno(), descriptor)
        yield
    finally:
        for descriptor, duplicate in duplicates.items():
            os.dup2(duplicate, descriptor)
            os.close(duplicate)


def _set_signal_handlers(handlers: dict[Any, Any]) -> None:
    if threading.current_thread() is threading.main_thread():
        for number, handler in handlers.items():
            signal.signal(number, handler)


def silence_ray_logs() -> None:
    """Disables the console handlers that each Ray library installs when it is imported. Log files are unaffected."""
    ray_compat.disable_driver_error_printing()
    for name in ("ray", "ray.data", "ray.train", "ray.tune", "ray.serve"):
        for handler in logging.getLogger(name).handlers:
            if type(handler).__name__ in ("StreamHandler", "PlainRayHandler"):
                handler.setLevel(logging.CRITICAL + 1)


def get_logs_directory() -> Path:
    context = ray.get_runtime_context()
    return Path(context.get_temp_dir(), context.get_session_name(), "logs")


def _find_raylet() -> psutil.Process | None:
    node_id = ray.get_runtime_context().get_node_id()
    for process in psutil.process_iter(["name"]):
        with suppress(psutil.Error):
            if process.info["name"] == "raylet" and f"--node_id={node_id}" in process.cmdline():
                return process
    return None


@contextmanager
def _watch_raylet() -> Iterator[None]:
    """If the raylet dies, interrupts the main thread and raises SlotwiseError.

    Otherwise Ray's calls would block, until its compiled code exits the process without a message. `timeout` and
    systemd send SIGTERM to the raylet as well as to this process, and that is an interrupt, not an error.
    """
    global _raylet
    _raylet, stopped, terminated = _find_raylet(), threading.Event(), threading.Event()
    previous_handler = signal.getsignal(signal.SIGTERM)
    if callable(previous_handler):

        def record_termination(number: int, frame: FrameType | None) -> None:
            terminated.set()
            previous_handler(number, frame)

        _set_signal_handlers({signal.SIGTERM: record_termination})  # `ray_runtime` restores the handler

    def interrupt_on_exit(raylet: psutil.Process) -> None:
        while not stopped.is_set():
            with suppress(psutil.TimeoutExpired):
                raylet.wait(timeout=1)
            if not is_raylet_alive() and not stopped.is_set():
                _thread.interrupt_main()
                return

    if _raylet and threading.current_thread() is threading.main_thread():
        threading.Thread(target=interrupt_on_exit, args=(_raylet,), daemon=True).start()
    try:
        yield
    except Exception, KeyboardInterrupt:
        stopped.set()
        if terminated.is_set() and not is_raylet_alive():
            raise KeyboardInterrupt from None
        check_raylet()
        raise
    finally:
        stopped.set()
        _raylet = None


def is_raylet_alive() -> bool:
    """Whether the raylet of this process's node is running. It makes no Ray call, so it cannot block."""
    try:
        return _raylet is None or (_raylet.is_running() and _raylet.status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False


def check_raylet() -> None:
    """Call it before a clean-up call to Ray, which would block without a raylet."""
    if not is_raylet_alive():
        raise SlotwiseError(
            "Ray's raylet process on this machine has died, usually for lack of memory; "
            f"see raylet.out in {get_logs_directory()}, and run the command again"
        )


def is_user_error(error: BaseException) -> bool:
    """Whether a worker's error, which Ray wraps, was a `SlotwiseError`."""
    return "SlotwiseError: " in str(error)


def summarize_ray_error(activity: str, error: BaseException) -> SlotwiseError:
    """Reduces the tracebacks in which Ray reports a worker's error to one line."""
    if is_user_error(error):
        return SlotwiseError(str(error).rsplit("SlotwiseError: ", 1)[1].splitlines()[0])
    return SlotwiseError(f"{activity} failed: {_find_cause_line(error)}; see Ray's logs in {get_logs_directory()}")


def _find_cause_line(error: BaseException) -> str:
    """The last line of the message that names an exception, or else its last line."""
    lines = [line.strip() for line in str(error).splitlines() if line.strip()] or [type(error).__name__]
    return next((line for line in reversed(lines) if re.match(r"[\w.]+(Error|Exception)\b", line)), lines[-1])
