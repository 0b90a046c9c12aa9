from datetime import datetime

import pytest

from slotwise.dialogue.state import DONT_CARE, SlotValue
from slotwise.formats.services import SlotSchema, infer_slot_type
from tests.formats.helpers import build_system_entry, build_user_entry, build_user_frame, list_acts

TAXI = {
    "service_name": "Taxi_1",
    "description": "Order a taxi",
    "slots": [
        {"name": "city", "description": "City of the ride", "possible_values": ["Oslo"]},
        {"name": "ride_date"},
        {"name": "shared", "is_categorical": True, "possible_values": ["True", "False"]},
        {"name": "fare", "description": "Cost of the ride"},
    ],
    "intents": [
        {
            "name": "GetRide",
            "description": "Call a taxi",
            "required_slots": ["city", "ride_date"],
            "optional_slots": {"shared": "False"},
        }
    ],
}
INN = {
    "service_name": "Inn_1",
    "slots": [{"name": "location"}, {"name": "check_in_date"}, {"name": "rating"}],
    "intents": [{"name": "FindInn", "required_slots": ["location", "check_in_date", "rating"]}],
}


def build_split(split, *entries, schema=(TAXI, INN)):
    return {f"{split}/schema.json": schema, f"{split}/dialogues_001.json": [{"dialogue_id": "1_0", "turns": entries}]}


@pytest.fixture
def import_turns(write_files, run_import):
    def import_turns(*entries):
        return run_import("sgd", write_files(build_split("train", *entries)))[2]["train"][0].turns

    return import_turns


def test_ontology_has_all_schemas_and_no_labels(write_files, run_import):
    train = build_split("train", build_user_entry(build_user_frame("Taxi_1", city=["Rome"])), schema=[TAXI])
    test = build_split("test", build_user_entry(build_user_frame("Inn_1", location=["Lima"])))
    _, ontology, splits = run_import("sgd", write_files(train | test))
    assert {name: (slot.type, slot.values) for name, slot in ontology.slots.items()} == {
        "Taxi_1-city": ("text", []),
        "Taxi_1-ride_date": ("date", []),
        "Taxi_1-shared": ("categorical", ["True", "False"]),
        "Inn_1-location": ("text", []),
        "Inn_1-check_in_date": ("date", []),
        "Inn_1-rating": ("number", []),
    }
    assert set(ontology.requestable) == {*ontology.slots, "Taxi_1-fare"}
    assert ontology.requestable_descriptions == {"Taxi_1-fare": "Cost of the ride"}
    assert ontology.services["Taxi_1"].model_dump() == {
        "description": "Order a taxi",
        "intents": {
            "GetRide": {
                "description": "Call a taxi",
                "required": ["Taxi_1-city", "Taxi_1-ride_date"],
                "optional": ["Taxi_1-shared"],
            }
        },
    }
    [dialogue] = splits["test"]
    assert (dialogue.id, dialogue.now) == ("1_0", datetime(2019, 3, 1))
    assert dialogue.turns[0].state == {"Inn_1-location": SlotValue(("Lima",))}


def test_slots_of_single_service_have_its_prefix(write_files, run_import):
    source = write_files(build_split("dev", build_user_entry(build_user_frame("Taxi_1", city=["Rome"])), schema=[TAXI]))
    assert list(run_import("sgd", source / "dev")[2]["dev"][0].turns[0].state) == ["Taxi_1-city"]


@pytest.mark.parametrize(
    ("name", "description", "expected"),
    [
        ("date_of_journey", "", "date"),
        ("journey_start_time", "", "time"),
        ("travel_time", "Duration in minutes", "text"),
        ("transfer_amount", "", "number"),
        ("number_of_days", "", "integer"),
        ("stay_length", "Length of stay in days", "integer"),
        ("phone_number", "Contact of the hotel", "text"),
        ("event_location", "Where the event is on that date", "text"),
    ],
)
def test_slot_type_is_inferred_from_schema(name, description, expected):
    assert infer_slot_type(name, SlotSchema(description=description)) == expected


def test_state_of_service_without_frame_is_carried_forward(import_turns):
    turns = import_turns(
        build_user_entry(build_user_frame("Taxi_1", intent="GetRide", requested=["fare"], shared=["True"])),
        build_user_entry(build_user_frame("Inn_1", intent="FindInn", rating=["dontcare"])),
        build_user_entry(build_user_frame("Taxi_1")),
    )
    shared = {"Taxi_1-shared": SlotValue(("True",))}
    assert [(turn.state, turn.services, turn.intents, turn.requested) for turn in turns] == [
        (shared, ["Taxi_1"], {"Taxi_1": "GetRide"}, ["Taxi_1-fare"]),
        (shared | {"Inn_1-rating": DONT_CARE}, ["Inn_1"], {"Inn_1": "FindInn"}, []),
        ({"Inn_1-rating": DONT_CARE}, ["Taxi_1"], {}, []),
    ]
    assert not any(turn.spellings or turn.spoken for turn in turns)


def test_text_like_changes_only_with_its_canonical_value(import_turns):
    turns = import_turns(
        build_user_entry(build_user_frame("Taxi_1", ("INFORM", "city", ("SF", "San Francisco")), city=["SF"])),
        build_system_entry("Taxi_1", ("CONFIRM", "city", "San Francisco")),
        build_user_entry(build_user_frame("Taxi_1", city=["San Francisco", "SF"])),
        build_user_entry(build_user_frame("Inn_1", location=["San Francisco", "SF"])),
        build_user_entry(build_user_frame("Taxi_1", city=["San Francisco"])),
        build_user_entry(build_user_frame("Taxi_1", ("INFORM", "city", ("LA", "Los Angeles")), city=["LA"])),
    )
    assert [turn.state["Taxi_1-city"].like[0] for turn in turns] == ["SF", "SF", "SF", "SF", "LA"]
    assert turns[1].spellings == {"Taxi_1-city": ["San Francisco", "SF"]}
    assert turns[2].state["Inn_1-location"].like == ("SF",)
    assert [turn.spoken for turn in turns] == [{}, {}, {}, {"Taxi_1-city": "San Francisco"}, {}]


def test_typed_like_is_canonical_value_of_its_source(import_turns):
    turns = import_turns(
        build_system_entry("Taxi_1", ("OFFER", "ride_date", ("next Friday", "2019-03-08"))),
        build_user_entry(build_user_frame("Taxi_1", ride_date=["next Friday"])),
        build_user_entry(build_user_frame("Inn_1", check_in_date=["next Friday"])),
    )
    assert turns[1].state == dict.fromkeys(["Taxi_1-ride_date", "Inn_1-check_in_date"], SlotValue(("2019-03-08",)))
    assert turns[1].spoken == dict.fromkeys(turns[1].state, "next Friday")
    assert turns[1].spellings == {slot: ["next Friday"] for slot in turns[1].state}


def test_number_like_has_no_trailing_zero(import_turns):
    frame = build_user_frame("Inn_1", ("INFORM", "rating", ("4.3", "4.30")), rating=["4.3"])
    assert import_turns(build_user_entry(frame))[0].state == {"Inn_1-rating": SlotValue(("4.3",))}


def test_unparsable_label_is_kept_in_spellings(import_turns):
    [turn] = import_turns(build_user_entry(build_user_frame("Taxi_1", ride_date=["whenever it rains"])))
    assert (turn.state, turn.spellings) == ({}, {"Taxi_1-ride_date": ["whenever it rains"]})


def test_system_acts_are_converted(write_files, run_import):
    system_entry = build_system_entry(
        "Taxi_1",
        ("REQUEST", "shared", "True"),
        ("CONFIRM", "ride_date", ("tomorrow", "2019-03-02")),
        ("OFFER", "city", ("SF", "San Francisco")),
        ("INFORM", "fare", ("$9", "9.00")),
        ("OFFER_INTENT", "intent", "GetRide"),
        ("REQ_MORE", ""),
    )
    source = write_files(build_split("train", system_entry, build_user_entry(build_user_frame("Taxi_1"))))
    report, _, splits = run_import("sgd", source)
    [turn] = splits["train"][0].turns
    assert list_acts(turn) == [
        ("request", "Taxi_1-shared", None),
        ("inform", "Taxi_1-shared", "True"),
        ("confirm", "Taxi_1-ride_date", "2019-03-02"),
        ("offer", "Taxi_1-city", "SF"),
        ("inform", "Taxi_1-fare", "$9"),
        ("offer_intent", "Taxi_1", "GetRide"),
    ]
    assert [act.spoken for act in turn.system.acts if act.spoken] == ["tomorrow"]
    assert report.warnings == {"system acts 'req_more' with no counterpart, dropped": 1}


def test_variant_renames_by_index_and_keeps_types(write_files, run_import, get_import_error):
    variant = {
        "service_name": "Inn_12",
        "slots": [{"name": "town"}, {"name": "arrival", "description": "First night"}, {"name": "score"}],
        "intents": [{"name": "SeekInn", "required_slots": ["town", "arrival", "score"]}],
    }
    files = build_split(
        "test",
        build_system_entry("Inn_1", ("OFFER_INTENT", "intent", "FindInn"), ("OFFER", "location", "Lima")),
        build_user_entry(build_user_frame("Inn_1", intent="FindInn", requested=["rating"], location=["Lima"])),
        schema=[INN],
    )
    files |= build_split("sgd_x/data/v2/test", schema=[variant]) | build_split("sgd_x/data/v3/test", schema=[TAXI])
    source = write_files(files)
    assert "holds no sgd_x/data/v1/test/schema.json" in get_import_error("sgd", source, variant="v1")
    assert "differ from those of test/schema.json" in get_import_error("sgd", source, variant="v3")
    assert "unknown --variant 'v6'" in get_import_error("sgd", source, variant="v6")
    _, ontology, splits = run_import("sgd", source, variant="v2")
    assert ontology.slot_types == {"Inn_12-town": "text", "Inn_12-arrival": "date", "Inn_12-score": "number"}
    assert ontology.slots["Inn_12-arrival"].description == "First night"
    [[turn]] = [dialogue.turns for dialogue in splits["test"]]
    assert list_acts(turn) == [("offer_intent", "Inn_12", "SeekInn"), ("offer", "Inn_12-town", "Lima")]
    assert (list(turn.state), turn.requested) == (["Inn_12-town"], ["Inn_12-score"])
    assert (turn.services, turn.intents) == (["Inn_12"], {"Inn_12": "SeekInn"})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"train/dialogues_001.json": []}, "holds no schema.json"),
        (build_split("train", build_user_entry(build_user_frame("Bus_1"))), "dialogue 1_0: unknown service 'Bus_1'"),
        (build_split("train") | build_split("dev", schema=[INN | {"description": "New"}]), "'Inn_1' differs from"),
    ],
)
def test_inconsistent_corpus_is_rejected(write_files, get_import_error, files, expected):
    assert expected in get_import_error("sgd", write_files(files))
