"""Where Ray's workers write: a directory that every node mounts, or an object store."""

import os
import re
import shutil
import tempfile
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
from pyarrow import fs

from slotwise.common import environment
from slotwise.common.errors import SlotwiseError

TEMPORARY_SUFFIX = ".draft"
ABANDONED_AFTER_SECONDS = 3600
COPY_BUFFER_BYTES = 2**22
UPLOAD_THREAD_NAME = "slotwise-upload"


@dataclass(frozen=True)
class StoragePath:
    filesystem: fs.FileSystem
    path: str
    scheme: str = ""  # for messages, which must not contain a URI's password

    @classmethod
    def from_uri(cls, location: str | Path) -> "StoragePath":
        if not (uri := re.match(r"[a-z][a-z0-9]+://", str(location))):
            return cls(fs.LocalFileSystem(), Path(location).expanduser().resolve().as_posix())
        try:
            system, path = fs.FileSystem.from_uri(str(location))
        except (pa.ArrowException, OSError) as error:
            raise SlotwiseError(
                f"SLOTWISE_STORAGE: cannot open this {uri[0]} address ({type(error).__name__}); "
                "give a directory, or a bucket that exists, such as s3://bucket/slotwise"
            ) from None
        return cls(system, path.rstrip("/"), uri[0])

    def __truediv__(self, name: str) -> "StoragePath":
        return StoragePath(self.filesystem, f"{self.path}/{name}", self.scheme)

    def __str__(self) -> str:
        return self.scheme + self.path

    @property
    def name(self) -> str:
        return self.path.rsplit("/", 1)[-1]

    @property
    def parent(self) -> "StoragePath":
        return StoragePath(self.filesystem, self.path.rsplit("/", 1)[0], self.scheme)

    @property
    def is_local(self) -> bool:
        return self.filesystem.type_name == "local"

    def exists(self) -> bool:
        return self.filesystem.get_file_info(self.path).type != fs.FileType.NotFound

    def list_files(self, suffix: str = "") -> list[fs.FileInfo]:
        entries = self.filesystem.get_file_info(fs.FileSelector(self.path, allow_not_found=True))
        return sorted((file for file in entries if file.is_file and file.path.endswith(suffix)), key=lambda f: f.path)

    def open(self) -> pa.NativeFile:
        return self.filesystem.open_input_file(self.path)

    def read(self) -> bytes:
        with self.open() as file:
            return file.read()

    def write(self, content: bytes | memoryview | pa.Buffer | Path) -> None:
        """Atomic: if the write fails or is interrupted, the previous content remains.

        Closing an object store's stream commits whatever was written, even after an exception, and Arrow cannot abort.
        """
        if self.is_local:
            self.filesystem.create_dir(self.parent.path)
        elif not isinstance(content, Path):
            # KeyboardInterrupt is raised only in the main thread. This avoids the server-side copy of `move`.
            with ThreadPoolExecutor(1, UPLOAD_THREAD_NAME) as executor:
                executor.submit(self._write_directly, content).result()
            return
        temporary_path = self.parent / f"{self.name}.{uuid.uuid4().hex}{TEMPORARY_SUFFIX}"
        try:
            temporary_path._write_directly(content)
            self.filesystem.move(temporary_path.path, self.path)
        except BaseException:
            temporary_path.remove()
            raise

    def _write_directly(self, content: bytes | memoryview | pa.Buffer | Path) -> None:
        with self.filesystem.open_output_stream(self.path, compression=None) as stream:
            if isinstance(content, Path):
                with content.open("rb") as source:
                    shutil.copyfileobj(source, stream, COPY_BUFFER_BYTES)
            else:
                stream.write(content)

    def remove_stale_temporary_files(self) -> None:
        """Deletes the temporary files that killed processes left in this directory."""
        for file in self.list_files(TEMPORARY_SUFFIX):
            if time.time() - file.mtime.timestamp() > ABANDONED_AFTER_SECONDS:
                self.filesystem.delete_file(file.path)

    def remove(self) -> None:
        with suppress(OSError):
            is_file = self.filesystem.get_file_info(self.path).is_file
            (self.filesystem.delete_file if is_file else self.filesystem.delete_dir)(self.path)

    @contextmanager
    def download_files(self, *names: str) -> Iterator[Path]:
        """Yields a local directory that contains the files `names` of this directory."""
        if self.is_local:
            yield Path(self.path)
            return
        with tempfile.TemporaryDirectory() as directory:
            for name in names:
                with (self / name).open() as file:
                    file.download(str(Path(directory, name)))
            yield Path(directory)


def get_storage_root() -> StoragePath:
    return StoragePath.from_uri(os.environ.get("SLOTWISE_STORAGE") or environment.get_project_directory())
