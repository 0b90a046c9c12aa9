"""A format 2 ontology, and labels and predictions for it that are built by hand."""

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import NOT_MENTIONED, SlotBelief, SlotValue, State
from slotwise.dialogue.turns import Dialogue, Turn
from slotwise.evaluation.metrics import TrackingMetrics

TRAVEL_ONTOLOGY = Ontology(
    format=2,
    services={"hotel": {"intents": {"find": {}, "book": {}}}, "taxi": {"intents": {"order": {}}}},
    slots={
        "hotel-area": {"service": "hotel", "values": ["north", "south"], "multi": True},
        "hotel-name": {"service": "hotel", "type": "text"},
        "hotel-price": {"service": "hotel", "type": "number", "range": True},
        "taxi-time": {"service": "taxi", "type": "time"},
    },
    requestable=["hotel-phone", "hotel-address", "taxi-fare"],
)


def build_like(*values):
    return SlotValue(values)


def build_turn(state, **fields):
    return Turn(**{"user": {}, "state": state} | fields)


def build_state(values, spoken=None, **fields):
    beliefs = {
        slot: SlotBelief(values.get(slot, NOT_MENTIONED), spoken=(spoken or {}).get(slot, ""))
        for slot in TRAVEL_ONTOLOGY.slots
    }
    return State(beliefs, slot_types=TRAVEL_ONTOLOGY.slot_types, **fields)


def compute_travel_metrics(turns, states, trained_services=None):
    return TrackingMetrics.from_states([Dialogue(id="d", turns=turns)], [states], TRAVEL_ONTOLOGY, trained_services)
