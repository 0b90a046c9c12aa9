"""Reading and writing users' files, with errors that give the path and line number."""

import io
import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from slotwise.common.errors import SlotwiseError


def read_text(path: Path) -> str:
    try:
        return decode_text(path.read_bytes(), path)
    except OSError as error:
        raise SlotwiseError(f"{path}: {error.strerror}; check the path") from error


def decode_text(content: bytes, path: Path, first_line: int = 1) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + first_line
        raise SlotwiseError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from error


def _reject_duplicate_keys(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    """The parsers would silently keep only the last value of a duplicate key."""
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise SlotwiseError(f"the key {key!r} appears twice in one object; merge the two")
    return mapping


parse_json = json.JSONDecoder(object_pairs_hook=_reject_duplicate_keys).decode


def read_json(path: Path) -> Any:
    text = read_text(path)
    try:
        return parse_json(text)
    except json.JSONDecodeError as error:
        raise SlotwiseError(f"{path}:{error.lineno}: not valid JSON ({error.msg}); correct that line") from error
    except SlotwiseError as error:
        raise SlotwiseError(f"{path}: {error}") from error


def read_yaml(path: Path, *, scalars_as_text: bool = False) -> Any:
    class Loader(yaml.BaseLoader if scalars_as_text else yaml.SafeLoader):  # type: ignore[misc]
        def construct_mapping(self, node: Any, deep: bool = False) -> Any:
            _reject_duplicate_keys([(str(key.value), None) for key, _ in node.value])
            return super().construct_mapping(node, deep)

    text = read_text(path)
    try:
        return yaml.load(text, Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        location = f"{path}:{mark.line + 1}" if mark else path
        cause = getattr(error, "problem", "unreadable character")
        raise SlotwiseError(f"{location}: not valid YAML ({cause}); correct that line") from error
    except SlotwiseError as error:
        raise SlotwiseError(f"{path}: {error}") from error


def validate_output_directory(directory: Path) -> None:
    if directory.exists() and (not directory.is_dir() or any(directory.iterdir())):
        raise SlotwiseError(f"{directory}: already exists and is not an empty directory; choose another or remove it")


@contextmanager
def create_directory_atomically(directory: Path) -> Iterator[Path]:
    """Yields a temporary directory, which is renamed to `directory` on success. Nothing is overwritten."""
    validate_output_directory(directory)
    target = directory.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}-") as temporary_parent:
        temporary_path = Path(temporary_parent) / target.name
        temporary_path.mkdir()
        yield temporary_path
        if target.exists():  # it may be the working directory, which must not be replaced
            for entry in temporary_path.iterdir():
                shutil.move(entry, target)
        else:
            temporary_path.rename(target)
