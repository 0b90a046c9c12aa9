"""The matches between an utterance's words and the entities: the last columns of EDST's equation 3."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.edst.config import EdstConfig
from slotwise.models.edst.layout import DOT, EXACT, FUZZY
from slotwise.text.matcher import Matcher, list_entities
from slotwise.text.tokenizer import Tokenizer
from slotwise.text.vectors import WordVectors

CACHE_SIZE = 50_000  # words


class EntityMatch(NamedTuple):
    entity: int
    channel: int
    strength: float


class WordFeatures(NamedTuple):
    vector: np.ndarray
    matches: list[EntityMatch]


Matches = list[tuple[int, EntityMatch]]  # with the index of the word; any that is not listed has strength 0


class EntityMatcher:
    def __init__(self, bundle: Bundle, config: EdstConfig) -> None:
        self._config = config
        self.entities = list_entities(bundle.ontology, dictionary=config.dictionary)
        self.tokenize, self.vectors = Tokenizer(bundle.ontology), WordVectors(bundle.parts[WORDS])
        lexicon = bundle.parts[MODEL].assets["lexicon"]
        self._matcher = Matcher(self.entities, self.tokenize, abbreviations=config.near_matches, lexicon=lexicon)
        names = [self.tokenize(entity.forms[0]) for entity in self.entities]
        self._entity_vectors = np.stack([self.vectors.embed_phrase(words) for words in names])
        self.get_word_features = lru_cache(CACHE_SIZE)(self._compute_word_features)

    def _compute_word_features(self, word: str) -> WordFeatures:
        config, vector = self._config, self.vectors(word)
        matches: list[EntityMatch] = []
        if not config.value_specific:
            return WordFeatures(vector, matches)
        dots = np.vecdot(self._entity_vectors, vector)  # unlike `@`, it starts no threads that compete with torch
        similar = np.flatnonzero(dots >= config.similarity_floor)
        counts: Counter[int] = Counter()
        for entity in similar[np.argsort(-dots[similar], kind="stable")].tolist():
            counts[group := self.entities[entity].group] += 1
            if counts[group] <= (config.neighbours or len(dots)):
                matches.append(EntityMatch(entity, DOT, float(dots[entity])))
        if config.near_matches:
            fuzzy = self._matcher.find_fuzzy_matches(word)
            matches += [EntityMatch(entity, FUZZY, strength) for entity, strength in fuzzy.items()]
        return WordFeatures(vector, matches)

    def find_matches(self, words: Sequence[str]) -> Matches:
        get_features, max_entities = self.get_word_features, self._config.most_linked
        matches = [(index, match) for index, word in enumerate(words) for match in get_features(word).matches]
        if self._config.value_specific:
            for first, last, entity, strength in self._matcher.find_spans(words):
                match = EntityMatch(entity, EXACT if abs(strength) == 1 else FUZZY, strength)
                matches += [(index, match) for index in range(first, last + 1)]
        if max_entities and len(matches) > max_entities:
            ranked = sorted(
                (match for _, match in matches), key=lambda match: (match.channel != EXACT, -match.strength)
            )
            kept = set(list(dict.fromkeys(match.entity for match in ranked))[:max_entities])
            matches = [(index, match) for index, match in matches if match.entity in kept]
        return matches


def apply_match_dropout(matches: Matches, probability: float, rng: np.random.Generator) -> Matches:
    """With that `probability`, makes the utterance look as if it misspelled or paraphrased its values."""
    if (draw := rng.random()) >= probability:
        return matches
    is_misspelled, factor = draw < probability / 2, rng.random()
    dot_factor = factor if is_misspelled else 0.6 + 0.4 * factor
    weakened = []
    for index, (entity, channel, strength) in matches:
        if channel == DOT:
            weakened.append((index, EntityMatch(entity, DOT, strength * dot_factor)))
        elif is_misspelled:
            weakened.append((index, EntityMatch(entity, FUZZY, strength * (0.8 + 0.2 * factor))))
    return weakened
