import pytest

from slotwise.dialogue.state import DONT_CARE, SlotValue
from tests.evaluation.helpers import build_like, build_state, build_turn, compute_travel_metrics


@pytest.mark.parametrize(
    ("slot", "label", "spellings", "prediction", "spoken", "expected"),
    [
        ("hotel-name", build_like("Rosa's Inn"), [], build_like("ROSA'S inn"), "", 100),
        ("hotel-name", SlotValue(dislike=("Ritz",)), [], SlotValue(dislike=("ritz",)), "", 100),
        ("hotel-name", build_like("Ritz"), ["Ritz"], SlotValue(dislike=("ritz",)), "", 0),
        ("hotel-name", build_like("Ritz"), ["The Ritz"], build_like("the ritz"), "", 100),
        ("hotel-name", build_like("Ritz"), ["The Ritz"], build_like("Ritz Hotel"), "", 0),
        ("hotel-name", build_like("Ritz"), ["Ritz"], SlotValue(("Ritz",), ("Savoy",)), "", 0),
        ("hotel-name", DONT_CARE, ["Ritz"], build_like("Ritz"), "", 0),
        ("hotel-area", build_like("north"), [], build_like("North"), "", 0),
        ("hotel-area", build_like("north"), ["north", "south"], build_like("south"), "", 100),
        ("hotel-area", build_like("north", "south"), ["north"], build_like("south", "north"), "", 100),
        ("hotel-price", build_like("..50"), [], build_like("50"), "", 0),
        ("taxi-time", build_like("18:00"), ["6 pm"], build_like("18:00"), "six", 100),
        ("taxi-time", build_like("18:00"), ["Six"], build_like("06:00"), "six", 100),
        ("taxi-time", build_like("18:00"), ["6 pm"], build_like("06:00"), "6", 0),
    ],
)
def test_value_matching_uses_slot_type_and_spellings(slot, label, spellings, prediction, spoken, expected):
    turn = build_turn({slot: label}, spellings={slot: spellings})
    scores = compute_travel_metrics([turn], [build_state({slot: prediction}, {slot: spoken})]).compute_scores()
    assert scores["joint_goal"] == scores[f"slot/{slot}"] == expected


@pytest.mark.parametrize(("predicted", "expected"), [({}, 0), ({"taxi-time": build_like("09:00")}, 100)])
def test_spellings_without_state_entry_are_a_label(predicted, expected):
    turn = build_turn({}, spellings={"taxi-time": ["morning"]})
    scores = compute_travel_metrics([turn], [build_state(predicted, {"taxi-time": "Morning"})]).compute_scores()
    assert scores["joint_goal"] == scores["frame_joint_goal"] == expected


def test_intent_and_service_detection_skip_turns_without_intents_label():
    labels = [{"hotel": "find"}, {"hotel": "book"}, {"hotel": "book"}, {}, None]
    predictions = [{"hotel": "find"}, {"hotel": "find"}, {"hotel": "book", "taxi": "order"}, {}, {"taxi": "order"}]
    turns = [build_turn({}, intents=intents) for intents in labels]
    states = [build_state({}, intents=intents) for intents in predictions]
    scores = compute_travel_metrics(turns, states).compute_scores()
    assert (scores["intent"], scores["service_detection"]) == (66.67, 75)
    assert not compute_travel_metrics(turns[-1:], states[-1:]).compute_scores().keys() & {"intent", "service_detection"}
