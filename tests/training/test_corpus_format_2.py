import copy
from datetime import datetime

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.example_table import decode_examples
from slotwise.data.examples import list_discussed_services
from slotwise.dialogue.memory import EMPTY_MEMORY, DialogueMemory, Offer
from slotwise.dialogue.state import SlotValue
from slotwise.training.corpus import Corpus
from tests.data.helpers import write_dialogues
from tests.training_helpers import read_examples

ONTOLOGY = {
    "format": 2,
    "services": {"hotel": {"intents": {"find": {}, "book": {}}}, "taxi": {"intents": {"order": {}}}, "bank": {}},
    "slots": {
        "name": {"service": "hotel", "type": "text"},
        "day": {"service": "hotel", "type": "date"},
        "destination": {"service": "taxi", "type": "text"},
    },
}
HOTEL_STATE = {"name": {"like": ["Rosa Inn"]}, "day": {"like": ["2027-03-05"]}}
TURNS = [
    {"user": {"text": "a hotel"}, "state": {}, "now": "2027-03-01T09:00", "intents": {"hotel": "find"}},
    {
        "system": {
            "acts": [
                {"act": "offer", "slot": "day", "value": "2027-03-05", "spoken": "Friday"},
                {"act": "offer_intent", "slot": "hotel", "value": "book"},
            ]
        },
        "user": {"text": "yes, the Rosa Inn"},
        "state": HOTEL_STATE,
        "services": ["bank", "hotel"],
        "intents": {"hotel": "book"},
        "spoken": {"day": "Friday"},
        "spellings": {"day": ["March 5th", "Friday"], "name": ["the Rosa Inn"]},
    },
    {
        "user": {"text": "a taxi there"},
        "state": HOTEL_STATE | {"destination": {"like": ["Rosa Inn"]}},
        "now": "2027-03-02T10:30",
        "services": ["hotel", "taxi"],
        "evidence": {"destination": {"source": "slot", "slot": "name"}},
    },
    {"user": {"text": "thanks"}, "state": HOTEL_STATE | {"destination": {"like": ["Rosa Inn"]}}, "intents": {}},
]


@pytest.fixture
def dataset(tmp_path):
    return write_dialogues(tmp_path / "first", ONTOLOGY, TURNS)


def test_dev_dialogues_keep_every_field(dataset):
    [decoded], [original] = Corpus([dataset]).iterate_dev_dialogues(), dataset.read_split("train")
    assert [turn.model_dump() for turn in decoded.turns] == [turn.model_dump() for turn in original.turns]


def test_examples_have_the_memory_of_tracking(dataset):
    examples = [example for [example] in read_examples([dataset], "edst")]
    offers = (Offer("day", "2027-03-05", "Friday", 1, "offer"),)
    assert [example.turn_input.memory for example in examples] == [
        EMPTY_MEMORY,
        DialogueMemory(offers, {"hotel": "find"}, ("hotel",)),
        DialogueMemory(offers, {"hotel": "book", "bank": ""}, ("hotel", "bank")),
        DialogueMemory(offers, {"hotel": "book", "bank": "", "taxi": ""}, ("taxi",)),
    ]
    assert list_discussed_services(examples[3], dataset.ontology) == {}
    assert [example.intents for example in examples] == [{"hotel": "find"}, {"hotel": "book"}, None, {}]
    times = [example.turn_input.now for example in examples]
    assert times == [datetime(2027, 3, 1, 9)] * 2 + [datetime(2027, 3, 2, 10, 30)] * 2
    booking = examples[1]
    assert booking.spellings == {"day": ("Friday", "March 5th"), "name": ("the Rosa Inn",)}
    assert booking.turn_input.acts == [("inform", "day", "2027-03-05")]
    assert (booking.turn_input.services, booking.turn_input.offered_intents) == (
        ["bank", "hotel"],
        (("hotel", "book"),),
    )
    assert examples[2].evidence == {"destination": {"source": "slot", "slot": "name"}}


def test_format_1_has_a_memory_only_on_request(tmp_path):
    turn = {"user": {"text": "yes"}, "state": {"food": {"like": ["thai"]}}}
    turn |= {"system": {"acts": [{"act": "offer", "slot": "food", "value": "thai"}]}}
    corpus = Corpus([write_dialogues(tmp_path / "data", {"slots": {"food": {"values": ["thai"]}}}, [turn])])
    [(source, table)] = corpus.iterate_train_tables()
    [[default]], [[with_memory]] = (decode_examples(table, source, source, flag) for flag in (False, True))
    assert with_memory.turn_input.memory.offers == (Offer("food", "thai", "", 0, "offer"),)
    assert default.turn_input == with_memory.turn_input._replace(memory=EMPTY_MEMORY)


def test_second_dataset_gets_the_services_and_intents_of_the_first(dataset, tmp_path, caplog):
    ontology = {
        "format": 2,
        "services": {"Hotel": {"intents": {"Book": {}, "Cancel": {}}}, "Bus": {"intents": {"Ride": {}}}},
        "slots": {"Name": {"service": "Hotel", "type": "text"}, "Stop": {"service": "Bus", "type": "text"}},
    }
    acts = [{"act": "offer_intent", "slot": s, "value": i} for s, i in (("Hotel", "Book"), ("Bus", "Ride"))]
    turn = {
        "system": {"acts": acts},
        "user": {"text": "the Elm"},
        "state": {"Name": {"like": ["Elm"]}},
        "services": ["Hotel", "Bus"],
        "intents": {"Hotel": "Book", "Bus": "Ride"},
        "spoken": {"Name": "the Elm"},
        "spellings": {"Stop": ["Elm"]},
        "evidence": {"Name": {"source": "slot", "slot": "Stop"}},
    }
    second = write_dialogues(tmp_path / "second", ontology, [turn, turn | {"intents": {"Hotel": "Cancel"}}])

    *_, [example], [with_unknown_intent] = read_examples([dataset, second], "edst")

    assert (example.after, example.spellings) == ({"name": SlotValue(("Elm",))}, {"name": ("the Elm",)})
    assert (example.intents, example.evidence, with_unknown_intent.intents) == ({"hotel": "book"}, {}, None)
    assert (example.turn_input.services, example.turn_input.offered_intents) == (["hotel"], (("hotel", "book"),))
    assert {name: list(service.intents) for name, service in example.source.services.items()} == {"hotel": ["book"]}
    assert "labels are ignored" not in caplog.text


@pytest.mark.parametrize(
    ("change", "description"), [({"type": "text"}, "text"), ({"range": True}, "date with `range`")]
)
def test_slot_with_two_types_is_rejected(dataset, tmp_path, change, description):
    ontology = copy.deepcopy(ONTOLOGY)
    ontology["slots"]["day"] |= change
    with pytest.raises(SlotwiseError, match=f"second: the slot 'day' is {description} here but date in the first"):
        Corpus([dataset, write_dialogues(tmp_path / "second", ontology, TURNS)])
