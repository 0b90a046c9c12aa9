import pickle

import pytest

from slotwise.dialogue.state import DONT_CARE, NOT_MENTIONED, SlotValue
from slotwise.evaluation.metrics import TrackingMetrics
from slotwise.evaluation.table import format_scores
from tests.evaluation.helpers import build_like, build_state, build_turn, compute_travel_metrics


# A similarity is 2 × the longest common subsequence / the sum of the lengths, of the sorted words.
@pytest.mark.parametrize(
    ("slot", "label", "spellings", "prediction", "spoken", "expected_fuzzy", "expected_exact"),
    [
        ("hotel-name", build_like("Blue Inn"), ["Blue Inn"], build_like("blue inn"), "", 100, 100),
        ("hotel-name", build_like("Blue Inn"), ["Blue Inn"], build_like("Inn, Blue"), "", 100, 0),
        ("hotel-name", build_like("Blue Inn"), ["Ritz", "Blue Inn"], build_like("Blue"), "", 67, 0),  # 8 / 12
        ("hotel-name", build_like("Café"), ["Café"], build_like("Cafe"), "", 86, 0),  # é is deleted: 6 / 7
        ("hotel-name", DONT_CARE, [], build_like("care"), "", 67, 0),  # against "dontcare": 8 / 12
        ("hotel-name", DONT_CARE, [], DONT_CARE, "", 100, 100),
        ("hotel-name", build_like("Ritz"), ["Ritz"], NOT_MENTIONED, "", 0, 0),
        ("hotel-name", NOT_MENTIONED, [], build_like("Ritz"), "", 0, 0),
        ("hotel-name", NOT_MENTIONED, [], SlotValue(dislike=("Ritz",)), "", 100, 100),
        ("taxi-time", build_like("18:00"), ["6 pm"], build_like("18:00"), "6 PM", 100, 100),
        ("taxi-time", build_like("18:00"), ["6 pm"], build_like("18:00"), "6", 40, 0),  # 2 / 5
        ("hotel-area", build_like("north"), [], build_like("south"), "", 0, 0),
        ("hotel-area", build_like("north"), [], build_like("North"), "", 0, 100),
        # Labels that the protocol does not define are compared exactly.
        ("hotel-price", build_like("..50"), [], build_like("..50"), "under 50", 100, 100),
        ("hotel-price", build_like("..50"), [], build_like("50.."), "", 0, 0),
        ("hotel-area", SlotValue(dislike=("north",)), [], NOT_MENTIONED, "", 0, 0),
        ("hotel-area", build_like("north", "south"), [], build_like("north"), "", 0, 0),
    ],
)
def test_slot_score(slot, label, spellings, prediction, spoken, expected_fuzzy, expected_exact):
    turn = build_turn({slot: label}, spellings={slot: spellings}, services=[slot.partition("-")[0]])
    scores = compute_travel_metrics([turn], [build_state({slot: prediction}, {slot: spoken})]).compute_scores()
    assert (scores["frame_joint_goal"], scores["frame_joint_goal_exact"]) == (expected_fuzzy, expected_exact)


def build_two_service_dialogue():
    hotel = {"hotel-name": build_like("Blue Inn"), "hotel-price": build_like("50")}
    taxi = {"taxi-time": build_like("18:00")}
    spellings = {"hotel-name": ["Blue Inn"], "hotel-price": ["50 usd"], "taxi-time": ["18:00"]}
    turns = [
        build_turn(hotel, services=["hotel"], intents={"hotel": "find"}, requested=["hotel-phone"]),
        build_turn(hotel | taxi, services=["hotel", "taxi"], intents={"taxi": "order"}),
        build_turn(hotel | taxi, services=["taxi"], intents={"taxi": "order"}),
    ]
    states = [
        build_state(
            hotel | {"hotel-name": build_like("Blue")},
            intents={"hotel": "find"},
            requested=["hotel-phone", "hotel-address", "taxi-fare"],
        ),
        build_state(hotel | taxi, {"hotel-price": "50 USD"}, intents={"hotel": "find", "taxi": "order"}),
        build_state(taxi, intents={"taxi": "order"}),
    ]
    return [turn.model_copy(update={"spellings": spellings}) for turn in turns], states


def test_frame_scores_by_group():
    metrics = compute_travel_metrics(*build_two_service_dialogue(), trained_services=["hotel"])
    # The first frame scores 0.67 × 0.5. The wrong hotel slots of the last turn are in no frame.
    expected = {
        "joint_goal": 33.33,
        "frames": 4,
        "frame_joint_goal": pytest.approx(83.375, abs=0.006),
        "frame_joint_goal_exact": 75,
        "intent": 75,
        "frame_request_f1": 66.67,
        "frames/seen": 2,
        "frame_joint_goal/seen": 66.75,
        "frame_joint_goal/unseen": 100,
        "intent/seen": 50,
        "service/hotel": 66.75,
        "service/taxi": 100,
        "frame_joint_goal_exact/service/hotel": 50,
    }
    scores = metrics.compute_scores()
    assert {name: scores[name] for name in expected} == expected
    assert "frame_request_f1/unseen" not in scores
    assert metrics.compute_objective() == pytest.approx(0.8 * 83.375 + 0.2 * 200 / 3)


def test_table_lists_seen_and_unseen_services():
    lines = (
        format_scores(compute_travel_metrics(*build_two_service_dialogue(), ["hotel"])).split("\n\n")[1].splitlines()
    )
    assert lines[0].split() == [
        "service",
        "frames",
        "frame_joint_goal",
        "frame_joint_goal_exact",
        "intent",
        "frame_request_f1",
    ]
    assert [" ".join(line.split()) for line in lines[2:]] == [
        "all seen 2 66.75 50.00 50.00 66.67",
        "all unseen 2 100.00 100.00 100.00 -",
        "hotel (seen) 2 66.75 50.00 50.00 66.67",
        "taxi (unseen) 2 100.00 100.00 100.00 -",
    ]


def test_sharded_frame_scores_equal_unsharded_scores():
    turns, states = build_two_service_dialogue()
    total, expected = TrackingMetrics(), compute_travel_metrics(turns, states, ["hotel"])
    for turn, state in zip(turns, states, strict=True):
        total.add(pickle.loads(pickle.dumps(compute_travel_metrics([turn], [state], ["hotel"]))))
    assert total.compute_scores() == expected.compute_scores()
    assert total.compute_objective() == pytest.approx(expected.compute_objective())


def test_frames_default_to_services_with_intent_or_changed_slot():
    hotel, taxi = {"hotel-area": build_like("north")}, {"taxi-time": build_like("18:00")}
    turns = [build_turn(hotel), build_turn(hotel), build_turn(hotel, intents={"taxi": "order"}), build_turn(taxi)]
    metrics = compute_travel_metrics(turns, [build_state(hotel)] * 4)
    scores = metrics.compute_scores()
    assert (scores["frames/service/hotel"], scores["frames/service/taxi"], scores["frame_joint_goal"]) == (2, 2, 50)
    assert not [name for name in scores if name.endswith("seen")]
    assert metrics.compute_objective() == pytest.approx(0.8 * 75 + 0.2 * 100)  # the joint goal of turns
