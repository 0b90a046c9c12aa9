"""The interface that a loaded model and a connected server have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, TypedDict, Unpack

from pydantic import ValidationError

from slotwise.common.errors import SlotwiseError, format_validation_error, suggest_name
from slotwise.dialogue.context import deserialize_context
from slotwise.dialogue.jsonl import parse_dialogue, read_dialogues
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import State
from slotwise.dialogue.turns import Dialogue, ImageInput, Turn

ImageLike = str | Path | bytes | Mapping[str, Any] | ImageInput
Dialogues = str | Path | Sequence[Dialogue | Mapping[str, Any]]
BATCH_SIZE = 2048  # dialogues that advance together


class TurnFields(TypedDict, total=False):
    images: Sequence[ImageLike]
    nbest: Sequence[tuple[str, float] | Mapping[str, Any]]
    system: str
    system_acts: Sequence[Mapping[str, str]]
    system_images: Sequence[ImageLike]
    set_state: Mapping[str, Any]
    now: datetime | str | None
    services: Sequence[str] | None


TURN_FIELDS = tuple(TurnFields.__annotations__)


def build_turn(text: str, fields: TurnFields) -> Turn:
    for name in fields.keys() - TURN_FIELDS:
        raise TypeError(f"turn() takes no argument {name!r}; {suggest_name(name, TURN_FIELDS)}")
    nbest = [
        dict(zip(("text", "p"), entry, strict=False)) if isinstance(entry, tuple | list) else entry
        for entry in fields.get("nbest", ())
    ]
    system = {
        "text": fields.get("system"),
        "acts": fields.get("system_acts", ()),
        "images": fields.get("system_images", ()),
    }
    user = {
        "text": text,
        "nbest": nbest,
        "images": fields.get("images", ()),
        "set_state": fields.get("set_state") or {},
    }
    try:
        now = fields.get("now") or datetime.now()
        return Turn.model_validate({"system": system, "user": user, "now": now, "services": fields.get("services")})
    except ValidationError as error:
        raise SlotwiseError(format_validation_error(error)) from error


class BaseTracker[Context](ABC):
    """Tracks dialogues without storing any: a context carries each one from turn to turn."""

    ontology: Ontology
    classifies_images: bool  # whether it classifies an image's pixels

    @abstractmethod
    def advance(self, turns: Sequence[Turn], contexts: Sequence[Context | bytes | None]) -> list[tuple[State, Context]]:
        """Tracks one turn of each of many dialogues. A context may be serialized, and None starts a dialogue."""

    @abstractmethod
    def serialize_context(self, context: Context) -> bytes: ...

    def dialogue(self, context: bytes | None = None) -> "Conversation":
        """Starts a conversation, or resumes the one whose `context` is given."""
        return Conversation(self, context)

    def track(self, dialogues: Dialogues, progress: Callable[[int], None] | None = None) -> list[list[State]]:
        """Returns the state after every turn of a file's dialogues, or of a list of them in the dataset format.

        The dialogues advance in batches, which is much faster than one by one.
        """
        batcher = DialogueBatcher(dialogues, self.ontology)
        for turns, contexts in batcher:
            batcher.record_results(self.advance(turns, contexts))
            if progress:
                progress(len(turns))
        return batcher.states


class BaseConversation:
    """One dialogue's latest state and context. A subclass adds `turn`, which calls `record_result`."""

    def __init__(self, ontology: Ontology, context: bytes | None, serialize: Callable[[Any], bytes] = bytes) -> None:
        self._context: Any = context or None
        self._serialize = serialize
        beliefs = (
            deserialize_context(context, ontology).beliefs if context else State.create_empty(ontology.slots).beliefs
        )
        self.state = State(beliefs, slot_types=ontology.slot_types)

    @property
    def context(self) -> bytes:
        """Pass this to `tracker.dialogue(context=...)` to resume the conversation, in any process."""
        if self._context is None or isinstance(self._context, bytes):
            return self._context or b""
        return self._serialize(self._context)

    def record_result(self, results: Sequence[tuple[State, Any]]) -> State:
        [(self.state, self._context)] = results
        return self.state


class Conversation(BaseConversation):
    def __init__(self, tracker: BaseTracker[Any], context: bytes | None = None) -> None:
        super().__init__(tracker.ontology, context, tracker.serialize_context)
        self._tracker = tracker

    def turn(self, text: str = "", **fields: Unpack[TurnFields]) -> State:
        """Returns the state after the user's answer to the system. An error leaves the conversation unchanged."""
        return self.record_result(self._tracker.advance([build_turn(text, fields)], [self._context]))


class DialogueBatcher:
    """Yields the next turn and the context of many dialogues at once. Call `record_results` after each batch."""

    def __init__(self, dialogues: Dialogues, ontology: Ontology) -> None:
        if isinstance(dialogues, str | Path):
            dialogues = read_dialogues(Path(dialogues), ontology, labels=False)
        self._turns = [
            (d if isinstance(d, Dialogue) else parse_dialogue(d, ontology)).resolve_turns() for d in dialogues
        ]
        self._contexts: dict[int, Any] = {}  # by the index of each unfinished dialogue
        self.states: list[list[State]] = [[] for _ in self._turns]

    def __iter__(self) -> Iterator[tuple[list[Turn], list[Any]]]:
        for start in range(0, len(self._turns), BATCH_SIZE):
            self._contexts = dict.fromkeys(range(start, min(start + BATCH_SIZE, len(self._turns))))
            for turn_index in count():
                self._contexts = {i: one for i, one in self._contexts.items() if turn_index < len(self._turns[i])}
                if not self._contexts:
                    break
                yield [self._turns[index][turn_index] for index in self._contexts], list(self._contexts.values())

    def record_results(self, results: Sequence[tuple[State, Any]]) -> None:
        for index, (state, context) in zip(list(self._contexts), results, strict=True):
            self.states[index].append(state)
            self._contexts[index] = context
