"""Rules for dates."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta

from slotwise.dialogue.parsing.rules import (
    MissingNowError,
    Resolution,
    Rule,
    Utterance,
    deduplicate_values,
    join_alternatives,
)
from slotwise.dialogue.parsing.tokens import ANY_DIGIT, MINUS, MONTHS, WEEKDAYS

_WEEK = timedelta(weeks=1)
_PERIOD_OFFSETS = {"last": -1, "previous": -1, "this": 0, "the": 0, "current": 0, "next": 1, "following": 1}
_DAY_OFFSETS = {
    **dict.fromkeys(["today", "later today", "tonight", "this morning", "this afternoon", "this evening"], 0),
    **{"tomorrow": 1, "day after tomorrow": 2, "overmorrow": 2, "2 moro": 1, "2 morrow": 1},
    **{"yesterday": -1, "last night": -1, "day before yesterday": -2},
}
_HOLIDAYS = {  # (month, day)
    **dict.fromkeys(["christmas", "christmas day", "xmas"], (12, 25)),
    **dict.fromkeys(["new year ' s eve", "new years eve"], (12, 31)),
    **dict.fromkeys(["new year ' s day", "new years day"], (1, 1)),
    **dict.fromkeys(["valentine ' s day", "valentines day", "valentines"], (2, 14)),
    **{"christmas eve": (12, 24), "boxing day": (12, 26), "halloween": (10, 31)},
}
_UNIT_DAYS = {"day": 1, "week": 7, "fortnight": 14}
_COUNTS = {"a": 1, "a couple of": 2, "a couple": 2, "a few": 3}

_ANY_WEEKDAY = join_alternatives(WEEKDAYS)
_ANY_MONTH = join_alternatives(MONTHS)
_WEEKDAY = f"(?P<weekday>{_ANY_WEEKDAY}) "
_LEADING_WEEKDAY = rf"(?:{_WEEKDAY}(?:[.,] )?(?:on )?(?:the )?)?"
_MONTH = f"(?P<month>{_ANY_MONTH}) "
_DAY = r"(?P<day>\d\d?)(?P<ordinal>th)? "
_YEAR = r"(?:(?:, |of |- )?(?P<year>(?:19|20)\d\d) |(?:, |of )?(?P<relative_year>last|this|next) year )?"
_RELATIVE = f"(?P<relative>{join_alternatives(_PERIOD_OFFSETS)}) "
_CONNECTOR = f"(?:-|{MINUS}|to|until|through|and|or) "
_NOT_A_DAY = r"(?!(?:am|pm|oclock|people|nights?|days?|guests|adults) )"
_COUNT = rf"(?P<count>\d{{1,4}}|{join_alternatives(_COUNTS)}) (?:more )?(?P<unit>day|week|fortnight|month|year)s? "


def build_date(*days: date, is_ambiguous: bool = False) -> Resolution:
    values = deduplicate_values(day.isoformat() for day in days)
    if not values:
        raise ValueError("no such date")
    return Resolution(values, None if is_ambiguous else values[0])


def add_months(day: date, month_count: int, day_number: int | None = None) -> date:
    """Without `day_number`, keeps the day of the month, limited to the month's length."""
    year, month_index = divmod(day.year * 12 + day.month - 1 + month_count, 12)
    if day_number is None:
        day_number = min(day.day, monthrange(year, month_index + 1)[1])
    return date(year, month_index + 1, day_number)


def get_month_end(today: date, month_offset: int) -> date:
    month = add_months(today, month_offset)
    return month.replace(day=monthrange(month.year, month.month)[1])


def get_weekday_in_week(today: date, weekday: int, week_offset: int) -> date:
    """A week starts on Monday, whose `weekday` is 0."""
    return today + timedelta(days=weekday - today.weekday(), weeks=week_offset)


def list_coming_weekdays(today: date, weekday: int) -> list[date]:
    """Returns the first such day after `today`, and then today if it is one, or else the day a week later."""
    coming = today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)
    return [coming, today if weekday == today.weekday() else coming + _WEEK]


def list_occurrences(today: date, day_number: int, month: int | None = None) -> list[date]:
    """Returns the next date with this day and month, counting `today`, and then the previous one."""
    first_offset, step = (0, 1) if month is None else (month - today.month, 12)
    days: list[date] = []
    for index in range(-1, 5 if (month, day_number) == (2, 29) else 3):
        with suppress(ValueError):  # the month lacks the day
            day = add_months(today, first_offset + index * step, day_number)
            if day >= today:
                return [day, *days[-1:]]
            days.append(day)
    return []


def _resolve_numeric_date(match: re.Match[str], utterance: Utterance) -> Resolution:
    first, second, third = re.split("[-/.]", match["date"])
    if len(first) == 4:
        return build_date(date(int(first), int(second), int(third)))
    year = int(third) if len(third) == 4 else 2000 + int(third)
    if "." in match["date"] and int(second) <= 12:  # the notation with periods has the day first
        return build_date(date(year, int(second), int(first)))
    days = []
    for month, day_number in _list_month_day_orders(first, second, utterance):
        with suppress(ValueError):
            days.append(date(year, month, day_number))
    return build_date(*days, is_ambiguous=True)


def _list_month_day_orders(first: str, second: str, utterance: Utterance) -> list[tuple[int, int]]:
    orders = [(int(first), int(second)), (int(second), int(first))]
    if utterance.language not in ("en", "zh", "ja", "ko"):
        orders.reverse()
    return [(month, day_number) for month, day_number in orders if 1 <= month <= 12]


def _resolve_numeric_day(match: re.Match[str], utterance: Utterance) -> Resolution:
    """The nearer reading is first. "4/5" may be a rating, so its numbers remain."""
    orders = _list_month_day_orders(match["first"], match["second"], utterance)
    days = []
    with suppress(MissingNowError):
        days = [day for month, number in orders for day in list_occurrences(utterance.today, number, month)[:1]]
    return build_date(*sorted(days), is_ambiguous=True)._replace(is_exclusive=False)


def _resolve_month_day(match: re.Match[str], utterance: Utterance) -> Resolution:
    month, day_number = MONTHS.index(match["month"]) + 1, int(match["day"])
    date(2000, month, day_number)  # raises ValueError for a day that the month lacks in a leap year too
    if match["year"]:
        return build_date(date(int(match["year"]), month, day_number))
    if match["relative_year"]:
        return build_date(date(utterance.today.year + _PERIOD_OFFSETS[match["relative_year"]], month, day_number))
    return _prefer_weekday(match, list_occurrences(utterance.today, day_number, month))


def _prefer_weekday(match: re.Match[str], days: list[date]) -> Resolution:
    """Orders `days` by agreement with the group `weekday`. The result is ambiguous if none agrees."""
    if not (weekday := match.groupdict().get("weekday")):
        return build_date(*days)
    agreeing = [day for day in days if WEEKDAYS[day.weekday()] == weekday]
    return build_date(*agreeing, *days, is_ambiguous=not agreeing)


def _resolve_day_of_month(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    day_number = int(match["day"])
    if not 1 <= day_number <= 31:
        return None
    if match["relative"] not in (None, "the"):
        return build_date(add_months(utterance.today, _PERIOD_OFFSETS[match["relative"]], day_number))
    days = list_occurrences(utterance.today, day_number)
    if days:  # the weekday, or the start of a range, may select the occurrence after the next
        days += list_occurrences(days[0] + timedelta(days=1), day_number)[:1]
    return _prefer_weekday(match, days)


def _resolve_bare_day(match: re.Match[str], utterance: Utterance) -> Resolution:
    """The number in "on the 15" remains, because it may be a size or a bus."""
    return build_date(*list_occurrences(utterance.today, int(match["day"])))._replace(is_exclusive=False)


def _resolve_mid_month(match: re.Match[str], utterance: Utterance) -> Resolution:
    return build_date(*list_occurrences(utterance.today, 15, MONTHS.index(match["month"]) + 1), is_ambiguous=True)


def _resolve_weekday(match: re.Match[str], utterance: Utterance) -> Resolution:
    today, weekday = utterance.today, WEEKDAYS.index(match["weekday"])
    if week := match["leading_week"] or match["trailing_week"]:
        return build_date(get_weekday_in_week(today, weekday, _PERIOD_OFFSETS[week]))
    if match["week_after_next"]:
        return build_date(get_weekday_in_week(today, weekday, 2))
    coming = list_coming_weekdays(today, weekday)
    if match["after_next"]:
        return build_date(coming[0] + _WEEK, get_weekday_in_week(today, weekday, 2), is_ambiguous=True)
    match match["modifier"]:
        case "next" | "following":
            return build_date(get_weekday_in_week(today, weekday, 1), coming[0], coming[0] + _WEEK)
        case "last" | "previous" | "this past":
            previous = today - timedelta(days=(today.weekday() - weekday - 1) % 7 + 1)
            return build_date(previous, get_weekday_in_week(today, weekday, -1))
        case "this":
            return build_date(*sorted(coming)) if today in coming else build_date(coming[0])
    return build_date(*coming)


def _resolve_duration(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    """Resolves "in three days", "two weeks ago", "a week from Friday" and "Thursday in two weeks"."""
    if not (match["future"] or match["past"] or match["origin"]):
        return None
    count, unit = _COUNTS.get(match["count"]) or int(match["count"]), match["unit"]
    origins = [utterance.today + timedelta(days=_DAY_OFFSETS.get(match["origin"], 0))]
    if match["origin"] in WEEKDAYS:
        origins = list_coming_weekdays(utterance.today, WEEKDAYS.index(match["origin"]))
    elif match["weekday"] and unit in ("week", "fortnight"):
        origins = [get_weekday_in_week(utterance.today, WEEKDAYS.index(match["weekday"]), 0)]
    if match["past"]:
        count = -count
    if unit in _UNIT_DAYS:
        resolution = build_date(*(origin + timedelta(days=count * _UNIT_DAYS[unit]) for origin in origins))
    else:
        resolution = build_date(*(add_months(origin, count * (12 if unit == "year" else 1)) for origin in origins))
    # "3 days from Friday" may be a length of stay and its first day, and "within 3 days" a limit on a duration.
    has_start_day = match["origin"] in (*WEEKDAYS, "today", "tomorrow") and match["count"] != "a"
    return resolution._replace(is_exclusive=not (has_start_day or match["future"] == "within"))


def _resolve_period_edge(match: re.Match[str], utterance: Utterance) -> Resolution:
    today, is_end = utterance.today, match["edge"] in ("end", "last day")
    offset = _get_period_offset(match, today)
    if match["unit"] == "week":
        weekdays = (4, 6) if is_end else (0,)
        return build_date(*(get_weekday_in_week(today, weekday, offset) for weekday in weekdays), is_ambiguous=True)
    if match["unit"] == "year":
        return build_date(date(today.year + offset, 12, 31) if is_end else date(today.year + offset, 1, 1))
    return build_date(get_month_end(today, offset) if is_end else add_months(today, offset, 1))


def _resolve_nth_weekday(match: re.Match[str], utterance: Utterance) -> Resolution:
    """Resolves "first Monday of September" and "last Friday of this month"."""
    today, weekday = utterance.today, WEEKDAYS.index(match["weekday"])
    month = add_months(today, _get_period_offset(match, today), 1)
    days = [month.replace(day=day_number) for day_number in range(1, get_month_end(month, 0).day + 1)]
    return build_date([day for day in days if day.weekday() == weekday][int(match["ordinal"] or 0) - 1])


def _get_period_offset(match: re.Match[str], today: date) -> int:
    """Returns the number of months until the group `month`, or else the offset of the group `relative`."""
    if match["month"]:
        return (MONTHS.index(match["month"]) + 1 - today.month) % 12
    return _PERIOD_OFFSETS[match["relative"] or "this"]


def build_weekend(today: date, week_offset: int) -> Resolution:
    days = [get_weekday_in_week(today, weekday, week_offset) for weekday in (5, 6)]
    return build_date(*(day for day in days if day >= today or week_offset < 0), is_ambiguous=True)


def _resolve_holiday(match: re.Match[str], utterance: Utterance) -> Resolution:
    month, day_number = _HOLIDAYS[match["name"]]
    return build_date(*list_occurrences(utterance.today, day_number, month))


NUMERIC_RULES = (
    Rule(
        "date", [ANY_DIGIT], rf"{_LEADING_WEEKDAY}(?P<date>\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}) ", _resolve_numeric_date
    ),
    Rule("date", ["/"], r"(?P<first>\d\d?) / (?P<second>\d\d?) ", _resolve_numeric_day),
)
ENGLISH_RULES = (
    *NUMERIC_RULES,
    Rule("date", MONTHS, rf"{_LEADING_WEEKDAY}{_MONTH}(?:\. |the )?{_DAY}{_NOT_A_DAY}{_YEAR}", _resolve_month_day),
    Rule("date", MONTHS, rf"{_LEADING_WEEKDAY}{_DAY}(?:day )?(?:of |- )?{_MONTH}{_YEAR}", _resolve_month_day),
    # The end of a range that takes its month from the other end: "March 3-5" and "the 3rd to the 5th of March".
    Rule(
        "date",
        MONTHS,
        rf"{_MONTH}(?:(?:the )?\d\d?(?:th)? )?{_CONNECTOR}"
        rf"(?P<span>(?:the )?{_DAY}{_NOT_A_DAY}(?!(?:of )?{_ANY_MONTH} ){_YEAR})",
        _resolve_month_day,
    ),
    Rule(
        "date",
        MONTHS,
        rf"(?P<span>(?:the )?{_DAY})(?={_CONNECTOR}(?:the )?\d\d?(?:th)? (?:of )?{_MONTH}{_YEAR})",
        _resolve_month_day,
    ),
    Rule(
        "date",
        [f"{day_number}th" for day_number in range(1, 32)] + [f"0{day_number}th" for day_number in range(1, 10)],
        rf"(?:{_WEEKDAY}(?:, )?(?:the )?|the (?!\S+ of \S+ month ))?(?P<day>\d\d?)th "
        rf"(?!(?:of )?{_ANY_MONTH} |(?:1|option|floor|class|street|avenue) )(?:(?:of )?{_RELATIVE}month )?",
        _resolve_day_of_month,
    ),
    Rule(
        "date",
        WEEKDAYS,
        r"(?:(?P<leading_week>last|this|next) week (?:, |on )?"
        rf"|(?P<modifier>next|following|last|previous|this past|this coming|this|coming) )?{_WEEKDAY}"
        r"(?:(?:, |of )?(?P<trailing_week>last|this|next) week "
        r"|(?:, |of )?(?:the )?(?P<week_after_next>week after next) |(?P<after_next>after next|week) )?",
        _resolve_weekday,
    ),
    Rule(
        "date",
        [phrase.split()[-1] for phrase in _DAY_OFFSETS],
        f"(?P<name>{join_alternatives(_DAY_OFFSETS)}) ",
        lambda match, utterance: build_date(utterance.today + timedelta(days=_DAY_OFFSETS[match["name"]])),
    ),
    Rule(
        "date",
        [f"{unit}{suffix}" for unit in (*_UNIT_DAYS, "month", "year") for suffix in ("", "s")],
        rf"(?:(?:{_WEEKDAY})?(?P<future>in|within) (?:about |the next )?)?{_COUNT}(?:(?:' )?(?:s )?time )?"
        rf"(?:(?P<past>ago) |(?:(?:from|after|on) (?:this )?)?(?P<origin>now|today|tomorrow|{_ANY_WEEKDAY}) )?",
        _resolve_duration,
    ),
    Rule(
        "date",
        ["end", "start", "beginning", "last"],
        rf"(?P<edge>end|last day|start|beginning) of (?:(?:{_RELATIVE})?(?P<unit>week|month|year) |{_MONTH})",
        _resolve_period_edge,
    ),
    Rule(
        "date",
        WEEKDAYS,
        rf"(?:the )?(?:(?P<ordinal>[1-4])th|last) {_WEEKDAY}(?:of|in) (?:{_RELATIVE}month |{_MONTH})",
        _resolve_nth_weekday,
    ),
    Rule(
        "date",
        ["the"],
        r"(?:on|by|before|until) (?P<span>the (?P<day>\d\d?) )(?=$|[.,?!] |(?:at|please|if|instead) )",
        _resolve_bare_day,
    ),
    Rule("date", ["mid", "middle"], rf"(?:mid (?:- )?|middle of ){_MONTH}", _resolve_mid_month),
    Rule("date", ["end"], "month (?:- )?end ", lambda _, utterance: build_date(get_month_end(utterance.today, 0))),
    Rule(
        "date",
        ["weekend"],
        f"(?:{_RELATIVE})?weekend ",
        lambda match, utterance: build_weekend(utterance.today, _PERIOD_OFFSETS[match["relative"] or "this"]),
    ),
    Rule(
        "date",
        ["week"],
        "next week ",
        lambda _, utterance: build_date(
            utterance.today + _WEEK, get_weekday_in_week(utterance.today, 0, 1), is_ambiguous=True
        ),
    ),
    Rule(
        "date", [name.split()[0] for name in _HOLIDAYS], f"(?P<name>{join_alternatives(_HOLIDAYS)}) ", _resolve_holiday
    ),
)
