import shutil
import socket
import subprocess

import pytest
from typer.testing import CliRunner

from slotwise.cli.main import app, format_user_error
from tests.helpers import build_command, run_command


def get_error_line(*arguments):
    """Runs a command in this process, and returns the message that the entry point would print for its error."""
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.stdout == ""
    [line] = format_user_error(result.exception).splitlines()
    return line


@pytest.mark.integration
def test_user_error_is_one_line_on_stderr_with_exit_code_1():
    result = run_command("extract", "nowhere")
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert line.startswith("error: nowhere: ")


def test_bug_is_not_formatted_as_a_user_error():
    assert format_user_error(KeyError("slot")) is None


@pytest.mark.parametrize(
    ("arguments", "expected_parts"),
    [
        (["train", "nowhere", "--model", "edst"], ["nowhere", "no such"]),
        (["evaluate", "nowhere", "data"], ["nowhere", "no such directory"]),
        (["serve", "models:/nobody@champion"], ["nobody", "train"]),
        (["track", "only-one"], ["MODEL FILE"]),
    ],
)
def test_error_names_the_missing_input(arguments, expected_parts, tmp_path, monkeypatch):
    monkeypatch.setenv("SLOTWISE_HOME", str(tmp_path / "empty"))
    line = get_error_line(*arguments)
    assert all(part in line for part in expected_parts), line


@pytest.mark.parametrize(
    ("invalid_line", "expected_fix"),
    [
        ("{oops", "one whole JSON object"),
        ('{"id":"x","turns":[{"user":{},"state":{"fod":{}}}]}', "did you mean 'food'"),
    ],
)
def test_invalid_line_stops_training_before_ray_starts(
    restaurant_dataset, tmp_path, monkeypatch, invalid_line, expected_fix
):
    monkeypatch.setattr("ray.is_initialized", lambda: pytest.fail("Ray was requested"))
    shutil.copytree(restaurant_dataset.directory, tmp_path / "data")
    with (tmp_path / "data" / "train.jsonl").open("a") as file:
        file.write(invalid_line)
    line = get_error_line("train", tmp_path / "data", "--model", "edst")
    assert "train.jsonl:201" in line and expected_fix in line


@pytest.mark.integration
def test_error_names_the_unreachable_server(restaurant_dataset):
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed_port.getsockname()[1]}"
        line = get_error_line("track", "--server", address, restaurant_dataset.get_split_path("test"))
    assert address in line and "slotwise serve" in line


@pytest.mark.integration
def test_full_disk_is_one_line_that_does_not_blame_mlflow(trained, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    mount = 'mount -t tmpfs -o size=100k tmpfs "$SLOTWISE_HOME" && exec "$@"'
    with_small_disk = ["unshare", "--mount", "--map-root-user", "sh", "-c", mount, "sh"]
    monkeypatch.setenv("SLOTWISE_HOME", str(home))
    if not shutil.which("unshare") or subprocess.run([*with_small_disk, "true"]).returncode:
        pytest.skip("needs mount namespaces")
    trained("template").save(tmp_path / "model")
    command = build_command("register", tmp_path / "model", "full")
    result = subprocess.run([*with_small_disk, *command], capture_output=True, text=True, timeout=300)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert line.endswith("the disk is full; free some space, and run the command again") and "MLflow" not in line
