import pytest

from slotwise import Catalog
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import SlotBelief, SlotValue, State
from slotwise.interactive.assistant import ShopAssistant, SystemTurn

SLOTS = {
    "type": {"values": ["dress", "skirt"]},
    "colour": {"values": ["red", "blue", "green"]},
    "price": {"type": "number", "range": True, "unit": "USD"},
}
ONTOLOGY = Ontology(format=2, slots=SLOTS, requestable=["price", "stock"])
TABLE = {
    "product_id": ["a", "b", "c", "d"],
    "product_name": ["Ada", "Bea", "Cleo", "Dot"],
    "type": ["dress", "dress", "dress", "skirt"],
    "colour": ["red", "blue", "green", "red"],
    "price": ["20", "40", "60", "80"],
}
EMPTY_STATE = State.create_empty(SLOTS)


def build_state(likes, **fields):
    beliefs = {slot: SlotBelief(SlotValue((likes[slot],) if slot in likes else ())) for slot in SLOTS}
    return State(beliefs, slot_types=ONTOLOGY.slot_types, **fields)


@pytest.fixture
def assistant():
    return ShopAssistant(Catalog.from_table(TABLE, ONTOLOGY), ONTOLOGY)


def test_reply_shows_matches_and_asks_a_question_only_once(assistant):
    state = build_state({"price": "..50"})
    reply = assistant.compose_reply(state, EMPTY_STATE, SystemTurn())
    assert list(assistant.format_reply(reply)) == [
        "shop: 2 products match. Which colour would you like?",
        "  1. Ada: dress, red, 20 USD",
        "  2. Bea: dress, blue, 40 USD",
    ]
    assert {option.value: option.product_count for option in reply.options} == {"red": 1, "blue": 1}
    fields = assistant.build_turn_fields(reply.system_turn)
    assert fields["system_acts"] == [{"act": "request", "slot": "colour"}]
    assert fields["system_images"][1] == {"product_id": "b", "attributes": {"type": "dress", "colour": "blue"}}
    assert assistant.compose_reply(state, state, reply.system_turn).text == "2 products match."


def test_reply_names_the_relaxed_slot(assistant):
    reply = assistant.compose_reply(build_state({"type": "skirt", "colour": "blue"}), EMPTY_STATE, SystemTurn())
    assert reply.text == "No product matches all of that. These are the closest; they differ in colour."


def test_question_is_answered_for_the_referenced_product_without_new_products(assistant):
    shown = assistant.start_dialogue().system_turn
    referenced = [{"source": "system_image", "turn": 0, "index": 1, "product_id": "b"}]
    state = build_state({}, requested=["price", "stock"], referenced=referenced)
    reply = assistant.compose_reply(state, EMPTY_STATE, shown)
    assert reply.text == "The price is 40 USD for Bea. I cannot tell you the stock."
    assert reply.system_turn == SystemTurn(shown.products) and assistant.build_turn_fields(reply.system_turn) == {}


def test_tracker_gets_only_the_slots_of_its_own_ontology():
    assistant = ShopAssistant(Catalog.from_table(TABLE, ONTOLOGY), Ontology(slots={"type": SLOTS["type"]}))
    state = State.create_empty(["type"])
    fields = assistant.build_turn_fields(assistant.compose_reply(state, state, SystemTurn()).system_turn)
    assert fields["system_acts"][0]["slot"] == "type" and fields["system_images"][0]["attributes"] == {"type": "dress"}
