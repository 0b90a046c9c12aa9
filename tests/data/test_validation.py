import json
import weakref

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import Dataset, compute_file_digest
from slotwise.data.validation import raise_on_errors, validate_dataset
from slotwise.dialogue.ontology import Ontology
from tests.data.helpers import LIKES_RED, ONTOLOGY, build_line, write_small_dataset


def build_line_with_states(*states):
    return json.dumps({"id": "d", "turns": [{"user": {}, "state": state} for state in states]})


def test_callback_receives_each_valid_dialogue_in_order(tmp_path):
    train = [build_line("a"), "{", build_line("a"), "", build_line("b", state=None)]
    dataset = write_small_dataset(tmp_path, train=train, dev=[build_line("c")], test=[build_line("d")])
    calls = []
    validate_dataset(
        dataset, ["train", "dev"], on_dialogue=lambda split, line, dialogue: calls.append((split, line, dialogue.id))
    )
    assert calls == [("train", 1, "a"), ("train", 5, "b"), ("dev", 1, "c")]


def test_dialogues_are_not_retained(tmp_path):
    dataset = write_small_dataset(tmp_path, train=[build_line(str(index)) for index in range(20)])
    references, live_counts = [], []

    def record_dialogue(split, line_number, dialogue):
        references.append(weakref.ref(dialogue))
        live_counts.append(sum(reference() is not None for reference in references))

    validate_dataset(dataset, on_dialogue=record_dialogue)
    assert live_counts == [1] * 20


def test_fingerprint_reuses_digests_until_the_file_changes(tmp_path, monkeypatch):
    monkeypatch.setattr("slotwise.data.split_summary.BLOCK_BYTES", 100)
    dataset = write_small_dataset(tmp_path, train=[build_line(name) for name in "abc"])
    expected, hashed_names = dataset.compute_fingerprint(), []

    def record_digest(path):
        hashed_names.append(path.name)
        return compute_file_digest(path)

    monkeypatch.setattr("slotwise.data.dataset.compute_file_digest", record_digest)
    validate_dataset(dataset)
    assert (dataset.compute_fingerprint(), hashed_names) == (expected, ["ontology.json"])
    dataset.get_split_path("train").write_text("")
    assert dataset.compute_fingerprint() != expected


def test_summary_counts_labels(tmp_path):
    dislikes_red = {"color": {"dislike": ["red"]}, "type": {"dont_care": True}}
    confirm = {"acts": [{"act": "confirm", "slot": "color", "value": "red"}]}
    train = [
        build_line_with_states(LIKES_RED, LIKES_RED, dislikes_red, None, LIKES_RED),
        build_line("unlabeled", state=None, system=confirm),
    ]
    summary = validate_dataset(write_small_dataset(tmp_path, train=train)).splits["train"]
    assert (summary.dialogue_count, summary.labeled_dialogue_count, summary.trainable_turn_count) == (2, 1, 3)
    assert (summary.dislike_count, summary.dont_care_count, summary.confirm_count) == (1, 1, 1)
    assert summary.value_counts == {("color", "red"): 2}


@pytest.mark.parametrize(
    ("split", "line", "message"),
    [
        ("train", "", "the file has no dialogues"),
        ("train", build_line_with_states(), "no turn has a `state`"),
        ("train", build_line_with_states(None), "no turn has a `state`"),
        ("train", build_line_with_states({}, {"color": {}}), "no turn changes the `state`"),
        ("train", build_line_with_states(None, LIKES_RED), "follows a turn without one"),
        ("dev", "", "the file has no dialogues"),
        ("dev", build_line_with_states(None), "no turn has a `state`"),
    ],
)
def test_split_without_usable_labels_is_an_error(tmp_path, split, line, message):
    dataset = write_small_dataset(tmp_path, **{split: [line]})
    with pytest.raises(SlotwiseError, match=rf"{split}\.jsonl: .*{message}"):
        raise_on_errors([validate_dataset(dataset)], [dataset.get_split_path(split)])


def test_unlabeled_test_split_is_a_warning(tmp_path):
    [diagnostic] = validate_dataset(write_small_dataset(tmp_path, test=[build_line("a", state=None)])).diagnostics
    assert not diagnostic.is_error


@pytest.mark.parametrize(
    ("slots", "expected"),
    [(["color"], ["bare.png"]), (["color", "type"], ["bare.png", "color.png"]), (["size"], None)],
)
def test_model_ontology_determines_which_images_need_classification(tmp_path, slots, expected):
    images = [
        "bare.png",
        {"image": "color.png", "attributes": {"color": "red"}},
        {"image": "both.png", "attributes": {"color": "red", "type": "dress"}},
    ]
    train = [build_line("a", images=images), build_line("b", images=["unlabeled.png"], state=None)]
    model_ontology = Ontology(slots={name: {"values": ["red"]} for name in slots})
    report = validate_dataset(write_small_dataset(tmp_path, train=train), ontology=model_ontology)
    names = expected or ["bare.png", "color.png", "both.png"]
    assert report.splits["train"].images == {str(tmp_path / name): 1 for name in names}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a.png,train,red,\nb.png,dev,red,dress\n", "the column 'type' has no value in the train split"),
        ("a.png,train,,N/A\n", "the column 'color' has no value in the train split"),
        ("", "has no rows"),
    ],
)
def test_catalog_without_training_values_is_reported(tmp_path, rows, message):
    (tmp_path / "ontology.json").write_text(ONTOLOGY.model_dump_json())
    (tmp_path / "catalog.csv").write_text("image,split,color,type\n" + rows)
    assert any(message in diagnostic.text for diagnostic in validate_dataset(Dataset(tmp_path)).diagnostics)


@pytest.mark.parametrize(
    ("error_count", "logged_count", "suffix"),
    [(1, 0, "a line"), (11, 10, "(10 more listed above)"), (25, 10, "(24 more errors, of which 10 are above)")],
)
def test_error_message_counts_the_logged_errors(tmp_path, caplog, error_count, logged_count, suffix):
    dataset = write_small_dataset(tmp_path, train=["{"] * error_count)
    with pytest.raises(SlotwiseError, match=r"train\.jsonl:1: not valid JSON") as error_info:
        raise_on_errors([validate_dataset(dataset)], [dataset.get_split_path("train")])
    assert str(error_info.value).endswith(suffix)
    assert caplog.text.count("not valid JSON") == logged_count


def test_error_in_file_that_is_not_required_is_logged(tmp_path, caplog):
    dataset = write_small_dataset(tmp_path, train=[build_line("a")], test=["{"])
    raise_on_errors([validate_dataset(dataset)], [dataset.get_split_path("train")])
    assert "test.jsonl:1: not valid JSON" in caplog.text
