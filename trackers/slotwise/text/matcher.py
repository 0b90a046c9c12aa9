"""Finds the values and slot names in an utterance, by exact or fuzzy matching."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz import fuzz, process

from slotwise.dialogue.ontology import Ontology
from slotwise.text.tokenizer import NUMBER, Tokenizer

# Ignored, so that "t-shirts" and "tshirts" are one spelling. The apostrophe of a contraction stays: "we'll" ≠ "well".
JOINER = re.compile(r"[‐–·•・_《》]|(?<!\d):|:(?!\d)|-(?!\d)|'(?!(?:d|ll|re|ve|m)$)")
# In Chinese, a value may start or end inside a segmented word.
CHINESE_UNIT = re.compile(rf"{NUMBER}|[a-z0-9]+|.")
# Two words spell a compound value ("gastro pub") only if each could be a part of one: not "us a" or "i ran".
COMPOUND_PART = re.compile(r"(?!(?:the|and|for|not|can|you|are|but|any|all|her|his|our|out|was|has)$)\w{3,}")
COMPOUND_PREFIX = re.compile(r"[b-hj-z]")  # "t shirt", "v neck"
MIN_FUZZY_RATIO = 78
MIN_FUZZY_LENGTH = 4
MAX_ENTITIES_PER_PART = 8  # a word that is part of more phrases than this identifies none of them
COMMON_WORD_FREQUENCY = 500  # in the segmenter's dictionary; a word this frequent is not an abbreviation
CHINESE_DIGITS = str.maketrans("零一二三四五六七八九", "0123456789")
DONT_CARE_STRENGTH = -1.0  # "any" must not look like the slot's name
Strengths = dict[int, float]  # by entity index


class Entity(NamedTuple):
    """EDST's term for anything that is tracked: a value, a slot itself (for don't care), or a requestable slot."""

    group: int  # the slot's index; the number of slots for a requestable slot
    forms: tuple[str, ...]  # its name first
    is_value: bool = False
    dont_care_phrases: tuple[str, ...] = ()


class EntitySpan(NamedTuple):
    first_word: int
    last_word: int
    entity: int
    strength: float  # 1 for a whole form, less for an abbreviation, or DONT_CARE_STRENGTH


def list_entities(ontology: Ontology, *, dictionary: bool = True) -> list[Entity]:
    """Returns each slot's values followed by the slot itself, and then the requestable slots."""
    entities = []
    for group, (name, slot) in enumerate(ontology.slots.items()):
        entities += [Entity(group, (value, *slot.synonyms.get(value, ())), True) for value in slot.values]
        forms = (name, *ontology.slot_synonyms.get(name, ()))
        entities.append(Entity(group, forms, False, tuple(ontology.dont_care_synonyms)))
    entities += [Entity(len(ontology.slots), (n, *ontology.slot_synonyms.get(n, ()))) for n in ontology.requestable]
    if dictionary:
        return entities
    return [entity._replace(forms=entity.forms[:1], dont_care_phrases=()) for entity in entities]


def list_group_starts(ontology: Ontology) -> list[int]:
    """Returns the index of each slot's first entity, and then that of the first requestable slot."""
    return list(accumulate((len(slot.values) + 1 for slot in ontology.slots.values()), initial=0))


class Matcher:
    def __init__(
        self,
        entities: Sequence[Entity],
        tokenize: Tokenizer,
        *,
        abbreviations: bool = False,
        lexicon: Sequence[tuple[str, int, float]] = (),
    ) -> None:
        """`abbreviations` also finds the start or end of a Chinese name. `lexicon` adds fuzzy matches."""
        self._by_character = tokenize.segmenter is not None
        self._is_value = [entity.is_value for entity in entities]
        self._boundaries: dict[str, set[int]] = {}  # for each spelling, the offsets at which its words end
        spellings: dict[str, Strengths] = defaultdict(dict)
        parts: dict[str, Strengths] = defaultdict(dict)
        for index, entity in enumerate(entities):
            for phrase in entity.dont_care_phrases:
                spellings[self._add_spelling(tokenize(phrase))][index] = DONT_CARE_STRENGTH
            for form in entity.forms:
                spelling = self._add_spelling(words := tokenize(form))
                for variant in {spelling, convert_chinese_numerals(spelling)} - {""}:
                    spellings[variant][index] = 1.0
                # A synonym's words mean little alone: "expensive" is no part of "moderate" for "not too expensive".
                for part in (spelling, *words) if form == entity.forms[0] else (spelling,):
                    if len(part) > 1 and part.isalnum():
                        parts[part][index] = max(len(part) / len(spelling), parts[part].get(index, 0))
        for word, index, strength in lexicon:
            parts[word][index] = max(strength, parts[word].get(index, 0))
        if abbreviations and tokenize.segmenter:
            spellings = self._list_abbreviations(spellings, tokenize.segmenter.FREQ) | spellings
        self._spellings = dict(spellings)
        self._prefixes = {spelling[:end] for spelling in spellings for end in range(1, len(spelling) + 1)}
        self._parts = {part: found for part, found in parts.items() if len(found) <= MAX_ENTITIES_PER_PART}
        self._long_parts = [part for part in self._parts if len(part) >= MIN_FUZZY_LENGTH - 1]

    def _add_spelling(self, words: Sequence[str]) -> str:
        spelling, boundaries = "", set()
        for unit in self._split_units(words)[0]:
            spelling = _append_unit(spelling, unit)
            boundaries.add(len(spelling))
        self._boundaries.setdefault(spelling, set()).update(boundaries)
        return spelling

    def _split_units(self, words: Sequence[str]) -> tuple[list[str], Sequence[int]]:
        """Returns the units that spellings are made of, in which a joiner is empty, and each unit's word index."""
        word_indices: Sequence[int] = range(len(words))
        if self._by_character:
            pairs = [(index, unit) for index, word in enumerate(words) for unit in CHINESE_UNIT.findall(word)]
            word_indices, words = [index for index, _ in pairs], [unit for _, unit in pairs]
        return [word if word.isalnum() else _remove_joiners(word) for word in words], word_indices

    def _list_abbreviations(
        self, spellings: dict[str, Strengths], frequency: Mapping[str, int]
    ) -> dict[str, Strengths]:
        abbreviations: dict[str, Strengths] = defaultdict(dict)
        for spelling, indices in spellings.items():
            for size in range(2, len(spelling)):
                for part in (spelling[:size], spelling[-size:]):
                    if not part.isascii() and frequency.get(part, 0) < COMMON_WORD_FREQUENCY:
                        strength = (1 + size / len(spelling)) / 2
                        abbreviations[part] |= {index: strength for index in indices if self._is_value[index]}
        return {part: found for part, found in abbreviations.items() if 0 < len(found) <= MAX_ENTITIES_PER_PART}

    def find_spans(self, words: Sequence[str]) -> list[EntitySpan]:
        """Returns each form that the words spell, except inside a longer value."""
        units, word_indices = self._split_units(words)
        prefixes, spellings = self._prefixes, self._spellings
        spans = []
        covered = -1  # the last unit of the whole values found so far
        for start, spelling in enumerate(units):
            if spelling not in prefixes:
                continue
            end = start
            longest_first: list[tuple[int, Strengths]] = []
            while spelling in prefixes:
                is_form = units[end] and spelling in spellings
                if is_form and (end == start or self._is_valid_split(spelling, units[start : end + 1])):
                    longest_first.insert(0, (end, spellings[spelling]))
                end += 1
                if end == len(units):
                    break
                spelling = _append_unit(spelling, units[end])
            for end, strengths in longest_first:
                if end > covered:
                    for index, strength in strengths.items():
                        spans.append(EntitySpan(word_indices[start], word_indices[end], index, strength))
                        if strength == 1 and self._is_value[index]:
                            covered = end
        return spans

    def _is_valid_split(self, spelling: str, units: Sequence[str]) -> bool:
        """Whether every space in the text is one that the form has too, or lies between two parts of a compound."""
        joined = ""
        for left, right in pairwise(units):
            joined = _append_unit(joined, left)
            if not (left and right) or len(joined) in self._boundaries.get(spelling, ()):
                continue
            if (left + right).isascii() and not (left[-1].isdigit() or right[0].isdigit()):
                starts_compound = COMPOUND_PART.fullmatch(left) or COMPOUND_PREFIX.fullmatch(left)
                if not (starts_compound and COMPOUND_PART.fullmatch(right)):
                    return False
        return True

    def find_fuzzy_matches(self, word: str) -> Strengths:
        """Returns the entities of which the word is a part, a misspelling or an inflection, with strengths up to 1."""
        candidates = self._long_parts
        similar = [(word, 100.0, 0)] if word in self._parts else []
        if len(word) >= MIN_FUZZY_LENGTH - self._by_character:
            similar += process.extract(word, candidates, scorer=fuzz.ratio, score_cutoff=MIN_FUZZY_RATIO, limit=4)
            # Compounds and clippings: "southside", "thai" for "thailändisch".
            for part, _, _ in process.extract(word, candidates, scorer=fuzz.partial_ratio, score_cutoff=100):
                short, long = sorted((word, part), key=len)
                if len(short) >= MIN_FUZZY_LENGTH and (long.startswith(short) or long.endswith(short)):
                    similar.append((part, 50 + 50 * len(short) / len(long), 0))
        strengths: Strengths = {}
        for part, ratio, _ in similar:
            if part != word and part.isdigit():
                continue  # a number with other digits is another number
            for index, fraction in self._parts[part].items():
                strengths[index] = max(fraction * ratio / 100, strengths.get(index, 0))
        return strengths


@lru_cache(4096)
def _remove_joiners(word: str) -> str:
    return JOINER.sub("", word)


def _append_unit(spelling: str, unit: str) -> str:
    """Two numbers stay apart, so that "1-2" does not spell "12"."""
    return f"{spelling} {unit}" if spelling[-1:].isdigit() and unit[:1].isdigit() else spelling + unit


def convert_chinese_numerals(spelling: str) -> str:
    """Converts numerals up to 99, or read digit by digit: 八十 is 80, and 二零一二 is 2012."""
    digits = spelling.translate(CHINESE_DIGITS)
    digits = re.sub(r"(\d?)十(\d?)", lambda tens: f"{tens[1] or 1}{tens[2] or 0}", digits)
    return digits if len(digits) > 1 else spelling
