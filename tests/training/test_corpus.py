import shutil
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.data.dataset import Dataset
from slotwise.data.example_table import SCHEMA, create_image_classifier, decode_dialogues
from slotwise.data.examples import align_dialogue
from slotwise.dialogue.inputs import build_turn_input
from slotwise.dialogue.state import DONT_CARE, SlotValue
from slotwise.training.corpus import Corpus
from slotwise.training.tagging import CatalogSplits
from slotwise.training.tracking import TrackingData
from tests.data.helpers import write_dialogues
from tests.training_helpers import read_examples

ONTOLOGY = {
    "slots": {"food": {"values": ["thai", "greek"], "multi": True}, "area": {"values": ["north"]}},
    "requestable": ["phone"],
}
THAI_TURN = {"user": {"text": "thai"}, "state": {"food": {"like": ["thai"]}}}


@pytest.fixture
def first(tmp_path):
    return write_dialogues(tmp_path / "first", ONTOLOGY, [THAI_TURN], catalog="image,food,area\na.jpg,thai,north\n")


def test_parquet_preserves_every_input_and_label(tmp_path):
    image_evidence = {"source": "system_image", "turn": 0, "index": 1}
    turns = [
        {
            "system": {
                "text": "这些？",
                "acts": [{"act": "request", "slot": "area"}, {"act": "confirm", "slot": "food", "value": "thai"}],
                "images": [{"attributes": {"food": "greek"}}, {"image": "a.jpg", "attributes": {"area": "north"}}],
            },
            "user": {"nbest": [{"text": "tie", "p": 0.25}, {"text": "thai", "p": 0.75}], "images": ["b.jpg"]},
            "state": {"food": {"like": ["thai"], "dislike": ["greek"]}},
            "requested": ["phone"],
            "evidence": {"food": image_evidence},
            "referenced": [image_evidence],
        },
        {"user": {"text": "hm", "set_state": {"area": {"dont_care": True}}}, "state": {}, "evidence": {}},
        {"user": {"text": "unlabeled"}},
        THAI_TURN,
    ]
    dataset = write_dialogues(tmp_path / "data", ONTOLOGY, turns)
    corpus = Corpus([dataset])
    probabilities = dict(zip(corpus.image_locations, np.float32([[0.75, 0.25, 1], [0.5, 0.5, 1]]), strict=True))
    data = TrackingData.from_corpus(corpus, "nmbt", StoragePath.from_uri(tmp_path / "files"), probabilities)

    [[with_images, with_set_state, unlabeled, after_unlabeled]] = data.read_sample()
    assert with_images.turn_input[:3] == (
        (("thai", 1.0),),
        "这些？",
        [("request", "area", None), ("confirm", "food", "thai")],
    )
    assert with_images.nbest == (("thai", 0.75), ("tie", 0.25))
    concepts = [image.concepts.tolist() for image in with_images.turn_input.image_history.images]
    assert concepts == [[0, 1, 0], [0.75, 0.25, 1], [0.5, 0.5, 1]]
    assert (with_images.before, with_images.after) == ({}, {"food": SlotValue(("thai",), ("greek",))})
    assert (with_images.evidence, with_images.referenced) == ({"food": image_evidence}, [image_evidence])
    assert with_images.is_requested("phone") and with_set_state.is_requested("phone") is False
    assert with_set_state.before == with_images.after | {"area": DONT_CARE}
    assert (with_set_state.after, with_set_state.evidence, with_set_state.referenced) == ({}, {}, None)
    assert unlabeled.after is after_unlabeled.before is None

    [original] = dataset.read_split("train")
    history = with_set_state.turn_input.image_history
    assert unlabeled.turn_input == build_turn_input(original.turns[2], dataset.ontology, history)
    table = pq.read_table(tmp_path / "files" / "dev-00000.parquet")
    assert table.schema.names == SCHEMA.names
    [decoded] = decode_dialogues(table)
    fields = {"user": {"images"}, "system": {"images"}, "evidence": True, "referenced": True}
    assert [t.model_dump(exclude=fields) for t in decoded.turns] == [
        t.model_dump(exclude=fields) for t in original.turns
    ]
    assert create_image_classifier(table)(decoded.turns[0].user.images[0]).tolist() == [0.5, 0.5, 1]
    assert len(read_examples([dataset], "edst")) == 2  # the turns that are labeled before and after


def test_holdout_replaces_dev_and_is_not_trained_on(restaurant_dataset, tmp_path, monkeypatch):
    monkeypatch.setattr("slotwise.training.corpus.TURNS_PER_TABLE", 100)
    directory = shutil.copytree(restaurant_dataset.directory, tmp_path / "d", ignore=shutil.ignore_patterns("dev.*"))
    for corpus, dev_size in ((Corpus([restaurant_dataset], holdout=0.25), 50), (Corpus([Dataset(directory)]), 20)):
        train = {dialogue.id for _, table in corpus.iterate_train_tables() for dialogue in decode_dialogues(table)}
        dev = {dialogue.id for dialogue in corpus.iterate_dev_dialogues()}
        assert (len(dev), len(train | dev), len(train & dev)) == (dev_size, 200, 0)


def test_second_dataset_gets_the_spelling_of_the_first(first, tmp_path, caplog):
    ontology = {
        "slots": {"Food": {"values": ["Thai", "GREEK", "Polish"]}, "size": {"values": ["s"]}},
        "requestable": ["Phone"],
    }
    acts = [{"act": "confirm", "slot": "Food", "value": "Thai"}, {"act": "request", "slot": "size"}]
    turn = {
        "system": {"acts": acts, "images": [{"attributes": {"Food": "GREEK", "size": "s"}}]},
        "user": {"text": "yes", "set_state": {"Food": {"like": ["GREEK"]}}},
        "state": {"Food": {"like": ["Thai"], "dislike": ["Polish"]}, "size": {"like": ["s"]}},
        "requested": ["Phone"],
        "evidence": {"Food": {"source": "system_act"}},
    }
    second = write_dialogues(tmp_path / "second", ontology, [turn])

    [example] = read_examples([first, second], "edst")[-1]

    assert example.before == {"food": SlotValue(("greek",))}
    assert example.after == {"food": SlotValue(("thai",), ("Polish",))}
    assert list(example.source.slots) == ["food"] and not example.source.slots["food"].multi
    assert example.is_requested("phone") and example.evidence == {"food": {"source": "system_act"}}
    assert example.turn_input.acts == [("confirm", "food", "thai")]
    assert example.turn_input.image_history.images[0].concepts.tolist() == [0, 1, 0]
    [warning] = [message for message in caplog.messages if "labels are ignored" in message]
    assert "2 of 3" in warning and "Food='Polish' (1)" in warning and "the slot 'size' (1)" in warning

    [dialogue] = second.read_split("train")
    align_dialogue(dialogue, first.ontology)
    assert [dialogue] == second.read_split("train")


@pytest.mark.parametrize(("slot", "value"), [("food", "polish"), ("cuisine", "thai")])
def test_dataset_without_a_known_label_is_rejected(first, tmp_path, slot, value):
    turn = {"user": {"text": value}, "state": {slot: {"like": [value]}}}
    ontology, catalog = {"slots": {slot: {"values": [value]}}}, f"image,{slot}\nb.jpg,{value}\n"
    second = write_dialogues(tmp_path / "second", ontology, [turn], catalog=catalog)
    with pytest.raises(SlotwiseError, match=r"train\.jsonl: none of its labels can be learned"):
        Corpus([first, second])
    with pytest.raises(SlotwiseError, match=r"catalog\.csv: none of its labels can be learned"):
        CatalogSplits([first, second])


def test_second_catalog_gets_the_spelling_of_the_first(first, tmp_path):
    ontology = {"slots": {"Food": {"values": ["Greek"]}}}
    second = write_dialogues(tmp_path / "second", ontology, catalog="image,Food\nb.jpg,Greek\n")
    assert CatalogSplits([first, second]).train[-1].attributes == {"food": "greek"}


def test_image_of_a_dataset_with_fewer_slots_is_classified(first, tmp_path):
    turn = THAI_TURN | {"user": {"text": "this", "images": [{"image": "c.jpg", "attributes": {"food": "thai"}}]}}
    second = write_dialogues(tmp_path / "second", {"slots": {"food": {"values": ["thai"]}}}, [turn])
    corpus = Corpus([first, second])
    [path] = corpus.image_locations
    assert path == Path(second.directory.resolve(), "c.jpg") and corpus.image_turn_count == 1
    probabilities = {path: np.float32([0.5, 0.5, 1])}
    data = TrackingData.from_corpus(corpus, "nmbt", StoragePath.from_uri(tmp_path / "files"), probabilities)
    assert data.read_sample()[-1][0].turn_input.image_history.images[0].concepts.tolist() == [1, 0, 1]


def test_rare_labels_are_listed(restaurant_dataset, first):
    assert Corpus([restaurant_dataset]).list_rare_labels() == []
    assert Corpus([first]).list_rare_labels() == ["dislikes (0)", "don't care (0)", "answers to a confirm (0)"]
