"""`SlotwiseError`, and functions that format its messages."""

import logging
import re
import reprlib
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from rapidfuzz import fuzz, process

from slotwise.common.environment import get_project_directory

# A valid JSON value for each pydantic model that users write, by class name.
JSON_EXAMPLES = {
    "Ontology": '{"slots": {"colour": {"values": ["red"]}}}',
    "Slot": '{"values": ["red", "blue"]}',
    "Dialogue": '{"id": "d1", "turns": [...]}',
    "Turn": '{"user": {"text": "hello"}}',
    "System": '{"text": "hello"}',
    "User": '{"text": "hello"}',
    "Act": '{"act": "request", "slot": "colour"}',
    "Hypothesis": '{"text": "hello", "p": 0.7}',
    "Photo": '{"image": "a.jpg"}',
}
MAX_SUGGESTED_CHOICES = 10
# ENOSPC and EDQUOT as Python, Arrow and safetensors word them, SQLite's SQLITE_FULL, and Ray's own error.
DISK_FULL_PATTERN = re.compile(
    r"\] (No space left on device|Dis[kc] quota exceeded)|\(os error (28|122)\)|database or disk is full|OutOfDiskError"
)
MIN_FREE_BYTES = 2**20


class SlotwiseError(Exception):
    """An error that the user can fix. Its message is one line: the location, the error and the fix."""


class Diagnostic(NamedTuple):
    """An error or a warning about a file."""

    file: Path
    line: int  # 0 if it concerns the whole file
    text: str  # the error and its fix
    is_error: bool = True  # False for a warning

    @classmethod
    def from_error(cls, error: SlotwiseError, file: Path) -> "Diagnostic":
        """Parses the optional `FILE:LINE: ` prefix of the error's message."""
        prefix = re.match(rf"{re.escape(str(file))}(?::(\d+))?: ", str(error))
        return cls(file, int(prefix[1] or 0), str(error)[prefix.end() :]) if prefix else cls(file, 0, str(error))

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}" if self.line else f"{self.file}: {self.text}"


def raise_collected_errors(messages: Sequence[str], outcome: str = "") -> None:
    """Logs all `messages` but the first, and raises the first. `outcome` says what the job completed regardless."""
    if not messages:
        return
    first_message, *other_messages = messages
    for message in other_messages:
        logging.getLogger(__name__).warning("%s", message)
    if other_messages:
        first_message += f" ({len(other_messages)} more listed above)"
    raise SlotwiseError(f"{first_message} ({outcome})" if outcome else first_message)


def raise_if_disk_full(error: BaseException) -> None:
    """Raises a one-line error if `error`, or one that it wraps, was caused by a full disk.

    SQLite and torch often report a full disk as a generic I/O error, so the free space is checked as well.
    """
    causes: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in causes:
        causes.append(cause)
        cause = cause.__cause__ or cause.__context__
    messages = " ".join(str(cause) for cause in causes)
    paths = [Path(cause.filename) for cause in causes if isinstance(cause, OSError) and isinstance(cause.filename, str)]
    is_explicit = DISK_FULL_PATTERN.search(messages)
    if not is_explicit and not re.search(
        r"disk I/O error|unable to open database|unexpected pos|write failed", messages
    ):
        return
    candidates = (*paths, get_project_directory(), Path(tempfile.gettempdir()))
    full_path = next((path for path in candidates if _get_free_bytes(path) < MIN_FREE_BYTES), None)
    if is_explicit or full_path:
        location = full_path or next(iter(paths), None)
        prefix = f"{location}: " if location else ""
        raise SlotwiseError(f"{prefix}the disk is full; free some space, and run the command again") from error


def _get_free_bytes(path: Path) -> int:
    return shutil.disk_usage(next(parent for parent in (path, *path.resolve().parents) if parent.exists())).free


def find_closest_match(name: str, choices: Iterable[str], min_similarity: float = 60) -> str | None:
    """`min_similarity` ranges from 0 to 100."""
    match = process.extractOne(
        name, list(choices), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=min_similarity
    )
    return match[0] if match else None


def suggest_name(name: str, known_names: Iterable[str]) -> str:
    """The fix for an unknown `name`: the closest known name, or else a list of them."""
    choices = list(known_names)
    if match := find_closest_match(name, choices):
        return f"did you mean {match!r}?"
    ellipsis = ", ..." if len(choices) > MAX_SUGGESTED_CHOICES else ""
    return f"use one of: {', '.join(choices[:MAX_SUGGESTED_CHOICES])}{ellipsis}"


def format_truncated_list(names: Sequence[str], max_count: int = 8) -> str:
    return ", ".join(names[:max_count]) + (f" and {len(names) - max_count:,} more" if len(names) > max_count else "")


def format_validation_error(error: ValidationError) -> str:
    """Pydantic's first error, as `field: what is expected`."""
    return next(format_validation_errors(error))


def format_validation_errors(error: ValidationError) -> Iterator[str]:
    return map(_format_error_details, error.errors(include_url=False))


def _format_error_details(details: ErrorDetails) -> str:
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in details["loc"]).lstrip(".")
    context = details.get("ctx", {})
    match details["type"]:
        case "missing":
            return f"{field} is missing; add it"
        case "extra_forbidden":
            return f"{field} is not a known key; remove it or correct its spelling"
        case "value_error":
            message = str(context["error"])
        case "too_long":
            message = f"has {context['actual_length'] or 'too many'} items; give at most {context['max_length']}"
        case "model_type":
            example = JSON_EXAMPLES.get(context["class_name"], '{"name": value}')
            message = f"expected an object such as {example}, not {reprlib.repr(details['input'])}"
        case _:
            message = f"{details['msg'][0].lower()}{details['msg'][1:]}, not {reprlib.repr(details['input'])}"
    return f"{field}: {message}" if field else message
