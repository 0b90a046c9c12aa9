"""Reads a semantic dictionary: synonyms of values, of slot names and of don't care."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic import Field

from slotwise.common.files import read_text
from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.formats.corpus import DONT_CARE_VALUES, WarningCounts
from slotwise.formats.source import SourceModel, parse_json_as

DONT_CARE_NAMES = ("any", *DONT_CARE_VALUES)

Synonyms = dict[str, list[str]]


class _SectionedDictionary(SourceModel):
    """Iqiyi's format, which lists values under their slot."""

    informable: dict[str, Synonyms] = Field(default_factory=dict)
    requestable: Synonyms = Field(default_factory=dict)


def add_synonyms(ontology: Ontology, path: Path, warnings: WarningCounts) -> int:
    """Modifies `ontology` in place, and returns the number of dictionary entries that matched."""
    text = re.sub(r"(?m)^#.*", "", read_text(path))  # comment lines stay as empty lines, to keep the line numbers
    entries = parse_json_as(text, dict[str, Any], path)
    if any(isinstance(entries.get(section), dict) for section in _SectionedDictionary.model_fields):
        matches = list(_add_sectioned_entries(ontology, parse_json_as(text, _SectionedDictionary, path)))
    else:
        matches = list(_add_flat_entries(ontology, parse_json_as(text, Synonyms, path)))
    warnings["dictionary entries that match nothing, dropped"] += matches.count(False)
    return matches.count(True)


def _add_sectioned_entries(ontology: Ontology, dictionary: _SectionedDictionary) -> Iterator[bool]:
    """Yields whether each entry matched."""
    for name, forms in dictionary.requestable.items():
        yield _add_slot_synonyms(ontology, name, forms)
    for name, entries in dictionary.informable.items():
        slots = _match_slot_names(name, ontology.slots)
        yield from (_add_value_synonyms(ontology, slots, value, forms) for value, forms in entries.items())


def _add_flat_entries(ontology: Ontology, entries: Synonyms) -> Iterator[bool]:
    """Yields whether each entry matched."""
    for name, forms in entries.items():
        is_value = _add_value_synonyms(ontology, ontology.slots, name, forms)
        is_slot = _add_slot_synonyms(ontology, name, forms)
        is_dont_care = not (is_value or is_slot) and _normalize_name(name) in map(_normalize_name, DONT_CARE_NAMES)
        if is_dont_care:
            ontology.dont_care_synonyms = list(dict.fromkeys([*ontology.dont_care_synonyms, *_strip_forms(forms)]))
        yield is_value or is_slot or is_dont_care


def _add_value_synonyms(ontology: Ontology, slots: Iterable[str], name: str, forms: list[str]) -> bool:
    matches = [(slot, value) for slot in slots if (value := ontology.slots[slot].names.find(name.strip()))]
    for slot, value in matches:
        _extend_synonyms(ontology.slots[slot].synonyms, value, forms)
    return bool(matches)


def _add_slot_synonyms(ontology: Ontology, name: str, forms: list[str]) -> bool:
    matches = _match_slot_names(name, [*ontology.slots, *ontology.requestable])
    for slot in matches:
        _extend_synonyms(ontology.slot_synonyms, slot, forms)
    return bool(matches)


def _match_slot_names(name: str, slots: Iterable[str]) -> list[str]:
    """`pricerange` matches `price range` and `hotel-price_range`."""
    key = _normalize_name(name)
    return [slot for slot in slots if key in (_normalize_name(slot), _normalize_name(slot.partition("-")[2] or slot))]


def _extend_synonyms(synonyms: Synonyms, name: str, forms: list[str]) -> None:
    if new_forms := [form for form in _strip_forms(forms) if normalize_text(form) != normalize_text(name)]:
        synonyms[name] = list(dict.fromkeys([*synonyms.get(name, ()), *new_forms]))


def _strip_forms(forms: list[str]) -> list[str]:
    return [form.strip() for form in forms if form.strip()]


def _normalize_name(name: str) -> str:
    return "".join(filter(str.isalnum, normalize_text(name)))
