import pytest

from slotwise.dialogue.state import DONT_CARE, SlotValue
from tests.formats.helpers import build_woz_files, build_woz_turn, list_acts

UNKNOWN_VALUE_WARNING = "gold values outside the ontology, kept (they score as wrong)"


def test_turn_keeps_text_acts_state_and_requests(write_files, run_import):
    turn = build_woz_turn(
        "Yes, any price. Their phone?",
        informs=[("food", "thai"), ("price range", "dontcare")],
        requests=["phone"],
        acts=["price range", ["food", "thai"]],
        system="Thai? At what price?",
    )
    report, ontology, splits = run_import("woz", write_files(build_woz_files(turn)))
    [dialogue] = splits["train"]
    [turn] = dialogue.turns
    assert (list(ontology.slots), ontology.requestable) == (["food", "price range"], ["phone", "food"])
    assert (dialogue.id, turn.system.text, turn.user.text) == (
        "7",
        "Thai? At what price?",
        "Yes, any price. Their phone?",
    )
    assert list_acts(turn) == [("request", "price range", None), ("confirm", "food", "thai")]
    assert (turn.state, turn.requested) == ({"food": SlotValue(("thai",)), "price range": DONT_CARE}, ["phone"])
    assert (report.splits, report.warnings) == ({"train": (1, 1)}, {})


def test_turn_with_empty_state_is_labeled(write_files, run_import):
    _, _, splits = run_import("woz", write_files(build_woz_files()))
    assert splits["train"][0].turns[0].state == {}


def test_language_selects_german_files(write_files, run_import):
    german = {
        "ontology_dstc2_de.json": {"informable": {"essen": ["süß"]}, "requestable": []},
        "woz_validate_de.json": [{"dialogue_idx": 1, "dialogue": [build_woz_turn("egal", [("essen", "es ist egal")])]}],
    }
    _, ontology, splits = run_import("woz", write_files(build_woz_files() | german), language="de")
    assert (ontology.language, ontology.slots["essen"].values, list(splits)) == ("de", ["süß"], ["dev"])
    assert splits["dev"][0].turns[0].state == {"essen": DONT_CARE}


def test_unknown_gold_values_are_kept_verbatim(write_files, run_import):
    turn = build_woz_turn(informs=[("food", "siamese"), ("price range", " expensive")])
    synonyms = write_files({"d.json": {"thai": ["siamese"]}}, "extra") / "d.json"
    report, _, splits = run_import("woz", write_files(build_woz_files(turn)), synonyms=synonyms)
    assert splits["train"][0].turns[0].state == {
        "food": SlotValue(("siamese",)),
        "price range": SlotValue((" expensive",)),
    }
    assert report.warnings == {UNKNOWN_VALUE_WARNING: 2}


@pytest.mark.parametrize("values", [("thai", "greek"), ("greek", "thai")])
def test_changed_value_is_kept_of_two_labels(write_files, run_import, values):
    turns = build_woz_turn(informs=[("food", "thai")]), build_woz_turn(informs=[("food", value) for value in values])
    report, _, splits = run_import("woz", write_files(build_woz_files(*turns)))
    assert splits["train"][0].turns[1].state == {"food": SlotValue(("greek",))}
    assert report.warnings == {"second values of a single-valued slot, dropped for the newer one": 1}


def test_invalid_labels_and_acts_are_dropped_and_counted(write_files, run_import):
    turn = build_woz_turn(informs=[("mood", "calm")], requests=["fax", "phone"], acts=["fax", ["food", "dontcare"]])
    report, _, splits = run_import("woz", write_files(build_woz_files(turn)))
    [turn] = splits["train"][0].turns
    assert (list_acts(turn), turn.state, turn.requested) == ([("request", "food", None)], {}, ["phone"])
    assert report.warnings == {
        "system acts on a slot outside the ontology, dropped": 1,
        "system confirmations of don't care, written as requests": 1,
        "requests for a slot outside the ontology, dropped": 1,
        "labels of a slot outside the ontology, dropped": 1,
    }


def test_duplicate_ids_get_suffixes(write_files, run_import):
    files = build_woz_files()
    files["woz_train_en.json"] *= 3
    report, _, splits = run_import("woz", write_files(files))
    assert [dialogue.id for dialogue in splits["train"]] == ["7", "7-1", "7-2"]
    assert report.warnings == {"repeated dialogue ids, given a suffix": 2}


def test_any_language_with_files_is_imported(write_files, run_import):
    files = build_woz_files(build_woz_turn(informs=[["food", "non importa"]]))
    source = write_files({name.replace("_en.", "_it."): content for name, content in files.items()})
    _, ontology, splits = run_import("woz", source, language="it")
    assert (ontology.language, splits["train"][0].turns[0].state) == ("it", {"food": DONT_CARE})
