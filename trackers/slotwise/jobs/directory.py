"""The stored state of an unfinished job or trial, and the lock that keeps an identical job out of it."""

import fcntl
import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ray
from pyarrow import fs

from slotwise.common import environment
from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath, get_storage_root
from slotwise.models.bundle import Bundle
from slotwise.runtime.resources import get_node_options, is_external_cluster
from slotwise.training.checkpoint import CHECKPOINT_FILE

TRAINED_BUNDLE, UNTRAINED_BUNDLE = "bundle", "untrained"


@dataclass(frozen=True)
class JobDirectory:
    path: StoragePath

    @classmethod
    def from_name(cls, name: str) -> JobDirectory:
        return cls(get_storage_root() / "jobs" / name)

    @classmethod
    def list_all(cls) -> list[JobDirectory]:
        root = get_storage_root() / "jobs"
        entries = root.filesystem.get_file_info(fs.FileSelector(root.path, allow_not_found=True))
        return [cls(root / entry.base_name) for entry in entries]

    def get_trial_directory(self, number: int) -> JobDirectory:
        return JobDirectory(self.path / f"trial-{number}")

    @property
    def examples(self) -> StoragePath:
        return self.path / "examples"

    @property
    def run_id_file(self) -> StoragePath:
        """Holds the id of the MLflow run, once the job has started."""
        return self.path / "run"

    def find_v1_checkpoint(self) -> StoragePath | None:
        """Returns the checkpoint that `migrate_v1_job` brought along. Ray's own checkpoints are newer."""
        file = self.path / CHECKPOINT_FILE
        return file if file.exists() else None

    def write_json(self, name: str, content: Any) -> None:
        (self.path / f"{name}.json").write(json.dumps(content).encode())

    def read_json(self, name: str) -> Any:
        """Returns None if there is no such file."""
        file = self.path / f"{name}.json"
        return json.loads(file.read()) if file.exists() else None

    def save_bundle(self, name: str, bundle: Bundle) -> None:
        with tempfile.TemporaryDirectory() as directory:
            bundle.save(Path(directory))
            files = list(Path(directory).iterdir())
            for file in files:
                (self.path / name / file.name).write(file)
        self.write_json(name, [file.name for file in files])  # last, so that a bundle with a file list is complete

    def has_bundle(self, name: str) -> bool:
        return self.read_json(name) is not None

    def load_bundle(self, name: str) -> Bundle:
        if not (file_names := self.read_json(name)):
            raise SlotwiseError(f"{self.path}: the model is not there; set SLOTWISE_STORAGE to shared storage")
        with (self.path / name).download_files(*file_names) as directory:
            return Bundle.load(directory)

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Raises if the same job is running. The operating system and Ray release a killed job's locks."""
        message = "an identical job is already running; wait for it, or change --name or a setting"
        # An object store has no file locks, so there the file lock only covers this machine.
        local_directory = Path(self.path.path) if self.path.is_local else environment.get_cache_directory() / "locks"
        local_directory.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            file = stack.enter_context((local_directory / f"{self.path.name}.lock").open("w"))
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if is_external_cluster():  # an actor's name is unique in the cluster, and the actor ends with its owner
                    stack.callback(ray.kill, _create_named_actor(self.path.name))
            except (BlockingIOError, ray.exceptions.ActorAlreadyExistsError) as error:
                raise SlotwiseError(f"{self.path}: {message}") from error
            try:
                yield
            finally:
                (self.examples if self.run_id_file.exists() else self.path).remove()  # keeps only what a resume needs


def _create_named_actor(name: str) -> Any:
    class JobLock:  # a local class is pickled by value, so the actor's process need not import this module
        pass

    return ray.remote(JobLock).options(name=name, namespace="slotwise-jobs", **get_node_options()).remote()
