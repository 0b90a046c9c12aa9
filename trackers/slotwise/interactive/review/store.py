"""The dataset that a review writes. Its train.jsonl is the only record of what has been reviewed."""

import fcntl
import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from slotwise.common.errors import SlotwiseError
from slotwise.common.files import parse_json, read_text
from slotwise.data.catalog import SPLITS
from slotwise.data.dataset import ONTOLOGY_FILES, Dataset, write_dataset
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Dialogue, ImageInput, System, Turn, User
from slotwise.vision.decode import open_image

LOG_ID = "log_id"  # the extra field of a turn that holds its id in the log
VALIDATION_SIDE = 32  # pixels; JPEG files decode faster at a small size


def get_log_id(turn: Turn) -> str | None:
    log_id = (turn.model_extra or {}).get(LOG_ID)
    return log_id if isinstance(log_id, str) else None


class ReviewStore:
    def __init__(self, directory: Path, ontology: Ontology) -> None:
        """Creates a dataset of `ontology`, unless `directory` is already a dataset, which keeps its own."""
        if not any((directory / name).exists() for name in ONTOLOGY_FILES):
            write_dataset(directory, ontology, {})
            directory.chmod(0o700)  # it holds users' words, as the log does
        self.dataset = Dataset(directory)
        self.path = self.dataset.get_split_path("train")

    def get_version(self) -> tuple[int, ...]:
        """Returns a value that changes whenever any process writes train.jsonl."""
        if not self.path.exists():
            return ()
        status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def read_dialogues(self, split: str = "train") -> list[Dialogue]:
        return self.dataset.read_split(split) if self.dataset.has_split(split) else []

    def read_held_out_ids(self) -> set[str | None]:
        """Returns the log ids of the turns that the user has moved to dev or test."""
        dialogues = [dialogue for split in SPLITS if split != "train" for dialogue in self.read_dialogues(split)]
        return {get_log_id(turn) for dialogue in dialogues for turn in dialogue.turns}

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Excludes other threads and other processes."""
        descriptor = os.open(self.dataset.directory, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)

    def write_dialogue(self, dialogue: Dialogue) -> None:
        """Adds `dialogue`, or replaces the line with its id. Its images are copied, and other lines are unchanged."""
        try:
            turns = [self._copy_images(turn) for turn in dialogue.turns]
            lines = read_text(self.path).split("\n") if self.path.exists() else []
            lines_by_id = {str(parse_json(line)["id"]): line for line in lines if line.strip()}
            lines_by_id[dialogue.id] = dialogue.model_copy(update={"turns": turns}).model_dump_json(
                exclude_defaults=True
            )
            _replace_file(self.path, "".join(f"{line}\n" for line in lines_by_id.values()).encode())
        except OSError as error:
            raise SlotwiseError(f"{self.path}: cannot write ({error.strerror}); fix that and save again") from error

    def _copy_images(self, turn: Turn) -> Turn:
        speakers: dict[str, System | User] = {"system": turn.system, "user": turn.user}
        return turn.model_copy(
            update={
                name: speaker.model_copy(update={"images": [self._copy_image(image) for image in speaker.images]})
                for name, speaker in speakers.items()
            }
        )

    def _copy_image(self, image: ImageInput) -> ImageInput:
        """An image that is unreadable, or that the log has deleted, keeps only its position and its attributes."""
        if not image.has_pixels or Path(image.relative_to) == self.dataset.directory.resolve():
            return image
        try:
            open_image(content := image.read(), VALIDATION_SIDE, "")
        except SlotwiseError:
            return image.model_copy(update={"image": ""})
        name = f"images/{hashlib.sha256(content).hexdigest()}"
        (self.dataset.directory / "images").mkdir(exist_ok=True)
        _replace_file(self.dataset.directory / name, content)
        return image.model_copy(update={"image": name})


def _replace_file(path: Path, content: bytes) -> None:
    """After a crash or a full disk, `path` has either all of its old content or all of `content`."""
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}-", delete_on_close=False) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
        Path(file.name).replace(path)
