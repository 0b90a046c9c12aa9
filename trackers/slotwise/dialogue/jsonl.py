"""Files of dialogues, one a line."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from slotwise.common.errors import (
    Diagnostic,
    SlotwiseError,
    find_closest_match,
    format_validation_error,
    format_validation_errors,
)
from slotwise.common.files import parse_json, read_text
from slotwise.dialogue.canonicalize import canonicalize_turn, canonicalize_turn_labels, find_unknown_values
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import State
from slotwise.dialogue.turns import Dialogue

log = logging.getLogger(__name__)
MAX_WARNINGS = 5


def _validate_dialogue(content: object, ontology: Ontology, context: dict[str, str] | None = None) -> Dialogue:
    content = Dialogue.convert_format_1(content) if ontology.format == 1 else content
    return Dialogue.model_validate(content, context=context)


def parse_dialogue(content: object, ontology: Ontology) -> Dialogue:
    try:
        return _validate_dialogue(content, ontology)
    except ValidationError as error:
        raise SlotwiseError(format_validation_error(error)) from error


class ParsedLine(NamedTuple):
    number: int
    dialogue: Dialogue | None  # None if it has problems
    problems: Sequence[Diagnostic] = ()


def parse_lines(
    lines: Iterable[tuple[int, str]], path: Path, directory: str, ontology: Ontology, labels: bool = True
) -> Iterator[ParsedLine]:
    """Continues past invalid lines. Without `labels`, states and requests are not validated against the ontology."""
    for number, text in lines:
        if not text.strip():
            continue
        try:
            dialogue = _validate_dialogue(parse_json(text), ontology, {"directory": directory})
            errors = _canonicalize_dialogue(dialogue, ontology, labels)
        except json.JSONDecodeError as error:
            errors = [f"not valid JSON ({error.msg}, column {error.colno}); write one whole JSON object a line"]
        except ValidationError as error:
            errors = list(format_validation_errors(error))
        except SlotwiseError as error:
            errors = [str(error)]
        yield ParsedLine(number, None if errors else dialogue, [Diagnostic(path, number, error) for error in errors])


def _canonicalize_dialogue(dialogue: Dialogue, ontology: Ontology, labels: bool) -> list[str]:
    """Replaces each turn by its canonical form, and returns the errors."""
    errors: dict[str, str] = {}  # by message, since a state repeats its errors in every later turn
    dialogue.turns = dialogue.resolve_turns()
    for index in range(len(dialogue.turns)):
        for canonicalize in (canonicalize_turn, canonicalize_turn_labels) if labels else (canonicalize_turn,):
            try:
                dialogue.turns[index] = canonicalize(dialogue.turns[index], ontology)
            except SlotwiseError as error:
                errors.setdefault(str(error), f"turns[{index}]: {error}")
    return list(errors.values())


def check_duplicate_id(path: Path, line: int, id: str, line_of_id: dict[str, int]) -> Diagnostic | None:
    if (first := line_of_id.setdefault(id, line)) == line:
        return None
    return Diagnostic(path, line, f"the id {id!r} is also on line {first}; make it unique")


def describe_unknown_value(path: Path, line: int, slot: str, value: str, ontology: Ontology) -> Diagnostic:
    match = find_closest_match(value, ontology.slots[slot].values, min_similarity=0)
    fix = "it always scores as wrong until you correct it or add it to the ontology"
    return Diagnostic(path, line, f"{value!r} is not a value of {slot!r} (nearest: {match!r}); {fix}", False)


def read_dialogues(path: Path, ontology: Ontology, *, labels: bool = True) -> list[Dialogue]:
    """Stops at the first error."""
    dialogues: list[Dialogue] = []
    line_of_id: dict[str, int] = {}
    line_of_unknown: dict[tuple[str, str], int] = {}
    lines = enumerate(read_text(path).split("\n"), 1)
    for number, dialogue, problems in parse_lines(lines, path, str(path.resolve().parent), ontology, labels):
        if dialogue is None:
            raise SlotwiseError(str(problems[0]))
        if problem := check_duplicate_id(path, number, dialogue.id, line_of_id):
            raise SlotwiseError(str(problem))
        for turn in dialogue.turns if labels else ():
            for unknown in find_unknown_values(turn, ontology):
                line_of_unknown.setdefault(unknown, number)
        dialogues.append(dialogue)
    warnings = (describe_unknown_value(path, line, *value, ontology) for value, line in line_of_unknown.items())
    warn_of_unknown_values(path, warnings, len(line_of_unknown))
    return dialogues


def warn_of_unknown_values(path: Path, problems: Iterable[Diagnostic], count: int) -> None:
    for problem in islice(problems, MAX_WARNINGS):
        log.warning("%s", problem)
    if count > MAX_WARNINGS:
        log.warning("%s: %d more values are not in the ontology", path, count - MAX_WARNINGS)


def write_dialogues(path: Path, dialogues: Iterable[Dialogue]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(dialogue.model_dump_json(exclude_defaults=True) + "\n" for dialogue in dialogues)


def format_tracked_dialogue(dialogue: Dialogue, states: Sequence[State]) -> str:
    """Returns a JSON line of the tracker's input and output. Labels are omitted."""
    turns: list[dict[str, object]] = []
    for turn, state in zip(dialogue.turns, states, strict=True):
        excluded = {"user": {"text"}} if turn.user.nbest else None
        included = {"system", "user", *(name for name in ("now", "services") if getattr(turn, name))}
        inputs = turn.model_dump(mode="json", include=included, exclude=excluded, exclude_defaults=True)
        turns.append(inputs | state.report())
    return json.dumps({"id": dialogue.id, "turns": turns}, ensure_ascii=False)
