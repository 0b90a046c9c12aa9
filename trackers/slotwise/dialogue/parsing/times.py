"""Rules for times of day."""

import re
from datetime import timedelta
from decimal import Decimal

from slotwise.dialogue.parsing.numbers import CURRENCIES
from slotwise.dialogue.parsing.rules import Resolution, Rule, Utterance, join_alternatives
from slotwise.dialogue.parsing.tokens import ANY_DIGIT

_MINUTES_PER_DAY = 24 * 60
# The first of the 12 hours in which a time with this period falls: "2 at night" is 02:00, and "9 at night" is 21:00.
_PERIOD_START_HOURS = {"am": 0, "morning": 0, "pm": 12, "afternoon": 12, "evening": 13, "night": 17, "noon": 10}
_CONTEXT_START_HOURS = _PERIOD_START_HOURS | {"tonight": 17, "breakfast": 0, "lunch": 10, "dinner": 13, "supper": 13}
_DEFAULT_START_HOUR = 8
_CONTEXT_TOKENS = 20  # the maximum distance from a time to a word that gives its period
_CONTEXT_WORDS = _CONTEXT_START_HOURS.keys() - {"am", "pm", "noon"}

_DAY_PART = "morning|afternoon|evening|night"
_PERIOD = (
    rf"(?:(?P<meridiem>am|pm) )?(?:(?P<preposition>in the |at |in )?(?P<day_part>{_DAY_PART}|noon) )?(?:(?:- )?ish )?"
)
_CLOCK = r"(?P<hour>\d\d?)(?:(?P<separator>[:.]?)(?P<minute>\d\d)(?::\d\d)?)? "
_NOT_A_QUANTITY = (
    rf"(?!(?:{join_alternatives(CURRENCIES)}|people|persons?|guests?|adults?|kids|children|nights|days?|weeks?|months?"
    "|years?|minute|min|stars?|tickets?|seats?|rooms?|%) )"
)
_FRACTION_MINUTES = {"half": 30, "quarter": 15}


def format_time(minutes: int) -> str:
    return "{:02}:{:02}".format(*divmod(minutes % _MINUTES_PER_DAY, 60))


def build_time(hour: str, minutes: int, start_hour: int | None, likely_start_hour: int | None = None) -> Resolution:
    """Returns the time `minutes` after `hour`, which falls in the 12 hours from `start_hour`.

    If `start_hour` is None, an hour of the 12-hour clock has two values, and `likely_start_hour` orders them.
    """
    hour_number = int(hour)
    if hour_number > 24 or abs(minutes) > 59 or (hour_number == 24 and minutes > 0):
        raise ValueError(f"{hour} hours and {minutes} minutes is not a time of day")
    if hour_number > 12 or (start_hour is None and hour.startswith("0")):
        return Resolution((format_time(hour_number * 60 + minutes),))
    is_ambiguous = start_hour is None
    if start_hour is None:
        start_hour = _DEFAULT_START_HOUR if likely_start_hour is None else likely_start_hour
    total = (start_hour + (hour_number - start_hour) % 12) * 60 + minutes
    return Resolution((format_time(total), format_time(total + 12 * 60)) if is_ambiguous else (format_time(total),))


def _find_context_start_hour(match: re.Match[str], utterance: Utterance) -> int | None:
    """Returns the start hour of the period word that is nearest to `match`."""
    if utterance.vocabulary.isdisjoint(_CONTEXT_WORDS):
        return None
    start, end = utterance.get_token_span(match)
    words = utterance.words
    indices = [
        index
        for index in range(max(start - _CONTEXT_TOKENS, 0), min(end + _CONTEXT_TOKENS, len(words)))
        if words[index] in _CONTEXT_WORDS and not (index and words[index - 1] in ("good", "per", "a", "1"))
    ]
    return _CONTEXT_START_HOURS[words[min(indices, key=lambda index: abs(index - start))]] if indices else None


def _apply_period(match: re.Match[str], utterance: Utterance, hour: str, minutes: int) -> Resolution:
    groups = match.groupdict()
    if groups.get("meridiem") == "am" and 12 < int(hour) < 24:  # either the hour or "am" is a mistake
        return build_time(str(int(hour) - 12), minutes, None, likely_start_hour=12)
    if period := groups.get("meridiem") or groups.get("day_part") or groups.get("leading_day_part"):
        is_noon_hour = period == "morning" and hour == "12" and minutes < 0  # "quarter to 12 in the morning"
        return build_time(hour, minutes, 12 if is_noon_hour else _PERIOD_START_HOURS[period])
    return build_time(hour, minutes, None, _find_context_start_hour(match, utterance))


def _resolve_clock(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    hour, minute, groups = match["hour"], match["minute"], match.groupdict()
    is_bare = not (minute or groups.get("marker") or match["meridiem"] or groups.get("preposition"))
    if is_bare and (int(hour) in (0, 24) or groups.get("day_part") == "night"):  # "1 night" is a duration
        return None
    if minute and match[0].strip().isdigit() and utterance.is_spelled(utterance.get_token_span(match)[0]):
        return None  # "two hundred"
    resolution = _apply_period(match, utterance, hour, int(minute or 0))
    if len(resolution.values) > 1 and minute and (match["separator"] or len(hour) == 2):  # 24-hour notation
        return resolution._replace(default=format_time(int(hour) * 60 + int(minute)))
    return resolution._replace(is_exclusive=False) if is_bare and groups.get("day_part") else resolution


def _resolve_military_time(match: re.Match[str], _: Utterance) -> Resolution:
    resolution = build_time(match["hour"], int(match["minute"] or 0), 0 if int(match["hour"]) < 12 else 12)
    return resolution._replace(is_exclusive=bool(match["minute"]))


def _resolve_short_meridiem(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    """The text "6p" may also be six pence, and "6 a night" is no time."""
    start, end = utterance.get_token_span(match)
    if " " in utterance.get_source(start, end) or not 1 <= int(match["hour"]) <= 12:
        return None
    start_hour = _PERIOD_START_HOURS[f"{match['letter']}m"]
    return build_time(match["hour"], int(match["minute"] or 0), start_hour)._replace(is_exclusive=False)


def _resolve_spaced_clock(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    minutes = int(match["minute"] or match["digit"])
    is_spelled = utterance.is_spelled(utterance.get_token_span(match)[0])
    if match["separator"] == "- " and not is_spelled:  # "10-15" is a range, and "ten-fifteen" may be a time
        return None
    # In "for two ten pm", the first number may be a count.
    is_exclusive = bool(is_spelled or match["meridiem"] or match["day_part"]) and minutes not in (10, 11, 12)
    resolution = _apply_period(match, utterance, match["hour"], minutes)
    return resolution._replace(is_exclusive=is_exclusive and match["separator"] != "- ")


def _resolve_offset(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    is_count = match["offset"].isdigit() and not match["unit"]
    minutes = _FRACTION_MINUTES.get(match["offset"]) or int(match["offset"])
    direction = match["direction"]
    if direction is None and match["offset"] != "half":
        return None
    is_uncertain = is_count and direction != "past"  # "5 to 7" may be a range, and "2 after 6" a count and a bound
    is_after_from = match.string.endswith(" from", 0, match.start())
    if is_uncertain and (minutes not in (5, 10, 15, 20, 25) or is_after_from):
        return None
    if direction not in (None, "past", "after"):
        minutes = -minutes
    if match["name"]:
        resolution = build_time("12", minutes, 0 if match["name"] == "midnight" else 12)
    else:
        resolution = _apply_period(match, utterance, match["hour"], minutes)
    return resolution._replace(is_exclusive=not is_uncertain)


def _resolve_relative_time(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    if not (match["future"] or match["direction"]):
        return None
    count = Decimal({"a": "1", "an": "1", "half an": "0.5", "a couple of": "2"}.get(match["count"], match["count"]))
    if match["half"] or match["trailing_half"]:
        count += Decimal("0.5")
    minutes = int(count if match["unit"].startswith("min") else count * 60)
    moment = utterance.now + timedelta(minutes=-minutes if match["direction"] == "ago" else minutes)
    return Resolution((f"{moment:%H:%M}",), is_exclusive=False)  # the count may be a duration


_MILITARY_RULE = Rule(
    "time",
    ["h", "hr", "hrs", "hours", "uhr"],
    r"(?P<hour>\d\d?)(?:[:.]?(?P<minute>\d\d))? (?(minute)(?:h|hrs?|hours|uhr)|(?:h|hr|uhr)) ",
    _resolve_military_time,
)
NUMERIC_RULES = (_MILITARY_RULE, Rule("time", [ANY_DIGIT], rf"{_CLOCK}(?:(?P<meridiem>pm) )?", _resolve_clock))
MERIDIEM_RULE = Rule("time", ["am"], rf"{_CLOCK}(?P<meridiem>am) ", _resolve_clock)  # "am" is also a German word
ENGLISH_RULES = (
    _MILITARY_RULE,
    Rule(
        "time",
        [ANY_DIGIT],
        rf"(?:(?<!good )(?P<leading_day_part>{_DAY_PART}) )?{_CLOCK}(?:(?<=:\d\d )|{_NOT_A_QUANTITY})"
        rf"(?P<marker>oclock )?(?:(?:- )?ish )?{_PERIOD}",
        _resolve_clock,
    ),
    Rule(
        "time",
        [ANY_DIGIT],
        rf"(?P<hour>\d\d?) (?:(?P<separator>[-:] )?(?P<minute>\d\d)|(?:oh|o) (?P<digit>\d)) {_NOT_A_QUANTITY}{_PERIOD}",
        _resolve_spaced_clock,
    ),
    Rule(
        "time",
        ["half", "quarter", "past", "after", "to", "before", "until"],
        r"(?P<offset>half|quarter|\d\d?) (?P<unit>minute |min )?(?:- )?"
        r"(?:(?P<direction>past|after|to|before|until|(?<=quarter )of) (?:- )?)?"
        rf"(?:(?P<hour>\d\d?) {_NOT_A_QUANTITY}(?:oclock )?{_PERIOD}|(?P<name>noon|midday|midnight) )",
        _resolve_offset,
    ),
    Rule(
        "time",
        ["noon", "midday", "midnight", "mid", "lunchtime"],
        r"(?:12(?::00)? (?:oclock )?)?"
        r"(?:(?P<midnight>midnight|mid (?:- )?night)|noon|midday|mid (?:- )?day|lunchtime) ",
        lambda match, _: Resolution(("00:00" if match["midnight"] else "12:00",)),
    ),
    Rule(
        "time",
        ["minute", "min", "hour", "hours", "hr", "hrs"],
        r"(?P<future>in (?:about )?)?(?P<count>\d{1,3}(?:\.\d\d?)?|an?|half an|a couple of) (?P<half>and a half )?"
        r"(?P<unit>minute|min|hours?|hrs?) (?P<trailing_half>and a half )?(?:(?P<direction>from now|ago) )?",
        _resolve_relative_time,
    ),
    Rule("time", ["a", "p"], r"(?P<hour>\d\d?)(?::(?P<minute>\d\d))? (?P<letter>[ap]) ", _resolve_short_meridiem),
    Rule("time", ["now"], "right now ", lambda _, utterance: Resolution((f"{utterance.now:%H:%M}",))),
)
