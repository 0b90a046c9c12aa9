"""What the featurizers share in reading an example's labels."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from slotwise.data.examples import Example
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue
from slotwise.dialogue.updates import Operation, compute_updates

MIN_DIALOGUES_PER_WORD = 5  # a rarer word, such as a name or a password, is never stored in a bundle


@dataclass
class SlotChange:
    before: SlotValue
    after: SlotValue
    liked: list[str] = field(default_factory=list)  # in this turn
    disliked: list[str] = field(default_factory=list)
    removed_likes: list[str] = field(default_factory=list)  # neither liked nor disliked any more


def list_slot_changes(example: Example, ontology: Ontology) -> dict[str, SlotChange]:
    """Returns a change for each slot that is mentioned before or after a turn, if both states are labelled."""
    if example.before is None or example.after is None:
        return {}
    changes = {
        slot: SlotChange(example.before.get(slot, NOT_MENTIONED), example.after.get(slot, NOT_MENTIONED))
        for slot in {**example.before, **example.after}
        if slot in ontology.slots and slot in example.source.slots
    }
    for slot, operation, value in compute_updates(example.before, example.after, ontology):
        if not (change := changes.get(slot)):
            continue
        if operation == Operation.LIKE:
            change.liked.append(value)
        elif operation == Operation.DISLIKE:
            change.disliked.append(value)
        elif operation == Operation.REMOVE and value in change.before.like:
            change.removed_likes.append(value)
    return changes


def find_labelled_slots(examples: Sequence[Example], ontology: Ontology) -> np.ndarray:
    """Returns turns × slots: whether the slot is labelled both before and after the turn."""
    sources = {id(example.source): example.source for example in examples}
    masks = {key: np.array([slot in source.slots for slot in ontology.slots]) for key, source in sources.items()}
    return np.array([masks[id(e.source)] & (e.before is not None and e.after is not None) for e in examples])


def encode_requests(examples: Sequence[Example], ontology: Ontology) -> np.ndarray:
    """Returns turns × requestable slots: 1 if requested, 0 if not, and NaN if the labels do not say."""
    return np.array([[example.is_requested(name) for name in ontology.requestable] for example in examples], np.float32)


def enumerate_dialogues(examples: Iterable[Example]) -> Iterator[tuple[int, Example]]:
    """Yields each example with the index of its dialogue. A dialogue's turns must be adjacent and in order."""
    dialogue_index, previous_turn = 0, -1
    for example in examples:
        turn = example.turn_input.image_history.turn
        if turn <= previous_turn:
            dialogue_index += 1
        previous_turn = turn
        yield dialogue_index, example


def find_frequent_words(examples: Iterable[Example], list_words: Callable[[Example], Iterable[str]]) -> set[str]:
    """Returns the words that a bundle may store: those of several dialogues, except any with a digit."""
    counts: Counter[str] = Counter()
    last_dialogue: dict[str, int] = {}
    for dialogue_index, example in enumerate_dialogues(examples):
        for word in list_words(example):
            if last_dialogue.get(word) != dialogue_index:
                last_dialogue[word] = dialogue_index
                counts[word] += 1
    frequent = (word for word, count in counts.items() if count >= MIN_DIALOGUES_PER_WORD)
    return {word for word in frequent if not any(map(str.isdigit, word))}
