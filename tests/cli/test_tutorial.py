"""Runs the commands of docs/tutorial.md, with few dialogues and tiny models."""

import logging
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import openpyxl
import ray
from typer.testing import CliRunner

from slotwise.cli.main import app
from slotwise.simulate.shop import draw_shop
from tests.helpers import build_command

TUTORIAL = (Path(__file__).parents[2] / "docs/tutorial.md").read_text()
UTTERANCE = "a blue skirt please"


def write_tutorial_inputs(directory):
    shop, workbook = draw_shop(directory / "drawn", 30), openpyxl.Workbook()
    workbook.active.append(["Photo", "Name", "Category", "Colour", "Price"])
    for product in shop.catalog:
        attributes = [product.attributes[slot].title() for slot in ("type", "colour")]
        workbook.active.append([product.path.name, "x", *attributes, 9.9])
    workbook.save(directory / "products.xlsx")
    (shop.directory / "images").rename(directory / "photos")


def invoke_command(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), input=UTTERANCE, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def test_tutorial_leads_from_a_spreadsheet_to_a_served_model(
    ray_session, backbone, vectors, tmp_path, monkeypatch, caplog
):
    write_tutorial_inputs(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SLOTWISE_HOME", str(tmp_path / "home"))
    caplog.set_level(logging.INFO, "slotwise")
    settings = [
        *("epochs=2", "batch_size=8", "encoder_rate=0.003", "learning_rate=0.01"),
        f"encoder={vectors.with_name('encoder')}",
        f"concepts={{backbone: {backbone}, side: 64, copies: 0, epochs: 3}}",
    ]
    extra_arguments = {"simulate": ["--dialogues", 200], "train": [f"--set={setting}" for setting in settings]}
    lines = [line for block in re.findall(r"```sh\n(.*?)```", TUTORIAL, re.DOTALL) for line in block.splitlines()]
    *commands, serve_command = (shlex.split(line)[1:] for line in lines)

    outputs = {}
    for name, *arguments in commands:
        caplog.clear()
        result = invoke_command(name, *arguments, *extra_arguments.get(name, ()))
        outputs[name] = result.stdout
        assert name == "chat" or "Next: " in caplog.text + result.stderr
    assert "← “blue”" in outputs["chat"]
    assert "Joint goal" in (tmp_path / "errors.html").read_text()

    arguments = build_command(*serve_command, "--port", 0, "--set", "slot_deployments=1")
    variables = os.environ | {"RAY_ADDRESS": ray.get_runtime_context().gcs_address}
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=variables) as server:
        try:
            address = server.stdout.readline().strip()
            program = re.search(r"```python\n(.*?)```", TUTORIAL, re.DOTALL)[1].replace("127.0.0.1:9000", address)
            program_output = subprocess.check_output([sys.executable, "-c", program], text=True)
            remote_chat_output = invoke_command("chat", "--server", address, "--catalog", "shop").stdout
        finally:
            server.terminate()
    assert "'type': {'like': ['dress']}" in program_output
    assert remote_chat_output == outputs["chat"]
