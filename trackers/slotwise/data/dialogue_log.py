"""The log that `slotwise serve --log-dialogues` writes: its format, its writer and its reader.

A log is a directory of segments. A segment is a directory that one gateway writes for one ontology:

    20270305T183000Z-1a2b3c4d/ontology.json
    20270305T183000Z-1a2b3c4d/turns.jsonl      a `LoggedTurn` a line
    20270305T183000Z-1a2b3c4d/images/SHA256

A turn names the previous turn of its dialogue as its `parent`, which may be in any segment.
"""

import hashlib
import logging
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from slotwise.common.errors import SlotwiseError, format_validation_error
from slotwise.common.files import decode_text
from slotwise.dialogue.ontology import Ontology, read_ontology
from slotwise.dialogue.turns import ImageInput, LabelledSlotValue, System, Turn, User

log = logging.getLogger(__name__)
ONTOLOGY_FILE, TURNS_FILE, IMAGES_DIRECTORY = "ontology.json", "turns.jsonl", "images"
SEGMENT_NAME = re.compile(r"\d{8}T\d{6}Z-[0-9a-f]{8}")
IMAGE_NAME = re.compile(rf"{IMAGES_DIRECTORY}/[0-9a-f]{{64}}")
SEGMENT_COUNT = 16  # in a full log


class Prediction(BaseModel, extra="allow"):
    """`State.report()`. Its other fields are kept as extra fields."""

    state: dict[str, LabelledSlotValue]
    confidence: float = Field(ge=0)
    requested: list[str] = []
    belief: dict[str, dict[str, Any]] = {}
    intents: dict[str, str] = {}
    spoken: dict[str, str] = {}
    unresolved: list[dict[str, Any]] = []


class LoggedTurn(BaseModel):
    id: str
    parent: str | None = None
    time: AwareDatetime
    version: str  # of the model
    previous_state: dict[str, LabelledSlotValue] = {}
    input: Turn  # without labels
    prediction: Prediction


@dataclass(frozen=True)
class LoggedDialogue:
    """If its earlier turns are not in `turns`, the first turn's `input.user.set_state` includes their state."""

    id: str
    ontology: Ontology
    turns: list[LoggedTurn]


class DialogueLogWriter:
    """Appends turns, and deletes the oldest segments of all writers to keep `directory` within `max_bytes`."""

    def __init__(self, directory: Path, max_bytes: int) -> None:
        self._directory, self._max_bytes = directory, max_bytes
        self._segment: Path | None = None
        self._ontology_json = ""
        self._free_bytes = 0  # of the segment

    def write_turn(self, turn: LoggedTurn, ontology_json: str) -> None:
        """Raises OSError, or SlotwiseError if the turn is larger than the log."""
        images: dict[str, bytes] = {}
        line = turn.model_copy(update={"input": _extract_images(turn.input, images)}).model_dump_json(
            exclude_defaults=True
        )
        content = f"{line}\n".encode()
        size = len(content) + sum(map(len, images.values()))
        segment, self._segment = self._segment, None  # after a failure, the segment may end in a partial line
        if not (segment and segment.exists() and ontology_json == self._ontology_json and size <= self._free_bytes):
            segment = self._create_segment(ontology_json, size)
        for name, image_content in images.items():
            if not (segment / name).exists():
                _append_private_file(segment / name, image_content)
                self._free_bytes -= len(image_content)
        _append_private_file(segment / TURNS_FILE, content)
        self._free_bytes -= len(content)
        self._segment = segment

    def _create_segment(self, ontology_json: str, first_turn_bytes: int) -> Path:
        ontology_content = ontology_json.encode()
        capacity = max(self._max_bytes // SEGMENT_COUNT, first_turn_bytes)
        if capacity + len(ontology_content) > self._max_bytes:
            raise SlotwiseError(f"a turn of {first_turn_bytes:,} bytes does not fit in the log; raise log_megabytes")
        create_log_directory(self._directory)
        self._delete_oldest_segments(self._max_bytes - capacity - len(ontology_content))
        segment = self._directory / f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:8]}"
        segment.mkdir(0o700)
        try:
            (segment / IMAGES_DIRECTORY).mkdir(0o700)
            _append_private_file(segment / ONTOLOGY_FILE, ontology_content)
        except OSError:
            shutil.rmtree(segment, ignore_errors=True)
            raise
        self._ontology_json, self._free_bytes = ontology_json, capacity
        return segment

    def _delete_oldest_segments(self, max_bytes: int) -> None:
        files_by_segment = {}
        for segment in _list_segments(self._directory):
            with suppress(FileNotFoundError):  # another writer deleted it
                files_by_segment[segment] = [path.stat() for path in segment.rglob("*") if path.is_file()]
        write_times = {
            segment: max((file.st_mtime_ns for file in files), default=0) for segment, files in files_by_segment.items()
        }
        total_bytes = 0
        for segment in sorted(write_times, key=write_times.__getitem__, reverse=True):
            total_bytes += sum(file.st_size for file in files_by_segment[segment])
            if total_bytes > max_bytes:
                shutil.rmtree(segment, ignore_errors=True)


def create_log_directory(directory: Path) -> None:
    directory.mkdir(0o700, parents=True, exist_ok=True)


def _append_private_file(path: Path, content: bytes) -> None:
    with open(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)


def _extract_images(turn: Turn, contents: dict[str, bytes]) -> Turn:
    """Returns a turn whose images name files in a segment, and adds those files to `contents`."""

    def extract_image(image: ImageInput) -> ImageInput:
        if image.content is None:
            return image.model_copy(update={"image": ""})
        contents[name := f"{IMAGES_DIRECTORY}/{hashlib.sha256(image.content).hexdigest()}"] = image.content
        return image.model_copy(update={"image": name, "content": None})

    if not turn.images:
        return turn
    speakers: dict[str, System | User] = {"system": turn.system, "user": turn.user}
    return turn.model_copy(
        update={
            name: speaker.model_copy(update={"images": [extract_image(image) for image in speaker.images]})
            for name, speaker in speakers.items()
        }
    )


def _list_segments(directory: Path) -> list[Path]:
    return sorted(path for path in directory.iterdir() if SEGMENT_NAME.fullmatch(path.name) and path.is_dir())


def read_dialogue_log(directory: Path) -> list[LoggedDialogue]:
    """Joins the turns into dialogues, oldest first. Servers may be writing, and a damaged line gives a warning.

    Each turn is in one dialogue. A new dialogue starts where the parent is missing, has another ontology, or was
    already continued with other input. Of a turn that a client sent again, only one copy is returned.
    """
    if not directory.is_dir():
        raise SlotwiseError(f"{directory}: no such directory; give the one that `serve --log-dialogues` wrote")
    turns: dict[str, LoggedTurn] = {}
    ontologies: dict[str, Ontology] = {}  # by turn id
    distinct_ontologies: dict[str, Ontology] = {}
    for segment in _list_segments(directory):
        try:
            content = (segment / TURNS_FILE).read_bytes()
            ontology = read_ontology(segment / ONTOLOGY_FILE)
        except FileNotFoundError:  # a server is creating or deleting the segment
            continue
        ontology = distinct_ontologies.setdefault(ontology.model_dump_json(), ontology)
        for turn in _parse_turns(content, segment):
            turns[turn.id], ontologies[turn.id] = turn, ontology
    if not turns:
        raise SlotwiseError(f"{directory}: holds no logged turn; give the directory that `serve --log-dialogues` wrote")
    return _join_turns(_drop_retries(sorted(turns.values(), key=lambda turn: turn.time)), ontologies)


def _parse_turns(content: bytes, segment: Path) -> Iterator[LoggedTurn]:
    path, context = segment / TURNS_FILE, {"directory": str(segment.resolve())}
    errors = []
    lines = content.split(b"\n")
    for line_number, line in enumerate(lines, 1):
        try:
            if (text := decode_text(line, path, line_number)).strip():
                turn = LoggedTurn.model_validate_json(text, context=context)
                if any(image.image and not IMAGE_NAME.fullmatch(image.image) for image in turn.input.images):
                    raise SlotwiseError(f"{path}:{line_number}: an image is not in {IMAGES_DIRECTORY}/")
                yield turn
        except (ValidationError, SlotwiseError) as error:
            if line_number < len(lines):  # a server may be writing the last line
                errors.append(
                    str(error)
                    if isinstance(error, SlotwiseError)
                    else f"{path}:{line_number}: {format_validation_error(error)}"
                )
    if errors:
        log.warning("%s (%d lines of this file are skipped)", errors[0], len(errors))


def _drop_retries(turns: list[LoggedTurn]) -> list[LoggedTurn]:
    """Drops a turn that was not continued, if its parent has another child with the same input."""
    parent_ids = {turn.parent for turn in turns}
    keys = {turn.id: (turn.parent, turn.input.model_dump_json()) for turn in turns if turn.parent}
    kept_ids = {keys[turn_id]: turn_id for turn_id in sorted(keys, key=parent_ids.__contains__)}
    return [turn for turn in turns if not turn.parent or turn.id in parent_ids or kept_ids[keys[turn.id]] == turn.id]


def _join_turns(turns: list[LoggedTurn], ontologies: dict[str, Ontology]) -> list[LoggedDialogue]:
    """Follows ids and not times, since gateways' clocks may differ."""
    children: dict[str, LoggedTurn] = {}
    for turn in turns:
        if turn.parent and ontologies.get(turn.parent) is ontologies[turn.id]:
            children.setdefault(turn.parent, turn)
    child_ids = {child.id for child in children.values()}
    dialogues = []
    for first in (turn for turn in turns if turn.id not in child_ids):
        first.input.user.set_state = first.previous_state | first.input.user.set_state
        chain = [first]
        while child := children.get(chain[-1].id):
            chain.append(child)
        dialogues.append(LoggedDialogue(first.id, ontologies[first.id], chain))
    return dialogues
