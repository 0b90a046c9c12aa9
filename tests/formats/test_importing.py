import json
import shutil
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from slotwise.cli.import_ import import_
from slotwise.formats.importing import IMPORTERS
from tests.formats.helpers import build_woz_files, build_woz_turn


@pytest.mark.parametrize("archive_format", ["zip", "gztar"])
def test_archive_is_read_without_extraction(write_files, run_import, tmp_path, archive_format):
    directory = write_files({f"download/data/{name}": content for name, content in build_woz_files().items()})
    archive = shutil.make_archive(tmp_path / "corpus", archive_format, directory)
    shutil.rmtree(directory)
    report, _, _ = run_import("woz", archive)
    assert (report.splits, len(list(tmp_path.iterdir()))) == ({"train": (1, 1)}, 2)


@pytest.mark.parametrize("archive_format", ["zip", "gztar"])
def test_truncated_archive_is_rejected(write_files, get_import_error, tmp_path, archive_format):
    archive = tmp_path / shutil.make_archive(tmp_path / "corpus", archive_format, write_files(build_woz_files()))
    archive.write_bytes(archive.read_bytes()[:150])
    assert "not a readable zip or tar archive" in get_import_error("woz", archive)


def test_error_for_directory_names_the_archive_in_it(write_files, get_import_error):
    source = write_files({"corpus.zip": b""})
    assert get_import_error("convlab", source).endswith(f"give the archive itself, {source / 'corpus.zip'}")


def test_byte_order_mark_is_ignored(write_files, run_import):
    files = {name: "\ufeff" + json.dumps(content) for name, content in build_woz_files().items()}
    assert run_import("woz", write_files(files))[0].splits == {"train": (1, 1)}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"woz_train_en.json": '[\n{"a": }]'}, "woz_train_en.json: not valid JSON (expected value at line 2"),
        ({"woz_train_en.json": b'["\xe9"]'}, "woz_train_en.json: byte 2 is not UTF-8"),
        ({"woz_train_en.json": [{"dialogue_idx": 1}]}, "woz_train_en.json: [0].dialogue is missing"),
        ({"woz_train_en.json": {}}, "woz_train_en.json: input should be a valid array"),
        ({"woz_train_en.json": []}, "holds no dialogues"),
        (build_woz_files(build_woz_turn("x" * 5000)), "woz_train_en.json: dialogue 7: text: "),
        ({"ontology_dstc2_en.json": {"informable": {"food": []}, "requestable": []}}, "en.json: slots.food: it has no"),
        ({"old/woz_train_en.json": []}, "holds both old/woz_train_en.json and woz_train_en.json"),
    ],
)
def test_invalid_file_error_has_location(write_files, get_import_error, files, expected):
    assert expected in get_import_error("woz", write_files(build_woz_files() | files))


@pytest.mark.parametrize("format", sorted(IMPORTERS.keys() - {"catalog", "rasa"}))
def test_missing_source_or_wrong_format_is_rejected(write_files, get_import_error, tmp_path, format):
    assert "no such directory or archive" in get_import_error(format, tmp_path / "absent")
    assert "holds no " in get_import_error(format, write_files({"other.json": []}))


def test_unknown_format_or_language_is_rejected(write_files, get_import_error):
    source = write_files(build_woz_files())
    assert "did you mean 'woz'?" in get_import_error("woz2", source)
    assert "use --language with one of: en" in get_import_error("woz", source, language="fr")
    assert "use one of: zh" in get_import_error("iqiyi", source, language="fr")
    assert "unknown language 'english'" in get_import_error("sgd", source, language="english")


def test_existing_output_is_not_overwritten(write_files, get_import_error):
    out = write_files({"train.jsonl": "mine"}, "out")
    assert "already exists" in get_import_error("woz", write_files(build_woz_files()))
    assert (out / "train.jsonl").read_text() == "mine"


def test_command_prints_summary_and_next_command_to_stderr(write_files, tmp_path):
    app = typer.Typer()
    app.command()(import_)
    result = CliRunner().invoke(
        app, ["woz", str(write_files(build_woz_files(build_woz_turn(acts=["fax"])))), str(tmp_path / "my out")]
    )
    assert (result.exit_code, result.stdout) == (0, "")
    assert "train: 1 dialogues, 1 turns" in result.stderr
    assert "1  system acts on a slot outside the ontology, dropped" in result.stderr
    assert result.stderr.endswith(f"slotwise check '{tmp_path / 'my out'}'\n")


@pytest.mark.integration
def test_importers_load_neither_torch_nor_ray():
    script = "import sys, slotwise.formats.importing; assert not {'torch', 'ray'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_option_of_another_format_is_rejected(write_files, get_import_error):
    assert "the format woz takes no --slot; " in get_import_error("woz", write_files(build_woz_files()), slots=["food"])
