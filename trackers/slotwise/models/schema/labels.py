"""What each turn did with each candidate, span and gate.

States do not show where a value came from, so all candidates and spans that have it form a group, of which at least one
must be selected. A label is a group's number, NEGATIVE or UNKNOWN.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from slotwise.data.examples import Example, list_discussed_services
from slotwise.dialogue.images import IMAGE_SOURCES
from slotwise.dialogue.inputs import normalize_utterance
from slotwise.dialogue.memory import Offer
from slotwise.dialogue.state import NOT_MENTIONED
from slotwise.models.base import Arrays
from slotwise.models.labels import SlotChange, list_slot_changes
from slotwise.models.schema.candidates import Candidate, merge_limit
from slotwise.models.schema.features import (
    ACTIVE,
    CLEAR,
    DISLIKE,
    DONT_CARE,
    GATE_COUNT,
    LIKE,
    MAX_SPAN_TOKENS,
    OFFER,
    OPERATION_COUNT,
    REMOVE,
    RESET,
    SPAN_OPERATION_COUNT,
    CandidateFeature,
)
from slotwise.models.schema.sequences import Query, Role, TokenSequence
from slotwise.models.schema.window import SYSTEM, USER, Window

NEGATIVE, UNKNOWN = 0, -1
UNLISTED_TURN_TYPE = "unlisted"  # a turn whose type contains this has unresolved words, which no label locates
NO_CHANGE = SlotChange(NOT_MENTIONED, NOT_MENTIONED)


class LabeledTurn(NamedTuple):
    example: Example
    hidden_offers: Sequence[Offer] | None  # those of this turn, if the input lacks its acts and they are known
    unresolved_tokens: Collection[int] = ()  # the user's words for a value or a slot that the input lacks


class _Target(NamedTuple):
    operation: int
    value: str
    is_required: bool  # otherwise the operation would change nothing, and its label is unknown
    spellings: Collection[str] = ()


class _LabelWriter:
    def __init__(self, sequences: Sequence[TokenSequence]) -> None:
        queries = [query for sequence in sequences for query in sequence.queries]
        self.gates_QG = np.full((len(queries), GATE_COUNT), np.nan, np.float32)
        self.known_QO = np.zeros((len(queries), OPERATION_COUNT), np.float32)
        self.candidates_CO = np.zeros((sum(len(query.candidates) for query in queries), OPERATION_COUNT), np.int64)
        self.spans: dict[tuple[int, int, int, int], int] = {}  # by text query, operation, first token and length - 1
        self.group_count = 0
        self._row = self._candidate_start = self._text_row = 0

    def write_sequence(self, sequence: TokenSequence, turn: LabeledTurn) -> None:
        example, ontology = turn.example, sequence.window.index.ontology
        changes, services = list_slot_changes(example, ontology), list_discussed_services(example, ontology)
        for query in sequence.queries:
            gates_G = self.gates_QG[self._row]
            if query.role == Role.SLOT and query.name in example.source.slots:
                self._write_slot(query, sequence.window, turn, changes.get(query.name, NO_CHANGE))
            elif query.role == Role.INTENT and example.intents is not None:
                gates_G[ACTIVE] = example.intents.get(query.service) == query.name
            elif query.role == Role.SERVICE and (example.intents is not None or query.name in services):
                gates_G[ACTIVE] = query.name in services
            elif query.role == Role.TURN:
                gates_G[RESET] = _detect_reset(changes.values())
            if query.role != Role.SLOT:
                self._write_requests(query, example)
            self._row += 1
            self._candidate_start += len(query.candidates)
            self._text_row += query.is_text

    def _add_group(self) -> int:
        self.group_count += 1
        return self.group_count

    def _write_requests(self, query: Query, example: Example) -> None:
        """The candidates are requestable slots and, for the turn, the images that it may refer to."""
        self.known_QO[self._row, LIKE] = 1
        for row, candidate in enumerate(query.candidates, self._candidate_start):
            if candidate.value:
                is_selected = example.is_requested(candidate.value)
            else:
                is_selected = None if example.referenced is None else candidate.evidence in example.referenced
            if is_selected is not False:
                self.candidates_CO[row, LIKE] = self._add_group() if is_selected else UNKNOWN

    def _write_slot(self, query: Query, window: Window, turn: LabeledTurn, change: SlotChange) -> None:
        before, after, gates_G = change.before, change.after, self.gates_QG[self._row]
        slot = window.index.ontology.slots[query.name]
        if len(after.like) > 1 and not slot.multi:
            return
        gates_G[DONT_CARE] = np.nan if before.dont_care and after.dont_care else after.dont_care
        gates_G[CLEAR] = np.nan if before == NOT_MENTIONED else after == NOT_MENTIONED
        self.known_QO[self._row] = 1
        self.known_QO[self._row, OFFER] = turn.hidden_offers is not None
        if change is NO_CHANGE and not turn.hidden_offers:
            return
        values = [normalize_utterance(candidate.value) for candidate in query.candidates]
        for target in self._list_targets(query.name, turn, change):
            if slot.range:
                values = [merge_limit(one.value, target.operation, before, slot) for one in query.candidates]
            rows = _find_candidates(query.candidates, values, target)
            spans = list(_find_spans(window, target)) if query.is_text else []
            if target.is_required and target.operation in (LIKE, DISLIKE):
                rows, spans = _apply_image_evidence(query, turn.example, rows, spans)
            if target.is_required and not (rows or spans):  # no source has the value, so the operation gets no loss
                self.known_QO[self._row, target.operation] = 0
            label = self._add_group() if target.is_required and (rows or spans) else UNKNOWN
            self.candidates_CO[[self._candidate_start + row for row in rows], target.operation] = label
            self.spans |= {(self._text_row, target.operation, first, last - first): label for first, last in spans}

    def _list_targets(self, name: str, turn: LabeledTurn, change: SlotChange) -> Iterator[_Target]:
        before, after, example = change.before, change.after, turn.example
        spellings = example.spellings.get(name, ()) if len(after.like) == 1 else ()
        yield from (_Target(LIKE, value, value in change.liked, spellings) for value in after.like)
        yield from (_Target(DISLIKE, value, value in change.disliked) for value in after.dislike)
        for value in before.like + before.dislike:
            is_replaced = value in before.like and after.like and not example.source.slots[name].multi
            if value not in after.like + after.dislike:
                yield _Target(REMOVE, value, bool(after.like or after.dislike) and not is_replaced)
        offers = [offer for offer in turn.hidden_offers or () if offer.slot == name]
        yield from (_Target(OFFER, offer.value, True, [offer.spoken] if offer.spoken else ()) for offer in offers)


def _apply_image_evidence(
    query: Query, example: Example, rows: list[int], spans: list[tuple[int, int]]
) -> tuple[list[int], list[tuple[int, int]]]:
    """Where the data says whether an image is the source, only that source is correct."""
    if not (origin := (example.evidence or {}).get(query.name)):
        return rows, spans
    if origin["source"] not in IMAGE_SOURCES:
        return [row for row in rows if CandidateFeature.IMAGE not in query.candidates[row].features], spans
    referenced = [row for row, one in enumerate(query.candidates) if one.evidence in (example.referenced or [origin])]
    own = [row for row, candidate in enumerate(query.candidates) if candidate.evidence == origin]
    return [row for row in referenced if row in rows] or own, []


def _detect_reset(changes: Collection[SlotChange]) -> float:
    """With one slot in the state, a reset cannot be told from clearing that slot."""
    held = [change for change in changes if change.before != NOT_MENTIONED]
    cleared_count = sum(change.after == NOT_MENTIONED for change in held)
    if any(
        set(change.before.like + change.before.dislike) & set(change.after.like + change.after.dislike)
        for change in held
    ):
        return 0
    if cleared_count > 1 and cleared_count == len(held):
        return 1
    return np.nan if cleared_count or not held else 0


def _find_candidates(candidates: Sequence[Candidate], values: Sequence[str], target: _Target) -> list[int]:
    forms = {normalize_utterance(form) for form in (target.value, *target.spellings)}
    rows = [row for row, value in enumerate(values) if value in forms]
    if not rows and target.spellings:  # the parser reads the right words as another value
        rows = [row for row, candidate in enumerate(candidates) if normalize_utterance(candidate.spoken) in forms]
    if target.operation == OFFER:
        return [row for row in rows if is_in_system_text(candidates[row])]
    return rows


def is_in_system_text(candidate: Candidate) -> bool:
    """Whether a candidate can be an offer of a turn that has no acts."""
    features = candidate.features
    return CandidateFeature.LISTED in features or (
        CandidateFeature.MENTION in features and CandidateFeature.SYSTEM_MATCH in features
    )


def _find_spans(window: Window, target: _Target) -> Iterator[tuple[int, int]]:
    if target.operation >= SPAN_OPERATION_COUNT:
        return
    for form in dict.fromkeys(map(normalize_utterance, (target.value, *target.spellings))):
        for first, last in window.find_text(form):
            is_allowed = target.operation != OFFER or window.segments[first] == SYSTEM
            has_valid_ends = window.boundaries[first][0] and window.boundaries[last][1]
            if is_allowed and has_valid_ends and last - first < MAX_SPAN_TOKENS:
                yield first, last


def _encode_unresolved(sequences: Sequence[TokenSequence], turns: Sequence[LabeledTurn]) -> np.ndarray:
    """Returns sequences × tokens. Only a turn's first sequence has labels, and only for the user's tokens."""
    labels_RL = np.full((len(sequences), max(len(one.window.token_ids) for one in sequences)), np.nan, np.float32)
    for row, sequence in enumerate(sequences):
        turn = turns[sequence.turn_index]
        if sequence.queries[0].role == Role.TURN and UNLISTED_TURN_TYPE not in turn.example.turn_type:
            labels_RL[row, np.flatnonzero(np.equal(sequence.window.segments, USER))] = 0
            labels_RL[row, list(turn.unresolved_tokens)] = 1
    return labels_RL


def encode_labels(sequences: Sequence[TokenSequence], turns: Sequence[LabeledTurn]) -> Arrays:
    writer = _LabelWriter(sequences)
    for sequence in sequences:
        writer.write_sequence(sequence, turns[sequence.turn_index])
    spans = np.array([(*cell, label) for cell, label in writer.spans.items()], np.int64).reshape(-1, 5)
    is_used = np.isin(np.arange(writer.group_count + 1), np.r_[writer.candidates_CO.ravel(), spans[:, 4]])
    is_used[NEGATIVE] = False
    return {
        "gate_labels": writer.gates_QG,
        "known_operations": writer.known_QO,
        "candidate_labels": writer.candidates_CO,
        "span_labels": np.ascontiguousarray(spans.T),
        "group_weights": is_used.astype(np.float32),
        "unresolved_labels": _encode_unresolved(sequences, turns),
    }
