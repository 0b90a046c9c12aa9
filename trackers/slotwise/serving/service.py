"""The calls of slotwise.proto with their limits and status codes, which the gRPC and HTTP servers share."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from google.protobuf.message import Message
from grpc import StatusCode

from slotwise.client import slotwise_pb2 as pb
from slotwise.client.messages import MAX_BATCH_TURNS, STATUS_CODES
from slotwise.common.errors import SlotwiseError
from slotwise.serving.batcher import OverloadedError
from slotwise.serving.dialogue_logger import DialogueLogger
from slotwise.serving.handles import CALL_TIMEOUT_SECONDS
from slotwise.serving.metrics import Metrics
from slotwise.serving.pipeline import Pipeline, RequestGroup
from slotwise.serving.replicas import ReplicaError, log_exception
from slotwise.serving.rollout import DeployedVersion

MAX_PENDING_BYTES = 512_000_000  # of the requests in progress
SMALL_REQUEST_BYTES = 100_000  # exempt from MAX_PENDING_BYTES, so that images cannot block text
LARGE_TURN_BYTES = 10_000  # other calls run between such turns of a batch, which are slow to validate
MAX_ERROR_CHARACTERS = 500
MAX_IDLE_CALLS = 10_000  # open calls, in addition to those with pending turns
DRAIN_TIMEOUT_SECONDS = 25
OVERLOADED_MESSAGE = "too many turns are waiting; try again shortly"
UNAUTHENTICATED_MESSAGE = "send the server's token as `authorization: Bearer TOKEN`"


class CallError(Exception):
    """Fails a whole call."""

    def __init__(self, code: StatusCode, message: str) -> None:
        self.code, self.message = code, message[:MAX_ERROR_CHARACTERS]


class TrackerService:
    pipeline: Pipeline  # receives new turns; set before the server starts

    def __init__(self, metrics: Metrics, dialogue_logger: DialogueLogger | None = None) -> None:
        self.has_pipeline = asyncio.Event()
        self.is_healthy = False
        self._metrics, self._dialogue_logger = metrics, dialogue_logger
        self._pending_bytes = 0

    def set_pipeline(self, pipeline: Pipeline) -> None:
        if not self.has_pipeline.is_set() or pipeline is not self.pipeline:
            self.pipeline = pipeline
            self._metrics.set_version(pipeline.deployed.version, lambda: pipeline.pending_turn_count)
            self.has_pipeline.set()

    def record_rejection(self, code: StatusCode, message: str) -> CallError:
        """Counts a call that fails before any turn is tracked, and returns the error to raise."""
        self._metrics.record_failure(self.pipeline.deployed.version, code.name)
        return CallError(code, message)

    @contextmanager
    def reserve_bytes(self, size: int) -> Iterator[None]:
        """Counts `size` bytes as pending during the block. Raises CallError at the limit."""
        if size > SMALL_REQUEST_BYTES and self._pending_bytes + size > MAX_PENDING_BYTES:
            raise self.record_rejection(StatusCode.RESOURCE_EXHAUSTED, OVERLOADED_MESSAGE)
        self._pending_bytes += size
        try:
            yield
        finally:
            self._pending_bytes -= size

    async def handle_request(self, request: Any) -> Message:
        """Returns the reply to the request of any unary call, or raises CallError."""
        match request:
            case pb.TrackBatchRequest():
                return await self._track_batch(request)
            case pb.TrackRequest():
                outcome = await self.track_turn(request)
                if outcome.HasField("failure"):
                    raise CallError(STATUS_CODES[outcome.failure.code], outcome.failure.message)
                return outcome.reply
        return build_description(self.pipeline.deployed)

    async def _track_batch(self, request: pb.TrackBatchRequest) -> pb.TrackBatchReply:
        if len(request.turns) > MAX_BATCH_TURNS:
            message = f"a batch holds at most {MAX_BATCH_TURNS} turns; split it"
            raise self.record_rejection(StatusCode.INVALID_ARGUMENT, message)
        if len(request.turns) == 1:  # avoids the latency of a task
            return pb.TrackBatchReply(outcomes=[await self.track_turn(request.turns[0])])
        pipeline, group = self.pipeline, RequestGroup(len(request.turns))  # one version tracks the whole batch
        tasks = []
        async with asyncio.TaskGroup() as task_group:
            for turn in request.turns:
                tasks.append(task_group.create_task(self._compute_outcome(pipeline, turn, group)))
                if turn.ByteSize() > LARGE_TURN_BYTES:
                    await asyncio.sleep(0)
        return pb.TrackBatchReply(outcomes=[task.result() for task in tasks])

    async def track_turn(self, request: pb.TrackRequest) -> pb.Outcome:
        return await self._compute_outcome(self.pipeline, request, RequestGroup())

    async def _compute_outcome(self, pipeline: Pipeline, request: pb.TrackRequest, group: RequestGroup) -> pb.Outcome:
        start_time, version = time.perf_counter(), pipeline.deployed.version
        try:
            reply = await pipeline.track_turn(request, group, self._dialogue_logger)
        except Exception as error:
            code, message = _classify_error(error)
            self._metrics.record_failure(version, code.name)
            return pb.Outcome(failure=pb.Failure(code=code.value[0], message=message))
        self._metrics.record_reply(reply, time.perf_counter() - start_time)
        return pb.Outcome(reply=reply)


def build_description(deployed: DeployedVersion) -> pb.Description:
    return pb.Description(
        model=deployed.model,
        kind=deployed.kind,
        ontology_json=deployed.ontology_json,
        sees_photos=deployed.classifies_images,
        version=deployed.version,
    )


def _classify_error(error: Exception) -> tuple[StatusCode, str]:
    """Returns the status code and the message for the client."""
    match error:
        case SlotwiseError():
            return StatusCode.INVALID_ARGUMENT, str(error)[:MAX_ERROR_CHARACTERS]
        case OverloadedError():
            return StatusCode.RESOURCE_EXHAUSTED, OVERLOADED_MESSAGE
        case TimeoutError():
            return StatusCode.UNAVAILABLE, f"no replica responded in {CALL_TIMEOUT_SECONDS} s; try again"
        case ReplicaError():
            return StatusCode.INTERNAL, f"a replica failed on this turn ({error}); see Ray Serve's logs"
    log_exception(error)
    return StatusCode.INTERNAL, f"the gateway failed on this turn ({type(error).__name__}); see Ray Serve's logs"
