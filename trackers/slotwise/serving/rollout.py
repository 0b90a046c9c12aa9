"""Coordinates a server's alias watcher and gateways through Ray's key-value store, which outlives them all."""

import json
import time
from dataclasses import asdict, dataclass

from slotwise.runtime import ray_compat

HEARTBEAT_TIMEOUT_SECONDS = 10  # a gateway whose heartbeat has not changed for this long counts as dead


@dataclass(frozen=True)
class DeployedVersion:
    """A version of the model, deployed as a Serve application."""

    application: str
    model: str  # as the operator named it
    version: str  # `model` with its alias resolved
    kind: str
    model_id: str  # equal for equal weights
    ontology_json: str
    classifies_images: bool
    slot_deployments: list[str]  # in the order of the slots


@dataclass(frozen=True)
class RolloutPlan:
    current: str | None = None  # the application that receives new turns
    candidate: str | None = None  # an application to warm up, which receives no turns yet

    @property
    def applications(self) -> set[str]:
        return {name for name in (self.current, self.candidate) if name}


@dataclass(frozen=True)
class Heartbeat:
    timestamp: float  # by the gateway's clock, so it is compared only for equality
    readiness: dict[str, bool]  # whether the warm-up succeeded, for each application that the gateway has not released


@dataclass(frozen=True)
class RolloutCoordinator:
    server_name: str

    def get_plan(self) -> RolloutPlan:
        return RolloutPlan(**json.loads(ray_compat.get_kv(self._build_key("plan")) or "{}"))

    def publish_plan(self, plan: RolloutPlan) -> None:
        self._put_record("plan", plan)

    def get_version(self, application: str) -> DeployedVersion:
        return DeployedVersion(**json.loads(ray_compat.get_kv(self._build_key(f"version/{application}")) or "{}"))

    def publish_version(self, version: DeployedVersion) -> None:
        self._put_record(f"version/{version.application}", version)

    def delete_version(self, application: str) -> None:
        ray_compat.delete_kv_prefix(self._build_key(f"version/{application}"))

    def get_heartbeats(self) -> dict[str, Heartbeat]:
        """The last heartbeat of each gateway, including those that have died."""
        records = {key: ray_compat.get_kv(key) for key in ray_compat.list_kv_keys(self._build_key("gateway/"))}
        return {key: Heartbeat(**json.loads(record)) for key, record in records.items() if record}

    def publish_heartbeat(self, gateway_id: str, readiness: dict[str, bool]) -> None:
        self._put_record(f"gateway/{gateway_id}", Heartbeat(time.time(), readiness))

    def delete_heartbeat(self, gateway_id: str) -> None:
        ray_compat.delete_kv_prefix(self._build_key(f"gateway/{gateway_id}"))

    def delete_records(self) -> None:
        ray_compat.delete_kv_prefix(self._build_key(""))

    def _build_key(self, name: str) -> str:
        return f"slotwise/{self.server_name}/{name}"

    def _put_record(self, name: str, record: DeployedVersion | RolloutPlan | Heartbeat) -> None:
        ray_compat.put_kv(self._build_key(name), json.dumps(asdict(record)).encode())


class HeartbeatMonitor:
    """Judges gateways by this process's clock alone, since theirs may differ from it."""

    def __init__(self, coordinator: RolloutCoordinator) -> None:
        self._coordinator = coordinator
        self._heartbeats: dict[str, Heartbeat] = {}
        self._change_times: dict[str, float] = {}

    def list_live_heartbeats(self) -> list[Heartbeat]:
        heartbeats, now = self._coordinator.get_heartbeats(), time.monotonic()
        self._change_times = {
            key: self._change_times[key] if heartbeat == self._heartbeats.get(key) else now
            for key, heartbeat in heartbeats.items()
        }
        self._heartbeats = heartbeats
        return [one for key, one in heartbeats.items() if now - self._change_times[key] < HEARTBEAT_TIMEOUT_SECONDS]
