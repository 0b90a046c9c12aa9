"""Converts the model's logits to each turn's scores by slot and value, which is what the decoder reads."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.memory import Offer
from slotwise.dialogue.ontology import Ontology, Slot, fold_name
from slotwise.dialogue.state import EMPTY_BELIEF, NOT_MENTIONED, Evidence, SlotValue
from slotwise.dialogue.values import MAX_TEXT_CHARACTERS
from slotwise.models.base import Arrays, find_cells
from slotwise.models.schema.candidates import Candidate, merge_limit
from slotwise.models.schema.features import (
    ACTIVE,
    CLEAR,
    CUE,
    DONT_CARE,
    LIKE,
    MAX_SPAN_TOKENS,
    OFFER,
    OPERATION_COUNT,
    REMOVE,
    RESET,
    CandidateFeature,
)
from slotwise.models.schema.labels import is_in_system_text
from slotwise.models.schema.sequences import Query, Role, TokenSequence
from slotwise.models.schema.unresolved import list_unresolved_spans
from slotwise.models.schema.window import USER, Window

MIN_LOGIT, MAX_LOGIT = -5.5, 30.0
MIN_MATCH_STRENGTH = 0.5  # for the user's words to be a value's evidence


@dataclass(slots=True)
class ValueScore:
    """`odds` has each operation's sum over the value's sources. The other fields are those of its strongest source."""

    value: str
    odds: list[float] = field(default_factory=lambda: [0.0] * OPERATION_COUNT)
    strongest_odds: float = 0.0
    spoken: str = ""
    evidence: Evidence | None = None
    certainty: float = 1.0

    def get_probability(self, operation: int) -> float:
        return self.odds[operation] / (1 + self.odds[operation])


@dataclass(slots=True)
class SlotScores:
    dont_care: float = 0.0
    clear: float = 0.0
    values: dict[str, ValueScore] = field(default_factory=dict)  # by `fold_name` of the value

    def add_window(self, values: dict[str, ValueScore]) -> None:
        """Takes the maximum odds. Windows repeat the same candidates, so a sum would grow with the text's length."""
        for key, score in values.items():
            if earlier := self.values.get(key):
                odds = list(map(max, earlier.odds, score.odds))
                self.values[key] = replace(max(earlier, score, key=lambda one: one.strongest_odds), odds=odds)
            else:
                self.values[key] = score


@dataclass(slots=True)
class TurnScores:
    services: dict[str, float] = field(default_factory=dict)
    intents: dict[str, dict[str, float]] = field(default_factory=dict)  # by service
    requested: list[str] = field(default_factory=list)
    referenced: list[Evidence] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)  # read from the system's text
    reset: float = 0.0
    unresolved: list[Evidence] = field(default_factory=list)


class _Selection(NamedTuple):
    candidate: Candidate
    operation: int
    logit: float
    position: int = 0  # of its first token


def collect_scores(
    sequences: Sequence[TokenSequence], turns: Sequence[TurnInput], outputs: Arrays, ontology: Ontology
) -> Arrays:
    """Returns `turn_scores`, and `slot_scores` as turns × slots, with None for a slot that was not scored."""
    queries = [(sequence, query) for sequence in sequences for query in sequence.queries]
    selections, gates_QG = _list_selections(queries, outputs, ontology), outputs["gates"].tolist()
    turn_scores = [TurnScores() for _ in turns]
    slot_scores: list[dict[str, SlotScores]] = [defaultdict(SlotScores) for _ in turns]
    for (sequence, query), gates, selected in zip(queries, gates_QG, selections, strict=True):
        if query.role == Role.SLOT:
            scores = slot_scores[sequence.turn_index][query.name]
            scores.dont_care, scores.clear = max(scores.dont_care, gates[DONT_CARE]), max(scores.clear, gates[CLEAR])
        else:
            _add_turn_scores(turn_scores[sequence.turn_index], query, gates, selected)
    for turn, of_turn, by_name in zip(turns, turn_scores, slot_scores, strict=True):
        for name, belief in turn.beliefs.items() if of_turn.reset > 0.5 else ():
            if belief is not EMPTY_BELIEF:
                by_name[name].clear = max(by_name[name].clear, of_turn.reset)
    # Values come after all gates, since a limit is not merged with a range that the same turn clears.
    for (sequence, query), selected in zip(queries, selections, strict=True):
        if query.role != Role.SLOT or not selected:
            continue
        turn, scores = turns[sequence.turn_index], slot_scores[sequence.turn_index][query.name]
        prior = NOT_MENTIONED if scores.clear > 0.5 else turn.beliefs.get(query.name, EMPTY_BELIEF).value
        values = _score_values(selected, sequence.window, prior, ontology.slots[query.name])
        scores.add_window(values)
        if not turn.acts:
            turn_scores[sequence.turn_index].offers += _list_text_offers(query.name, selected, values, turn)
    for row in np.flatnonzero((outputs["unresolved_logits"] > 0).any(1)).tolist():
        if (sequence := sequences[row]).queries[0].role == Role.TURN:
            of_turn, by_name = turn_scores[sequence.turn_index], slot_scores[sequence.turn_index]
            resolved = [*_list_resolved_evidence(by_name.values()), *of_turn.unresolved]
            of_turn.unresolved += list_unresolved_spans(sequence.window, outputs["unresolved_logits"][row], resolved)
    by_slot = np.full((len(turns), len(ontology.slots)), None, object)
    for row, by_name in enumerate(slot_scores):
        for name, scores in by_name.items():
            by_slot[row, ontology.slot_indices[name]] = scores
    return {"slot_scores": by_slot, "turn_scores": np.fromiter(turn_scores, object)}


def _list_resolved_evidence(slot_scores: Iterable[SlotScores]) -> list[Evidence]:
    values = (value for scores in slot_scores for value in scores.values.values())
    return [value.evidence for value in values if value.evidence and value.strongest_odds > 1]


def _list_selections(
    queries: Sequence[tuple[TokenSequence, Query]], outputs: Arrays, ontology: Ontology
) -> list[list[_Selection]]:
    """Returns each query's candidates and spans that have any probability."""
    selections: list[list[_Selection]] = [[] for _ in queries]
    candidates = [(row, candidate) for row, (_, query) in enumerate(queries) for candidate in query.candidates]
    logits_CO = outputs["candidate_logits"]
    for index, operation in find_cells(logits_CO > MIN_LOGIT):
        row, candidate = candidates[index]
        if operation != OFFER or is_in_system_text(candidate):
            position = candidate.matches[0].token if candidate.matches else 0
            selections[row].append(_Selection(candidate, operation, logits_CO.item(index, operation), position))
    text_rows = [row for row, (_, query) in enumerate(queries) if query.is_text]
    logits_XOK, cells_XOK = outputs["span_logits"], outputs["span_cells"]
    for index, operation in find_cells(logits_XOK[..., 0] > MIN_LOGIT):
        sequence, query = queries[text_rows[index]]
        ranked = zip(logits_XOK[index, operation].tolist(), cells_XOK[index, operation].tolist(), strict=True)
        for first, last, logit in _suppress_overlaps(ranked):
            window, segment = sequence.window, sequence.window.segments[first]
            text, span = window.read_characters(segment, window.offsets[first][0], window.offsets[last][1])
            evidence: Evidence = {"source": "user_text", "span": span} if segment == USER else {"source": "system_text"}
            if 0 < len(text) <= MAX_TEXT_CHARACTERS and (operation != OFFER or segment != USER):
                value = ontology.slots[query.name].names.find(text) or text
                candidate = Candidate(value, {}, spoken="" if value == text else text, evidence=evidence)
                selections[text_rows[index]].append(_Selection(candidate, operation, logit, first))
    return selections


def _suppress_overlaps(ranked: Iterator[tuple[float, int]]) -> Iterator[tuple[int, int, float]]:
    """Overlapping spans exclude each other, so a span's logit is lowered below even odds by a better one."""
    kept: list[tuple[int, int, float]] = []
    for logit, cell in ranked:
        first, extra_length = divmod(cell, MAX_SPAN_TOKENS)
        last = first + extra_length
        logit = min([logit, *(-abs(other) for start, end, other in kept if start <= last and first <= end)])
        if logit > MIN_LOGIT:
            kept.append((first, last, logit))
            yield first, last, logit


def _score_values(
    selected: Sequence[_Selection], window: Window, prior: SlotValue, slot: Slot
) -> dict[str, ValueScore]:
    """Returns one query's scores, by `fold_name` of the value."""
    scores: dict[str, ValueScore] = {}
    for candidate, operation, logit, _ in selected:
        value, odds = merge_limit(candidate.value, operation, prior, slot), math.exp(min(logit, MAX_LOGIT))
        if operation == REMOVE and value not in prior.like + prior.dislike:
            continue
        score = scores.setdefault(fold_name(value), ValueScore(value))
        score.odds[operation] += odds
        if operation != OFFER and odds > score.strongest_odds:
            score.value, score.strongest_odds, score.certainty = value, odds, candidate.certainty
            score.spoken, score.evidence = candidate.spoken[:MAX_TEXT_CHARACTERS], _find_evidence(candidate, window)
    return scores


def _list_text_offers(
    slot_name: str, selected: Sequence[_Selection], scores: dict[str, ValueScore], turn: TurnInput
) -> list[Offer]:
    """Returns the values that the system's text names, in the order of their first tokens."""
    offered = sorted((one for one in selected if one.operation == OFFER), key=lambda one: one.position)
    return [
        Offer(slot_name, candidate.value, candidate.spoken[:MAX_TEXT_CHARACTERS], turn.image_history.turn, "text")
        for candidate, *_ in offered
        if len(candidate.value) <= MAX_TEXT_CHARACTERS and scores[fold_name(candidate.value)].odds[OFFER] > 1
    ]


def _find_evidence(candidate: Candidate, window: Window) -> Evidence:
    if candidate.evidence and "span" in candidate.evidence:
        return candidate.evidence
    matches = [m for m in candidate.matches if window.segments[m.token] == USER and m.kind != CUE]
    best = max(matches, key=lambda match: match.strength, default=None)
    if best and best.strength > MIN_MATCH_STRENGTH:
        tokens = {match.token for match in matches if (match.kind, match.strength) == (best.kind, best.strength)}
        last = next(token for token in range(best.token, len(window.offsets)) if token + 1 not in tokens)
        _, span = window.read_characters(USER, window.offsets[best.token][0], window.offsets[last][1])
        return {"source": "user_text", "span": span}
    is_in_system = CandidateFeature.SYSTEM_MATCH in candidate.features and not matches
    return candidate.evidence or {"source": "system_text" if is_in_system else "user_text"}


def _add_turn_scores(scores: TurnScores, query: Query, gates: Sequence[float], selected: Sequence[_Selection]) -> None:
    if query.role == Role.TURN:
        scores.reset = max(scores.reset, gates[RESET])
    else:
        by_name = scores.services if query.role == Role.SERVICE else scores.intents.setdefault(query.service, {})
        by_name[query.name] = max(by_name.get(query.name, 0), gates[ACTIVE])
    for candidate, operation, logit, _ in selected:
        if operation != LIKE or logit <= 0:
            continue
        if candidate.value and candidate.value not in scores.requested:
            scores.requested.append(candidate.value)
        elif candidate.evidence and candidate.evidence not in scores.referenced:
            scores.referenced.append(candidate.evidence)
