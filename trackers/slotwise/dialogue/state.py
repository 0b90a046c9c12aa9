"""The dialogue state: each slot's value and probabilities. `updates.py` has the rules by which it changes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import prod
from typing import Any, NamedTuple, NotRequired, Self, TypedDict

from slotwise.common.errors import suggest_name
from slotwise.dialogue.values import ORDERED_TYPES, RANGE_SEPARATOR, Range, TypedValue, convert_range, convert_value


class SlotValue(NamedTuple):
    """The user's preferences for one slot."""

    like: tuple[str, ...] = ()
    dislike: tuple[str, ...] = ()
    dont_care: bool = False

    @property
    def value(self) -> TypedValue | None:
        """The first like, as a Python object of the slot's type. None if nothing is liked, or a range is."""
        return self.like[0] if self.like else None

    @property
    def range(self) -> Range | None:
        """The first like of a number, date or time slot, as (low, high). A single value has equal ends."""
        return None

    def is_equivalent(self, other: "SlotValue") -> bool:
        """Equality that ignores the order of values."""
        return self == other or (
            self.dont_care == other.dont_care
            and set(self.like) == set(other.like)
            and set(self.dislike) == set(other.dislike)
        )

    def format_text(self) -> str:
        if self.dont_care:
            return "any"
        parts = [" or ".join(self.like), *(f"not {value}" for value in self.dislike)]
        return ", ".join(filter(None, parts)) or "nothing"

    def to_dict(self) -> dict[str, Any]:
        fields = {"like": list(self.like), "dislike": list(self.dislike), "dont_care": self.dont_care}
        return {name: content for name, content in fields.items() if content}


class _TypedSlotValue(SlotValue):
    slot_type: str

    @property
    def value(self) -> TypedValue | None:
        if not self.like or (self.slot_type in ORDERED_TYPES and RANGE_SEPARATOR in self.like[0]):
            return None
        return convert_value(self.like[0], self.slot_type)

    @property
    def range(self) -> Range | None:
        return convert_range(self.like[0], self.slot_type) if self.like and self.slot_type in ORDERED_TYPES else None

    def __repr__(self) -> str:
        return repr(SlotValue(*self))


NOT_MENTIONED = SlotValue()
DONT_CARE = SlotValue(dont_care=True)


class Evidence(TypedDict):
    """The source of a change. An image has `turn` and `index`, an earlier offer its `turn`, and words a `span`."""

    source: str
    turn: NotRequired[int]
    index: NotRequired[int]
    span: NotRequired[list[int]]
    slot: NotRequired[str]  # the other slot that the value was taken from
    product_id: NotRequired[str]  # of an image that was given one
    text: NotRequired[str]  # the words of `span`, only in `State.unresolved`


class ValueProbability(NamedTuple):
    value: str
    like: float
    dislike: float


class SlotBelief(NamedTuple):
    """A slot's value, with the probabilities behind it."""

    value: SlotValue = NOT_MENTIONED
    confidence: float = 1.0
    dont_care: float = 0.0
    values: tuple[ValueProbability, ...] = ()  # in descending order of probability
    evidence: Evidence | None = None  # only in a turn that changed the value
    attention: dict[str, float] | None = None  # over the sources of evidence, in this turn
    spoken: str = ""  # the words of an open value's latest like, if they are not the value itself

    @classmethod
    def from_value(cls, value: SlotValue) -> Self:
        """Returns a belief that gives `value` probability 1."""
        likes = [ValueProbability(name, 1.0, 0.0) for name in value.like]
        dislikes = [ValueProbability(name, 0.0, 1.0) for name in value.dislike]
        return cls(value, 1.0, float(value.dont_care), (*likes, *dislikes))

    def to_dict(self) -> dict[str, Any]:
        return {
            "confidence": round(self.confidence, 3),
            "dont_care": round(self.dont_care, 3),
            "values": [
                {"value": value, "like": round(like, 3), "dislike": round(dislike, 3)}
                for value, like, dislike in self.values
            ],
        }


EMPTY_BELIEF = SlotBelief()


class State(Mapping[str, SlotValue]):
    """The state after a turn: a `SlotValue` for each slot, and what the turn requested and referenced."""

    __slots__ = ("beliefs", "intents", "referenced", "requested", "slot_types", "unresolved", "version")

    def __init__(
        self,
        beliefs: Mapping[str, SlotBelief],
        requested: Sequence[str] = (),
        referenced: Sequence[Evidence] = (),
        version: str = "",
        *,
        intents: Mapping[str, str] | None = None,
        slot_types: Mapping[str, str] | None = None,
        unresolved: Sequence[Evidence] = (),
    ) -> None:
        self.intents = dict(intents or {})  # by service, for the services that the turn was about
        self.slot_types = slot_types or {}  # `Ontology.slot_types`
        self.beliefs = beliefs
        self.requested = tuple(requested)  # the slots that the user asked about
        self.referenced = tuple(referenced)  # the images that the user referred to, if the model predicts them
        self.unresolved = tuple(unresolved)  # this turn's words and images that look like a wish but fit no value
        self.version = version  # of the model, if a server answered

    @classmethod
    def create_empty(cls, slots: Collection[str]) -> Self:
        return cls(dict.fromkeys(slots, EMPTY_BELIEF))

    def __getitem__(self, slot: str) -> SlotValue:
        try:
            value = self.beliefs[slot].value
        except KeyError as error:
            error.add_note(f"unknown slot {slot!r}; {suggest_name(str(slot), self.beliefs)}")
            raise
        if slot in self.slot_types:
            value = _TypedSlotValue(*value)
            value.slot_type = self.slot_types[slot]
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self.beliefs)

    def __len__(self) -> int:
        return len(self.beliefs)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return False
        return (self.to_dict(), self.requested, self.intents) == (other.to_dict(), other.requested, other.intents)

    def __repr__(self) -> str:
        intents = f", intents={self.intents}" if self.intents else ""
        return f"State({self.to_dict()}, requested={self.requested}{intents})"

    @property
    def confidence(self) -> float:
        """The tracker's probability that every slot is correct."""
        return prod(belief.confidence for belief in self.beliefs.values())

    @property
    def evidence(self) -> dict[str, Evidence]:
        """The source of each slot that this turn changed, if the model predicts it."""
        return {slot: belief.evidence for slot, belief in self.beliefs.items() if belief.evidence}

    @property
    def spoken(self) -> dict[str, str]:
        """The words of each open value that is liked, as they were said or offered, or else the value itself."""
        return {
            slot: belief.spoken or belief.value.like[-1]
            for slot, belief in self.beliefs.items()
            if belief.value.like and self.slot_types.get(slot, "boolean") != "boolean"
        }

    def to_dict(self) -> dict[str, dict[str, Any]]:
        """Returns the `state` field of the dataset format."""
        return {slot: belief.value.to_dict() for slot, belief in self.beliefs.items() if belief.value != NOT_MENTIONED}

    def report(self) -> dict[str, Any]:
        """Returns the fields that `slotwise track` adds to a turn."""
        beliefs = self.beliefs
        if self.slot_types:  # such an ontology may have hundreds of slots, of services that the dialogue is not about
            beliefs = {slot: belief for slot, belief in beliefs.items() if belief != EMPTY_BELIEF}
        fields = {
            "state": self.to_dict(),
            "requested": list(self.requested),
            "confidence": round(self.confidence, 3),
            "belief": {slot: belief.to_dict() for slot, belief in beliefs.items()},
        }
        if self.intents:
            fields["intents"] = self.intents
        if spoken := self.spoken:
            fields["spoken"] = spoken
        if evidence := self.evidence:
            fields["evidence"] = evidence
        if self.referenced:
            fields["referenced"] = list(self.referenced)
        if self.unresolved:
            fields["unresolved"] = list(self.unresolved)
        if attention := {slot: belief.attention for slot, belief in self.beliefs.items() if belief.attention}:
            fields["attention"] = {
                slot: {source: round(weight, 3) for source, weight in weights.items()}
                for slot, weights in attention.items()
            }
        return fields
