"""Pydantic base classes for user input: data may have extra fields, and settings may not."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, model_validator

from slotwise.common.errors import SlotwiseError, find_closest_match, suggest_name

_USER_FIELDS = "\0user fields"


class ExtensibleModel(BaseModel):
    """Allows extra fields, except those that look like a misspelling of a known field."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)
    format_2_fields: ClassVar[tuple[str, ...]] = ()  # in format 1, users may have their own fields of these names

    @classmethod
    def convert_format_1(cls, raw: Any) -> Any:
        """Returns input in which any field that only format 2 defines, or a similar one, is an extra field."""
        if not isinstance(raw, dict) or not (keys := [key for key in raw if _is_format_2_field(cls, key)]):
            return raw
        return {key: raw[key] for key in raw if key not in keys} | {_USER_FIELDS: {key: raw[key] for key in keys}}

    def model_post_init(self, context: Any) -> None:
        if not (extra := self.__pydantic_extra__):
            return
        user_fields = extra.pop(_USER_FIELDS, {})
        for key in extra:
            if (intended_field := _find_similar_field(type(self), key)) and intended_field not in self.model_fields_set:
                raise ValueError(f"unknown field {key!r}; did you mean {intended_field!r}?")
        extra.update(user_fields)


def declare_optional(default: Any, **constraints: Any) -> Any:
    """Returns a field that is not written while it has its default, so that format 1 is written as it always was."""
    if isinstance(default, dict | list):  # pydantic would deep-copy it for every instance, which is slow
        return Field(default_factory=default.copy, exclude_if=lambda value: value == default, **constraints)
    return Field(default, exclude_if=lambda value: value == default, **constraints)


@lru_cache(4096)
def _find_similar_field(model_class: type[ExtensibleModel], key: str) -> str | None:
    return find_closest_match(key, model_class.model_fields, min_similarity=75)


@lru_cache(4096)
def _is_format_2_field(model_class: type[ExtensibleModel], key: object) -> bool:
    field = key if key in model_class.model_fields else _find_similar_field(model_class, str(key))
    return field in model_class.format_2_fields


class Settings(BaseModel):
    """Rejects unknown keys, with a suggestion."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _reject_unknown_keys(cls, raw: Any) -> Any:
        for key in raw if isinstance(raw, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown setting {key!r}; {suggest_name(str(key), cls.model_fields)}")
        return raw


def apply_overrides(raw: Any, overrides: Sequence[str]) -> Any:
    """A copy of `raw` with each `KEY=VALUE` applied. KEY may be dotted, and VALUE is YAML."""
    for override in overrides:
        key, separator, text = override.partition("=")
        try:
            value = yaml.safe_load(text)
        except yaml.YAMLError:
            separator = ""
        if not separator:
            raise SlotwiseError(f"--set {override}: write it as KEY=VALUE, such as epochs=5 or windows=[1,2,3]")
        raw = _set_nested_value(raw, key.strip().split("."), value)
    return raw


def _set_nested_value(raw: Any, keys: list[str], value: Any) -> Any:
    if not keys:
        return value
    mapping = raw if isinstance(raw, dict) else {}
    return mapping | {keys[0]: _set_nested_value(mapping.get(keys[0]), keys[1:], value)}
