"""Parses Rasa's NLU examples, with their entity annotations."""

import re
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.turns import MAX_CHARACTERS
from slotwise.formats.source import SourceModel

# [text](entity), [text](entity:value), [text]{...} or [text][{...}, {...}]
_ANNOTATION = re.compile(r"\[([^\[\]]+)\](?:\(([^:()]+)(?::([^)]+))?\)|(\{[^}]*\}?)|(\[\s*\{[^\]]*\]?))")


class Entity(SourceModel):
    entity: str
    value: str | bool = ""
    role: str | None = None
    group: str | None = None


class Annotation(NamedTuple):
    start: int
    end: int
    text: str
    entity: str
    value: str  # empty unless the annotation gives one
    role: str
    group: str


class Example(NamedTuple):
    text: str
    intent: str
    annotations: tuple[Annotation, ...]
    is_test: bool


_ENTITIES: TypeAdapter[list[Entity]] = TypeAdapter(list[Entity])


def parse_example(markup: str, intent: str, *, is_test: bool = False) -> Example:
    markup = " ".join(markup.split())
    if len(markup) > MAX_CHARACTERS:
        raise SlotwiseError(f"an example has {len(markup):,} characters; shorten it to {MAX_CHARACTERS:,}")
    text, position, annotations = "", 0, []
    for match in _ANNOTATION.finditer(markup):
        text += markup[position : match.start()]
        span = len(text), len(text) + len(match[1])
        for entity in _parse_entities(match):
            value = str(entity.value).lower() if isinstance(entity.value, bool) else " ".join(entity.value.split())
            fields = entity.entity.strip(), value, entity.role or "", entity.group or ""
            annotations.append(Annotation(*span, match[1].strip(), *fields))
        text, position = text + match[1], match.end()
    return Example(text + markup[position:], intent, tuple(annotations), is_test)


def _parse_entities(match: re.Match[str]) -> list[Entity]:
    if match[2]:
        return [Entity(entity=match[2], value=match[3] or "")]
    try:
        return _ENTITIES.validate_json(match[5] or f"[{match[4]}]")
    except ValidationError as error:
        fix = 'write it as [text]{"entity": "name"}'
        raise SlotwiseError(f"the annotation {match[0]} is not JSON with an `entity`; {fix}") from error
