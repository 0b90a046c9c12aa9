"""Joins two values into a range, and finds the words that make a value a lower or an upper bound."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from slotwise.dialogue.parsing.chinese import add_token_spaces
from slotwise.dialogue.parsing.numbers import SCALES
from slotwise.dialogue.parsing.rules import Candidate, Resolution, Utterance, deduplicate_values
from slotwise.dialogue.parsing.tokens import CHINESE_SCALES, MINUS
from slotwise.dialogue.values import format_number, format_range, is_canonical

Bound = Literal["", "lower", "upper"]
_CONNECTORS = frozenset({"-", MINUS, "~", "..", "to", "until", "through", "到", "至", "bis", "à"})
_CONJUNCTIONS = frozenset({"and", "和"})  # connectors only with "between" or 之间
_CHANGE_VERBS = frozenset({"change", "move", "reschedule", "switch"})  # "move it from Friday to Monday" has no order
_TRAILING_SCALE = re.compile(f"(?<![a-z])({'|'.join(SCALES)})(?![a-z])[^0-9]*$|([{''.join(CHINESE_SCALES)}])[^0-9]*$")
_PREFIX_TOKENS = 14  # the maximum distance from a negation to the value


def join_ranges(candidates: list[Candidate], utterance: Utterance) -> list[Candidate]:
    """Returns `candidates` and their ranges. The value that an end has in its range becomes that end's first."""
    words = utterance.words
    indices_by_start = defaultdict(list)
    for index, candidate in enumerate(candidates):
        indices_by_start[candidate.type, candidate.start].append(index)
    result = list(candidates)
    for low_index, low in enumerate(candidates):
        if low.end + 1 >= len(words) or not (words[low.end] in _CONNECTORS or words[low.end] in _CONJUNCTIONS):
            continue
        starts = [low.end + 1, low.end + 2] if words[low.end + 1] in ("the", "about", "around") else [low.end + 1]
        for high_index in (index for start in starts for index in indices_by_start[low.type, start]):
            high = candidates[high_index]
            preceding = utterance.join_words(low.start - 3, low.start)
            has_between = " between " in preceding or preceding == " b / w " or "之" in words[high.end : high.end + 1]
            if words[low.end] in _CONJUNCTIONS and not has_between:
                continue
            if pairs := _list_pairs(low, high, utterance):
                result.append(Candidate(low.start, high.end, low.type, _build_range(low, high, pairs)))
                if _CHANGE_VERBS.isdisjoint(words[max(low.start - _PREFIX_TOKENS, 0) : low.start]):
                    result[low_index] = _prepend_value(low, pairs[0].low)
                    result[high_index] = _prepend_value(high, pairs[0].high)
    return result


class _Pair(NamedTuple):
    low: str
    high: str


def _list_pairs(low: Candidate, high: Candidate, utterance: Utterance) -> list[_Pair]:
    """Returns the uncrossed combinations of the ends' values, the most plausible first."""
    low_values, high_values = low.resolution.values, high.resolution.values
    if low.type == "number":
        low_values = (*_scale_low_end(low, high, utterance), *low_values)
    elif low.type == "time" and len(high_values) == 1:  # the shortest range is first: "10 to 11 pm" starts at 22:00
        low_values = tuple(sorted(low_values, reverse=True))
    elif low.type == "time" and len(low_values) == 1:
        high_values = tuple(sorted(high_values))
    pairs = [_Pair(*ends) for ends in product(low_values, high_values)]
    return [pair for pair in pairs if is_canonical(f"{pair.low}..{pair.high}", low.type, allow_range=True)]


def _scale_low_end(low: Candidate, high: Candidate, utterance: Utterance) -> Iterator[str]:
    """Yields 2000 for the low end of "2 to 3 thousand"."""
    if match := _TRAILING_SCALE.search(utterance.get_source(high.start, high.end)):
        amount = Decimal(low.resolution.values[0]) * (SCALES.get(match[1]) or CHINESE_SCALES[match[2]])
        if amount < Decimal(high.resolution.values[0]):
            yield format_number(amount)


def _build_range(low: Candidate, high: Candidate, pairs: list[_Pair]) -> Resolution:
    values = deduplicate_values(format_range(*pair) for pair in pairs)
    ends = low.resolution.get_unambiguous_value(), high.resolution.get_unambiguous_value()
    default = values[0] if all(ends) else None
    if low.type == "time":
        if 1 in (len(low.resolution.values), len(high.resolution.values)):
            default = values[0]
        elif default:  # both ends are in 24-hour notation
            default = next((format_range(*pair) for pair in pairs if pair == ends), None)
    return Resolution(values, default, low.resolution.unit or high.resolution.unit)


def _prepend_value(candidate: Candidate, value: str) -> Candidate:
    values = deduplicate_values((value, *candidate.resolution.values))
    return candidate._replace(resolution=candidate.resolution._replace(values=values))


class _BoundPatterns(NamedTuple):
    """Patterns of normalized tokens. A negation reverses a comparison ("over"), but not a limit ("at most")."""

    upper_comparison: str = "(?:<|<=|≤) "
    lower_comparison: str = "(?:>|>=|≥) "
    upper_limit: str = "max "
    lower_limit: str = "min "
    filler: str = "[.:] "  # may occur between those words and the value
    negation: str = "! "  # precedes a comparison
    upper_suffix: str = "max "
    lower_suffix: str = r"\+ (?!\d)"


_ENGLISH_PATTERNS = _BoundPatterns(
    upper_comparison="(?:under|below|beneath|south of|shy of|sub -|sub|before|until|prior to|<|<=|≤"
    r"|(?:less|fewer|lower|cheaper|smaller|earlier|sooner|shorter|younger) (?:\w+ )?(?:than|then)(?: or equal to)?) ",
    lower_comparison="(?:over|above|north of|after|past|beyond|exceed(?:s|ing)?|in excess of|>|>=|≥"
    r"|(?:more|greater|higher|bigger|larger|later|longer|older|better|pricier|dearer) (?:\w+ )?(?:than|then)"
    "(?: or equal to)?) ",
    upper_limit="(?:up to|upto|at most|at the most|max|maximum|budget|limit|limited|cap|capped|ceiling|within|by|tops"
    "|latest|deadline|afford|as (?:much|high|late) as|(?:only|just) (?:have|got|spend|pay)"
    "|(?:can|could) go to|stretch|top out) ",
    lower_limit="(?:at least|atleast|min|minimum|from|starting|upwards of|earliest|since|floor"
    "|as (?:little|low|early) as) ",
    filler="(?:about|around|roughly|approximately|like|maybe|say|the|a|of|is|was|' s|be|at|on|to|it|would|now|only"
    "|just|up|down|price|spend|rating|size|more|actually|really"
    "|, (?:say|like)(?: ,)?|i can (?:do|pay|spend|go)|[.:=~]) ",
    negation=r"(?:(?:never|nothing|none|nowhere|cannot|avoid|(?:ca|wo|do|does|is|are|would|should|could|must)nt"
    r"|(?:not|without)(?= (?:\w+ing|to|be|go|want|pay|spend|cost|afford|do|any|much|a|able|for) )) "
    r"(?!(?:care|mind|know|matter) )"
    r"(?:(?!(?:but|and|so|just|only|maybe|preferably|ideally|if|long) )[\w']+ ){0,8}"
    r"|not |no (?:(?=\w+ th[ae]n )|(?!thanks |its |lets )[a-z]+s ))",
    upper_suffix="(?:(?:, )?(?:or|and) (?:less|fewer|under|below|lower|cheaper|earlier|before|sooner|smaller) "
    r"(?![\d$£€])|(?:, |is (?:my|the|our) (?:absolute )?)?"
    r"(?:at (?:the )?(?:very )?(?:most|latest)|max|maximum|tops|budget|limit|cap) (?![\d$£€]|is |of )"
    "|latest |to spend )",
    lower_suffix=r"(?:(?:, )?(?:or|and) (?:more|over|above|up|higher|later|after|better|greater|bigger) "
    r"(?![\d$£€]|to )|(?:, |is (?:my|the|our) )?"
    r"(?:at (?:the )?(?:very )?(?:least|earliest)|min|minimum|onwards?|upwards?|earliest) "
    r"(?!(?=[\d$£€])(?!(?:\S+ ){1,3}max)|is |of )|(?:\+|plus) (?![\d$£€]))",
)
_CHINESE_PATTERNS = _BoundPatterns(
    upper_comparison="(?:[低少小早][于於过]|(?:<|<=|≤) )",
    lower_comparison="(?:超[过過出]|[高多大晚迟][于於过]|(?:>|>=|≥) )",
    upper_limit="(?:最[多高晚迟贵]|至多|顶多|不到|[预預]算|上限|截止)",
    lower_limit="(?:最[少低早]|至少|起码|下限)",
    filler="(?:[是在为要到就有]|大概|大约|只有|: )",
    negation=r"(?:[不别別没勿](?:[要能想得可以会有希望]){0,3})",
    upper_suffix="(?:[及或]?[以之][下内內前]|[内內前]|封顶|为止)",
    lower_suffix=r"(?:[及或]?[以之][上后後]|[起后後]|往[上后]|\+ (?!\d))",
)


class _BoundRegexes(NamedTuple):
    prefix: re.Pattern[str]
    negation: re.Pattern[str]
    suffix: re.Pattern[str]


@cache
def _compile_bound_regexes(language: str) -> _BoundRegexes:
    patterns = {"en": _ENGLISH_PATTERNS, "zh": _CHINESE_PATTERNS}.get(language, _BoundPatterns())
    prefix = "|".join(f"(?P<{name}>{getattr(patterns, name)})" for name in patterns._fields[:4])
    noun = r"(?:(?:stars?|people|each|items?|nights?|(?:a|per) \w+) |[星人个件分])?"
    comparison = f"(?:{patterns.upper_comparison}|{patterns.lower_comparison})"
    expressions = (
        f" (?:{prefix})(?:{patterns.filler}){{0,4}}$",
        f" {patterns.negation}(?={comparison}(?:{patterns.filler}){{0,4}}$)",
        f"{noun}(?:(?P<upper>{patterns.upper_suffix})|(?P<lower>{patterns.lower_suffix}))",
    )
    return _BoundRegexes(*(re.compile(add_token_spaces(expression)) for expression in expressions))


class BoundMatch(NamedTuple):
    bound: Bound
    start: int  # the token indices of the value together with the words of its bound
    end: int


def find_bound(candidate: Candidate, utterance: Utterance) -> BoundMatch:
    regexes, normalized, offsets = _compile_bound_regexes(utterance.language), utterance.normalized, utterance.offsets
    window = offsets[max(candidate.start - _PREFIX_TOKENS, 0)] - 1, offsets[candidate.start]
    prefix = regexes.prefix.search(normalized, *window)
    suffix = regexes.suffix.match(normalized, offsets[candidate.end])
    start, end, bound = candidate.start, candidate.end, ""
    if suffix:
        end, bound = utterance.get_token_span(suffix)[1], suffix.lastgroup or ""
    if prefix:
        direction, _, category = (prefix.lastgroup or "").partition("_")
        if category == "comparison" and (negation := regexes.negation.search(normalized, *window)):
            prefix, direction = negation, "lower" if direction == "upper" else "upper"
        start = utterance.get_token_span(prefix)[0]
        bound = direction if category == "comparison" else bound or direction
    return BoundMatch("upper" if bound == "upper" else "lower" if bound else "", start, end)
