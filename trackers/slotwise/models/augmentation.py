"""Random variants of a training turn: without system input, with N-best lists, other values or typos."""

import re
from random import Random

import numpy as np

from slotwise.data.examples import Example
from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.dialogue.state import SlotValue
from slotwise.models.encoder_config import EncoderTrackerConfig
from slotwise.models.labels import list_slot_changes
from slotwise.text.typos import LONG_WORD, insert_typo

TRANSCRIPT_FRACTION = 0.15  # of the turns that have an N-best list, so that typed text stays familiar
MIN_VALUES_TO_SWAP = 8  # in a slot with fewer values, each one is frequent enough


def augment_example(
    example: Example, ontology: Ontology, config: EncoderTrackerConfig, rng: np.random.Generator
) -> Example:
    turn = example.turn_input
    if turn.acts and turn.system_text and rng.random() < config.system_dropout:
        turn = turn._replace(acts=()) if rng.random() < 0.5 else turn._replace(system_text="")
    if example.nbest and rng.random() > TRANSCRIPT_FRACTION:
        return example._replace(turn_input=turn._replace(hypotheses=example.nbest))
    example = example._replace(turn_input=turn)
    for name, change in list_slot_changes(example, ontology).items():
        values = ontology.slots[name].values if ontology.slots[name].type in ("categorical", "text") else []
        for value in change.liked + change.disliked if len(values) >= MIN_VALUES_TO_SWAP else ():
            if value not in change.before.like + change.before.dislike and rng.random() < config.value_swap:
                example = _swap_value(example, name, value, values[rng.integers(len(values))])
    return _add_typo(example, Random(rng.random())) if rng.random() < config.typos else example


def _add_typo(example: Example, rng: Random) -> Example:
    text = example.turn_input.text
    if words := LONG_WORD.findall(text):
        text = text.replace(word := rng.choice(words), insert_typo(word, rng), 1)
    return example._replace(turn_input=example.turn_input._replace(hypotheses=((text, 1.0),)))


def _swap_value(example: Example, slot: str, old: str, new: str) -> Example:
    """Replaces `old` by `new` in the text, the acts and the state, so that rare values become as frequent as others."""
    turn, before, after = example.turn_input, example.before or {}, example.after or {}
    # Only the start of a word must match, so that an inflected form keeps its ending.
    pattern = re.compile(rf"(?<![a-z0-9]){re.escape(normalize_text(old))}")
    text, system_text = normalize_text(turn.text), normalize_text(turn.system_text)
    others = [
        normalize_text(value)
        for name, slot_value in (*before.items(), *after.items())
        for value in slot_value.like + slot_value.dislike
        if (name, value) != (slot, old)
    ]
    is_ambiguous = normalize_text(new) in others or any(normalize_text(old) in other for other in others)
    if (
        is_ambiguous
        or old.isdigit()
        or len(pattern.findall(text)) != 1
        or (turn.image_history.images and example.referenced != [])
    ):
        return example
    text, system_text = (pattern.sub(lambda _: new, one) for one in (text, system_text))
    acts = [(act, name, new if (name, value) == (slot, old) else value) for act, name, value in turn.acts]
    like, dislike = (tuple(new if v == old else v for v in side) for side in (after[slot].like, after[slot].dislike))
    offers = [o._replace(value=new, spoken="") if (o.slot, o.value) == (slot, old) else o for o in turn.memory.offers]
    memory = turn.memory._replace(offers=tuple(offers))
    turn = turn._replace(hypotheses=((text, 1.0),), system_text=system_text, acts=acts, memory=memory)
    after, spellings = {**after, slot: SlotValue(like, dislike)}, {**example.spellings, slot: ()}
    return example._replace(turn_input=turn, after=after, spellings=spellings)
