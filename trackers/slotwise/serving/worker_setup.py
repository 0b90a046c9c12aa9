"""Runs in the process of a gateway or a slot's replica, before Ray Serve is imported there."""

import sys
from importlib.abc import MetaPathFinder

UNUSED_PACKAGES = ("pandas",)  # Ray Serve imports it if it is installed


class _BlockingFinder(MetaPathFinder):
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in UNUSED_PACKAGES:
            raise ModuleNotFoundError(f"{name} is not loaded in this replica, to save memory", name=name)


def block_unused_imports() -> None:
    sys.meta_path.insert(0, _BlockingFinder())
