"""The only module that uses private Ray names. Review it whenever the Ray version in pyproject.toml changes.

Ray Train and Ray Serve are imported inside the functions that need them, so importing this module loads neither.
"""

import sys
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest import mock

import ray
from ray._private import ray_constants
from ray._private.node import Node
from ray.experimental import internal_kv


@contextmanager
def reload_import_time_settings() -> Iterator[None]:
    """Applies the current environment to the settings that Ray read when it was imported."""
    ray._raylet.Config.initialize("")  # the compiled code's settings, RAY_AUTH_MODE among them
    constants = {
        name: parse(variable, getattr(ray_constants, name))
        for name, variable, parse in (
            ("ENABLE_RAY_CLUSTER", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", ray_constants.env_bool),
            ("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "RAY_ENABLE_UV_RUN_RUNTIME_ENV", ray_constants.env_bool),
            (
                "DEFAULT_OBJECT_STORE_MEMORY_PROPORTION",
                "RAY_DEFAULT_OBJECT_STORE_MEMORY_PROPORTION",
                ray_constants.env_float,
            ),
        )
    }
    if "ray.data" in sys.modules and ray_constants.env_bool("RAY_DATA_DISABLE_PROGRESS_BARS", False):
        ray.data.DataContext.get_current().enable_progress_bars = False
    with mock.patch.multiple(ray_constants, **constants):
        yield


@contextmanager
def disable_api_server() -> Iterator[None]:
    """Keeps `ray.init` from starting the API server, which probes cloud metadata addresses and has no off switch."""
    with mock.patch.object(Node, "start_api_server"):
        yield


def disable_driver_error_printing() -> None:
    """Ray reports dead workers on standard output, even with `log_to_driver=False`."""
    ray._private.worker.print_to_stdstream = lambda *_, **__: None


# Ray's key-value store is in the GCS, so its entries outlive every actor and replica.


def get_kv(key: str) -> bytes | None:
    return internal_kv._internal_kv_get(key.encode())


def put_kv(key: str, value: bytes) -> None:
    internal_kv._internal_kv_put(key.encode(), value)


def list_kv_keys(prefix: str) -> list[str]:
    return [key.decode() for key in internal_kv._internal_kv_list(prefix.encode())]


def delete_kv_prefix(prefix: str) -> None:
    internal_kv._internal_kv_del(prefix.encode(), del_by_prefix=True)


def delete_application_nonblocking(name: str) -> None:
    """`serve.delete`, without waiting for the application's replicas to drain."""
    from ray import serve

    serve.delete(name, _blocking=False)


def build_setup_hook_environment(function: Callable[[], None]) -> dict[str, Any]:
    """The `runtime_env` of an actor whose process first calls `function`. Ray's own field works only for a job."""
    path = f"{function.__module__}.{function.__name__}"
    return {"env_vars": {ray_constants.WORKER_PROCESS_SETUP_HOOK_ENV_VAR: path}}


def get_serve_details() -> dict[str, Any]:
    """The response of Serve's `GET /api/serve/applications/`, which an embedded Ray has no API server for."""
    from ray import serve

    return serve.context._get_global_client().get_serve_details()


def create_torch_trainer(*args: Any, **kwargs: Any) -> Any:
    """A `TorchTrainer` without the placement group cleaner, which blocks until an API server responds.

    The placement groups are released when the job ends.
    """
    from ray.train.torch import TorchTrainer
    from ray.train.v2._internal.callbacks.placement_group_callback import PlacementGroupCleanerCallback

    class Trainer(TorchTrainer):
        def _create_default_callbacks(self) -> list[Any]:
            callbacks = super()._create_default_callbacks()
            return [callback for callback in callbacks if not isinstance(callback, PlacementGroupCleanerCallback)]

    return Trainer(*args, **kwargs)


def create_torch_config(backend: str, init_method: str) -> Any:
    """A `TorchConfig` that also accepts `init_method="file"`, and uses gloo if the workers have no CUDA.

    Workers on one machine rendezvous through a file because PyTorch's TCP store sends DNS queries for its peers.
    """
    from ray.train.torch import TorchConfig

    class Config(TorchConfig):
        @property
        def backend_cls(self) -> type:
            return _create_torch_backend_class()

    return Config(backend=backend, init_method=init_method)


def _create_torch_backend_class() -> type:
    from ray.train.torch.config import _TorchBackend

    class Backend(_TorchBackend):
        def on_start(self, worker_group: Any, backend_config: Any) -> None:
            backend = backend_config.backend if worker_group.execute_single(0, _is_cuda_available) else "gloo"
            if backend_config.init_method != "file":
                super().on_start(worker_group, replace(backend_config, backend=backend))
                return
            uri, world_size = Path(tempfile.gettempdir(), f"slotwise-{uuid.uuid4().hex}").as_uri(), len(worker_group)
            ray.get(
                [
                    worker_group.execute_single_async(rank, _init_process_group, backend, uri, world_size, rank)
                    for rank in range(world_size)
                ]
            )

    return Backend


def _is_cuda_available() -> bool:
    import torch

    return torch.cuda.is_available()


def _init_process_group(backend: str, init_method: str, world_size: int, rank: int) -> None:
    import torch

    torch.distributed.init_process_group(backend, init_method, world_size=world_size, rank=rank)


def get_optuna_study(searcher: Any) -> Any:
    """The study of an `OptunaSearch`, which has no public way to enqueue a trial after it is constructed."""
    return searcher._ot_study
