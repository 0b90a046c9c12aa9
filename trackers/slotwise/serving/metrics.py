"""A gateway's Prometheus metrics."""

from collections.abc import Callable
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, start_http_server

from slotwise.client import slotwise_pb2 as pb

LATENCY_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
BATCH_SIZE_BUCKETS = tuple(2**power for power in range(9))
CONFIDENCE_BUCKETS = (0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        turns = Counter("slotwise_turns", "Turns, by status code", ["version", "code"], registry=registry)
        self._get_turn_counter = cache(turns.labels)
        self._latency = Histogram(
            "slotwise_turn_seconds", "Latency of successful turns", buckets=LATENCY_BUCKETS, registry=registry
        )
        confidence = Histogram(
            "slotwise_turn_confidence",
            "A reply's confidence",
            ["version"],
            buckets=CONFIDENCE_BUCKETS,
            registry=registry,
        )
        self._get_confidence_histogram = cache(confidence.labels)
        unresolved = Counter(
            "slotwise_unresolved_turns", "Turns with unresolved words or images", ["version"], registry=registry
        )
        self._get_unresolved_counter = cache(unresolved.labels)
        self.logged_turns = Counter(
            "slotwise_logged_turns", "Turns submitted to the dialogue log", ["outcome"], registry=registry
        )
        for outcome in ("written", "dropped", "failed"):  # `increase` misses the first step of a new series
            self.logged_turns.labels(outcome)
        self.batch_size = Histogram(
            "slotwise_batch_turns", "Turns in a call to the encoder", buckets=BATCH_SIZE_BUCKETS, registry=registry
        )
        self.health = Gauge("slotwise_healthy", "1 while every deployment responds", registry=registry)
        self._queue_size = Gauge("slotwise_queue_turns", "Turns that are queued or being tracked", registry=registry)
        self._model_info = Info("slotwise_model", "The version that receives new turns", registry=registry)

    def start_server(self, host: str, port: int) -> None:
        start_http_server(port, host, self.registry)

    def set_version(self, version: str, count_pending_turns: Callable[[], int]) -> None:
        self._model_info.info({"version": version})
        self._queue_size.set_function(count_pending_turns)

    def record_failure(self, version: str, code: str) -> None:
        self._get_turn_counter(version, code).inc()

    def record_reply(self, reply: pb.TrackReply, latency_seconds: float) -> None:
        version = reply.version
        self._get_turn_counter(version, "OK").inc()
        self._latency.observe(latency_seconds)
        self._get_confidence_histogram(version).observe(reply.confidence)
        self._get_unresolved_counter(version).inc(1 if reply.unresolved else 0)
