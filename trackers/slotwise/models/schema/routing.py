"""Selects the services that the encoder reads in a turn, so that its cost does not grow with the others."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from slotwise.dialogue.inputs import TurnInput
from slotwise.models.schema.index import SchemaIndex
from slotwise.text.subwords import TokenizedText
from slotwise.text.vectors import normalize_rows

MIN_SIMILARITY = 0.35  # between the embeddings of two tokens
NAME_WEIGHT, VALUE_WEIGHT, SYSTEM_WEIGHT = 3.0, 2.0, 0.2
# A service is read if its margin over the lowest score reaches MIN_MARGIN, or MIN_RELATIVE_MARGIN × the best margin.
MIN_MARGIN, MIN_RELATIVE_MARGIN = 1.5, 0.4
ACTIVE_SCORE, DISCUSSED_SCORE = 3.0, 0.1


class ServiceRouter:
    """Ranks services by the tokens and values that they share with the turn. It has no trained weights."""

    def __init__(self, index: SchemaIndex, token_embeddings: np.ndarray) -> None:
        self._index, self._token_embeddings = index, token_embeddings
        self._names = list(index.ontology.services)
        weights = [self._weigh_keywords(name) for name in self._names]
        self._starts = np.cumsum([0, *map(len, weights)])[:-1]
        self._weights = np.array([weight for keywords in weights for weight in keywords.values()], np.float32)
        self._keywords = self._embed_tokens([token for keywords in weights for token in keywords])
        self._token_scores: dict[int, np.ndarray] = {}  # bounded by the vocabulary
        self._entity_services: dict[int, set[int]] = defaultdict(set)
        for column, name in enumerate(self._names):
            for slot in index.services[name].slots:
                for entity in index.entity_values[slot.name]:
                    self._entity_services[entity].add(column)

    def _weigh_keywords(self, name: str) -> dict[int, float]:
        service = self._index.services[name]
        assert service.item
        items = [service.item, *service.intents, *service.slots, *service.requestables]
        weights = {token: 1.0 for item in items for token in item.name_ids + item.description_ids}
        return weights | dict.fromkeys(service.item.name_ids, NAME_WEIGHT)

    def _embed_tokens(self, tokens: Sequence[int]) -> np.ndarray:
        return normalize_rows(self._token_embeddings[list(tokens)].astype(np.float32))

    def _score_token(self, token: int) -> np.ndarray:
        if token not in self._token_scores:
            similarities = (self._keywords @ self._embed_tokens([token])[0] - MIN_SIMILARITY) / (1 - MIN_SIMILARITY)
            scores = np.maximum.reduceat(similarities.clip(0) * self._weights, self._starts)
            self._token_scores[token] = scores * scores.max() / (scores.sum() + 1e-6)  # a common token counts less
        return self._token_scores[token]

    def _score_text(self, text: TokenizedText) -> np.ndarray:
        scores = sum(map(self._score_token, set(text.token_ids)), np.zeros(len(self._names)))
        strengths: dict[tuple[int, int], float] = {}  # by token and service
        for token, entity, _, strength in text.matches:
            columns = self._entity_services.get(entity, ())
            for column in columns:
                strengths[token, column] = max(strengths.get((token, column), 0), strength**2 / len(columns))
        for (_, column), strength in strengths.items():
            scores[column] += VALUE_WEIGHT * strength
        return scores

    def select_services(
        self, turn: TurnInput, user: TokenizedText, system: TokenizedText, allowed: Collection[str], max_count: int
    ) -> list[str]:
        scores = self.score_services(turn, user, system)
        ranked = sorted(allowed, key=lambda service: -scores[service])[:max_count]
        lowest = min(scores[service] for service in allowed)
        threshold = lowest + min(MIN_MARGIN, MIN_RELATIVE_MARGIN * (scores[ranked[0]] - lowest))
        return [service for service in ranked if scores[service] >= threshold]

    def score_services(self, turn: TurnInput, user: TokenizedText, system: TokenizedText) -> dict[str, float]:
        scores = dict(zip(self._names, self._score_text(user) + SYSTEM_WEIGHT * self._score_text(system), strict=True))
        addressed = {self._index.slots[slot].service for _, slot, _ in turn.acts if slot in self._index.slots}
        for service in {*addressed, *turn.memory.active, *dict(turn.offered_intents)} & scores.keys():
            scores[service] += ACTIVE_SCORE
        for service in turn.memory.intents.keys() & scores.keys():
            scores[service] += DISCUSSED_SCORE
        return scores
