import numpy as np
import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.context import DialogueContext, deserialize_context, serialize_context
from slotwise.dialogue.images import EMPTY_HISTORY, MAX_HISTORY_IMAGES
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.pipeline import TurnPrediction, finish_turn, prepare_turn
from slotwise.dialogue.state import DONT_CARE, SlotBelief, SlotValue, State
from slotwise.dialogue.turns import Turn

OLD = Ontology(slots={"food": {"values": ["thai", "greek", "polish"], "multi": True}, "area": {"values": ["north"]}})
NEW = Ontology(slots={"price": {"values": ["cheap"]}, "food": {"values": ["polish", "thai", "indian"]}})
FORMAT_1 = b'[1,{"food":[[["thai"],["greek"],false],1,0,[],[0.5]],"area":[[[],[],true],1,1,[],[]]},0,[]]'
FOOD = SlotBelief(SlotValue(("polish", "thai"), ("greek",)))
HISTORY = EMPTY_HISTORY.add_turn([np.array([0.75, 0.25, 0, 1, 7, 7], np.float16)])
CONTEXT = DialogueContext({"food": FOOD, "area": SlotBelief(SlotValue(("north",)))}, HISTORY, {"food": (0.5,)})
CONTENT = serialize_context(CONTEXT, OLD, "old")


def test_same_model_gets_beliefs_and_hidden_state():
    context = deserialize_context(CONTENT, OLD, "old")
    assert (context.beliefs, context.hidden_state) == (CONTEXT.beliefs, CONTEXT.hidden_state)


def test_other_model_gets_state_and_image_attributes_only():
    retrained = deserialize_context(CONTENT, OLD, "retrained")
    assert (retrained.beliefs["food"], retrained.hidden_state) == (SlotBelief.from_value(FOOD.value), {})
    converted = deserialize_context(CONTENT, NEW, "new")
    assert State(converted.beliefs).to_dict() == {"food": {"like": ["thai"]}}
    assert converted.image_history.images[0].concepts.tolist() == [0, 0, 0.75, 0]


@pytest.mark.parametrize(
    ("predicted", "set_state", "expected"),
    [
        (SlotValue(("thai",)), {}, FOOD.value),
        (SlotValue((), ("thai",)), {}, SlotValue(("polish",), ("greek", "thai"))),
        (SlotValue(("polish",)), {}, SlotValue(("polish",), ("greek",))),
        (DONT_CARE, {}, DONT_CARE),
        (SlotValue(("thai",)), {"food": {"like": ["thai"]}}, SlotValue(("thai",))),
    ],
)
def test_rollback_restores_what_the_other_ontology_could_not_express(predicted, set_state, expected):
    content = CONTENT
    for _ in range(2):
        context, turn = deserialize_context(content, NEW, "new"), Turn(user={"text": "hi", "set_state": set_state})
        prediction = TurnPrediction({"price": SlotBelief(), "food": SlotBelief.from_value(predicted)})
        _, context = finish_turn(turn, context, NEW, prepare_turn(turn, context, NEW), prediction)
        content = serialize_context(context, NEW, "new")
    assert dict(State(deserialize_context(content, OLD, "old").beliefs)) == {
        "food": expected,
        "area": SlotValue(("north",)),
    }


def test_format_1_keeps_its_state():
    state = State(deserialize_context(FORMAT_1, OLD, "any").beliefs)
    assert dict(state) == {"food": SlotValue(("thai",), ("greek",)), "area": DONT_CARE}


def test_latest_images_are_stored_exactly():
    history, rng = EMPTY_HISTORY, np.random.default_rng(0)
    for _ in range(30):
        history = history.add_turn(*([rng.random(4 + 40).astype(np.float16)] * count for count in (3, 1)))
    restored = deserialize_context(serialize_context(DialogueContext({}, history), OLD, "m"), OLD, "m").image_history
    assert (restored.turn, len(restored.images)) == (29, MAX_HISTORY_IMAGES)
    for image, other in zip(history.images, restored.images, strict=True):
        assert image.to_evidence() == other.to_evidence()
        np.testing.assert_array_equal(image.concepts, other.concepts)


@pytest.mark.parametrize(
    "content",
    [
        b"\x80\x04junk",
        "text",
        FORMAT_1.replace(b"[1,", b'[9,"m",'),
        FORMAT_1.replace(b"greek", b"thai"),
        FORMAT_1.replace(b"[1,", b'[2,"m",').replace(b"greek", b"x"),
        FORMAT_1.replace(b"0,[]]", b'0,[["user_image",5,0,{},""]]]'),
        FORMAT_1.replace(b"[1,", b'[2,"m",').replace(b"0,[]]", b'0,[["user_image",0,0,{"food":{"x":1}},""]]]'),
        FORMAT_1 + b" " * 2_000_000,
    ],
    ids=range(8),
)
def test_invalid_context_is_rejected(content):
    with pytest.raises(SlotwiseError, match="context"):
        deserialize_context(content, OLD, "m")
