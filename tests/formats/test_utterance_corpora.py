from datetime import datetime

import pytest

from slotwise.dialogue.state import SlotValue
from tests.formats.helpers import list_acts


def build_restaurant_utterance(text, requested=(), **spans):
    labels = []
    for slot, words in spans.items():
        start = text.index(words)
        span = {"endIndex": start + len(words)} | ({"startIndex": start} if start else {})
        labels.append({"slot": slot, "valueSpan": span})
    return {"userInput": {"text": text}, "context": {"requestedSlots": requested}, "labels": labels}


def get_only_dialogue(splits):
    [dialogue] = [dialogue for dialogues in splits.values() for dialogue in dialogues]
    return dialogue


def get_likes(turn):
    return None if turn.state is None else {slot: value.like[0] for slot, value in turn.state.items()}


def test_restaurants8k_converts_spans_and_requested_slots(write_files, run_import):
    spans = {"date": "Tomorrow", "time": "7:30", "people": "four people", "last_name": "Ito"}
    raw = build_restaurant_utterance("Tomorrow at 7:30, four people, under Ito", ["time", "date", "time"], **spans)
    _, ontology, splits = run_import("restaurants8k", write_files({"train_0.json": [raw]}))
    [turn] = get_only_dialogue(splits).turns
    assert ontology.slot_types["people"] == "integer"
    assert get_likes(turn) == {"date": "2018-04-17", "time": "19:30", "people": "4", "last_name": "Ito"}
    assert turn.spoken == {"date": "Tomorrow", "time": "7:30", "people": "four people"}
    assert list_acts(turn) == [("request", "time", None), ("request", "date", None)]


@pytest.mark.parametrize(("slot", "words"), [("time", "8:30"), ("people", "my 2 sons' teachers"), ("date", "soon")])
def test_restaurants8k_leaves_turn_unlabelled_without_canonical_value(write_files, run_import, slot, words):
    raw = build_restaurant_utterance(f"Ito, {words}", last_name="Ito", **{slot: words})
    report, _, splits = run_import("restaurants8k", write_files({"train_0.json": [raw]}))
    assert get_only_dialogue(splits).turns[0].state is None
    assert report.warnings == {f"turns left unlabelled, as {slot!r} has no canonical value": 1}


def test_restaurants8k_splits_share_no_text(write_files, run_import):
    train = [{"userInput": {"text": f"hello {index % 100}"}} for index in range(200)]
    files = {"restaurant8k/train_0.json": train, "restaurant8k/train_1.json": train, "dstc8/train_0.json": []}
    _, _, splits = run_import("restaurants8k", write_files(files | {"restaurant8k/test.json": train[:3]}))
    texts = {split: [dialogue.turns[0].user.text for dialogue in dialogues] for split, dialogues in splits.items()}
    assert (len(texts["train"]) + len(texts["dev"]), len(texts["test"])) == (200, 3)
    assert 0 < len(texts["dev"]) < 30
    assert set(texts["dev"]).isdisjoint(texts["train"])
    assert splits["train"][0].turns[0].state == {}


def test_restaurants8k_reports_malformed_file(write_files, get_import_error):
    assert "train_0.json" in get_import_error("restaurants8k", write_files({"train_0.json": [{"text": "hi"}]}))


@pytest.mark.parametrize(
    ("slot", "words", "value", "expected"),
    [
        ("date", "Friday", {"day": 18, "month": 3, "year": 2022}, "2022-03-18"),
        ("date", "31 February", {"day": 31, "month": 2, "year": 2023}, None),
        ("time", "5 a.m.", {"hour": 5, "minute": 0}, "05:00"),
        ("time", "17 30", {"hour": 17, "minute": 30}, "17:30"),
        ("time", "5", {"hour": 5, "minute": 0}, None),
        ("amount_of_money", "2000 euros", {"amount": 2000.0, "currency": "EUR"}, "2000"),
        ("amount_of_money", "56.79 pounds", {"amount": 56.79, "currency": "GBP"}, "56.79"),
        ("number", "zero", 0, "0"),
        ("date_period", "last week", None, "last week"),
        ("company_name", "3", "3", "3"),
    ],
)
def test_nlupp_converts_value(write_files, run_import, slot, words, value, expected):
    raw = {"text": f"say {words}", "slots": {slot: {"text": words, "value": value}}}
    _, _, splits = run_import("nlupp", write_files({"banking/fold0.json": [raw]}))
    dialogue = get_only_dialogue(splits)
    assert dialogue.now == datetime(2022, 3, 15, 9)
    assert dialogue.turns[0].state == (expected and {slot: SlotValue((expected,))})


def test_nlupp_selects_domain_and_dev_folds(write_files, run_import, get_import_error):
    names = ["banking/fold0.json", "hotels/fold1.json", "hotels/fold19.json"]
    source = write_files({name: [{"text": name}] for name in names})
    assert "--domain with one of: banking, hotels" in get_import_error("nlupp", source)
    assert "hotels" in get_import_error("nlupp", source, domain="hotel")
    _, ontology, splits = run_import("nlupp", source, domain="hotels")
    assert "rooms" in ontology.slots
    assert {split: [dialogue.id for dialogue in dialogues] for split, dialogues in splits.items()} == {
        "train": ["fold1-0"],
        "dev": ["fold19-0"],
    }
