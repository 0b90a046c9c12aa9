import subprocess
import sys
from importlib.util import find_spec

import pytest
import typer

from slotwise.cli.main import app
from slotwise.models.registry import MODELS


def test_every_command_has_an_example():
    commands = typer.main.get_command(app).commands
    assert [name for name, command in commands.items() if f"slotwise {name}" not in command.help] == []


def test_train_help_names_every_kind_of_model():
    [option] = [option for option in typer.main.get_command(app).commands["train"].params if option.name == "model"]
    assert [kind for kind in MODELS if kind not in option.help] == []


@pytest.mark.integration
def test_entry_point_imports_no_large_library():
    program = "import sys, slotwise.cli.main; print({'numpy', 'pydantic', 'torch', 'ray', 'grpc'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@pytest.mark.integration
@pytest.mark.skipif(not find_spec("triton"), reason="needs Triton, which PyTorch's CUDA builds import")
def test_exit_prints_no_leak_report():
    program = "import triton, slotwise.cli.main; slotwise.cli.main.main()"
    result = subprocess.run([sys.executable, "-c", program, "--help"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
