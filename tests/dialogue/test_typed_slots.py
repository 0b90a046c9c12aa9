"""Typed values in a conversation, the memory of offers and intents, and the context that stores both."""

import json
from datetime import date, datetime, time
from decimal import Decimal

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.context import DialogueContext, deserialize_context, serialize_context
from slotwise.dialogue.memory import EMPTY_MEMORY, MAX_OFFERS, MAX_OFFERS_PER_SLOT, DialogueMemory, Offer, list_offers
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import SlotBelief, SlotValue, State
from slotwise.dialogue.turns import Act
from tests.dialogue.helpers import PassiveTracker

ONTOLOGY = Ontology(
    format=2,
    services={"hotel": {"intents": {"book": {}}}, "taxi": {}},
    slots={
        "name": {"type": "text", "values": ["Rosa Inn"], "service": "hotel"},
        "guests": {"type": "integer"},
        "price": {"type": "number", "range": True},
        "day": {"type": "date"},
        "arrival": {"type": "time"},
        "parking": {"type": "boolean"},
        "area": {"values": ["north"]},
    },
    requestable=["hotel-phone"],
)
BELIEFS = {
    "name": SlotBelief(SlotValue(("Elm",), ("Oak",))),
    "price": SlotBelief(SlotValue(("..50",)), spoken="under fifty"),
    "day": SlotBelief(SlotValue(("2027-03-05",)), spoken="Friday"),
}
MEMORY = DialogueMemory(
    (Offer("day", "2027-03-05", "Friday", 0, "offer"), Offer("hotel-phone", "555", "", 0)),
    {"taxi": "", "hotel": "book"},
    ("hotel",),
)
CONTEXT = DialogueContext(BELIEFS, DialogueContext().image_history.add_turn(), memory=MEMORY)
CONTENT = serialize_context(CONTEXT, ONTOLOGY, "m")


def set_like(slot, value):
    return PassiveTracker(ONTOLOGY).dialogue().turn(set_state={slot: {"like": [value]}})


@pytest.mark.parametrize(
    ("slot", "raw", "canonical", "expected"),
    [
        ("guests", 4, "4", 4),
        ("guests", 4.0, "4", 4),
        ("price", 19.5, "19.5", 19.5),
        ("price", 20.0, "20", 20),
        ("price", 0.00001, "0.00001", 0.00001),
        ("price", Decimal("19.50"), "19.5", 19.5),
        ("price", Decimal("1E+3"), "1000", 1000),
        ("day", date(2027, 3, 5), "2027-03-05", date(2027, 3, 5)),
        ("arrival", time(18, 30, 15), "18:30", time(18, 30)),
        ("parking", False, "false", False),
        ("name", " rosa  INN", "Rosa Inn", "Rosa Inn"),
        ("area", "North", "north", "north"),
    ],
)
def test_set_state_accepts_python_objects(slot, raw, canonical, expected):
    state = set_like(slot, raw)
    assert (state[slot], state[slot].value) == (SlotValue((canonical,)), expected)
    assert state.to_dict() == {slot: {"like": [canonical]}}


@pytest.mark.parametrize(
    ("slot", "raw"),
    [("guests", 2.5), ("guests", "1..3"), ("price", float("nan")), ("day", True), ("name", "x" * 201), ("name", None)],
)
def test_set_state_rejects_a_value_of_another_type(slot, raw):
    with pytest.raises(SlotwiseError, match=slot):
        set_like(slot, raw)


def test_decimal_does_not_depend_on_the_language():
    chat = PassiveTracker(ONTOLOGY.model_copy(update={"language": "de"})).dialogue()
    assert chat.turn(set_state={"price": {"like": [Decimal("1.500")]}})["price"].value == 1.5


def test_value_and_range_depend_on_the_slot_type():
    limited = set_like("price", "..50")
    assert (limited["price"].value, limited["price"].range) == (None, (None, 50))
    assert (limited["day"].value, limited["day"].range) == (None, None)
    assert set_like("guests", 2)["guests"].range == (2, 2)
    text = set_like("name", "1..2")["name"]
    assert (text.value, text.range) == ("1..2", None)


def test_spoken_defaults_to_the_like():
    state = State(BELIEFS, slot_types=ONTOLOGY.slot_types)
    assert state.spoken == {"name": "Elm", "price": "under fifty", "day": "Friday"}


def test_memory_keeps_the_latest_offers_within_its_bounds():
    memory = EMPTY_MEMORY.add_offers([Offer("name", str(turn), "", turn) for turn in range(20)])
    assert [offer.turn for offer in memory.offers] == list(range(20 - MAX_OFFERS_PER_SLOT, 20))
    repeated = memory.add_offers([Offer("name", "17", "", 20)])
    assert [offer.value for offer in repeated.offers[-3:]] == ["18", "19", "17"]
    assert len(repeated.offers) == MAX_OFFERS_PER_SLOT
    offers = [Offer(f"slot{turn}", "x", "", turn) for turn in range(100)]
    assert memory.add_offers(offers).offers == tuple(offers[-MAX_OFFERS:])


def test_only_short_values_of_slots_are_offers():
    acts = [
        Act(act="request", slot="day"),
        Act(act="offer_intent", slot="hotel", value="book"),
        Act(act="inform", slot="name", value="x" * 201),
        Act(act="confirm", slot="guests", value=2, spoken="y" * 300),
    ]
    assert list_offers(acts, 3) == [Offer("guests", "2", "y" * 200, 3, "confirm")]


def test_memory_orders_services_by_their_latest_turn():
    memory = MEMORY.add_intents({"taxi": ""}).add_intents({})
    assert (list(memory.intents.items()), memory.active) == ([("hotel", "book"), ("taxi", "")], ("taxi",))


def test_format_4_round_trip():
    context = deserialize_context(CONTENT, ONTOLOGY, "m")
    assert json.loads(CONTENT)[0] == 4
    assert context.beliefs.items() >= BELIEFS.items() and context.memory == MEMORY
    assert list(context.memory.intents) == list(MEMORY.intents)


def test_context_without_memory_or_spoken_stays_format_2():
    context = CONTEXT._replace(beliefs={"name": BELIEFS["name"]}, memory=EMPTY_MEMORY)
    assert json.loads(serialize_context(context, ONTOLOGY, "m"))[0] == 2


def test_retrained_model_keeps_typed_values_spoken_and_memory():
    context = deserialize_context(CONTENT, ONTOLOGY, "retrained")
    assert State(context.beliefs) == State(BELIEFS) and context.memory == MEMORY
    assert context.beliefs["price"].spoken == "under fifty"


def test_categorical_model_retains_typed_values_for_a_rollback():
    categorical = Ontology(slots={"name": {"values": ["elm"]}, "price": {"values": ["cheap"]}})
    converted = deserialize_context(CONTENT, categorical, "other")
    assert State(converted.beliefs).to_dict() == {"name": {"like": ["elm"]}} and converted.memory == EMPTY_MEMORY
    restored = deserialize_context(serialize_context(converted, categorical, "other"), ONTOLOGY, "m")
    assert State(restored.beliefs) == State(BELIEFS)


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"..50", b"50..9"), (b'["2027-03-05"]', b'["Friday"]'), (b"Elm", b"x" * 201), (b"555", b"5" * 201)],
    ids=["crossed range", "spoken date", "long text", "long offer"],
)
def test_context_with_an_invalid_typed_value_is_rejected(old, new):
    with pytest.raises(SlotwiseError, match="context"):
        deserialize_context(CONTENT.replace(old, new), ONTOLOGY, "m")


def test_turn_gets_now_and_services_and_earlier_offers():
    tracker = PassiveTracker(ONTOLOGY)
    chat = tracker.dialogue()
    chat.turn("hm", system_acts=[{"act": "offer", "slot": "Day", "value": date(2027, 3, 5)}])
    tracker.dialogue(chat.context).turn("yes", now="2027-03-01T09:00+05:00", services=["Hotel"])
    turn_input = tracker.inputs[-1]
    assert (turn_input.now, turn_input.services) == (datetime(2027, 3, 1, 9), ["hotel"])
    assert turn_input.memory.offers == (Offer("day", "2027-03-05", "", 0, "offer"),)
