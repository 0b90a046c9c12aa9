"""Applies a language's rules to a text."""

import unicodedata
from datetime import datetime
from typing import Literal, NamedTuple

from slotwise.dialogue.parsing import chinese, dates, numbers, times
from slotwise.dialogue.parsing.ranges import Bound, find_bound, join_ranges
from slotwise.dialogue.parsing.rules import Candidate, Utterance
from slotwise.dialogue.values import RANGE_SEPARATOR, format_range, is_canonical

_NUMERIC_RULES = numbers.NUMERIC_RULES + times.NUMERIC_RULES + dates.NUMERIC_RULES
_RULES = {  # of two rules that match the same span and type, the first applies
    "en": numbers.ENGLISH_RULES + times.ENGLISH_RULES + dates.ENGLISH_RULES,
    "zh": (*chinese.RULES, times.MERIDIEM_RULE, *_NUMERIC_RULES),
}
_BOOLEANS = {
    **dict.fromkeys(["true", "yes", "y", "1", "on", "是", "是的", "对", "有", "要"], "true"),
    **dict.fromkeys(["false", "no", "n", "0", "off", "否", "不", "不是", "没有", "不要"], "false"),
}
# The tokens that `parse_value` accepts around a value.
_LEADING_WORDS = frozenset({"at", "on", "the", "a", "about", "around", "exactly", "x", "+", "~"})
_RANGE_WORDS = frozenset({"between", "from", "从", "在", "之", "间"})
_TRAILING_WORDS = frozenset({".", "!", "。", "sharp", "左", "右"})


class Mention(NamedTuple):
    start: int  # the characters of the value, without the words of its `bound`
    end: int
    type: Literal["number", "date", "time"]
    values: tuple[str, ...]  # its canonical readings, the most plausible first; "20..50" if it names both ends
    bound: Bound = ""  # "upper" for "under 50", whose `values` are ("50",)
    unit: str = ""  # a currency's ISO 4217 code


def find_mentions(text: str, language: str, now: datetime | None) -> list[Mention]:
    """Returns every reading, so mentions may overlap. Without `now`, relative dates are omitted."""
    utterance = Utterance(text, language, now)
    candidates = _find_candidates(utterance)
    ranges = [candidate for candidate in candidates if _is_range(candidate)]
    range_starts = {candidate.start for candidate in ranges}
    range_ends = {candidate.end for candidate in ranges}
    bounds: dict[tuple[int, int], Bound] = {}
    mentions = []
    for candidate in candidates:
        start, end, value_type, resolution = candidate
        bound: Bound = ""
        if start not in range_starts and end not in range_ends:
            if (start, end) not in bounds:
                bounds[start, end] = find_bound(candidate, utterance).bound
            bound = bounds[start, end]
        span = utterance.spans[start][0], utterance.spans[end - 1][1]
        mentions.append(Mention(*span, value_type, resolution.values, bound, resolution.unit))
    return sorted(mentions)


def parse_value(
    text: str, slot_type: str, language: str, now: datetime | None, allow_range: bool = False
) -> str | None:
    """Returns the canonical form of a text that is exactly one unambiguous value, and otherwise None."""
    text = unicodedata.normalize("NFKC", text).strip()
    if slot_type == "boolean":
        return _BOOLEANS.get(text.lower())
    if slot_type not in ("integer", "number", "date", "time"):
        return None
    if is_canonical(text, slot_type, allow_range):
        return text
    if text.count(RANGE_SEPARATOR) == 1:
        ends = [end and parse_value(end, slot_type, language, now) for end in text.split(RANGE_SEPARATOR)]
        value = None if None in ends else format_range(ends[0] or "", ends[1] or "")
    else:
        value = _parse_phrase(Utterance(text, language, now), "number" if slot_type == "integer" else slot_type)
    return value if value and is_canonical(value, slot_type, allow_range) else None


def _parse_phrase(utterance: Utterance, value_type: str) -> str | None:
    values = set()
    for candidate in _find_candidates(utterance):
        if candidate.type != value_type:
            continue
        if _is_range(candidate):
            bound, start, end, ignored_words = "", candidate.start, candidate.end, _RANGE_WORDS
        else:
            (bound, start, end), ignored_words = find_bound(candidate, utterance), frozenset()
        is_whole_text = all(
            word in _LEADING_WORDS or word in ignored_words for word in utterance.words[:start]
        ) and all(word in _TRAILING_WORDS or word in ignored_words for word in utterance.words[end:])
        if is_whole_text:
            value = candidate.resolution.get_unambiguous_value()
            if value and bound:
                value = format_range("", value) if bound == "upper" else format_range(value, "")
            values.add(value)
    return values.pop() if len(values) == 1 else None


def _is_range(candidate: Candidate) -> bool:
    return RANGE_SEPARATOR in candidate.resolution.values[0]


def _find_candidates(utterance: Utterance) -> list[Candidate]:
    unique: dict[tuple[int, int, str], Candidate] = {}
    for rule in _RULES.get(utterance.language, _NUMERIC_RULES):
        if not rule.triggers.isdisjoint(utterance.vocabulary):
            for candidate in rule.find_candidates(utterance):
                unique.setdefault((candidate.start, candidate.end, candidate.type), candidate)
    candidates = _remove_nested_candidates(list(unique.values()))
    return join_ranges(candidates, utterance) if len(candidates) > 1 else candidates


def _remove_nested_candidates(candidates: list[Candidate]) -> list[Candidate]:
    """Removes every candidate that has no values, is inside a longer, exclusive one, or is a time inside a date."""
    result = []
    date_start = date_end = 0  # of the date that ends last
    outer_start = outer_end = 0  # of the exclusive candidate that ends last
    for candidate in sorted(candidates, key=lambda candidate: (candidate.start, -candidate.end)):
        if candidate.end <= outer_end and (candidate.start, candidate.end) != (outer_start, outer_end):
            continue
        if candidate.type == "date" and candidate.end > date_end:
            date_start, date_end = candidate.start, candidate.end
        elif (
            candidate.type == "time"
            and candidate.end <= date_end
            and (candidate.start, candidate.end) != (date_start, date_end)
        ):
            continue
        if candidate.resolution.is_exclusive:
            outer_start, outer_end = candidate.start, candidate.end
        if candidate.resolution.values:
            result.append(candidate)
    return result
