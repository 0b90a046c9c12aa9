import random
import stat
from datetime import UTC, datetime, timedelta

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.dialogue_log import DialogueLogWriter, LoggedTurn, read_dialogue_log
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import SlotValue

ONTOLOGY_JSON = Ontology(slots={"colour": {"values": ["red", "blue"]}}).model_dump_json()
RED = {"colour": {"like": ["red"]}}


def build_logged_turn(turn_id, parent=None, text=None, seconds=0, images=(), **fields):
    return LoggedTurn(
        id=turn_id,
        parent=parent,
        time=datetime(2027, 3, 5, tzinfo=UTC) + timedelta(seconds=seconds),
        version="models:/shop/1",
        input={"user": {"text": text or turn_id, "images": images}, "now": "2027-03-05T18:30"},
        prediction={"state": RED, "confidence": 0.5},
        **fields,
    )


def write_turns(directory, *turns, max_bytes=10**6, ontology_json=ONTOLOGY_JSON):
    writer = DialogueLogWriter(directory, max_bytes)
    for turn in turns:
        writer.write_turn(turn, ontology_json)


def read_turn_ids(directory):
    return [[turn.id for turn in dialogue.turns] for dialogue in read_dialogue_log(directory)]


@pytest.mark.parametrize("seed", range(3))
def test_turns_from_gateways_with_different_clocks_are_joined(tmp_path, seed):
    rng = random.Random(seed)
    writers = [DialogueLogWriter(tmp_path, 10**6) for _ in range(3)]
    expected = [[f"{dialogue}-{index}" for index in range(rng.randint(1, 6))] for dialogue in range(20)]
    turns = [
        build_logged_turn(turn_id, parent, "the same text", rng.uniform(-10, 10))
        for ids in expected
        for parent, turn_id in zip([None, *ids], ids, strict=False)
    ]
    for turn in rng.sample(turns, len(turns)):
        rng.choice(writers).write_turn(turn, ONTOLOGY_JSON)
    assert sorted(read_turn_ids(tmp_path)) == sorted(expected)


def test_turn_keeps_its_input_prediction_and_images_in_private_files(tmp_path):
    images = [b"pixels", {"attributes": {"colour": "blue"}}]
    write_turns(tmp_path / "log", build_logged_turn("a", text="line\nbreak\u2028 红", images=images))
    [dialogue] = read_dialogue_log(tmp_path / "log")
    [turn] = dialogue.turns
    assert (
        dialogue.ontology.slots["colour"].values == Ontology.model_validate_json(ONTOLOGY_JSON).slots["colour"].values
    )
    assert (turn.input.user.text, turn.input.now) == ("line\nbreak\u2028 红", datetime(2027, 3, 5, 18, 30))
    assert (turn.prediction.state, turn.prediction.confidence) == ({"colour": SlotValue(("red",))}, 0.5)
    assert turn.input.user.images[0].read() == b"pixels"
    assert (turn.input.user.images[1].has_pixels, turn.input.user.images[1].attributes) == (False, {"colour": "blue"})
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")} == {0o600, 0o700}


def test_retry_is_dropped_and_a_branch_starts_a_dialogue_with_the_earlier_state(tmp_path):
    write_turns(
        tmp_path,
        build_logged_turn("a"),
        build_logged_turn("lost-reply", "a", "red", 1),
        build_logged_turn("retry", "a", "red", 2),
        build_logged_turn("last", "retry", seconds=3),
        build_logged_turn("branch", "a", "blue", 4, previous_state=RED),
    )
    assert read_turn_ids(tmp_path) == [["a", "retry", "last"], ["branch"]]
    assert read_dialogue_log(tmp_path)[1].turns[0].input.user.set_state == {"colour": SlotValue(("red",))}


def test_another_ontology_starts_another_dialogue(tmp_path):
    write_turns(tmp_path, build_logged_turn("a"))
    other_json = Ontology(slots={"size": {"values": ["s"]}}).model_dump_json()
    write_turns(tmp_path, build_logged_turn("b", "a", seconds=1), ontology_json=other_json)
    assert [list(dialogue.ontology.slots) for dialogue in read_dialogue_log(tmp_path)] == [["colour"], ["size"]]


def test_oldest_segments_are_deleted_and_other_files_are_kept(tmp_path):
    (tmp_path / "notes").mkdir()
    idle_writer = DialogueLogWriter(tmp_path, 20_000)
    idle_writer.write_turn(build_logged_turn("oldest"), ONTOLOGY_JSON)
    write_turns(tmp_path, *(build_logged_turn(str(index), seconds=index) for index in range(200)), max_bytes=20_000)
    idle_writer.write_turn(build_logged_turn("newest", seconds=200), ONTOLOGY_JSON)
    assert 15_000 < sum(path.stat().st_size for path in tmp_path.rglob("*") if path.is_file()) <= 20_000
    turn_ids = read_turn_ids(tmp_path)
    assert turn_ids[-2:] == [["199"], ["newest"]] and ["oldest"] not in turn_ids and (tmp_path / "notes").exists()
    with pytest.raises(SlotwiseError, match="log_megabytes"):
        idle_writer.write_turn(build_logged_turn("large", images=[bytes(30_000)]), ONTOLOGY_JSON)
    assert read_turn_ids(tmp_path) == turn_ids


def test_damaged_lines_give_one_warning_and_a_partial_last_line_gives_none(tmp_path, caplog):
    write_turns(tmp_path, build_logged_turn("a"), build_logged_turn("b", images=[b"pixels"]))
    [path] = tmp_path.glob("*/turns.jsonl")
    path.write_bytes(b"{]\n\xff\n" + path.read_bytes().replace(b"images/", b"../") + b'{"id": "\xe7')
    assert read_turn_ids(tmp_path) == [["a"]]
    [message] = caplog.messages
    assert "turns.jsonl:1: " in message and "3 lines" in message


def test_directory_without_a_log_is_an_error(tmp_path):
    for directory in (tmp_path, tmp_path / "missing"):
        with pytest.raises(SlotwiseError, match="--log-dialogues"):
            read_dialogue_log(directory)
