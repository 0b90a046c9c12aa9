import json
import os
import subprocess
import sys

import pytest

from slotwise.common import environment

# The audit hook attributes each change to the innermost module outside the standard library, because Ray, MLflow and
# torch set variables of their own when they are imported.
IMPORT_ALL_MODULES = """
import importlib, json, os, pkgutil, sys

def record_change(event, arguments):
    if event in ("os.putenv", "os.unsetenv"):
        frame = sys._getframe(1)
        while (package := frame.f_globals["__name__"].partition(".")[0]) in sys.stdlib_module_names:
            frame = frame.f_back
        if package == "slotwise":
            changed_names.append(os.fsdecode(arguments[0]))

changed_names = []
sys.addaudithook(record_change)
import slotwise
modules = [module.name for module in pkgutil.walk_packages(slotwise.__path__, "slotwise.")]
for name in modules:
    if name != "slotwise.__main__":
        importlib.import_module(name)
slotwise.common.environment.set_defaults({"CONTROL": "1"})
print(json.dumps({"modules": modules, "changed_names": changed_names}))
"""


@pytest.mark.integration
def test_no_import_sets_an_environment_variable():
    variables = {name: os.environ[name] for name in ("PATH", "HOME", "PYTHONPATH") if name in os.environ}
    variables["CI"] = "1"  # MLflow disables its telemetry in CI
    output = subprocess.check_output([sys.executable, "-c", IMPORT_ALL_MODULES], env=variables, timeout=300)
    result = json.loads(output)
    assert {"slotwise.runtime.session", "slotwise.serving.application"} <= set(result["modules"])
    assert result["changed_names"] == ["CONTROL"]


def test_override_variables_restores_previous_values(monkeypatch):
    monkeypatch.setenv("SLOTWISE_TEST_SET", "original")
    with environment.override_variables({"SLOTWISE_TEST_SET": "new", "SLOTWISE_TEST_UNSET": "new"}):
        assert os.environ["SLOTWISE_TEST_SET"] == os.environ["SLOTWISE_TEST_UNSET"] == "new"
    assert os.environ["SLOTWISE_TEST_SET"] == "original"
    assert "SLOTWISE_TEST_UNSET" not in os.environ
