"""The result type of importers, and the conventions that the public corpora share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from slotwise.data.catalog import Product
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import DONT_CARE, SlotValue
from slotwise.dialogue.turns import Dialogue, Turn
from slotwise.formats.source import SourceModel

DONT_CARE_VALUES = ("dontcare", "es ist egal", "non importa")

WarningCounts = Counter[str]  # how often each kind of input was dropped or changed, by its description


class Corpus(NamedTuple):
    ontology: Ontology
    splits: Mapping[str, Iterable[Dialogue]]  # each is iterated once, so it may be a generator
    catalog: Sequence[Product] = ()
    messages: Sequence[str] = ()  # for the import's summary


class DstcOntology(SourceModel):
    """The ontology format of DSTC2, which WOZ and Iqiyi also use."""

    informable: dict[str, list[str]]
    requestable: list[str]

    def to_ontology(self, language: str, slot_options: Mapping[str, Mapping[str, bool]] | None = None) -> Ontology:
        """`slot_options` sets `multi` and `entity`, by slot name."""
        options = slot_options or {}
        slots = {name: {"values": values, **options.get(name, {})} for name, values in self.informable.items()}
        return Ontology.model_validate({"language": language, "slots": slots, "requestable": self.requestable})


def parse_slot_value(label: str) -> SlotValue:
    """Converts a single-valued label."""
    return DONT_CARE if label in DONT_CARE_VALUES else SlotValue(like=(label,))


def iterate_turns(*splits: Iterable[Dialogue]) -> Iterator[Turn]:
    return (turn for dialogues in splits for dialogue in dialogues for turn in dialogue.turns)


def find_multi_valued_slots(splits: Mapping[str, Iterable[Dialogue]]) -> set[str]:
    """Returns the slots that have several likes in some state."""
    states = (turn.state or {} for turn in iterate_turns(*splits.values()))
    return {slot for state in states for slot, slot_value in state.items() if len(slot_value.like) > 1}
