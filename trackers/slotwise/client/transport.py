"""The protocol logic that the blocking and the asyncio client share: batching, retries and error messages.

An operation is a generator that does no network I/O. It yields a `Call` to make or a delay in seconds, and the client
sends back the call's reply or its `grpc.RpcError`.
"""

import logging
import os
import random
import time
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import grpc
from google.protobuf.message import Message
from grpc import StatusCode

from slotwise.client import messages
from slotwise.client import slotwise_pb2 as pb
from slotwise.common.errors import SlotwiseError
from slotwise.common.files import read_text
from slotwise.dialogue.inputs import TurnInput, estimate_cost
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import State
from slotwise.dialogue.turns import ImageInput, Turn

log = logging.getLogger(__name__)
# The limits of a batch keep each call far below the timeout. Costs are in the units of `estimate_cost`.
MAX_BATCH_BYTES = 1_000_000
MAX_BATCH_COST = 12_000
IMAGE_COST = 400
MAX_TURN_BYTES = messages.MAX_MESSAGE_BYTES - 100  # leaves room for the batch's own encoding
INITIAL_BACKOFF_SECONDS, MAX_BACKOFF_SECONDS = 0.05, 1.0
RETRY_WARNING_SECONDS = 10
# A stopping gRPC server answers CANCELLED to the calls that it has received but not yet passed to a handler.
RETRYABLE_CODES = {StatusCode.UNAVAILABLE, StatusCode.RESOURCE_EXHAUSTED, StatusCode.CANCELLED}
# A connection that breaks during a call can give these codes, but so can a server error that every attempt repeats.
AMBIGUOUS_CODES = {StatusCode.UNKNOWN, StatusCode.INTERNAL}
MAX_AMBIGUOUS_RETRIES = 2
CHANNEL_OPTIONS = [
    *messages.MESSAGE_SIZE_OPTIONS,
    ("grpc.enable_http_proxy", 0),
    ("grpc.lb_policy_name", "round_robin"),  # over all gateways that the name resolves to
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # A gateway that is frozen or unreachable leaves the rotation, and its calls are retried on another.
    ("grpc.keepalive_time_ms", messages.KEEPALIVE_MS),
    ("grpc.keepalive_timeout_ms", messages.KEEPALIVE_MS),
    ("grpc.http2.ping_timeout_ms", messages.KEEPALIVE_MS),
    ("grpc.http2.max_pings_without_data", 0),
]


class Call(NamedTuple):
    method: str
    request: Message
    timeout: float


type Operation[Result] = Generator[Call | float, Any, Result]


class _RetryPolicy:
    """Exponential backoff with jitter, until `timeout` seconds have passed."""

    def __init__(self, timeout: float) -> None:
        self._timeout, self._start_time = timeout, time.monotonic()
        self._backoff, self._has_warned = INITIAL_BACKOFF_SECONDS, False

    @property
    def remaining_seconds(self) -> float:
        return self._start_time + self._timeout - time.monotonic()

    def compute_delay(self, error_message: str) -> float:
        """Returns the delay before the next attempt, or raises SlotwiseError if there is no time for one."""
        if self._backoff + INITIAL_BACKOFF_SECONDS > self.remaining_seconds:
            raise SlotwiseError(error_message)
        if not self._has_warned and time.monotonic() - self._start_time > RETRY_WARNING_SECONDS:
            log.warning("%s (retrying for another %.0f s)", error_message, self.remaining_seconds)
            self._has_warned = True
        delay = random.uniform(self._backoff / 2, self._backoff)
        self._backoff = min(2 * self._backoff, MAX_BACKOFF_SECONDS)
        return delay


class ClientTransport:
    # Of the version that replied last. The server validates turns, since its version can change at any time.
    description: pb.Description
    ontology: Ontology

    def __init__(
        self, grpc_module: Any, address: str, timeout: float, token: str | None, tls_ca: str | Path | None
    ) -> None:
        """`grpc_module` is `grpc` or `grpc.aio`."""
        self.address, self._timeout = address, timeout
        scheme, _, target = address.rpartition("://")
        if scheme not in ("", "grpc", "grpcs"):
            raise SlotwiseError(f"{address}: write HOST:PORT, or grpcs://HOST:PORT for TLS")
        token = messages.resolve_token(token)
        tls_ca = tls_ca or os.environ.get("SLOTWISE_TLS_CA")
        # A token crosses a network unencrypted only if the caller writes grpc://.
        sends_token_remotely = token and not messages.is_loopback(target.rpartition(":")[0])
        if scheme == "grpcs" or (not scheme and (tls_ca or sends_token_remotely)):
            credentials = grpc.ssl_channel_credentials(read_text(Path(tls_ca)).encode() if tls_ca else None)
            self.channel = grpc_module.secure_channel(target, credentials, CHANNEL_OPTIONS)
        else:
            self.channel = grpc_module.insecure_channel(target, CHANNEL_OPTIONS)
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        self._stubs = {
            name: self.channel.unary_unary(
                f"/{messages.SERVICE}/{name}", types.request.SerializeToString, types.reply.FromString
            )
            for name, types in messages.UNARY_METHODS.items()
        }

    def send_call(self, call: Call) -> Any:
        """Returns the reply, or on a `grpc.aio` channel an awaitable of it."""
        return self._stubs[call.method](call.request, timeout=call.timeout, metadata=self._metadata)

    def refresh_description(self, timeout: float | None = None) -> Operation[None]:
        retry_policy = _RetryPolicy(self._timeout if timeout is None else timeout)
        description = yield from self._call_method("Describe", pb.DescribeRequest(), retry_policy)
        self.ontology = Ontology.model_validate_json(description.ontology_json)
        self.description = description

    def advance(self, turns: Sequence[Turn], contexts: Sequence[bytes | None]) -> Operation[list[tuple[State, bytes]]]:
        """Servers are stateless, so a turn can be resent safely. The timeout restarts whenever a turn succeeds."""
        replies: dict[int, pb.TrackReply] = {}
        retry_policy = _RetryPolicy(self._timeout)
        while pending := [index for index in range(len(turns)) if index not in replies]:
            description = self.description
            for batch in self._build_batches(pending, turns, contexts):
                request = pb.TrackBatchRequest(turns=batch.values())
                outcomes = (yield from self._call_method("TrackBatch", request, retry_policy)).outcomes
                if (yield from self._detect_input_change(outcomes, description)):
                    yield retry_policy.compute_delay(f"{self.address}: the model keeps changing; try again")
                    break
                retry_reason = None
                for index, outcome in zip(batch, outcomes, strict=True):
                    if outcome.HasField("reply"):
                        replies[index] = outcome.reply
                    else:
                        retry_reason = self._check_retryable(outcome.failure, turns[index])
                if any(index in replies for index in batch):
                    retry_policy = _RetryPolicy(self._timeout)
                if retry_reason:
                    yield retry_policy.compute_delay(retry_reason)
                    break
        return [(messages.decode_reply(replies[index]), replies[index].context) for index in range(len(turns))]

    def _detect_input_change(self, outcomes: Sequence[pb.Outcome], assumed: pb.Description) -> Operation[bool]:
        """Whether another version replied, which may need image content that the requests for `assumed` omitted."""
        if all(outcome.reply.version == assumed.version for outcome in outcomes if outcome.HasField("reply")):
            return False
        yield from self.refresh_description()
        current = self.description
        return (current.sees_photos, current.ontology_json) != (assumed.sees_photos, assumed.ontology_json)

    def _check_retryable(self, failure: pb.Failure, turn: Turn) -> str:
        """Returns the message of a retryable failure, and raises SlotwiseError for any other."""
        code = messages.STATUS_CODES[failure.code]
        if code == StatusCode.INVALID_ARGUMENT:
            raise SlotwiseError(_insert_image_paths(failure.message, turn))
        message = f"{self.address}: {code.name}: {failure.message}"
        if code not in RETRYABLE_CODES:
            raise SlotwiseError(message)
        return message

    def _call_method(self, method: str, request: Message, retry_policy: _RetryPolicy) -> Operation[Any]:
        ambiguous_count = 0
        while isinstance(reply := (yield Call(method, request, retry_policy.remaining_seconds)), grpc.RpcError):
            message = f"{self.address}: {_format_rpc_error(reply, method)}"
            if reply.code() in AMBIGUOUS_CODES and ambiguous_count < MAX_AMBIGUOUS_RETRIES:
                ambiguous_count += 1
            elif reply.code() not in RETRYABLE_CODES:
                raise SlotwiseError(message)
            yield retry_policy.compute_delay(message)
        return reply

    def _build_batches(
        self, indices: Sequence[int], turns: Sequence[Turn], contexts: Sequence[bytes | None]
    ) -> Iterator[dict[int, pb.TrackRequest]]:
        batch: dict[int, pb.TrackRequest] = {}
        batch_bytes = batch_cost = 0
        for index in indices:
            request = messages.encode_request(turns[index], contexts[index] or b"", self._needs_content)
            size, cost = request.ByteSize(), self._estimate_turn_cost(turns[index])
            if size > MAX_TURN_BYTES:
                megabytes = messages.MAX_MESSAGE_BYTES // 10**6
                raise SlotwiseError(f"the images of one turn are over {megabytes} MB; send smaller copies")
            exceeds_limit = batch_bytes + size > MAX_BATCH_BYTES or batch_cost + cost > MAX_BATCH_COST
            if batch and (exceeds_limit or len(batch) == messages.MAX_BATCH_TURNS):
                yield batch
                batch, batch_bytes, batch_cost = {}, 0, 0
            batch[index] = request
            batch_bytes += size
            batch_cost += cost
        yield batch

    def _needs_content(self, image: ImageInput) -> bool:
        if not (self.description.sees_photos and image.has_pixels):
            return False
        known_slots = {self.ontology.slot_names.find(name) for name, value in image.attributes.items() if value}
        return not known_slots >= self.ontology.visual_slots

    def _estimate_turn_cost(self, turn: Turn) -> int:
        hypotheses = tuple((hypothesis.text, hypothesis.p) for hypothesis in turn.user.nbest)
        text_cost = estimate_cost(TurnInput(hypotheses or ((turn.user.text, 1.0),), turn.system.text))
        return text_cost + IMAGE_COST * sum(map(self._needs_content, turn.images))


def _format_rpc_error(error: grpc.RpcError, method: str) -> str:
    match error.code():
        case StatusCode.UNAUTHENTICATED:
            return "the token is missing or wrong; set SLOTWISE_TOKEN to the server's token"
        case StatusCode.DEADLINE_EXCEEDED if method != "Describe":  # a running server answers Describe at once
            return "the call timed out; try again, or give a longer timeout"
        case StatusCode.UNAVAILABLE | StatusCode.UNIMPLEMENTED | StatusCode.DEADLINE_EXCEEDED:
            return (
                "no Slotwise server responds; start one with `slotwise serve MODEL`, or check HOST:PORT "
                "and TLS (grpcs://HOST:PORT, and SLOTWISE_TLS_CA for a certificate of your own)"
            )
    return f"{error.code().name}: {error.details()}"


def _insert_image_paths(message: str, turn: Turn) -> str:
    """Replaces the field names by which the server refers to the images of `turn`."""
    for speaker, images in (("system", turn.system.images), ("user", turn.user.images)):
        for index, image in enumerate(images):
            if image.image:
                message = message.replace(f"{messages.format_image_field(speaker, index)}:", f"{image.path}:")
    return message
