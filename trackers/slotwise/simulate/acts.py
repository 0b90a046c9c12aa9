"""The dialogue acts of a simulated turn, and constructors for their state updates."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from slotwise.dialogue.turns import Act, EvidenceLabel
from slotwise.dialogue.updates import Operation, StateUpdate
from slotwise.simulate.image_pool import DialogueImage

# The updates of each slot that an act addresses. An empty list explicitly keeps the value of its slot.
SlotUpdates = Mapping[str, list[StateUpdate]]


class SpokenValue(NamedTuple):
    """A canonical value of a slot, and its surface form."""

    slot: str
    value: str
    words: str = ""  # empty for a categorical value, whose form the lexicon samples
    form: str = ""  # "" for a single value, or else "upper", "lower", "between", "true", "false" or "same"
    high_words: str = ""  # the upper end of a "between"
    is_bare_number: bool = False  # whether `words` alone could be a count, a price or an hour
    source: EvidenceLabel | None = None  # set if the user refers to the value without saying it


class SystemAct(NamedTuple):
    type: str = "opening"
    text: str = ""
    values: Mapping[str, str] = {}  # the confirmed or informed value of each slot
    slot: str | None = None  # the requested slot, or the slot for which the search failed
    images: Sequence[DialogueImage] = ()
    dataset_acts: Sequence[Act] | None = None  # if None, they are derived from `type`, `values` and `slot`
    options: Sequence[Sequence[SpokenValue]] = ()  # the alternatives that the user can accept
    questions: Sequence[str] = ()  # the requested slots of any type


class UserAct(NamedTuple):
    """One clause of a user utterance, and its labels."""

    type: str
    text: str
    updates: SlotUpdates = {}
    requested: Sequence[str] = ()
    implied_updates: SlotUpdates = {}  # of "more like this"; any act's `updates` of the same slot override them
    uploads: Sequence[DialogueImage] = ()
    referenced: Sequence[DialogueImage] = ()  # the first is the source of `implied_updates`
    source_images: Mapping[str, DialogueImage] = {}  # for the slots in `updates` whose value is an image's attribute
    spoken_values: Sequence[SpokenValue] = ()  # the values in `updates` that `tasks` has sampled


def like_values(slot: str, *values: str, replace: bool = False) -> SlotUpdates:
    """With `replace`, a `multi` slot loses its previous likes."""
    likes = [StateUpdate(slot, Operation.LIKE, value) for value in values]
    return {slot: [StateUpdate(slot, Operation.CLEAR_LIKES), *likes] if replace else likes}


def replace_likes(values: Mapping[str, str]) -> SlotUpdates:
    """Makes each value the only like of its slot."""
    return concatenate_updates(*(like_values(slot, value, replace=True) for slot, value in values.items()))


def dislike_values(slot: str, *values: str) -> SlotUpdates:
    return {slot: [StateUpdate(slot, Operation.DISLIKE, value) for value in values]}


def set_dont_care(*slots: str) -> SlotUpdates:
    return {slot: [StateUpdate(slot, Operation.DONT_CARE)] for slot in slots}


def remove_value(slot: str, value: str) -> SlotUpdates:
    return {slot: [StateUpdate(slot, Operation.REMOVE, value)]}


def clear_slots(slots: Iterable[str]) -> SlotUpdates:
    return {slot: [StateUpdate(slot, Operation.CLEAR)] for slot in slots}


def keep_value(slot: str) -> SlotUpdates:
    return {slot: []}


def concatenate_updates(*parts: SlotUpdates) -> SlotUpdates:
    result: dict[str, list[StateUpdate]] = {}
    for part in parts:
        for slot, updates in part.items():
            result[slot] = result.get(slot, []) + updates
    return result
