"""Reads the files of a corpus from a directory or an archive, with errors that name the file."""

import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from slotwise.common.errors import SlotwiseError, format_validation_error

# zipfile raises RuntimeError for an encrypted file or an unsupported compression method.
ARCHIVE_ERRORS = (OSError, EOFError, RuntimeError, zlib.error, tarfile.TarError, zipfile.BadZipFile)
SUFFIXES = (".json", ".flist")

_get_type_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class SourceModel(BaseModel):
    """Declares the fields that an importer reads from an external format. Other fields are ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)


class CorpusSource:
    """A directory or archive. File names are relative to it, with forward slashes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.exists():
            raise SlotwiseError(f"{path}: no such directory or archive; check the path")
        self._readers = _index_directory(path) if path.is_dir() else _index_archive(path)

    def __contains__(self, name: str) -> bool:
        return name in self._readers

    def get_path(self, name: str) -> Path:
        return self.path / name

    def list_files(self, pattern: str) -> list[str]:
        """Matches `pattern` at any depth, because downloads often nest their files."""
        paths = map(PurePosixPath, sorted(self._readers))
        return [str(path) for path in paths if path.match(pattern) and not path.name.startswith(".")]

    def find_file(self, pattern: str) -> str | None:
        names = self.list_files(pattern)
        if len(names) > 1:
            raise SlotwiseError(f"{self.path}: holds both {names[0]} and {names[1]}; give a directory with only one")
        return names[0] if names else None

    def require_file(self, pattern: str) -> str:
        if name := self.find_file(pattern):
            return name
        raise self.create_missing_file_error(pattern)

    def create_missing_file_error(self, description: str) -> SlotwiseError:
        fix = "check the format, and give the corpus's whole directory"
        if not self._readers and (archives := sorted([*self.path.glob("*.zip"), *self.path.glob("*.tar.gz")])):
            fix = f"give the archive itself, {archives[0]}"
        return SlotwiseError(f"{self.path}: holds no {description}; {fix}")

    def read_text(self, name: str) -> str:
        if name not in self:
            raise self.create_missing_file_error(name)
        try:
            return self._readers[name]().decode("utf-8-sig")
        except OSError as error:
            raise SlotwiseError(f"{self.get_path(name)}: {error.strerror}; check the file") from error
        except UnicodeDecodeError as error:
            raise SlotwiseError(f"{self.get_path(name)}: byte {error.start} is not UTF-8; save it as UTF-8") from error

    def read_json[Parsed](self, name: str, schema: type[Parsed]) -> Parsed:
        return parse_json_as(self.read_text(name), schema, self.get_path(name))


def parse_json_as[Parsed](text: str, schema: type[Parsed], path: Path) -> Parsed:
    with wrap_validation_errors(path):
        return _get_type_adapter(schema).validate_json(text)


@contextmanager
def wrap_validation_errors(location: Path | str) -> Iterator[None]:
    """Converts pydantic's ValidationError to a SlotwiseError that starts with `location`."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            raise SlotwiseError(f"{location}: not valid JSON ({first['ctx']['error']}); correct that line") from error
        fix = "" if first["type"] in ("missing", "value_error") else "; correct it, or check the format"
        raise SlotwiseError(f"{location}: {format_validation_error(error)}{fix}") from error


def _index_directory(directory: Path) -> dict[str, Callable[[], bytes]]:
    paths = (path for path in directory.rglob("*") if path.suffix in SUFFIXES)
    return {path.relative_to(directory).as_posix(): path.read_bytes for path in paths}


def _index_archive(archive: Path) -> dict[str, Callable[[], bytes]]:
    # Read everything in one pass: seeking backward in a compressed tar file decompresses it again from the start.
    try:
        return {str(PurePosixPath(name)): partial(bytes, content) for name, content in _read_members(archive)}
    except ARCHIVE_ERRORS as error:
        fix = "give the corpus's directory, or download the archive again"
        raise SlotwiseError(f"{archive}: not a readable zip or tar archive; {fix}") from error


def _read_members(archive: Path) -> Iterator[tuple[str, bytes]]:
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as zip_file:
            yield from ((name, zip_file.read(name)) for name in zip_file.namelist() if name.endswith(SUFFIXES))
        return
    with tarfile.open(archive) as tar_file:
        for member in tar_file:
            if member.isfile() and member.name.endswith(SUFFIXES) and (file := tar_file.extractfile(member)):
                yield member.name, file.read()
