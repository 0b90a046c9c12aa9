"""Fixed word vectors, for any word."""

import zlib

import numpy as np
from rapidfuzz import fuzz, process

from slotwise.common.serialization import SerializedModule

MIN_MISSPELLING_RATIO = 84
MAX_WORD_LENGTH = 24


def normalize_rows(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


class WordVectors:
    def __init__(self, part: SerializedModule) -> None:
        self._words: list[str] = part.assets["words"]
        self._index = {word: row for row, word in enumerate(self._words)}
        self._table = part.tensors["vectors"]
        self.size: int = self._table.shape[1]

    def __call__(self, word: str) -> np.ndarray:
        """A word outside the table gets the vector of a similar spelling, of its subwords, or a fixed random one."""
        if word in self._index:
            return self._table[self._index[word]].astype(np.float32)
        word = word[: MAX_WORD_LENGTH * 2]
        if match := process.extractOne(word, self._words, scorer=fuzz.ratio, score_cutoff=MIN_MISSPELLING_RATIO):
            return self(match[0])
        if subwords := self._split_subwords(word):
            return normalize_rows(np.sum([self(subword) * len(subword) ** 2 for subword in subwords], axis=0))
        rng = np.random.RandomState(zlib.crc32(word.encode(errors="replace")))  # this generator's stream is frozen
        return normalize_rows(rng.standard_normal(self.size)).astype(np.float32)

    def embed_phrase(self, words: list[str]) -> np.ndarray:
        return normalize_rows(
            np.sum([self(word) for word in words if word.isalnum()] or [self("".join(words))], axis=0)
        )

    def _split_subwords(self, word: str) -> list[str]:
        subwords, start = [], 0
        while start < len(word):
            candidates = (word[start:end] for end in range(min(len(word), start + MAX_WORD_LENGTH), start, -1))
            if subword := next((candidate for candidate in candidates if candidate in self._index), ""):
                subwords.append(subword)
            start += len(subword) or 1
        return subwords
