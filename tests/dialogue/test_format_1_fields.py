"""Format 1 files whose own extra fields have the names of format 2's fields, or similar ones."""

import json

import pytest

from slotwise.dialogue.jsonl import format_tracked_dialogue, read_dialogues, write_dialogues
from slotwise.dialogue.ontology import Ontology
from tests.dialogue.helpers import PassiveTracker

CONTENTS = ["date", "2027-03-05T09:00", "", 7, True, None, [], ["a"], {"food": {"a": 1}}]


def build_ontology(content):
    slot_fields = dict.fromkeys(("type", "range", "unit", "units", "service", "description", "descriptions"), content)
    slot = {"values": ["thai"], "multi": False, "entity": False, "synonyms": {}} | slot_fields
    defaults = {"format": 1, "language": "en", "requestable": [], "slot_synonyms": {}, "dont_care_synonyms": []}
    return defaults | {"slots": {"food": slot}} | dict.fromkeys(("services", "requestable_descriptions"), content)


def build_dialogue(content):
    turn = {
        "system": {"acts": [{"act": "confirm", "slot": "Food", "value": "thai", "spoken": content}]},
        "user": {"text": "yes", "set_state": {"food": {"like": ["thai"]}}},
        "state": {"food": {"like": ["thai"]}},
        "evidence": {"food": {"source": "system_act", "slot": content}},
    }
    turn |= dict.fromkeys(("now", "services", "service", "intents", "intent", "spoken", "spellings"), content)
    return {"id": "d", "now": content, "turns": [turn]}


@pytest.mark.parametrize("content", CONTENTS, ids=repr)
def test_ontology_fields_are_ignored_and_written_back(content):
    raw = build_ontology(content)
    ontology = Ontology.model_validate(raw)
    assert not (ontology.needs_format_2 or ontology.slot_types or ontology.slots["food"].range)
    assert json.loads(ontology.model_dump_json()) == ontology.model_dump() == raw
    assert Ontology.model_validate_json(ontology.model_dump_json()) == ontology


@pytest.mark.parametrize("content", CONTENTS, ids=repr)
def test_dialogue_fields_are_ignored_and_written_back(content, tmp_path):
    path, raw, tracker = tmp_path / "a.jsonl", build_dialogue(content), PassiveTracker(Ontology(**build_ontology(0)))
    path.write_text(json.dumps(raw))
    [dialogue] = read_dialogues(path, tracker.ontology)

    [states] = tracker.track(path)
    assert tracker.track([raw]) == [states] and states[0].to_dict() == {"food": {"like": ["thai"]}}
    assert all(one.services is None and not one.memory.offers[0].spoken for one in tracker.inputs)
    [tracked] = json.loads(format_tracked_dialogue(dialogue, states))["turns"]
    assert tracked.keys() == {"system", "user", "state", "requested", "confidence", "belief"}
    assert tracked["system"]["acts"][0]["spoken"] == content

    write_dialogues(path, [dialogue])
    raw["turns"][0]["system"]["acts"][0]["slot"] = "food"
    assert json.loads(path.read_text()) == raw
