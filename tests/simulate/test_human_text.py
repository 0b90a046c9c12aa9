import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import write_dataset
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Dialogue
from slotwise.simulate import human_text, noise
from slotwise.simulate.dataset import simulate
from tests.simulate.helpers import read_turns, write_source

OAK, ELM = ({"wood": {"like": [value]}} for value in ("oak", "elm"))
TURNS = [
    ("My walrus says hello.", {}, []),
    ("Perhaps maybe oak, I suppose, perhaps", OAK, []),
    ("The (penguin|puffin) waves {v}", OAK, []),
    ("The otter saw zomaq", OAK, []),  # a value of the target ontology
    ("The badger knows the director", OAK, []),  # a slot of the target ontology
    ("The heron asks", OAK, ["wood"]),
    ("Build the ferret a hutch of elm", ELM, []),  # a carrier that is specific to its domain
]


def write_corpus(directory, language="en", turns=TURNS):
    ontology = Ontology(language=language, slots={"wood": {"values": ["oak", "elm"]}}, requestable=["wood"])
    rows = [{"user": {"text": text}, "state": state, "requested": requested} for text, state, requested in turns]
    dialogue = Dialogue.model_validate({"id": "0", "turns": rows})
    return write_dataset(directory / "corpus", ontology, {"train": [dialogue]}).directory


def test_only_safe_sentences_are_reused_with_correct_labels(tmp_path, monkeypatch):
    monkeypatch.setattr(noise, "TYPO_RATE", 0)
    monkeypatch.setattr(human_text, "SPLIT_BY_CHECKSUM", ("train",))
    dataset = simulate(write_source(tmp_path), tmp_path / "out", 200, human_text=[write_corpus(tmp_path)])
    samples = read_turns(dataset, ["train"])
    negatives = [sample for sample in samples if "(penguin|puffin) waves {v}" in sample.text]
    assert negatives and not any(sample.changes for sample in negatives)
    carriers = [sample for sample in samples if "perhaps maybe zo" in sample.text]
    assert carriers
    for sample in carriers:
        value = sample.text.split("perhaps maybe ")[1][:5]
        assert any(value in change.after.like for change in sample.changes.values())
    text = " ".join(sample.text for sample in samples)
    assert "walrus" in text and not any(word in text for word in ("otter", "badger", "heron", "ferret"))
    assert not any("penguin" in sample.text for sample in read_turns(dataset, ["dev", "test"]))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"language": "zh"}, "its language is 'zh', not 'en'"), ({"turns": [("hi", None, [])]}, "no labelled turn")],
)
def test_unusable_corpus_is_rejected(tmp_path, options, message):
    with pytest.raises(SlotwiseError, match=message):
        simulate(write_source(tmp_path), tmp_path / "out", 10, human_text=[write_corpus(tmp_path, **options)])
