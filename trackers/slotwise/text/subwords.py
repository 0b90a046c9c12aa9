"""Splits text into an encoder's tokens, and marks those that match a value or a slot's name."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import tokenizers

from slotwise.dialogue.inputs import normalize_utterance
from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.text.matcher import Entity, Matcher
from slotwise.text.tokenizer import Tokenizer

EXACT, FUZZY = range(2)
MAX_SYMBOL_TOKENS = 6  # that replace one unknown token


class TokenMatch(NamedTuple):
    token: int
    entity: int
    kind: int  # EXACT or FUZZY
    strength: float


class TokenizedText(NamedTuple):
    token_ids: list[int]
    spans: list[tuple[int, int]]  # of each token's word or value, in the normalized text
    matches: list[TokenMatch]
    offsets: Sequence[tuple[int, int]] = ()  # of each token itself

    def keep_last(self, count: int) -> "TokenizedText":
        if (start := len(self.token_ids) - count) <= 0:
            return self
        matches = [match._replace(token=match.token - start) for match in self.matches if match.token >= start]
        return TokenizedText(self.token_ids[start:], self.spans[start:], matches, self.offsets[start:])


def _name_symbol(character: str) -> str:
    category = unicodedata.category(character)
    return f" {unicodedata.name(character, '')} " if category == "So" else "" if category == "Sk" else character


@lru_cache(2)
def _load_tokenizer(tokenizer_json: str) -> tokenizers.Tokenizer:
    tokenizer = tokenizers.Tokenizer.from_str(tokenizer_json)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # "[SEP]" from a user is plain text
    return tokenizer


class SubwordTokenizer:
    def __init__(
        self, ontology: Ontology, tokenizer_json: str, entities: Sequence[Entity], *, names_symbols: bool = False
    ) -> None:
        """With `names_symbols`, an emoji that the vocabulary lacks gets the tokens of its Unicode name."""
        self._subwords, self._names_symbols = _load_tokenizer(tokenizer_json), names_symbols
        self._unknown_id = self._subwords.token_to_id("[UNK]")
        self.special_ids: list[int] = self._subwords.encode("").ids  # the start and the end of a sequence
        self._split_words = Tokenizer(ontology)
        self._matcher = Matcher(entities, self._split_words, abbreviations=True)
        self._find_fuzzy_matches = lru_cache(50_000)(self._matcher.find_fuzzy_matches)

    def encode(self, text: str) -> list[int]:
        return self._subwords.encode(normalize_utterance(text), add_special_tokens=False).ids

    def _replace_symbols(
        self, text: str, token_ids: list[int], offsets: list[tuple[int, int]]
    ) -> tuple[list[int], list[tuple[int, int]]]:
        """Encodes each unknown token's characters again, with names for its symbols. The new tokens share its span."""
        new_ids, new_offsets = list[int](), list[tuple[int, int]]()
        for token_id, (start, end) in zip(token_ids, offsets, strict=True):
            named = self.encode("".join(map(_name_symbol, text[start:end]))) if token_id == self._unknown_id else []
            new_ids += (ids := named[:MAX_SYMBOL_TOKENS] or [token_id])
            new_offsets += [(start, end)] * len(ids)
        return new_ids, new_offsets

    def __call__(self, raw_text: str, fuzzy: bool = False) -> TokenizedText:
        text = normalize_utterance(raw_text)
        encoded, words = self._subwords.encode(text, add_special_tokens=False), self._split_words(text)
        word_spans, end = [], 0
        for word in words:
            start = max(text.find(word, end), end)
            word_spans.append((start, end := start + len(word)))
        token_ids, offsets = encoded.ids, encoded.offsets
        if self._names_symbols and self._unknown_id in token_ids:
            token_ids, offsets = self._replace_symbols(text, token_ids, offsets)
        spans = list(offsets)
        starts, ends = [start for start, _ in spans], [end for _, end in spans]

        def assign_span(first_word: int, last_word: int) -> range:
            """Gives the tokens of these words the span of all of them, and returns the tokens."""
            span = (word_spans[first_word][0], word_spans[last_word][1])
            tokens = range(bisect_right(ends, span[0]), bisect_left(starts, span[1]))
            spans[tokens.start : tokens.stop] = [span] * len(tokens)
            return tokens

        strengths: dict[tuple[int, int, int], float] = {}
        for index, word in enumerate(words if fuzzy else ()):
            tokens = assign_span(index, index)
            for entity, strength in self._find_fuzzy_matches(word).items():
                strengths |= {(token, entity, FUZZY): strength for token in tokens}
        for first, last, entity, strength in self._matcher.find_spans(words):
            strengths |= {(token, entity, EXACT): strength for token in assign_span(first, last)}
        matches = [TokenMatch(*key, strength) for key, strength in strengths.items()]
        return TokenizedText(token_ids, spans, matches, offsets)


def map_span_to_original(text: str, span: Sequence[int]) -> list[int]:
    """Converts a span of `normalize_text(text)` to a span of `text`. Normalization can change lengths: ß is ss."""
    if text.isascii():
        return list(span)

    def measure_prefix(end: int) -> int:
        return len(normalize_text(text[:end]))

    ends = range(len(text) + 1)
    end = min(bisect_left(ends, span[1], key=measure_prefix), len(text))
    start = bisect_right(ends, span[0], key=measure_prefix) - 1
    return [start, bisect_right(ends, measure_prefix(end), key=measure_prefix) - 1]
