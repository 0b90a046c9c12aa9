"""EDST's label for each pair of turn and entity, and that pair's weight in the loss.

Axes: B turns, E entities.
"""

from collections.abc import Sequence

import numpy as np

from slotwise.data.examples import Example
from slotwise.dialogue.ontology import Ontology, Slot
from slotwise.models.edst.layout import DISLIKE, LIKE, NOT_MENTIONED
from slotwise.models.labels import SlotChange, encode_requests, find_labelled_slots, list_slot_changes
from slotwise.text.matcher import list_group_starts

VALUE_SAMPLE_SIZE, SLOT_SAMPLE_SIZE = 256, 64  # footnote 6


def encode_labels(examples: Sequence[Example], ontology: Ontology, recurrent: bool) -> tuple[np.ndarray, np.ndarray]:
    """Returns labels and weights, B × E. They are of the whole state if `recurrent`, and else of the turn's change."""
    starts = list_group_starts(ontology)
    columns = {name: slice(*starts[index : index + 2]) for index, name in enumerate(ontology.slots)}
    requested_BQ = encode_requests(examples, ontology)
    slot_weights_BE = find_labelled_slots(examples, ontology).repeat(np.diff(starts), 1)
    weights_BE = np.concatenate([slot_weights_BE, ~np.isnan(requested_BQ)], 1, dtype=np.float32)
    labels_BE: np.ndarray = np.full(weights_BE.shape, NOT_MENTIONED, np.int8)
    labels_BE[:, starts[-1] :][requested_BQ == 1] = LIKE
    for example, labels_E, weights_E in zip(examples, labels_BE, weights_BE, strict=True):
        for name, change in list_slot_changes(example, ontology).items():
            slot, labels, weights = ontology.slots[name], labels_E[columns[name]], weights_E[columns[name]]
            _encode_change(change, slot, recurrent, labels, weights)
            if slot.multi and not example.source.slots[name].multi and change.after.like:
                # That dataset had to remove the previous like, whether the user replaced it or added to it.
                weights[[slot.index[value] for value in change.removed_likes if value in slot.index]] = 0
    return labels_BE, weights_BE


def _encode_change(change: SlotChange, slot: Slot, recurrent: bool, labels: np.ndarray, weights: np.ndarray) -> None:
    """Fills `labels` and `weights`, which have the slot's values and then the slot itself."""
    after = change.after
    if (len(after.like) > 1 and not slot.multi) or not slot.index.keys() >= {*change.liked, *change.disliked}:
        weights[:] = 0  # the ontology cannot express what the words say
        return
    if after.dont_care:
        labels[-1], weights[-1] = LIKE, recurrent or not change.before.dont_care
    for label, current, added in ((LIKE, after.like, change.liked), (DISLIKE, after.dislike, change.disliked)):
        for value in current:
            if value in slot.index:
                # States do not show whether a turn repeated a value, and the rules give the same result either way.
                labels[slot.index[value]], weights[slot.index[value]] = label, recurrent or value in added


def sample_pairs(labels: np.ndarray, weights: np.ndarray, size: int, rng: np.random.Generator) -> np.ndarray:
    """Returns how often each pair is drawn into a minibatch with one positive to seven negatives (footnote 6).

    Where there are dislikes, 0.7 of the positives are likes.
    """
    pools = [np.flatnonzero((labels == label) & (weights > 0)) for label in (LIKE, DISLIKE, NOT_MENTIONED)]
    ratios = (0.7, 0.3, 7) if len(pools[DISLIKE]) else (1, 0, 7)
    counts = np.zeros(labels.size, np.float32)
    for pool, ratio in zip(pools, ratios, strict=True):
        if len(pool):
            np.add.at(counts, rng.choice(pool, round(size * ratio / 8)), 1)
    return counts.reshape(labels.shape)
