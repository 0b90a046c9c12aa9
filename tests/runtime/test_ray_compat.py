"""Private Ray names are confined to `ray_compat`."""

import ast
from pathlib import Path

import pytest

import slotwise

PACKAGE_DIRECTORY = Path(slotwise.__file__).parent


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


def get_root_name(node):
    """`a` for `a.b().c[0]`."""
    while isinstance(node, ast.Attribute | ast.Call | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None


def find_private_ray_names(source):
    """Private modules, attributes, keyword arguments and overridden methods that are reached through a Ray import."""
    nodes = list(ast.walk(ast.parse(source)))
    ray_names, used_names = set(), []
    for node in nodes:
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            is_from = isinstance(node, ast.ImportFrom)
            parts = (f"{node.module}.{alias.name}" if is_from else alias.name).split(".")
            if parts[0] == "ray":
                ray_names.add(alias.asname or (alias.name if is_from else "ray"))
                used_names += parts
    for node in nodes:
        if isinstance(node, ast.Attribute) and get_root_name(node) in ray_names:
            used_names.append(node.attr)
        elif isinstance(node, ast.Call):  # only Ray takes underscore keywords, and its handles are not traceable
            used_names += [keyword.arg for keyword in node.keywords if keyword.arg]
        elif isinstance(node, ast.ClassDef) and any(get_root_name(base) in ray_names for base in node.bases):
            used_names += [
                child.attr
                for child in ast.walk(node)
                if isinstance(child, ast.Attribute) and get_root_name(child) == "super"
            ]
    return {name for name in used_names if is_private(name)}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("from ray._private.node import Node", {"_private"}),
        ("from ray.train.torch.config import _TorchBackend", {"_TorchBackend"}),
        ("import ray.data\nray.get_runtime_context()._worker", {"_worker"}),
        ("from ray.experimental import internal_kv as store\nstore._internal_kv_get(1)", {"_internal_kv_get"}),
        ("handle.options(_by_reference=False)", {"_by_reference"}),
        ("from ray.train import T\nclass A(T):\n def _hook(self): super()._hook()", {"_hook"}),
        ("import ray\nray.get(self._reference), ray.__version__", set()),
    ],
)
def test_scanner_detects_each_kind_of_private_name(source, expected):
    assert find_private_ray_names(source) == expected


def test_only_ray_compat_uses_private_ray_names():
    sources = {path: path.read_text() for path in PACKAGE_DIRECTORY.rglob("*.py") if path.name != "ray_compat.py"}
    private_names = {path: find_private_ray_names(source) for path, source in sources.items() if "ray" in source}
    assert {path.name: names for path, names in private_names.items() if names and "_pb2" not in path.name} == {}
