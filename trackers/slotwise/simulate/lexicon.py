"""The unambiguous surface forms of each value of an ontology."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum, auto
from random import Random
from typing import NamedTuple

from slotwise.dialogue.ontology import Ontology, Slot, normalize_text
from slotwise.simulate.templates import SlotKind

SlotValuePair = tuple[str, str]


class FormType(IntEnum):
    """If two values have the same surface form, the one with the lower type keeps it."""

    CANONICAL = auto()
    ONTOLOGY_SYNONYM = auto()
    TEMPLATE_SYNONYM = auto()
    VARIANT = auto()  # an abbreviation or another spelling


FORM_WEIGHTS = {FormType.CANONICAL: 7, FormType.ONTOLOGY_SYNONYM: 4, FormType.TEMPLATE_SYNONYM: 3, FormType.VARIANT: 2}
GENERIC_FORM = re.compile(r"yes|no|true|false|none|any|other|[\d\W]+|.|是|否|有|没有")  # does not identify its slot
SEQUEL_DIGITS = dict(zip("一二三四五六七八九", "123456789", strict=True))
MAX_MENTION_LENGTH = 4  # in words, or in characters for a language without spaces


class SurfaceForm(NamedTuple):
    value: str
    type: FormType
    text: str


class ValueLexicon:
    def __init__(self, ontology: Ontology, kinds: Mapping[str, SlotKind], has_spaces: bool) -> None:
        """`kinds` is keyed by slot name."""
        self._has_spaces = has_spaces
        self._values_by_form: dict[str, dict[SlotValuePair, FormType]] = defaultdict(dict)  # by normalized text
        candidates: list[tuple[SlotValuePair, SurfaceForm]] = []
        for name, slot in ontology.slots.items():
            for form in _generate_forms(slot, kinds.get(name, SlotKind())):
                pair = name, form.value
                if form.text.strip() and pair not in (values := self._values_by_form[normalize_text(form.text)]):
                    values[pair] = form.type
                    candidates.append((pair, form))

        self.ambiguous_values: set[SlotValuePair] = set()  # these must be realized with their slot's name
        texts_by_value: dict[SlotValuePair, dict[FormType, list[str]]] = defaultdict(dict)
        for pair, form in candidates:
            normalized, is_canonical = normalize_text(form.text), form.type is FormType.CANONICAL
            conflicts = (
                value
                for (slot_name, value), form_type in self._values_by_form[normalized].items()
                if (slot_name, value) != pair and form_type <= form.type
            )
            if is_canonical and (any(conflicts) or GENERIC_FORM.fullmatch(normalized)):
                self.ambiguous_values.add(pair)
            # A value that two slots share is always realized with its slot's name, so it keeps its other forms.
            if is_canonical or all(value == form.value for value in conflicts):
                texts_by_value[pair].setdefault(form.type, []).append(form.text)
        self._weighted_forms = {
            pair: [texts for form_type, texts in texts_by_type.items() for _ in range(FORM_WEIGHTS[form_type])]
            for pair, texts_by_type in texts_by_value.items()
        }

        self._stems = [form.removesuffix("s") for form in self._values_by_form if len(form) > (2 if has_spaces else 1)]

        value_counts = Counter(normalize_text(value) for slot in ontology.slots.values() for value in slot.values)
        self.shared_values = {
            name: [value for value in slot.values if value_counts[normalize_text(value)] > 1]
            for name, slot in ontology.slots.items()
        }
        self._confusable_groups = {
            name: [{self.resolve_form(name, text) for text in group} for group in kind.alike]
            for name, kind in kinds.items()
        }

    def sample_form(self, slot: str, value: str, rng: Random) -> str:
        """An unlisted `value` is its own form."""
        return rng.choice(rng.choice(self._weighted_forms.get((slot, value), [[value]])))

    def resolve_form(self, slot: str, text: str) -> str | None:
        """Returns the value of `slot` that has the surface form `text`, or None unless it is unique."""
        matches = self._values_by_form.get(normalize_text(text), {})
        types = {value: form_type for (name, value), form_type in matches.items() if name == slot}
        best = [value for value, form_type in types.items() if form_type == min(types.values())]
        return best[0] if len(best) == 1 else None

    def are_confusable(self, slot: str, value: str, other: str) -> bool:
        """Whether one value could describe an image that has the other, such as "blue" and "navy blue"."""
        groups = self._confusable_groups.get(slot, ())
        return value in other or other in value or any(value in group and other in group for group in groups)

    def contains_substring(self, text: str) -> bool:
        """Whether a surface form of any value occurs in `text`, even inside a word."""
        text = normalize_text(text)
        return any(form in text for form in self._stems)

    def resembles_value(self, text: str) -> bool:
        """Whether `text` contains a surface form of any value, or is contained in one."""
        stem = normalize_text(text).removesuffix("s")
        return self.contains_substring(text) or any(stem in form for form in self._values_by_form)

    def contains_value(self, text: str) -> bool:
        """Whether an n-gram of `text` is a surface form of any value."""
        text = normalize_text(text)
        separator, tokens = (" ", re.findall(r"[\w'-]+", text)) if self._has_spaces else ("", list(text))
        return any(
            ngram in self._values_by_form and not GENERIC_FORM.fullmatch(ngram)
            for start in range(len(tokens))
            for end in range(start + 1, min(start + MAX_MENTION_LENGTH, len(tokens)) + 1)
            if (ngram := separator.join(tokens[start:end]))
        )


def _generate_forms(slot: Slot, kind: SlotKind) -> Iterator[SurfaceForm]:
    synonym_groups = {normalize_text(word): group for group in kind.synonyms for word in group}
    values_by_stem = {normalize_text(value).removesuffix("s"): value for value in slot.values}
    for value in slot.values:
        name = value.replace("_", " ").strip() or value
        yield SurfaceForm(value, FormType.CANONICAL, name)
        for text in slot.synonyms.get(value, ()):
            yield SurfaceForm(value, FormType.ONTOLOGY_SYNONYM, text)
        for text in synonym_groups.get(normalize_text(name), ()):
            # "coats" is no synonym of "jacket" in a slot that also lists "coat".
            if slot.names.find(text) or values_by_stem.get(normalize_text(text).removesuffix("s"), value) == value:
                yield SurfaceForm(value, FormType.TEMPLATE_SYNONYM, text)
        for text in _generate_variants(name, kind.people, slot.entity):
            yield SurfaceForm(value, FormType.VARIANT, text)


def _generate_variants(name: str, is_person: bool, is_entity: bool) -> Iterator[str]:
    words = re.split(r"[ ·•]+", name)
    if "-" in name.strip("-") and not re.search(r"\d", name):
        yield from (name.replace("-", " "), name.replace("-", ""))
    if not (is_person or is_entity) and re.fullmatch(r"[A-Za-z]{2,} [A-Za-z]{2,}", name):
        yield from ("-".join(words), "".join(words))
    if is_person and len(words) > 1 and len(words[-1]) > 2:
        yield words[-1]
    if is_entity and len(words) > 1 and normalize_text(words[0]) == "the":
        words = words[1:]
        yield " ".join(words)
    if is_entity and len(words) > 2 and len(words[1]) > 3:
        yield " ".join(words[:2]).rstrip(":,")
    if re.fullmatch(r"[\u4e00-\u9fff]+", name):
        yield from _generate_chinese_variants(name, is_person, is_entity)


def _generate_chinese_variants(name: str, is_person: bool, is_entity: bool) -> Iterator[str]:
    """A transliterated name has no delimiter before the surname, so the split points are heuristic."""
    middle = len(name) // 2
    if is_person and len(name) >= 5:
        yield from (name[middle:], name[-3:], f"{name[:middle]}·{name[middle:]}")
    if is_entity and len(name) >= 3 and name[-1] in SEQUEL_DIGITS:
        yield from (name[:-1] + SEQUEL_DIGITS[name[-1]], f"{name[:-1]}第{name[-1]}部")
    elif is_entity and len(name) >= 6:
        yield name[:4].rstrip("的之和与")
