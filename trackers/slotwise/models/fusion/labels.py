"""What each turn did to each slot, from the states before and after it. NaN is unknown.

Axes: N turns, S slots, V the values of all slots, G gates, P images.
"""

from collections.abc import Sequence

import numpy as np

from slotwise.data.examples import Example
from slotwise.dialogue.images import IMAGE_SOURCES
from slotwise.dialogue.ontology import Ontology, Slot
from slotwise.models.base import Arrays
from slotwise.models.labels import SlotChange, encode_requests, find_labelled_slots, list_slot_changes

LIKE, DISLIKE = range(POLARITY_COUNT := 2)
# What a turn can do to a slot without naming a value.
DONT_CARE, REPLACE, REJECT_CURRENT, LIKE_IMAGE, DISLIKE_IMAGE, SEVERAL_IMAGES = range(GATE_COUNT := 6)


def encode_labels(examples: Sequence[Example], ontology: Ontology, image_count: int) -> Arrays:
    """`image_count` is P, or 0 for a model without a pointer."""
    slot_indices = {name: index for index, name in enumerate(ontology.slots)}
    defaults_NS = np.where(find_labelled_slots(examples, ontology), np.float32(0), np.float32(np.nan))
    value_counts = [len(slot.values) for slot in ontology.slots.values()]
    values_NV2 = defaults_NS.repeat(value_counts, 1)[..., None].repeat(POLARITY_COUNT, 2)
    gates_NSG = np.full((*defaults_NS.shape, GATE_COUNT), np.nan, np.float32)
    gates_NSG[..., DONT_CARE] = defaults_NS
    current_NV = np.zeros(values_NV2.shape[:2], np.float32)
    for row, example in enumerate(examples):
        has_image_labels = example.evidence is not None and bool(example.turn_input.image_history.images)
        if has_image_labels:
            gates_NSG[row, :, LIKE_IMAGE] = gates_NSG[row, :, DISLIKE_IMAGE] = defaults_NS[row]
        for name, change in list_slot_changes(example, ontology).items():
            slot, values_V2 = ontology.slots[name], values_NV2[row, ontology.spans[name]]
            gates_G = gates_NSG[row, slot_indices[name]]
            if len(change.before.like) == 1 and change.before.like[0] in slot.index:
                current_NV[row, ontology.spans[name].start + slot.index[change.before.like[0]]] = 1
            if len(change.after.like) > 1 and not slot.multi:
                values_V2[:], gates_G[:] = np.nan, np.nan
                continue
            _encode_state_gates(change, slot.multi and example.source.slots[name].multi, gates_G)
            origin = (example.evidence or {}).get(name)
            is_from_image = has_image_labels and origin is not None and origin["source"] in IMAGE_SOURCES
            if is_from_image:
                _encode_image_gates(change, len(example.referenced or ()), gates_G)
            _encode_values(change, slot, is_from_image, gates_G[REPLACE] == 1, values_V2)
    arrays = {
        "value_labels": values_NV2,
        "gate_labels": gates_NSG,
        "current_likes": current_NV,
        "request_labels": encode_requests(examples, ontology),
    }
    return arrays | _encode_references(examples, slot_indices, gates_NSG, image_count) if image_count else arrays


def _encode_state_gates(change: SlotChange, is_multi: bool, gates_G: np.ndarray) -> None:
    """In a single-valued dataset the previous like is always removed, so only `is_multi` data can teach REPLACE."""
    before, after = change.before, change.after
    gates_G[DONT_CARE] = np.nan if before.dont_care and after.dont_care else after.dont_care
    could_replace = is_multi and after.like and set(before.like) - set(after.dislike)
    if could_replace and (change.removed_likes or change.liked or len(before.like) > 1):
        gates_G[REPLACE] = bool(change.removed_likes)


def _encode_image_gates(change: SlotChange, referenced_count: int, gates_G: np.ndarray) -> None:
    added_count = len(change.liked) + len(change.disliked)
    if added_count or not change.after.dislike:
        gates_G[[LIKE_IMAGE, DISLIKE_IMAGE]] = (0, 1) if change.disliked and not change.liked else (1, 0)
    else:
        gates_G[[LIKE_IMAGE, DISLIKE_IMAGE]] = np.nan
    if added_count > 1 or referenced_count == 1:
        gates_G[SEVERAL_IMAGES] = added_count > 1


def _encode_values(change: SlotChange, slot: Slot, is_from_image: bool, replaces: bool, values_V2: np.ndarray) -> None:
    if not slot.index.keys() >= {*change.liked, *change.disliked}:
        values_V2[:] = np.nan  # the words name a value that the ontology lacks
        return
    after = change.after
    for polarity, current, added in ((LIKE, after.like, change.liked), (DISLIKE, after.dislike, change.disliked)):
        for value in slot.index.keys() & current:
            # States do not show whether a turn repeated a value, unless it was the only one kept.
            is_mentioned = value in added or (polarity == LIKE and replaces)
            values_V2[slot.index[value], polarity] = not is_from_image if is_mentioned else np.nan


def _encode_references(
    examples: Sequence[Example], slot_indices: dict[str, int], gates_NSG: np.ndarray, image_count: int
) -> Arrays:
    """Labels the referenced images, and each slot's image, where the data has them. Elsewhere the states teach both."""
    referenced_NP = np.zeros((len(examples), image_count), np.float32)
    counts_N2 = np.full((len(examples), 2), np.nan, np.float32)
    slot_images_NSP = np.zeros((*gates_NSG.shape[:2], image_count), np.float32)
    for row, example in enumerate(examples):
        if not (images := [image.to_evidence() for image in example.turn_input.image_history.images]):
            continue
        if example.referenced is not None:
            columns = [column for column, image in enumerate(images) if image in example.referenced]
            referenced_NP[row, columns] = 1 / max(1, len(columns))
            counts_N2[row] = bool(columns), len(columns) > 1 if columns else np.nan
        for name, origin in (example.evidence or {}).items():
            if (slot := slot_indices.get(name)) is not None:
                targets = (example.referenced if gates_NSG[row, slot, SEVERAL_IMAGES] == 1 else None) or [origin]
                slot_images_NSP[row, slot, : len(images)] = [(image in targets) / len(targets) for image in images]
    return {
        "reference_labels": referenced_NP,
        "reference_count_labels": counts_N2,
        "slot_image_labels": slot_images_NSP,
        "lacks_evidence": np.array([example.evidence is None for example in examples], np.float32),
    }
