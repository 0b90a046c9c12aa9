"""Deploys the version that a server's alias names, and deletes the versions that no gateway uses."""

import logging
import threading
import time
import uuid
from collections.abc import Callable

import ray
from ray import serve

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.ontology import Ontology
from slotwise.models.bundle import Bundle
from slotwise.models.registry import get_model_spec
from slotwise.registry.loading import load_bundle
from slotwise.registry.versions import REFERENCE, resolve_alias
from slotwise.runtime import ray_compat
from slotwise.runtime.session import check_raylet, is_raylet_alive
from slotwise.serving.deployments import build_model_application, describe_version, is_running, start_application
from slotwise.serving.rollout import HeartbeatMonitor, RolloutCoordinator, RolloutPlan
from slotwise.serving.settings import ServeSettings

log = logging.getLogger(__name__)
START_TIMEOUT_SECONDS = 900  # an autoscaler may have to start a node
REDEPLOY_DELAY_SECONDS = 300  # before a version that failed to deploy is retried
DOWNLOAD_RETRY_POLLS = 5  # a failed download is retried sooner, since the registry may be the cause


def load_tracker_bundle(model: str, ontology: Ontology | None) -> tuple[str, Bundle]:
    """Returns `model` with its alias resolved, and its bundle."""
    bundle = load_bundle(version := resolve_alias(model), ontology=ontology)
    if get_model_spec(bundle.kind).capabilities.task != "tracking":
        raise SlotwiseError(f"{model}: a concept learner is not a tracker; train a tracker on it and serve that")
    return version, bundle


class AliasWatcher:
    def __init__(
        self,
        coordinator: RolloutCoordinator,
        model: str,
        settings: ServeSettings,
        ontology: Ontology | None,
        check_gateways: Callable[[], object] = lambda: None,
    ) -> None:
        """`ontology` replaces each version's own. `check_gateways` is polled in a rollout, and aborts it by raising."""
        self._coordinator, self._model, self._settings = coordinator, model, settings
        self._ontology, self._check_gateways = ontology, check_gateways
        self._monitor = HeartbeatMonitor(coordinator)
        self._application_prefix = f"{coordinator.server_name}-model-"
        # By application. New replicas can load their weights only while these references are held.
        self._bundle_references: dict[str, list[ray.ObjectRef]] = {}
        self._current_version = ""
        self._stop_event = threading.Event()

    def roll_out_version(self, version: str, bundle: Bundle) -> None:
        """Starts `version` beside the current one, and moves traffic once every gateway has tracked a turn with it."""
        name = self._application_prefix + uuid.uuid4().hex[:8]
        deployed = describe_version(name, self._model, version, bundle, self._settings)
        application, self._bundle_references[name] = build_model_application(bundle, self._settings)
        current = self._coordinator.get_plan().current
        try:
            start_application(application, name)
            self.wait_until(lambda: is_running(name))
            self._coordinator.publish_version(deployed)
            self._coordinator.publish_plan(RolloutPlan(current, candidate=name))
            self.wait_until(lambda: self._is_ready_on_all_gateways(name))
            current, self._current_version = name, version
        finally:
            self._coordinator.publish_plan(RolloutPlan(current))

    def _is_ready_on_all_gateways(self, name: str) -> bool:
        readiness = [heartbeat.readiness.get(name) for heartbeat in self._monitor.list_live_heartbeats()]
        if False in readiness:
            raise SlotwiseError("the model loads, but fails on its warm-up turn; see Ray Serve's logs")
        return bool(readiness) and all(readiness)

    def wait_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        while not condition():
            self._check_gateways()
            if self._stop_event.wait(0.1) or time.monotonic() > deadline:
                raise SlotwiseError(
                    f"the replicas did not start in {START_TIMEOUT_SECONDS} s; check the cluster's free resources"
                )

    def start(self) -> None:
        threading.Thread(target=self._poll_alias, daemon=True).start()

    def stop(self) -> None:
        self._stop_event.set()

    def _poll_alias(self) -> None:
        is_alias = (reference := REFERENCE.fullmatch(self._model)) and reference["alias"]
        failed_version, retry_time, last_warning = "", 0.0, ""
        while not self._stop_event.is_set():
            target, retry_delay = "", DOWNLOAD_RETRY_POLLS * self._settings.poll_seconds
            try:
                check_raylet()  # a Ray call without a raylet would end the process silently
                self._delete_unused_applications()
                target = resolve_alias(self._model) if is_alias or not self._current_version else self._current_version
                if target != self._current_version and (target != failed_version or time.monotonic() > retry_time):
                    log.info("Loading %s", target)
                    version, bundle = load_tracker_bundle(target, self._ontology)
                    retry_delay = REDEPLOY_DELAY_SECONDS
                    self.roll_out_version(version, bundle)
                    del bundle  # the object store has a copy
                    failed_version = ""
                    log.info("Now serving %s", target)
                last_warning = ""
            except Exception as error:  # no error may stop the current version
                if target:
                    failed_version, retry_time = target, time.monotonic() + retry_delay
                warning = f"cannot load {target}" if target else "cannot read the registry"
                if warning != last_warning and not self._stop_event.is_set() and is_raylet_alive():
                    current = f"still serving {self._current_version}" if self._current_version else "retrying"
                    log.warning("%s (%s); %s", warning, error, current)
                last_warning = warning
            self._stop_event.wait(self._settings.poll_seconds)

    def _delete_unused_applications(self) -> None:
        in_use = self._coordinator.get_plan().applications
        for heartbeat in self._monitor.list_live_heartbeats():
            in_use.update(heartbeat.readiness)
        for name in self._list_applications() - in_use:
            ray_compat.delete_application_nonblocking(name)
            self._coordinator.delete_version(name)
        for name in self._bundle_references.keys() - in_use:
            del self._bundle_references[name]

    def delete_applications(self) -> None:
        for name in self._list_applications():
            serve.delete(name)
        self._coordinator.delete_records()

    def _list_applications(self) -> set[str]:
        return {name for name in serve.status().applications if name.startswith(self._application_prefix)}
