import json

from slotwise.dialogue.context import EMPTY_CONTEXT, deserialize_context, serialize_context
from slotwise.dialogue.conversation import build_turn
from slotwise.dialogue.inputs import needs_pixels
from slotwise.dialogue.jsonl import parse_dialogue
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.pipeline import TurnPrediction, finish_turn, prepare_turn
from slotwise.dialogue.state import SlotBelief, SlotValue
from slotwise.dialogue.turns import ImageInput

ONTOLOGY = Ontology(format=2, slots={"colour": {"values": ["red"]}, "size": {"values": ["s"], "visual": False}})


def track_turn(turn, context, prediction):
    return finish_turn(turn, context, ONTOLOGY, prepare_turn(turn, context, ONTOLOGY), prediction)


def test_referenced_image_has_its_product_id_after_a_resume():
    images = [{"attributes": {"colour": "red"}}, {"product_id": 41}]
    first = build_turn("hello", {"system_images": images, "images": [{"product_id": "own"}]})
    _, context = track_turn(first, EMPTY_CONTEXT, TurnPrediction({}))
    content = serialize_context(context, ONTOLOGY, "old")
    assert [len(image) for image in json.loads(content)[4]] == [5, 6, 6]  # as before for an image without an id

    referenced = [{"source": "system_image", "turn": 0, "index": index} for index in (0, 1)]
    referenced.append({"source": "user_image", "turn": 0, "index": 0})
    prediction = TurnPrediction({"colour": SlotBelief(SlotValue(("red",)), evidence=referenced[1])}, (), referenced)
    state, _ = track_turn(build_turn("those", {}), deserialize_context(content, ONTOLOGY, "new"), prediction)
    assert [image.get("product_id") for image in state.referenced] == [None, "41", "own"]
    assert state.evidence["colour"]["product_id"] == "41"


def test_product_id_is_the_users_own_field_in_format_1():
    def parse_image(image, ontology):
        return parse_dialogue({"id": "d", "turns": [{"user": {"images": [image]}}]}, ontology).turns[0].user.images[0]

    format_1 = Ontology(slots={"colour": {"values": ["red"], "visual": "sometimes"}})
    assert format_1.visual_slots == {"colour"}
    for extra in ({"product_id": {"sku": 1}}, {"product": "a"}):
        assert parse_image({"image": "a.png"} | extra, format_1).product_id == ""
    image = {"image": "a.png", "product_id": "a"}
    assert parse_image(image, ONTOLOGY).model_dump() == image


def test_image_with_all_visual_attributes_needs_no_pixels():
    assert not needs_pixels(ImageInput(image="a.png", attributes={"colour": "red"}), ONTOLOGY)
    assert needs_pixels(ImageInput(image="a.png", attributes={"size": "s"}), ONTOLOGY)
