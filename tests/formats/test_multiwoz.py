import pytest

from slotwise.dialogue.state import DONT_CARE, SlotValue
from slotwise.formats.services import UNPARSED_LABEL_WARNING
from tests.formats.helpers import build_system_entry, build_user_entry, build_user_frame, list_acts


def build_service(service, intent, requestable=(), **slot_values):
    slots = [
        {"name": f"{service}-{name}", "is_categorical": bool(values), "possible_values": values}
        for name, values in (slot_values | dict.fromkeys(requestable, ())).items()
    ]
    intents = [{"name": intent, "optional_slots": {f"{service}-{name}": "dontcare" for name in slot_values}}]
    return {"service_name": service, "slots": slots, "intents": intents}


SCHEMA = [
    build_service("hotel", "book_hotel", ["ref"], name=[], bookday=["monday"], pricerange=["cheap", "moderate"]),
    build_service("restaurant", "book_restaurant", ["ref"], bookday=["monday"], booktime=[]),
    build_service("taxi", "book_taxi", leaveat=[]),
    build_service("hospital", "find_hospital", department=[]),
]


def build_entry(service, intent="NONE", text="hi", **values):
    labels = {f"{service}-{name}": spellings for name, spellings in values.items()}
    return build_user_entry(build_user_frame(service, intent=intent, **labels), text=text)


def build_corpus(**splits):
    """Each of `splits` is a list of dialogues, and a dialogue is a list of entries."""
    return {"schema.json": SCHEMA} | {
        f"{split}/dialogues_001.json": [
            {"dialogue_id": f"{split}{index}.json", "turns": entries} for index, entries in enumerate(dialogues)
        ]
        for split, dialogues in splits.items()
    }


@pytest.mark.parametrize("format", ["multiwoz", "sgd"])
def test_text_values_are_repeated_train_labels(write_files, run_import, format):
    elm, oak, ash = (build_entry("hotel", name=[name]) for name in ("elm", "oak", "ash"))
    files = build_corpus(train=[[elm], [elm], [oak, oak]], dev=[[ash], [ash]], test=[[oak], [oak]])
    report, ontology, splits = run_import(format, write_files(files))
    assert ontology.slots["hotel-name"].values == ["elm"]
    assert ontology.slot_types == {"hotel-name": "text", "restaurant-booktime": "time", "taxi-leaveat": "time"}
    assert list(ontology.services) == ["hotel", "restaurant", "taxi"]
    assert splits["test"][0].turns[0].state == {"hotel-name": SlotValue(("oak",))}
    assert report.warnings == {"dialogues that no dialog_acts*.json lists, imported without system acts": 7}


def test_labels_are_canonical_and_keep_their_spellings(write_files, run_import):
    entries = [
        build_entry("hotel", "book_hotel", "The Elm's rooms", name=["elms", "elm's"], pricerange=["dontcare"]),
        build_entry("hotel", text="elms", name=["elms", "elm's"]),
        build_entry("taxi", "find_taxi", leaveat=["9:15"]),
        build_entry("taxi", leaveat=["24:30"]),
    ]
    turns = run_import("multiwoz", write_files(build_corpus(dev=[entries])))[2]["dev"][0].turns
    assert turns[0].state == {"hotel-name": SlotValue(("elm's",)), "hotel-pricerange": DONT_CARE}
    assert (turns[1].state["hotel-name"].like, turns[1].spellings) == (("elm's",), {"hotel-name": ["elms", "elm's"]})
    assert [(turn.state["taxi-leaveat"].like, turn.spoken) for turn in turns[2:]] == [
        (("09:15",), {"taxi-leaveat": "9:15"}),
        (("00:30",), {"taxi-leaveat": "24:30"}),
    ]
    assert [turn.intents for turn in turns] == [{"hotel": "book_hotel"}, {}, {"taxi": "book_taxi"}, {}]
    assert all(turn.services is None for turn in turns)


def test_labels_outside_schema_stay_scoreable_and_are_counted(write_files, run_import):
    entries = [
        build_entry("taxi", leaveat=["an hour earlier"]),
        build_entry("hotel", pricerange=["unknown"]),
        build_entry("hospital", department=["neurology"]),
    ]
    report, _, splits = run_import("multiwoz", write_files(build_corpus(dev=[entries])))
    last_turn = splits["dev"][0].turns[-1]
    assert last_turn.state == {"hotel-pricerange": SlotValue(("unknown",))}
    assert last_turn.spellings == {"taxi-leaveat": ["an hour earlier"]}
    assert report.warnings[UNPARSED_LABEL_WARNING] == 3
    assert report.warnings["gold values outside the ontology, kept (they score as wrong)"] == 2
    assert report.warnings["labels of a slot outside the ontology, dropped"] == 1


@pytest.mark.parametrize("acts_file", ["dialog_acts.json", "dialog_acts_dev.json"])
def test_system_acts_are_mapped_to_slots(write_files, run_import, acts_file):
    entries = [build_entry("restaurant", "book_restaurant"), build_system_entry()]
    entries += [build_entry("hotel", "book_hotel"), build_system_entry(), build_entry("hotel")]
    acts = {
        "1": {"Booking-Request": [["bookday", "?"]], "Booking-Book": [["booktime", "9:00"], ["ref", "X1"]]},
        "3": {
            "Hotel-Recommend": [["name", "Elm"], ["pricerange", "moderately priced"]],
            "Hotel-Select": [["pricerange", "cheap"]],
            "Booking-Inform": [["none", "none"], ["bookday", "Monday"]],
            "general-reqmore": [["none", "none"]],
        },
    }
    files = build_corpus(dev=[entries])
    files[acts_file] = {"dev0.json": {index: {"dialog_act": entry_acts} for index, entry_acts in acts.items()}}
    report, _, splits = run_import("multiwoz", write_files(files))
    _, restaurant_turn, hotel_turn = splits["dev"][0].turns
    assert list_acts(restaurant_turn) == [
        ("request", "restaurant-bookday", None),
        ("inform", "restaurant-booktime", "09:00"),
        ("inform", "restaurant-ref", "X1"),
    ]
    assert list_acts(hotel_turn) == [
        ("offer", "hotel-name", "Elm"),
        ("offer", "hotel-pricerange", "moderate"),
        ("offer", "hotel-pricerange", "cheap"),
        ("offer_intent", "hotel", "book_hotel"),
        ("offer", "hotel-bookday", "monday"),
    ]
    assert report.warnings == {"system acts 'reqmore' with no counterpart, dropped": 1}
