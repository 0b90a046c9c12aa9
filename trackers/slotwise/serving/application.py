"""A whole server: gateways, and an alias watcher that deploys the model's versions.

Under `slotwise serve` the watcher runs in the driver. Under `serve deploy`, which has no driver, it runs in a replica.
"""

import logging
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import ray
from ray import serve

from slotwise.common.errors import SlotwiseError
from slotwise.models.bundle import Bundle
from slotwise.runtime.resources import get_node_options
from slotwise.runtime.session import check_raylet, ray_runtime, silence_ray_logs
from slotwise.serving.alias_watcher import AliasWatcher, load_tracker_bundle
from slotwise.serving.deployments import LIFECYCLE_OPTIONS, LIGHT_ACTOR_OPTIONS, is_running, start_application
from slotwise.serving.gateway import Gateway
from slotwise.serving.rollout import RolloutCoordinator
from slotwise.serving.settings import ServeSettings, parse_serve_settings

log = logging.getLogger(__name__)


@contextmanager
def run_server(model: str, settings: ServeSettings, bundle: Bundle | None = None) -> Iterator[str]:
    """Serves until the block exits, and yields the address once every slot responds.

    If `bundle` is given, `model` is only its name.
    """
    secrets, ontology = settings.load_secrets(), settings.load_ontology()
    settings.check_log_directory()
    with settings.reserve_ports() as settings, ExitStack() as stack:
        version, bundle = (model, bundle) if bundle else load_tracker_bundle(model, ontology)
        name = f"slotwise-{settings.port}-{uuid.uuid4().hex[:4]}"
        coordinator = RolloutCoordinator(name)
        stack.enter_context(ray_runtime())
        if settings.gateways > (node_count := sum(node["Alive"] for node in ray.nodes())):
            raise SlotwiseError(f"gateways={settings.gateways}: each needs a node, and the cluster has {node_count}")
        log.info("Starting deployments for %d slots", len(bundle.ontology.slots))
        serve.start(proxy_location="Disabled", logging_config={"enable_access_log": False})
        silence_ray_logs()
        watcher = AliasWatcher(coordinator, model, settings, ontology, check_gateways=lambda: is_running(name))
        try:
            placement = get_node_options() if settings.gateways == 1 and not settings.gateway_resource else {}
            start_application(_build_gateways(settings, placement).bind(coordinator, settings, secrets), name)
            watcher.roll_out_version(version, bundle)
            watcher.wait_until(lambda: is_running(name))
            del bundle  # the object store has a copy
            watcher.start()
            yield settings.address
        finally:
            watcher.stop()
            check_raylet()  # without a raylet the replicas are gone, and Serve's calls would block
            try:
                serve.delete(name)  # before the model's replicas, because it waits for the turns in progress
            finally:  # a second Ctrl-C ends that wait, but must leave no replica on the cluster
                check_raylet()
                watcher.delete_applications()


def _build_gateways(settings: ServeSettings, placement: dict[str, Any]) -> serve.Deployment:
    actor_options = {"num_cpus": 0} | LIGHT_ACTOR_OPTIONS | placement
    if settings.gateway_resource:
        actor_options["resources"] = {settings.gateway_resource: 0.001}
    return serve.deployment(
        Gateway,
        name="gateway",
        num_replicas=settings.gateways,
        max_replicas_per_node=1,
        ray_actor_options=actor_options,
        **LIFECYCLE_OPTIONS,
    )


class AliasWatcherReplica:
    def __init__(self, coordinator: RolloutCoordinator, model: str, settings: ServeSettings) -> None:
        package_logger = logging.getLogger("slotwise")
        package_logger.handlers, package_logger.level = logging.getLogger("ray.serve").handlers, logging.INFO
        self._watcher = AliasWatcher(coordinator, model, settings, settings.load_ontology())
        self._watcher.start()  # retries until the model loads, whereas Serve gives up on a constructor that fails

    def __del__(self) -> None:
        self._watcher.stop()


def build(arguments: dict[str, Any]) -> serve.Application:
    """The `import_path` of a Serve config. Its `args` are `model` and any of the server's settings."""
    raw_settings = dict(arguments)
    if not (model := raw_settings.pop("model", None)):
        raise SlotwiseError("args.model is missing; give one such as models:/shop@champion")
    settings = parse_serve_settings(raw_settings)
    coordinator = RolloutCoordinator(f"slotwise-{settings.port}")
    watcher = serve.deployment(
        AliasWatcherReplica, name="alias-watcher", ray_actor_options={"num_cpus": 0}, **LIFECYCLE_OPTIONS
    )
    return _build_gateways(settings, {}).bind(coordinator, settings, None, watcher.bind(coordinator, model, settings))
