"""Normalizes realized text, and adds a user's typos, informal spellings, punctuation and casing."""

import re
from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

from slotwise.simulate.lexicon import ValueLexicon
from slotwise.simulate.templates import TemplateSet
from slotwise.text.typos import LONG_WORD, insert_typo

TYPO_RATE, INFORMAL_SPELLING_RATE, NO_PUNCTUATION_RATE, UPPERCASE_RATE = 0.09, 0.1, 0.35, 0.01
CAPITALIZED_LETTER = re.compile(r"(?:^|[.?!] )[a-z]|\bi\b")
PUNCTUATION = re.compile(r"[,.;?!]+(?= |$)|[，。；？！]")

NUMBER_END = re.compile(r"[\d点十百] ?$")
# A protected value is a preview of its ASCII letters and digits, which `tidy` patterns can look ahead to, and then a
# private-use character that identifies it. While noise is added, a caseless letter stands for both.
FIRST_MARKER, MARKER = 0xF0000, re.compile("([\U000f0000-\U000ffffd])")
HIDDEN_CHARACTER, PLACEHOLDER = re.compile("[^A-Za-z0-9]"), "\U00017000"


class Span(NamedTuple):
    start: int
    end: int  # exclusive

    def is_inside(self, other: "Span") -> bool:
        return self != other and other.start <= self.start and self.end <= other.end


class ProtectedValue(NamedTuple):
    slot: str
    value: str
    words: str


class ProtectedValues(list[ProtectedValue]):
    """The open values of a turn, which noise must not change."""

    def protect_words(self, slot: str, value: str, words: str) -> str:
        """Returns the text that stands for `words` until `TextNoiser` restores them."""
        self.append(ProtectedValue(slot, value, words))
        return HIDDEN_CHARACTER.sub("␣", words) + chr(FIRST_MARKER + len(self) - 1)


class Typo(NamedTuple):
    original: str
    misspelled: str


class NoisyText(NamedTuple):
    text: str
    typo: Typo | None = None
    spans: Mapping[ProtectedValue, Span] = {}  # the last occurrence of each

    def list_spellings(self, phrase: str) -> tuple[str, ...]:
        """Returns `phrase` without and with the typo of this text."""
        return (phrase, phrase.replace(self.typo.original, self.typo.misspelled)) if self.typo else (phrase,)


class TextNoiser:
    def __init__(self, templates: TemplateSet, lexicon: ValueLexicon, rng: Random) -> None:
        self._rng, self._lexicon, self._informal_spellings = rng, lexicon, templates.slips
        self._substitutions = [(re.compile(pattern), replacement) for pattern, replacement in templates.tidy.items()]
        words = "|".join(map(re.escape, templates.slips)) or "(?!)"
        self._informal_pattern = re.compile(rf"(?<![\w'])({words})(?![\w'])" if templates.spaces else f"({words})")
        self._has_spaces = templates.spaces
        self._period, self._exclamation_mark = (".", "!") if templates.spaces else ("。", "！")
        self.format_system_text = lru_cache(8192)(self._format_system_text)  # system texts repeat often

    def add_noise(self, text: str, protected: ProtectedValues | None = None) -> NoisyText:
        if not protected:
            return self._perturb_text(self._normalize_text(text))
        masked, values = _mask_values(self._normalize_text(text), protected)
        return _restore_values(self._perturb_text(masked), values, self._has_spaces)

    def restore_system_text(self, text: str, protected: ProtectedValues) -> NoisyText:
        """Like `format_system_text`, for a text with protected values."""
        masked, values = _mask_values(self._normalize_text(text), protected)
        return _restore_values(NoisyText(_capitalize_sentences(masked)), values, self._has_spaces)

    def _perturb_text(self, text: str) -> NoisyText:
        random, typo = self._rng.random, None
        if random() < INFORMAL_SPELLING_RATE:
            text = self._informal_pattern.sub(self._sample_spelling, text)
        if random() < TYPO_RATE:
            text, typo, _ = self._add_typo(text)
        if random() < NO_PUNCTUATION_RATE:
            # Enumeration commas are removed without a space, so that a space still marks the end of a clause.
            text = " ".join(PUNCTUATION.sub(self._rng.choice(("", " ", " ", " ")), text.replace("、", "")).split())
        elif text[-1:].isalnum() and random() < 0.3:
            text += self._exclamation_mark if random() < 0.12 else self._period
        elif random() < 0.35:
            text = text.rstrip("?？")
        casing = random()
        if casing < UPPERCASE_RATE:
            return NoisyText(text.upper(), typo)
        return NoisyText(text.lower() if casing < 0.45 else _capitalize_sentences(text), typo)

    def _format_system_text(self, text: str) -> str:
        return _capitalize_sentences(self._normalize_text(text))

    def _normalize_text(self, text: str) -> str:
        text = " ".join(text.split())
        for pattern, replacement in self._substitutions:
            text = pattern.sub(replacement, text)
        return text

    def _sample_spelling(self, word: re.Match[str]) -> str:
        return self._rng.choice((word[0], self._rng.choice(self._informal_spellings[word[0]])))

    def _add_typo(self, text: str) -> NoisyText:
        if not (words := list(LONG_WORD.finditer(text))):
            return NoisyText(text)
        word = self._rng.choice(words)
        misspelled = insert_typo(word[0], self._rng)
        if self._lexicon.contains_value(misspelled):
            return NoisyText(text)
        return NoisyText(text[: word.start()] + misspelled + text[word.end() :], Typo(word[0], misspelled))


def _mask_values(text: str, protected: ProtectedValues) -> tuple[str, list[ProtectedValue]]:
    *parts, tail = MARKER.split(text)
    values = [protected[ord(marker) - FIRST_MARKER] for marker in parts[1::2]]
    literals = [part[: -len(value.words)] for part, value in zip(parts[::2], values, strict=True)]
    return PLACEHOLDER.join([*literals, tail]), values


def _restore_values(masked: NoisyText, values: list[ProtectedValue], has_spaces: bool) -> NoisyText:
    text, *literals = masked.text.split(PLACEHOLDER)
    spans: dict[ProtectedValue, Span] = {}
    for value, literal in zip(values, literals, strict=True):
        if not has_spaces and spans and value.words[0].isnumeric() and NUMBER_END.search(text):
            text = text.rstrip() + "，"  # the two numbers would otherwise read as one
        spans[value] = Span(len(text), len(text) + len(value.words))
        text += value.words + literal
    return NoisyText(text, masked.typo, spans)


def _capitalize_sentences(text: str) -> str:
    return CAPITALIZED_LETTER.sub(lambda match: match[0].upper(), text)
