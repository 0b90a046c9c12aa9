"""Turns and states survive their conversion to protobuf messages and back."""

from datetime import date, datetime

import pytest

from slotwise.client import slotwise_pb2 as pb
from slotwise.client.messages import decode_reply, decode_request, encode_reply, encode_request
from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.conversation import build_turn
from slotwise.dialogue.state import EMPTY_BELIEF, SlotBelief, SlotValue, State
from slotwise.dialogue.turns import Turn


def transmit_turn(turn):
    content = encode_request(turn, b"", lambda image: False).SerializeToString()
    return decode_request(pb.TrackRequest.FromString(content))


def transmit_state(state):
    return decode_reply(pb.TrackReply.FromString(encode_reply(state, b"", "1").SerializeToString()))


def test_request_keeps_now_services_offers_and_typed_values():
    acts = [
        {"act": "offer", "slot": "hotel-time", "value": "18:00", "spoken": "6 pm"},
        {"act": "offer_intent", "slot": "hotel", "value": "book"},
        {"act": "inform", "slot": "hotel-name", "value": ""},
        {"act": "request", "slot": "hotel-date"},
    ]
    fields = {"system_acts": acts, "now": "2027-03-05T18:30:15+09:00", "services": ["taxi", "hotel"]}
    turn = build_turn("yes", fields | {"set_state": {"hotel-date": {"like": [date(2027, 3, 6)]}}})
    assert transmit_turn(turn).model_dump() == turn.model_dump()
    assert transmit_turn(turn).now == datetime(2027, 3, 5, 18, 30, 15)


def test_client_sends_its_own_time_by_default():
    start_time = datetime.now()
    received = transmit_turn(Turn(user={"text": "tomorrow"}))
    assert start_time <= received.now <= datetime.now()
    assert received.services is None
    assert decode_request(pb.TrackRequest()).now is None


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"now": "tomorrow"}, "now"),
        ({"services": ["hotel"] * 1001}, "longer than 1,000"),
        ({"system": {"acts": [{"act": "offer", "slot": "a", "value": "b", "spoken": "c" * 1001}]}}, "longer than"),
        ({"system": {"acts": [{"act": "offer_intent", "slot": "hotel"}]}}, "needs a value"),
    ],
)
def test_invalid_request_is_rejected(fields, message):
    with pytest.raises(SlotwiseError, match=message):
        decode_request(pb.TrackRequest(**fields))


def test_reply_keeps_types_intents_spoken_words_and_evidence():
    def build_belief(value, **fields):
        return SlotBelief.from_value(SlotValue((value,)))._replace(**fields)

    beliefs = {
        "price": build_belief("..50", spoken="under $50", evidence={"source": "user_text", "span": [0, 9]}),
        "date": build_belief("2027-03-05", evidence={"source": "slot", "slot": "arrival"}),
        "name": build_belief("Rosa's", evidence={"source": "system_act", "turn": 0}),
        "cleared": SlotBelief(evidence={"source": "user_text"}),
        "uncertain": SlotBelief(confidence=0.5),
        "time": EMPTY_BELIEF,
    }
    slot_types = {"price": "number", "date": "date", "name": "text", "time": "time"}
    state = State(beliefs, ["phone"], intents={"taxi": "order", "hotel": "book"}, slot_types=slot_types)
    received = transmit_state(state)
    assert (received.beliefs, received.slot_types, received.report()) == (beliefs, slot_types, state.report())
    assert list(received.intents.items()) == [("taxi", "order"), ("hotel", "book")]
    assert (received["price"].range, received["date"].value) == ((None, 50), date(2027, 3, 5))
    assert received.spoken == {"price": "under $50", "date": "2027-03-05", "name": "Rosa's"}
    assert received.beliefs["time"] is EMPTY_BELIEF


def test_product_ids_and_unresolved_evidence_are_transmitted():
    turn = build_turn("", {"system_images": [{"attributes": {}, "product_id": "sku-1"}]})
    assert transmit_turn(turn).system.images[0].product_id == "sku-1"
    image = {"source": "user_image", "turn": 0, "index": 0}
    words = {"source": "user_text", "span": [0, 6], "text": "purple"}
    state = State({}, referenced=[image | {"product_id": "sku-1"}], unresolved=[words, image])
    assert transmit_state(state).report() == state.report()


def test_empty_slot_adds_little_more_than_its_name_to_a_reply():
    names = [f"service-slot_{index:03}" for index in range(240)]
    state = State(dict.fromkeys(names, EMPTY_BELIEF), slot_types=dict.fromkeys(names, "text"))
    assert encode_reply(state, b"", "").ByteSize() < sum(len(name) + 20 for name in names)
    assert list(transmit_state(state)) == names
