import logging

import pytest

from slotwise.data.check import check_dataset
from slotwise.data.dataset import Dataset
from slotwise.dialogue.inputs import needs_pixels
from slotwise.dialogue.turns import ImageInput
from slotwise.formats.completion import complete_dataset
from tests.data.helpers import run_check, write_dialogues

ONTOLOGY = {
    "format": 2,
    "services": {"hotel": {"intents": {"find": {}, "book": {}}}, "taxi": {}},
    "slots": {
        "name": {"service": "hotel", "type": "text", "values": ["Elm"], "description": "Name"},
        "day": {"service": "hotel", "type": "date", "description": "Day of arrival"},
        "price": {"service": "hotel", "type": "number", "description": "Price a night"},
        "car": {"service": "taxi", "values": ["van", "sedan"], "description": "Type of car"},
    },
}
TURN = {
    "system": {"acts": [{"act": "offer", "slot": "day", "value": "2027-03-05", "spoken": "Friday"}]},
    "user": {"text": "yes"},
    "state": {"day": {"like": ["2027-03-05"]}},
    "now": "2027-03-01T09:00",
    "services": ["hotel"],
    "intents": {"hotel": "book"},
    "spoken": {"day": "Friday"},
    "spellings": {"day": ["March 5th"], "price": ["cheap"]},
    "evidence": {"day": {"source": "slot", "slot": "name"}},
}


def list_messages(dataset, file_name):
    return [diagnostic.text for diagnostic in check_dataset(dataset) if diagnostic.file.name == file_name]


def test_check_reports_each_format_2_problem_with_its_line(tmp_path):
    cases = [
        ({"state": {"day": {"like": ["2027-02-30"]}}}, True, "such as 2027-03-05"),
        ({"state": {"price": {"like": ["..50"]}}}, True, 'give the slot "range": true'),
        ({"services": ["hotle"]}, True, "did you mean 'hotel'"),
        ({"intents": {"hotel": "boook"}}, True, "did you mean 'book'"),
        ({"system": {"acts": [{"act": "offer_intent", "slot": "taxi", "value": "go"}]}}, True, "intent of 'taxi'"),
        ({"evidence": {"day": {"source": "slot", "slot": "nmae"}}}, True, "did you mean 'name'"),
        ({"now": "soon"}, True, "now: "),
        ({"now": None}, False, "a date is labeled without `now`"),
        ({"spoken": {"name": "the Elm"}}, False, "`spoken` has 'name', which has no like"),
    ]
    dataset = write_dialogues(tmp_path / "data", ONTOLOGY, *([TURN | change] for change, _, _ in cases * 2))
    diagnostics = [diagnostic for diagnostic in check_dataset(dataset) if diagnostic.file.name == "train.jsonl"]
    assert len(diagnostics) == 2 * len(cases) - 2  # a warning is reported only at its first line
    for line_number, (diagnostic, (_, is_error, text)) in enumerate(zip(diagnostics, cases, strict=False), 1):
        assert (diagnostic.line, diagnostic.is_error) == (line_number, is_error) and text in diagnostic.text


def test_summary_counts_intents_and_recommends_the_schema_model(tmp_path, caplog):
    caplog.set_level(logging.INFO, "slotwise")
    dataset = write_dialogues(tmp_path / "data", ONTOLOGY, [TURN, TURN | {"intents": {}}])
    dataset.get_split_path("dev").write_text(dataset.get_split_path("train").read_text().replace("book", "find"))
    result = run_check(dataset.directory)
    assert (result.exit_code, result.stdout) == (0, "")  # neither open slots nor the unused service have rare values
    assert "(train / dev):\n  hotel: 2 / 2 (find 0 / 1, book 1 / 0)\n  taxi: 0 / 0\n" in caplog.text
    assert f"Next: slotwise train {dataset.directory} --model schema" in caplog.text


def test_slots_without_a_description_are_listed(tmp_path):
    ontology = ONTOLOGY | {"slots": ONTOLOGY["slots"] | {"guests": {"type": "integer"}}}
    [message] = list_messages(write_dialogues(tmp_path / "data", ontology, [TURN]), "ontology.json")
    assert "without a `description`" in message and ": guests;" in message


@pytest.mark.parametrize(
    ("slot_type", "services", "fields", "expected"),
    [
        (
            "integer",
            {"hotel": {}},
            {"now": "2027-03-01", "intents": {"hotel": "book"}, "spoken": {"size": "two"}},
            {"services", "slots.size.type", "now", "intents", "spoken"},
        ),
        (["enum"], "any", {"now": "open", "intents": ["buy"], "spoken": {"speaker": 4}}, set()),
    ],
)
def test_format_1_warns_only_of_fields_shaped_like_format_2(tmp_path, slot_type, services, fields, expected):
    ontology = {"services": services, "slots": {"size": {"values": ["2"], "type": slot_type, "description": "Size"}}}
    turn = {"user": {"text": "two"}, "state": {"size": {"like": ["2"]}}} | fields
    diagnostics = check_dataset(write_dialogues(tmp_path / "data", ontology, [turn]))
    assert {item.text.split("`")[1] for item in diagnostics if '"format": 2' in item.text} == expected
    assert not any(item.is_error for item in diagnostics)


def test_catalog_validates_typed_columns_and_does_not_require_them(tmp_path):
    catalog = "image,car,price\na.jpg,van,19.5\nb.jpg,sedan,n/a\n"
    dataset = write_dialogues(tmp_path / "data", ONTOLOGY, catalog=catalog)
    assert [(product.attributes, product.typed_attributes) for product in dataset.catalog] == [
        ({"car": "van"}, {"price": "19.5"}),
        ({"car": "sedan"}, {}),
    ]
    dataset.catalog_file.write_text(catalog + "c.jpg,van,cheap\n")
    messages = "\n".join(list_messages(dataset, "catalog.csv"))
    assert "'cheap' is not one unambiguous number" in messages and "has no value" not in messages
    assert not needs_pixels(ImageInput(image="a.jpg", attributes={"car": "van"}), dataset.ontology)
    assert needs_pixels(ImageInput(image="a.jpg", attributes={"price": "5"}), dataset.ontology)


def test_splitting_keeps_format_2_fields(tmp_path):
    dataset = write_dialogues(tmp_path / "data", ONTOLOGY, *[[TURN]] * 30, catalog="image,car,price\na.jpg,van,5\n")
    complete_dataset(dataset.directory, tmp_path / "split")
    output = Dataset(tmp_path / "split")
    assert output.ontology.model_dump() == dataset.ontology.model_dump()
    assert output.catalog[0].typed_attributes == {"price": "5"}
    for split in ("train", "dev", "test"):
        assert output.read_split(split)[0].turns == dataset.read_split("train")[0].turns
