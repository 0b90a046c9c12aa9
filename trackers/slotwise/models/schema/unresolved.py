"""Words that look like a wish but fit no slot or value.

No dataset labels them. Training hides a value that the user names, or its whole slot, and the value's words become the
label.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from slotwise.data.examples import Example
from slotwise.dialogue.inputs import normalize_utterance
from slotwise.dialogue.state import NOT_MENTIONED, Evidence
from slotwise.models.labels import list_slot_changes
from slotwise.models.schema.candidates import TRUTH_FEATURES
from slotwise.models.schema.window import USER, Window
from slotwise.text.subwords import EXACT

HIDDEN_SLOT_FRACTION = 0.25  # of the values that are hidden together with their slot
MAX_SPANS = 8  # of a window


class HiddenValue(NamedTuple):
    example: Example  # in which the value's slot does not change
    value: str
    slot: str  # empty if the slot stays in the input
    tokens: list[int]


def hide_value(example: Example, window: Window, rng: np.random.Generator) -> HiddenValue | None:
    """Selects a value that only the user's words give, and removes its matches from `window`."""
    index, turn = window.index, example.turn_input
    offered = {offer.value for offer in turn.memory.offers} | {value for _, _, value in turn.acts}
    options = [
        (name, values[0], change.before)
        for name, change in list_slot_changes(example, index.ontology).items()
        if len(values := change.liked + change.disliked) == 1
        and values[0] not in {*offered, *change.before.like, *change.before.dislike, *TRUTH_FEATURES}
    ]
    if not options or turn.image_history.images:
        return None
    name, value, before = options[rng.integers(len(options))]
    if sum(value == other for _, other, _ in options) > 1:
        return None
    slot, hides_slot = index.ontology.slots[name], rng.random() < HIDDEN_SLOT_FRACTION and before == NOT_MENTIONED
    if slot.type == "categorical" and not value.isdigit():
        entity = index.value_entities[name].get(value, -1)
        matches = window.entity_matches.get(entity, ())
        tokens = [match.token for match in matches if match.kind == EXACT and window.segments[match.token] == USER]
        if tokens:
            del window.entity_matches[entity]
    elif hides_slot:
        forms = [normalize_utterance(form) for form in (value, *example.spellings.get(name, ()))]
        spans = [span for form in forms for span in window.find_text(form) if window.segments[span[0]] == USER]
        tokens = [token for first, last in spans for token in range(first, last + 1)]
    else:
        return None
    unchanged = example._replace(after={**(example.after or {}), name: before})
    return HiddenValue(unchanged, value, name if hides_slot else "", tokens) if tokens else None


def list_unresolved_spans(window: Window, logits_L: np.ndarray, resolved: Sequence[Evidence]) -> list[Evidence]:
    """Returns each run of the user's tokens with positive logits, as whole words, unless it overlaps `resolved`."""
    taken = [evidence["span"] for evidence in resolved if "span" in evidence]
    positive = [t for t, segment in enumerate(window.segments) if segment == USER and logits_L[t] > 0]
    unresolved: list[Evidence] = []
    for _, run in groupby(enumerate(positive), lambda pair: pair[1] - pair[0]):
        tokens = [token for _, token in run]
        first, last = tokens[0], tokens[-1]
        while not window.boundaries[first][0] and window.segments[first - 1] == USER:
            first -= 1
        while not window.boundaries[last][1] and window.segments[last + 1] == USER:
            last += 1
        text, span = window.read_characters(USER, window.offsets[first][0], window.offsets[last][1])
        if any(map(str.isalnum, text)) and not any(start < span[1] and span[0] < end for start, end in taken):
            unresolved.append({"source": "user_text", "span": span, "text": text})
            taken.append(span)
    return unresolved[:MAX_SPANS]
