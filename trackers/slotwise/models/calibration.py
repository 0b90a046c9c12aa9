"""Platt scaling of each slot's confidence, so that their product is the probability that the whole state is correct.

Axes: N turns, S slots.
"""

import math
from collections.abc import Sequence

import numpy as np

from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.registry import get_model_spec

MIN_PROBABILITY = 1e-4
IDENTITY = (1.0, 0.0)  # slope and shift


def apply_calibration(confidence: float, calibration: Sequence[float]) -> float:
    slope, shift = calibration
    clipped = min(max(confidence, MIN_PROBABILITY), 1 - MIN_PROBABILITY)
    return 1 / (1 + math.exp(-slope * math.log(clipped / (1 - clipped)) - shift))


def fit_calibration(confidences_NS: np.ndarray, correct_NS: np.ndarray, *, shared: bool = False) -> np.ndarray:
    """Returns a slope and a shift for each slot. A penalty keeps them near the identity on a small dev set.

    With `shared`, it returns one pair for all slots, and ignores a confidence of 1: the model did not read that slot.
    """
    from scipy.optimize import minimize  # slow to import, and not needed for tracking
    from scipy.special import expit, logit

    pair_count = 1 if shared else correct_NS.shape[1]
    logits_NS = logit(confidences_NS.clip(MIN_PROBABILITY, 1 - MIN_PROBABILITY))
    is_ignored_NS = shared & (confidences_NS == 1)
    initial = np.tile(IDENTITY, pair_count)

    def compute_loss(parameters: np.ndarray) -> float:
        slots_NS = np.where(is_ignored_NS, 1, expit(logits_NS * parameters[::2] + parameters[1::2]))
        pairs = ((slots_NS, correct_NS | is_ignored_NS), (slots_NS.prod(1), correct_NS.all(1)))
        log_loss = sum(-np.log(np.where(correct, p, 1 - p) + 1e-12).sum() for p, correct in pairs)
        return log_loss + 2 * np.square(parameters - initial).sum()

    return minimize(compute_loss, initial, bounds=[(0.1, 3), (-5, 5)] * pair_count).x.reshape(-1, 2)


def calibrate_bundle(bundle: Bundle, confidences_NS: np.ndarray, correct_NS: np.ndarray) -> Bundle:
    """The arguments are the uncalibrated bundle's results on dev. A model that takes new slots gets a shared pair."""
    shared = get_model_spec(bundle.kind).capabilities.new_slots
    part, calibration = bundle.parts[MODEL], fit_calibration(confidences_NS, correct_NS, shared=shared).tolist()
    return bundle.with_parts({MODEL: part._replace(assets=part.assets | {"calibration": calibration})})
