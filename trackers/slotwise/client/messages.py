"""Converts turns and states to and from protobuf messages."""

import ipaddress
import os
from collections.abc import Callable, Iterator, Sequence, Sized
from datetime import datetime
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, cast

import grpc
from google.protobuf.message import Message
from pydantic import ValidationError

from slotwise.client import slotwise_pb2 as pb
from slotwise.common.errors import SlotwiseError, format_validation_error
from slotwise.dialogue.state import EMPTY_BELIEF, Evidence, SlotBelief, SlotValue, State, ValueProbability
from slotwise.dialogue.turns import ImageInput, Turn


class MethodTypes(NamedTuple):
    request: type[Message]
    reply: type[Message]


SERVICE = "slotwise.v1.Tracker"
UNARY_METHODS = {
    "Track": MethodTypes(pb.TrackRequest, pb.TrackReply),
    "TrackBatch": MethodTypes(pb.TrackBatchRequest, pb.TrackBatchReply),
    "Describe": MethodTypes(pb.DescribeRequest, pb.Description),
}
STATUS_CODES = {code.value[0]: code for code in grpc.StatusCode}  # by the number in `Failure.code`
MAX_BATCH_TURNS = 256
MAX_MESSAGE_BYTES = 128_000_000
MAX_FIELD_LENGTH = 1000  # items in any list of a turn, and characters in any name
EMPTY_SLOT_CACHE_SIZE = 8192
KEEPALIVE_MS = 2000  # between a client's pings during a call, and the timeout of each
MESSAGE_SIZE_OPTIONS = [("grpc.max_receive_message_length", MAX_MESSAGE_BYTES), ("grpc.max_send_message_length", -1)]


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


def resolve_token(token: str | None = None) -> str:
    """Returns `token`, or SLOTWISE_TOKEN if that is None. An empty string means no token."""
    source = "SLOTWISE_TOKEN" if token is None else "token"
    token = (os.environ.get("SLOTWISE_TOKEN", "") if token is None else token).strip()
    if not (token.isascii() and token.isprintable()):
        raise SlotwiseError(f"{source} is not a valid header value; use only ASCII letters, digits and punctuation")
    return token


def encode_request(turn: Turn, context: bytes, needs_content: Callable[[ImageInput], bool]) -> pb.TrackRequest:
    """Reads the image files for which `needs_content` is true: a server never opens a path that a client names."""

    def encode_images(images: Sequence[ImageInput]) -> list[pb.Photo]:
        return [
            pb.Photo(
                content=image.read() if needs_content(image) else None,
                attributes=image.attributes,
                product_id=image.product_id,
            )
            for image in images
        ]

    system, user = turn.system, turn.user
    acts = [pb.Act(act=act.act, slot=act.slot, value=act.value, spoken=act.spoken) for act in system.acts]
    nbest = [pb.Hypothesis(text=hypothesis.text, p=hypothesis.p) for hypothesis in user.nbest]
    set_state = [pb.Wish(slot=slot, **value._asdict()) for slot, value in user.set_state.items()]
    return pb.TrackRequest(
        system=pb.System(text=system.text, acts=acts, images=encode_images(system.images)),
        user=pb.User(
            text="" if nbest else user.text, nbest=nbest, images=encode_images(user.images), set_state=set_state
        ),
        context=context,
        now=(turn.now or datetime.now()).isoformat(),
        services=turn.services,
    )


def decode_request(request: pb.TrackRequest) -> Turn:
    system, user = request.system, request.user
    _validate_field_lengths(request)
    set_state = {
        value.slot: {"like": list(value.like), "dislike": list(value.dislike), "dont_care": value.dont_care}
        for value in user.set_state
    }
    acts = [{"act": act.act, "slot": act.slot} | _read_fields(act) for act in system.acts]
    nbest = [{"text": hypothesis.text, "p": hypothesis.p} for hypothesis in user.nbest]
    user_images = _decode_images("user", user.images)
    fields = {
        "system": {"text": system.text, "acts": acts, "images": _decode_images("system", system.images)},
        "user": {"text": user.text, "nbest": nbest, "images": user_images, "set_state": set_state},
        "now": request.now or None,
        "services": list(request.services) or None,
    }
    try:
        return Turn.model_validate(fields)
    except ValidationError as error:
        raise SlotwiseError(format_validation_error(error)) from error


def format_image_field(speaker: str, index: int) -> str:
    """The name of an image in the server's error messages."""
    return f"{speaker}.images[{index}]"


def _decode_images(speaker: str, messages: Sequence[pb.Photo]) -> list[dict[str, Any]]:
    """`image` is set only together with `content`, so it is never opened as a path."""
    images: list[dict[str, Any]] = [
        {"attributes": dict(message.attributes), "product_id": message.product_id} for message in messages
    ]
    for index, message in enumerate(messages):
        if message.HasField("content"):
            images[index] |= {"image": format_image_field(speaker, index), "content": message.content}
    return images


def _validate_field_lengths(request: pb.TrackRequest) -> None:
    """Runs before pydantic's validation, which is slow on long lists."""
    system, user = request.system, request.user

    def iterate_fields() -> Iterator[Sized]:
        yield from (system.acts, system.images, user.images, user.nbest, user.set_state)
        yield from chain([request.now, request.services], request.services)
        for act in system.acts:
            yield from (act.act, act.slot, act.value, act.spoken)
        for image in (*system.images, *user.images):
            yield from chain([image.attributes], image.attributes, image.attributes.values())
        for value in user.set_state:
            yield from chain([value.slot, value.like, value.dislike], value.like, value.dislike)

    if any(len(field) > MAX_FIELD_LENGTH for field in iterate_fields()):
        raise SlotwiseError(f"a list or a name in this turn is longer than {MAX_FIELD_LENGTH:,}; shorten it")


def encode_reply(state: State, context: bytes, version: str) -> pb.TrackReply:
    slots = [
        _encode_empty_slot(slot, state.slot_types.get(slot))
        if belief is EMPTY_BELIEF
        else _encode_slot(slot, state.slot_types.get(slot), belief)
        for slot, belief in state.beliefs.items()
    ]
    return pb.TrackReply(
        slots=slots,
        requested=state.requested,
        confidence=state.confidence,
        context=context,
        referenced=state.referenced,
        unresolved=state.unresolved,
        version=version,
        intents=[pb.ActiveIntent(service=service, intent=intent) for service, intent in state.intents.items()],
    )


def _encode_slot(slot: str, slot_type: str | None, belief: SlotBelief) -> pb.SlotState:
    return pb.SlotState(
        slot=slot,
        like=belief.value.like,
        dislike=belief.value.dislike,
        dont_care=belief.value.dont_care,
        confidence=belief.confidence,
        dont_care_probability=belief.dont_care,
        values=[pb.ValueBelief(value=value, like=like, dislike=dislike) for value, like, dislike in belief.values],
        evidence=belief.evidence,
        attention=belief.attention,
        type=slot_type,
        spoken=belief.spoken,
    )


@lru_cache(EMPTY_SLOT_CACHE_SIZE)
def _encode_empty_slot(slot: str, slot_type: str | None) -> pb.SlotState:
    """Most slots of a large ontology are empty. A reply copies this message, and does not modify it."""
    return _encode_slot(slot, slot_type, EMPTY_BELIEF)


def decode_reply(reply: pb.TrackReply) -> State:
    """The slots and their types come from `reply` alone, so they are those of the version that replied."""
    beliefs, slot_types = {}, {}
    for message in reply.slots:
        slot, slot_type = message.slot, message.type
        is_empty = message.confidence == 1 and message == _encode_empty_slot(slot, slot_type or None)
        beliefs[slot] = EMPTY_BELIEF if is_empty else _decode_belief(message)
        if slot_type:
            slot_types[slot] = slot_type
    referenced, unresolved = (list(map(_decode_evidence, field)) for field in (reply.referenced, reply.unresolved))
    intents = {active.service: active.intent for active in reply.intents}
    return State(
        beliefs,
        reply.requested,
        referenced,
        reply.version,
        intents=intents,
        slot_types=slot_types,
        unresolved=unresolved,
    )


def _decode_evidence(message: pb.Evidence) -> Evidence:
    return cast(Evidence, _read_fields(message))


def _decode_belief(message: pb.SlotState) -> SlotBelief:
    return SlotBelief(
        SlotValue(tuple(message.like), tuple(message.dislike), message.dont_care),
        message.confidence,
        message.dont_care_probability,
        tuple([ValueProbability(value.value, value.like, value.dislike) for value in message.values]),
        _decode_evidence(message.evidence) or None,
        attention=dict(sorted(message.attention.items())) or None,
        spoken=message.spoken,
    )


def _read_fields(message: Message) -> dict[str, Any]:
    """Returns the fields that are set."""
    return {field.name: list(value) if field.is_repeated else value for field, value in message.ListFields()}
