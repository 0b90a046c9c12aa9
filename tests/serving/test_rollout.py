"""The rollout's decisions, with a dictionary in place of Ray's key-value store."""

import time
from types import SimpleNamespace

import pytest

from slotwise.runtime import ray_compat
from slotwise.serving import rollout
from slotwise.serving.rollout import HEARTBEAT_TIMEOUT_SECONDS, HeartbeatMonitor, RolloutCoordinator


@pytest.mark.parametrize("skew_seconds", [-3600, 0, 3600])
def test_gateway_is_live_while_its_heartbeat_changes_whatever_its_clock_shows(skew_seconds, monkeypatch):
    store, clock = {}, SimpleNamespace(time=lambda: time.time() + skew_seconds, monotonic=lambda: elapsed_seconds)
    for name, function in (("get_kv", store.get), ("put_kv", store.__setitem__), ("list_kv_keys", lambda _: store)):
        monkeypatch.setattr(ray_compat, name, function)
    monitor = HeartbeatMonitor(coordinator := RolloutCoordinator("server"))

    def publish_heartbeat(gateway_id):
        with monkeypatch.context() as patch:
            patch.setattr(rollout, "time", clock)
            coordinator.publish_heartbeat(gateway_id, {gateway_id: True})

    monkeypatch.setattr(rollout, "time", SimpleNamespace(time=time.time, monotonic=clock.monotonic))
    publish_heartbeat("stopped")
    live_gateways = {}
    for elapsed_seconds in (0, HEARTBEAT_TIMEOUT_SECONDS - 1, HEARTBEAT_TIMEOUT_SECONDS + 1):
        publish_heartbeat("running")
        live_gateways[elapsed_seconds] = [name for one in monitor.list_live_heartbeats() for name in one.readiness]
    assert list(live_gateways.values()) == [["stopped", "running"], ["stopped", "running"], ["running"]]
