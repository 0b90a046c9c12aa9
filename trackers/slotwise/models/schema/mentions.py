"""The values that the numbers, dates and times of a window could give a slot. The model selects among them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from slotwise.dialogue.ontology import Slot
from slotwise.dialogue.state import Evidence
from slotwise.dialogue.values import RANGE_SEPARATOR, format_range, is_canonical
from slotwise.models.schema.features import ANCHOR, Features
from slotwise.models.schema.features import CandidateFeature as Feature
from slotwise.models.schema.window import USER, Match, TokenMention, Window

NEAR_HOURS = 3
BOUND_FEATURES = {"lower": Feature.AS_LOWER, "upper": Feature.AS_UPPER}


class Reading(NamedTuple):
    value: str
    features: Features
    matches: list[Match]
    spoken: str
    evidence: Evidence


def list_mention_readings(
    window: Window, slot: Slot, known_values: Sequence[str], hours: tuple[str, str] | None
) -> Iterator[Reading]:
    """`known_values` are held or offered. A time that is ambiguous is read within the opening `hours`."""
    mention_type = "number" if slot.type == "integer" else slot.type
    mentions = sorted((m for m in window.mentions if m.mention.type == mention_type), key=lambda m: m.tokens.start)
    points: list[tuple[TokenMention, str]] = []
    for one in mentions:
        values = [value for value in one.mention.values if is_canonical(value, slot.type, slot.range)]
        values = [value for value in values if not hours or hours[0] <= value.strip(".")[:5] <= hours[1]] or values
        for rank, value in enumerate(values):
            features = _describe_mention(window, one, value, slot, known_values)
            if rank:
                features[Feature.OTHER_READING] = 1.0
            if one is mentions[-1]:
                features[Feature.LAST_MENTION] = 1.0
            if RANGE_SEPARATOR in value:
                yield _build_reading(window, value, features | {Feature.AS_RANGE: 1.0}, one, one)
                continue
            is_limit = slot.range and window.segments[one.tokens.start] == USER
            for bound in ("", *BOUND_FEATURES) if is_limit else ("",):
                limit = {"": value, "lower": format_range(value, ""), "upper": format_range("", value)}[bound]
                yield _build_reading(window, limit, features | _describe_bound(bound, one.mention.bound), one, one)
            if is_limit and not rank:
                points.append((one, value))
    for (first, first_value), (second, second_value) in pairwise(points):  # "over 20, but no more than 50"
        agrees = {first.mention.bound, second.mention.bound} == BOUND_FEATURES.keys()
        features = {Feature.MENTION: 1.0, Feature.AS_LOWER: 1.0, Feature.AS_UPPER: 1.0, Feature.BOUND_AGREES: agrees}
        for value in (format_range(first_value, second_value), format_range(second_value, first_value)):
            if first_value != second_value and is_canonical(value, slot.type, allow_range=True):
                yield _build_reading(window, value, dict(features), first, second)


def _describe_bound(bound: str, parsed_bound: str) -> Features:
    features: Features = {BOUND_FEATURES[bound]: 1.0} if bound else {}
    if parsed_bound:
        features[Feature.BOUND_AGREES if bound == parsed_bound else Feature.BOUND_DIFFERS] = 1.0
    return features


def _describe_mention(
    window: Window, one: TokenMention, value: str, slot: Slot, known_values: Sequence[str]
) -> Features:
    covering = [
        other
        for other in window.mentions
        if other is not one and other.tokens.start <= one.tokens.start and one.tokens.stop <= other.tokens.stop
    ]
    flags = {
        Feature.MENTION: True,
        Feature.HAS_UNIT: bool(one.mention.unit),
        Feature.IS_PART: any(len(other.tokens) > len(one.tokens) for other in covering),
        Feature.HAS_OTHER_TYPE: any(other.mention.type != one.mention.type for other in covering),
    }
    if slot.type == "time":
        hour, *known_hours = (int(time.strip(".")[:2]) for time in (value, *known_values))
        flags[Feature.AFTERNOON] = hour >= 12
        flags[Feature.IS_NEAR] = any(abs(hour - known) <= NEAR_HOURS for known in known_hours)
    return {feature: 1.0 for feature, is_set in flags.items() if is_set}


def _build_reading(window: Window, value: str, features: Features, first: TokenMention, last: TokenMention) -> Reading:
    segment = window.segments[first.tokens.start]
    spoken, span = window.read_characters(segment, first.mention.start, last.mention.end)
    evidence: Evidence = {"source": "user_text", "span": span} if segment == USER else {"source": "system_text"}
    matches = [Match(token, ANCHOR, 1.0) for token in dict.fromkeys([*first.tokens, *last.tokens])]
    return Reading(value, features, matches, spoken, evidence)
