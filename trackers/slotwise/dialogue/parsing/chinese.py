"""Rules for Chinese numbers, times and dates. The tokenizer has already converted the numerals to digits."""

import re
from datetime import date, timedelta
from decimal import Decimal

from slotwise.dialogue.parsing import dates
from slotwise.dialogue.parsing.dates import build_date
from slotwise.dialogue.parsing.numbers import NUMBER, build_number
from slotwise.dialogue.parsing.rules import Resolution, Resolver, Rule, Utterance, ValueType, join_alternatives
from slotwise.dialogue.parsing.times import build_time, format_time

_CURRENCIES = {
    **dict.fromkeys(["元", "块", "塊", "块钱", "塊錢", "人民币", "元人民币"], "CNY"),
    **{"美元": "USD", "美金": "USD", "欧元": "EUR", "英镑": "GBP", "日元": "JPY", "港币": "HKD", "港元": "HKD"},
}
_PERIOD_START_HOURS = {  # as in `times.build_time`
    **dict.fromkeys(["凌晨", "清晨", "早上", "早晨"], 0),
    **dict.fromkeys(["晚上", "夜里", "夜间", "晚"], 17),
    **{"上午": 1, "早": 1, "中午": 10, "下午": 12, "傍晚": 12, "半夜": 20, "深夜": 20},
}
_DAY_OFFSETS = {
    **dict.fromkeys(["今天", "今日", "今晚", "今早"], 0),
    **dict.fromkeys(["明天", "明日", "明晚", "明早"], 1),
    **{"后天": 2, "後天": 2, "大后天": 3, "大後天": 3, "昨天": -1, "昨晚": -1, "前天": -2, "大前天": -3},
}
_PERIOD_OFFSETS = {"上上": -2, "上": -1, "这": 0, "這": 0, "本": 0, "下": 1, "下下": 2}
_YEAR_OFFSETS = {"去": -1, "今": 0, "明": 1, "后": 2}
_CONTEXT_TOKENS = 20  # the maximum distance from a time to the preceding word that gives its period

_ANY_PERIOD = join_alternatives(_PERIOD_START_HOURS)
_RELATIVE = f"(?:(?P<relative>{join_alternatives(_PERIOD_OFFSETS)})[个個]?)"
_WEEK = "(?:[周週]|星期|[礼禮]拜)"
_YEAR = rf"(?:(?P<year>\d{{4}}) 年|(?P<relative_year>{join_alternatives(_YEAR_OFFSETS)})年)?"


def add_token_spaces(pattern: str) -> str:
    """Appends the token's trailing space to each Chinese character, and to each class of them, in `pattern`."""
    return re.sub(r"\[[\u4e00-\u9fff]+\]|[\u4e00-\u9fff]", r"(?:\g<0> )", pattern)


def _build_rule(value_type: ValueType, triggers: str, pattern: str, resolve: Resolver) -> Rule:
    """Each character of `triggers` is a token."""
    return Rule(value_type, triggers, add_token_spaces(pattern), resolve)


def _get_group(match: re.Match[str], name: str) -> str:
    """Returns the group without token spaces, or an empty string."""
    return (match[name] or "").replace(" ", "")


def _resolve_price(match: re.Match[str], _: Utterance) -> Resolution | None:
    amount = Decimal(match["amount"]) + Decimal(f"0.{match['tenths'] or 0}{match['hundredths'] or 0}")
    return build_number(amount, unit=_CURRENCIES[_get_group(match, "currency")])


def _resolve_decimal(match: re.Match[str], _: Utterance) -> Resolution | None:
    amount = Decimal(f"{match['integer']}.{_get_group(match, 'fraction')}")
    return build_number(amount, unit=_CURRENCIES.get(_get_group(match, "currency"), ""))


def _resolve_time(match: re.Match[str], utterance: Utterance) -> Resolution:
    minutes = 30 if match["half"] else int(match["minute"] or match["clock_minute"] or 0)
    minutes += 15 * int(match["quarters"] or 0)
    if shortfall := match["leading_shortfall"] or match["trailing_shortfall"]:
        minutes -= int(shortfall.split()[0]) * (15 if "刻" in shortfall else 1)
    start, _ = utterance.get_token_span(match)
    periods = re.findall(_ANY_PERIOD, "".join(utterance.words[max(start - _CONTEXT_TOKENS, 0) : start + 1]))
    likely_start_hour = _PERIOD_START_HOURS[periods[-1]] if periods else None
    start_hour = _PERIOD_START_HOURS.get(_get_group(match, "period"))
    resolution = build_time(match["hour"], minutes, start_hour, likely_start_hour)
    if match["clock_minute"]:  # 24-hour notation
        return resolution._replace(default=format_time(int(match["hour"]) * 60 + minutes))
    return resolution


def _resolve_month_day(match: re.Match[str], utterance: Utterance) -> Resolution:
    month, day_number = int(match["month"]), int(match["day"])
    date(2000, month, day_number)  # raises ValueError for a day that the month lacks in a leap year too
    if match["year"]:
        return build_date(date(int(match["year"]), month, day_number))
    if relative_year := _get_group(match, "relative_year"):
        return build_date(date(utterance.today.year + _YEAR_OFFSETS[relative_year], month, day_number))
    return build_date(*dates.list_occurrences(utterance.today, day_number, month))


def _resolve_day_of_month(match: re.Match[str], utterance: Utterance) -> Resolution:
    if relative := _get_group(match, "relative"):
        return build_date(dates.add_months(utterance.today, _PERIOD_OFFSETS[relative], int(match["day"])))
    resolution = build_date(*dates.list_occurrences(utterance.today, int(match["day"])))
    return resolution._replace(is_exclusive=False)  # 8号 may be a size


def _resolve_weekday(match: re.Match[str], utterance: Utterance) -> Resolution:
    name, relative = _get_group(match, "weekday"), _get_group(match, "relative")
    if name == "末":
        return dates.build_weekend(utterance.today, _PERIOD_OFFSETS.get(relative, 0))
    weekday = int(name) - 1 if name.isdigit() else 6
    if relative:
        return build_date(dates.get_weekday_in_week(utterance.today, weekday, _PERIOD_OFFSETS[relative]))
    return build_date(*dates.list_coming_weekdays(utterance.today, weekday))


def _resolve_duration(match: re.Match[str], utterance: Utterance) -> Resolution:
    count = -int(match["count"]) if match["past"] else int(match["count"])
    if match["months"]:
        return build_date(dates.add_months(utterance.today, count))
    return build_date(utterance.today + timedelta(days=count * 7 if match["weeks"] else count))


def _resolve_relative_time(match: re.Match[str], utterance: Utterance) -> Resolution:
    minutes = int(match["count"] or 0) * (60 if match["hours"] else 1) + (30 if match["half"] else 0)
    return Resolution((f"{utterance.now + timedelta(minutes=minutes):%H:%M}",), is_exclusive=False)


_CURRENCY = f"(?P<currency>{join_alternatives(_CURRENCIES)})"
RULES = (
    _build_rule(
        "number",
        "元块塊币金镑",
        rf"(?P<amount>{NUMBER}) [多来]?{_CURRENCY}"
        r"(?:(?P<tenths>\d) (?![个件张位份斤瓶双本天晚人])(?:[毛角](?:(?P<hundredths>\d) 分?)?)?)?",
        _resolve_price,
    ),
    _build_rule(
        "number",
        "点點",
        rf"(?P<integer>\d{{1,15}}) [点點](?P<fraction>(?:\d ){{1,2}})(?!刻)(?:{_CURRENCY}|分)?",
        _resolve_decimal,
    ),
    _build_rule("number", "打", r"半打", lambda *_: build_number(6)),
    _build_rule("number", "打", r"(?P<count>\d\d?) 打", lambda match, _: build_number(12 * int(match["count"]))),
    _build_rule(
        "number", "负負", rf"[负負](?P<amount>{NUMBER}) ", lambda match, _: build_number(-Decimal(match["amount"]))
    ),
    _build_rule(
        "time",
        "0",
        rf"(?:(?<![今明昨])(?P<period>{_ANY_PERIOD}))?"  # 今晚 is a date, and only orders the values
        r"(?:差(?P<leading_shortfall>\d\d? (?:刻|分钟?)))?(?P<hour>\d\d?)"
        r"(?::(?P<clock_minute>\d\d) | [点點时時](?:[钟鐘整]|(?P<half>半)|(?P<quarters>[13]) 刻"
        r"|差(?P<trailing_shortfall>\d\d? (?:刻|分)?)|(?P<minute>\d\d|\d(?= 分)) (?![个位人张件])分?)?)",
        _resolve_time,
    ),
    _build_rule("time", "午", "中午|正午", lambda *_: Resolution(("12:00",))),
    _build_rule("time", "午", "午夜", lambda *_: Resolution(("00:00",))),
    _build_rule(
        "time",
        "后後",
        r"(?=\d|半)(?:(?P<count>\d{1,3}) [个個]?)?(?P<half>半[个個]?)?"
        "(?:(?P<hours>小[时時]|钟头)|分[钟鐘])[以之]?[后後]",
        _resolve_relative_time,
    ),
    _build_rule("date", "月", rf"{_YEAR}(?P<month>\d\d?) 月(?P<day>\d\d?) [号號日]?", _resolve_month_day),
    _build_rule(  # the end of a range that takes its month from the start
        "date",
        "月",
        rf"{_YEAR}(?P<month>\d\d?) 月\d\d? [号號日]?(?:[到至]|[-~] )(?P<span>(?P<day>\d\d?) [号號日])",
        _resolve_month_day,
    ),
    _build_rule("date", "号號日", rf"(?:{_RELATIVE}月)?(?P<day>\d\d?) [号號日](?!元)", _resolve_day_of_month),
    _build_rule("date", "周週期拜", rf"{_RELATIVE}?{_WEEK}(?P<weekday>[1-7] |[日天末])", _resolve_weekday),
    _build_rule(
        "date",
        "今明天昨",
        f"(?P<name>{join_alternatives(_DAY_OFFSETS)})",
        lambda match, utterance: build_date(utterance.today + timedelta(days=_DAY_OFFSETS[_get_group(match, "name")])),
    ),
    _build_rule(
        "date",
        "后後前",
        rf"(?P<count>\d{{1,4}}) (?:天|[个個]?(?P<weeks>{_WEEK})|(?P<months>[个個]月))[以之]?"
        "(?:[后後]|(?P<past>前))",
        _resolve_duration,
    ),
    _build_rule(
        "date",
        "底末",
        f"{_RELATIVE}?月[底末]",
        lambda match, utterance: build_date(
            dates.get_month_end(utterance.today, _PERIOD_OFFSETS.get(_get_group(match, "relative"), 0))
        ),
    ),
)
