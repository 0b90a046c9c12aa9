"""Converts a batch's sequences to the model's arrays.

Axes: R sequences, T their tokens, L the tokens of a window with padding, Q queries, C candidates, X text queries.
"""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from slotwise.models.base import Arrays
from slotwise.models.schema.features import ANCHOR, PARSED, CandidateFeature, Features, TokenFeature
from slotwise.models.schema.index import DESCRIPTION_KEYWORDS, NAME_KEYWORDS, NO_PHRASE
from slotwise.models.schema.sequences import Query, Role, TokenSequence
from slotwise.models.schema.window import SEPARATOR, USER
from slotwise.text.packing import EncoderConfig, pack_sequences
from slotwise.text.subwords import EXACT

PADDING = -2  # a segment
NO_KEYWORDS = [0] * (NAME_KEYWORDS + DESCRIPTION_KEYWORDS)


def _convert_indices(indices: Iterable[int]) -> np.ndarray:
    return np.fromiter(indices, np.int64)


def _build_bags(prefix: str, bags: Sequence[Features]) -> Arrays:
    """An embedding bag sums each row alone. A matrix product's rounding would depend on the batch."""
    sizes = _convert_indices(map(len, bags))
    return {
        f"{prefix}_features": _convert_indices(chain.from_iterable(bags)),
        f"{prefix}_offsets": sizes.cumsum() - sizes,
        f"{prefix}_weights": np.fromiter(chain.from_iterable(map(dict.values, bags)), np.float32),
    }


def _build_grid(prefix: str, counts_R: Sequence[int]) -> Arrays:
    """Pads each sequence's rows to one length. Returns the row in each cell of the grid, and the cell of each row."""
    mask = np.arange(max(1, *counts_R)) < np.array(counts_R)[:, None]
    grid = np.zeros(mask.shape, np.int64)
    grid[mask] = np.arange(sum(counts_R))
    return {f"{prefix}_grid": grid, f"{prefix}_cells": np.flatnonzero(mask)}


def count_tokens(sequence: TokenSequence) -> int:
    return len(sequence.window.token_ids) + sum(len(query.token_ids) for query in sequence.queries)


def build_arrays(sequences: Sequence[TokenSequence], encoder_config: EncoderConfig) -> Arrays:
    queries = [query for sequence in sequences for query in sequence.queries]
    rows_Q = np.repeat(np.arange(len(sequences)), [len(sequence.queries) for sequence in sequences])
    services = [one.window.index.services[query.service].item for one in sequences for query in one.queries]
    return {
        **_build_token_arrays(sequences),
        **pack_sequences([count_tokens(sequence) for sequence in sequences], encoder_config),
        **_build_bags("query", [query.features for query in queries]),
        **_build_grid("query", [len(sequence.queries) for sequence in sequences]),
        **_build_candidate_arrays(sequences, queries),
        "query_sequences": rows_Q,
        "query_phrases": _convert_indices(query.item.phrase if query.item else NO_PHRASE for query in queries),
        "service_phrases": _convert_indices(service.phrase if service else NO_PHRASE for service in services),
        "text_queries": _convert_indices(row for row, query in enumerate(queries) if query.is_text),
        "keywords": np.array([query.item.keywords if query.item else NO_KEYWORDS for query in queries]),
        **_group_rivals(sequences),
        "intent_links": _link_intents(sequences),
    }


def _build_token_arrays(sequences: Sequence[TokenSequence]) -> Arrays:
    token_ids: list[int] = []
    bags: list[Features] = []
    token_queries: list[int] = []  # the query's row plus 1, or 0 for a token of the dialogue
    name_tokens, name_offsets = list[int](), list[int]()
    width = max(len(sequence.window.token_ids) for sequence in sequences)
    tokens_RL, segments_RL = np.zeros((len(sequences), width), np.int64), np.full((len(sequences), width), PADDING)
    boundaries_RL2 = np.zeros((*tokens_RL.shape, 2), bool)
    for row, sequence in enumerate(sequences):
        window, start = sequence.window, len(token_ids)
        length = len(window.token_ids)
        tokens_RL[row, :length], segments_RL[row, :length] = np.arange(start, start + length), window.segments
        if any(query.is_text for query in sequence.queries):
            boundaries_RL2[row, :length] = window.boundaries
        token_ids += window.token_ids
        bags += window.features
        token_queries += [0] * length
        for query in sequence.queries:
            name_offsets.append(len(name_tokens))
            name_tokens += range(len(token_ids), len(token_ids) + query.name_length) if query.item else [start]
            if query.item:
                bags += [query.features | {TokenFeature.NAME_START: 1.0}, *[query.features] * (query.name_length - 1)]
                bags += [{TokenFeature.DESCRIPTION: 1.0}] * (len(query.token_ids) - query.name_length)
                token_ids += query.token_ids
                token_queries += [len(name_offsets)] * len(query.token_ids)
    return _build_bags("token", bags) | {
        "token_ids": _convert_indices(token_ids),
        "token_queries": _convert_indices(token_queries),
        "name_tokens": _convert_indices(name_tokens),
        "name_offsets": _convert_indices(name_offsets),
        "window_tokens": tokens_RL,
        "segments": segments_RL,
        "segment_runs": (segments_RL == SEPARATOR).cumsum(1),  # equal for the tokens of one utterance
        "boundaries": boundaries_RL2,
    }


def _build_candidate_arrays(sequences: Sequence[TokenSequence], queries: Sequence[Query]) -> Arrays:
    candidates = [candidate for query in queries for candidate in query.candidates]
    matches = [(row, *match) for row, candidate in enumerate(candidates) for match in candidate.matches]
    matches_M4 = np.array(matches, np.float32).reshape(-1, 4)
    counts_R = [sum(len(query.candidates) for query in sequence.queries) for sequence in sequences]
    return {
        **_build_bags("candidate", [candidate.features for candidate in candidates]),
        **_build_grid("candidate", counts_R),
        "candidate_queries": np.repeat(np.arange(len(queries)), [len(query.candidates) for query in queries]),
        "candidate_phrases": _convert_indices(candidate.phrase for candidate in candidates),
        "match_indices": np.ascontiguousarray(matches_M4[:, :3].T, np.int64),  # candidate, token, kind
        "match_strengths": np.ascontiguousarray(matches_M4[:, 3]),
    }


def _group_rivals(sequences: Sequence[TokenSequence]) -> Arrays:
    """The same words of the user, or the same other slot, seldom fill two slots of one service.

    Returns a group for each candidate, and for each text query and first token of a span. Group 0 has no rivals.
    """
    width = max(len(sequence.window.token_ids) for sequence in sequences)
    candidate_groups, span_groups, group_count = [], [], 1
    for sequence in sequences:
        segments, starts = sequence.window.segments, dict[tuple[str, str], int]()  # by service and source slot
        for query in sequence.queries:
            if (query.service, "") not in starts:
                starts[query.service, ""], group_count = group_count, group_count + width
            start = starts[query.service, ""]
            if query.is_text:
                span_groups.append(start)
            for candidate in query.candidates:
                source = candidate.evidence.get("slot") if candidate.evidence else None
                if source and (query.service, source) not in starts:
                    starts[query.service, source], group_count = group_count, group_count + 1
                tokens = (
                    t for t, kind, _ in candidate.matches if kind in (EXACT, ANCHOR, PARSED) and segments[t] == USER
                )
                is_new_value = query.role == Role.SLOT and CandidateFeature.LIKED not in candidate.features
                token = next(tokens, None) if candidate.matches and is_new_value else None
                if source:
                    candidate_groups.append(starts[query.service, source])
                else:
                    candidate_groups.append(0 if token is None else start + token)
    return {
        "candidate_rivals": _convert_indices(candidate_groups),
        "span_rivals": _convert_indices(span_groups)[:, None] + np.arange(width),
        "rival_weights": np.minimum(np.arange(group_count, dtype=np.float32), 1),
    }


def _link_intents(sequences: Sequence[TokenSequence]) -> np.ndarray:
    """Returns 3 × links: a slot's query, the query of an intent that takes it, and whether it is optional there."""
    links, start = [], 0
    for sequence in sequences:
        rows = {query.name: start + row for row, query in enumerate(sequence.queries) if query.role == Role.SLOT}
        for row, query in enumerate(sequence.queries, start):
            if query.role == Role.INTENT:
                intent = sequence.window.index.ontology.services[query.service].intents[query.name]
                for is_optional, names in enumerate((intent.required, intent.optional)):
                    links += [(rows[name], row, is_optional) for name in names if name in rows]
        start += len(sequence.queries)
    return np.ascontiguousarray(np.array(links, np.int64).reshape(-1, 3).T)
