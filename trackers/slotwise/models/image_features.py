"""An image history as arrays: what each image shows, and the features of its position by which users refer to it.

Axes: N turns, P images, W the width of an image's vector, F position features.
"""

from collections.abc import Sequence

import numpy as np

from slotwise.dialogue.images import IMAGE_SOURCES, ImageHistory
from slotwise.dialogue.turns import MAX_IMAGES

MAX_SETS = 6  # sets of images that can be told apart, counted from the first and from the latest
SOURCE, FROM_LEFT, FROM_RIGHT, IS_MIDDLE, SET_ORDER, SET_AGE, IS_CURRENT = range(7)
# A pointer has one score for each value of each feature. These are the features' offsets among the scores.
FEATURE_OFFSETS = np.cumsum([0, len(IMAGE_SOURCES), MAX_IMAGES, MAX_IMAGES, 2, MAX_SETS, MAX_SETS, 2])
POSITION_SCORE_COUNT = int(FEATURE_OFFSETS[-1])


def list_position_features(history: ImageHistory) -> list[tuple[int, ...]]:
    set_sizes = {(image.source, image.turn): image.position + 1 for image in history.images}
    set_turns = {source: [turn for of, turn in set_sizes if of == source] for source in IMAGE_SOURCES}
    features: list[tuple[int, ...]] = []
    for source, turn, position, *_ in history.images:
        from_right, order = set_sizes[source, turn] - 1 - position, set_turns[source].index(turn)
        in_sets = min(order, MAX_SETS - 1), min(len(set_turns[source]) - 1 - order, MAX_SETS - 1)
        in_set = position, from_right, position == from_right
        features.append((IMAGE_SOURCES.index(source), *in_set, *in_sets, turn == history.turn))
    return features


def featurize_images(histories: Sequence[ImageHistory], width: int) -> dict[str, np.ndarray]:
    """Returns `image_vectors` N × P × W, `image_positions` N × P × F as indices of scores, and `image_mask` N × P."""
    counts = [len(history.images) for history in histories]
    shape = (len(histories), max(1, *counts))
    vectors_NPW = np.zeros((*shape, width), np.float32)
    positions_NPF = np.zeros((*shape, len(FEATURE_OFFSETS) - 1), np.int64)
    for row, history in enumerate(histories):
        if history.images:
            positions_NPF[row, : counts[row]] = list_position_features(history)
        for column, image in enumerate(history.images):
            vectors_NPW[row, column, : len(image.concepts)] = image.concepts[:width]
    return {
        "image_vectors": vectors_NPW,
        "image_positions": positions_NPF + FEATURE_OFFSETS[:-1],
        "image_mask": np.arange(shape[1]) < np.array(counts)[:, None],
    }
