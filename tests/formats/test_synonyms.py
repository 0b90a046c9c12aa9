import json

import pytest

from tests.formats.helpers import build_woz_files

UNMATCHED = "dictionary entries that match nothing, dropped"


def test_flat_dictionary_matches_values_slots_and_dont_care(write_files, run_import):
    entries = {
        "Thai": ["thai", "siamese", "siamese", " "],
        "pricerange": ["price range", "budget"],
        "phone": ["number"],
        "any": ["whatever", "any"],
        "martian": ["from mars"],
    }
    source = write_files(build_woz_files() | {"d.json": "# a notice\n" + json.dumps(entries)})
    report, ontology, _ = run_import("woz", source, synonyms=source / "d.json")
    assert ontology.slots["food"].synonyms == {"thai": ["siamese"]}
    assert ontology.slot_synonyms == {"price range": ["budget"], "phone": ["number"]}
    assert ontology.dont_care_synonyms == ["whatever", "any"]
    assert (report.matched_synonym_count, report.warnings) == (4, {UNMATCHED: 1})


def test_sectioned_dictionary_matches_values_within_their_slot(write_files, run_import):
    entries = {
        "requestable": {"phone": ["number"]},
        "informable": {"food": {"greek": ["hellenic"], "cheap": ["fast"]}, "mood": {"calm": ["quiet"]}},
    }
    source = write_files(build_woz_files() | {"d.json": entries})
    report, ontology, _ = run_import("woz", source, synonyms=source / "d.json")
    assert [slot.synonyms for slot in ontology.slots.values()] == [{"greek": ["hellenic"]}, {}]
    assert (ontology.slot_synonyms, report.warnings) == ({"phone": ["number"]}, {UNMATCHED: 2})


@pytest.mark.parametrize(
    ("content", "expected"),
    [('# one\n# two\n{"thai": [}', "line 3"), ({"thai": "siamese"}, "d.json: thai: "), ([], "d.json: input should")],
)
def test_invalid_dictionary_is_rejected(write_files, get_import_error, content, expected):
    source = write_files(build_woz_files() | {"d.json": content})
    assert expected in get_import_error("woz", source, synonyms=source / "d.json")
