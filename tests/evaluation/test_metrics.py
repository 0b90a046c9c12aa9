import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import DONT_CARE, SlotBelief, SlotValue, State
from slotwise.dialogue.turns import Dialogue, Turn
from slotwise.evaluation.metrics import Ratio, TaggingMetrics, TrackingMetrics, bootstrap_ratios

SLOTS = ("x", "y", "z")
VALUES = [
    SlotValue(),
    DONT_CARE,
    SlotValue(("a",)),
    SlotValue((), ("a",)),
    SlotValue(("a", "b")),
    SlotValue(("b", "a")),
]
STATES = st.dictionaries(st.sampled_from(SLOTS), st.sampled_from(VALUES))


def compute_metrics(pairs):
    """`pairs` has a label and a prediction for each turn of one dialogue."""
    dialogue = Dialogue(id="d", turns=[Turn(user={}, state=label) for label, _ in pairs])
    states = [State({slot: SlotBelief(prediction.get(slot, SlotValue())) for slot in SLOTS}) for _, prediction in pairs]
    return TrackingMetrics.from_states([dialogue], [states])


def test_only_exact_state_is_correct():
    pairs = [
        ({"x": SlotValue(("a", "b"))}, {"x": SlotValue(("b", "a"))}),
        ({"x": DONT_CARE}, {}),
        ({"x": SlotValue(("not in the ontology",))}, {}),
        ({"x": SlotValue((), ("a",))}, {"x": SlotValue(("a",))}),
        (None, {"y": DONT_CARE}),
    ]
    assert compute_metrics(pairs).compute_scores() == {
        "turns": 4,
        "joint_goal": 25,
        "request": 100,
        "slot_accuracy": 75,
        "coverage_at_90": 100,
        "accuracy_at_90": 25,
        "calibration_error": 75,  # every prediction has confidence 1
        "slot/x": 25,
        "slot/y": 100,
        "slot/z": 100,
    }


def test_false_positive_on_unused_slot_lowers_slot_accuracy():
    label = {"x": DONT_CARE}
    pairs = [(label, label), (label, {})] * 2
    before = compute_metrics(pairs).compute_scores()
    after = compute_metrics([*pairs[:-1], (label, {"y": DONT_CARE})]).compute_scores()
    assert (before["slot_accuracy"], after["slot_accuracy"]) == (83.33, 75)


@given(st.lists(st.tuples(STATES, STATES), min_size=2, max_size=6))
def test_sharded_scores_equal_set_based_reference(pairs):
    def list_facts(state):
        facts = {(slot, "dont_care", "") for slot, value in state.items() if value.dont_care}
        return facts | {(s, side, v) for s in state for side in ("like", "dislike") for v in getattr(state[s], side)}

    wrong_slots = [{fact[0] for fact in list_facts(label) ^ list_facts(prediction)} for label, prediction in pairs]
    metrics = compute_metrics(pairs[:1])
    metrics.add(compute_metrics(pairs[1:]))
    scores = metrics.compute_scores()
    assert scores == compute_metrics(pairs).compute_scores()
    assert scores["joint_goal"] == pytest.approx(100 * np.mean([not slots for slots in wrong_slots]), abs=0.01)
    assert scores["slot_accuracy"] == pytest.approx(100 - 100 * np.mean([len(s) / 3 for s in wrong_slots]), abs=0.01)


def test_bootstrap_matches_binomial_interval_and_pairs_dialogues():
    better, worse = ([{"score": Ratio(n < count, 1), "absent": Ratio(0, 0)} for n in range(100)] for count in (50, 44))
    estimates = bootstrap_ratios(better)
    assert (estimates["score"], estimates["absent"]) == (pytest.approx((50, 40.2, 59.8), abs=1.5), None)
    difference = bootstrap_ratios(better, worse)["score"]
    assert difference.value == 6 and difference.low > 0
    assert bootstrap_ratios(worse)["score"].high > estimates["score"].low


def test_unlabeled_attribute_is_not_scored():
    ontology, probabilities = Ontology(slots={name: {"values": ["1", "2"]} for name in "ab"}), np.array([1.0, 0, 1, 0])
    images = [({"a": "1", "b": "2"}, probabilities), ({"a": "1"}, probabilities)]
    scores = TaggingMetrics.from_probabilities(ontology, images).compute_scores()
    assert scores.items() >= {"photos": 2, "mean_accuracy": 50, "slot/a": 100, "slot/b": 0, "macro_f1": 50}.items()
