import json
import shutil

import pytest

from slotwise.data.check import check_dataset
from tests.data.helpers import COLORS, TYPES, build_line, run_check, write_small_dataset


@pytest.mark.parametrize("block_bytes", [100, 2**20])
def test_check_reports_every_problem_with_its_line(tmp_path, monkeypatch, block_bytes):
    monkeypatch.setattr("slotwise.data.split_summary.BLOCK_BYTES", block_bytes)
    test_lines = [build_line("t", "A red  dress please, if you have one of those")]
    dataset = write_small_dataset(tmp_path, ["train", "train", "test"], test=test_lines)
    train_lines = [
        build_line("a"),
        "",
        "{oops",
        build_line("b", "x", state={"colour": {"like": ["red"]}}),
        build_line("c", "y", state={"color": {"like": ["redd"]}}),
        build_line("d", "z", state={"color": {"like": ["red"], "dislike": ["RED"]}}),
        build_line("a", "again"),
        build_line("e", "this", images=["missing.jpg"], state=None),
    ]
    dataset.get_split_path("train").write_text("\ufeff" + "\r\n".join(train_lines), encoding="utf-8", newline="")
    dataset.get_split_path("dev").write_bytes(build_line("v", "hello").encode() + b"\n\xe9\n")
    (tmp_path / "images" / "1.png").write_text("not an image")
    shutil.copy(tmp_path / "images" / "0.png", tmp_path / "images" / "2.png")
    with dataset.catalog_file.open("a") as file:
        file.write("images/0.png,trian,,\n")
    expected = {
        ("train.jsonl", 3): (True, "not valid JSON"),
        ("train.jsonl", 4): (True, "did you mean 'color'"),
        ("train.jsonl", 5): (False, "nearest: 'red'"),
        ("train.jsonl", 6): (True, "both liked and disliked"),
        ("train.jsonl", 7): (True, "also on line 1"),
        ("train.jsonl", 8): (True, "missing.jpg: cannot read"),
        ("dev.jsonl", 2): (True, "not UTF-8"),
        ("test.jsonl", 1): (False, "same dialogue is at train.jsonl:1"),
        ("catalog.csv", 3): (True, "not a readable"),
        ("catalog.csv", 4): (False, "also in train, at catalog.csv:2"),
        ("catalog.csv", 5): (True, "did you mean 'train'"),
    }
    diagnostics = {(item.file.name, item.line): item for item in check_dataset(dataset) if item.line}
    assert diagnostics.keys() == expected.keys()
    for location, (is_error, text) in expected.items():
        assert diagnostics[location].is_error == is_error
        assert text in diagnostics[location].text


def test_valid_dataset_has_no_diagnostics(tmp_path):
    states = [{"color": {"like": COLORS}, "type": {"like": [value]}} for value in TYPES * 5]
    train = [build_line(str(index), state=state) for index, state in enumerate(states)]
    write_small_dataset(tmp_path, ["train"] * 15 + ["dev"], train=train, dev=[build_line("dev", "hello")])
    result = run_check(tmp_path)
    assert (result.exit_code, result.stdout) == (0, "")


def test_command_prints_warnings_as_json_and_succeeds(tmp_path):
    write_small_dataset(tmp_path, train=[build_line("a")], valid=[])
    result = run_check(tmp_path, "--json")
    records = json.loads(result.stdout)
    assert result.exit_code == 0
    assert "no dev or test split" in records[0]["message"]
    assert "values of 'color' with under 5 turns to train on: blue (0), green (0), red (1)" in records[1]["message"]
    message = "is not read; rename it to dev.jsonl"
    assert records[-1] == {"level": "warning", "file": str(tmp_path / "valid.jsonl"), "line": None, "message": message}


def test_command_fails_on_empty_train_file(tmp_path):
    write_small_dataset(tmp_path, train=[])
    result = run_check(tmp_path)
    assert result.exit_code == 1
    assert f"error: {tmp_path / 'train.jsonl'}: the file has no dialogues" in result.stdout
