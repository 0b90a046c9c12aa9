"""Rules for numbers and prices."""

import re
from decimal import Decimal

from slotwise.dialogue.parsing.rules import Resolution, Rule, Utterance, deduplicate_values, join_alternatives
from slotwise.dialogue.parsing.tokens import ANY_DIGIT, MINUS
from slotwise.dialogue.values import format_number, is_canonical

NUMBER = r"\d{1,18}(?:\.\d{1,18})?"
SCALES = {
    **{"dozen": 12, "hundred": 100, "k": 1000, "grand": 1000, "thousand": 1000},
    **{"m": 10**6, "mil": 10**6, "million": 10**6, "bn": 10**9, "billion": 10**9},
}
_CODES = ("usd", "eur", "gbp", "cny", "jpy", "inr", "krw", "cad", "aud", "nzd", "chf", "sek", "nok", "dkk", "hkd")
_SYMBOLS = {"$": "USD", "£": "GBP", "€": "EUR", "¥": "JPY", "₹": "INR", "₩": "KRW", "rs": "INR", "rmb": "CNY"}
_SYMBOLS |= {code: code.upper() for code in _CODES}
_NAMES = {"dollar": "USD", "us dollar": "USD", "buck": "USD", "pound": "GBP", "quid": "GBP", "euro": "EUR"}
_NAMES |= {"yen": "JPY", "yuan": "CNY", "rupee": "INR", "franc": "CHF"}
CURRENCIES = _SYMBOLS | _NAMES | {f"{name}s": code for name, code in _NAMES.items()}
_PREFIX = rf"(?:(?P<prefix>{join_alternatives(_SYMBOLS)}) )?"
_SUFFIX = rf"(?:(?P<suffix>{join_alternatives(CURRENCIES)}) )"
_CENTS = "(?:cents?|pence|p) "
_APPROXIMATION = "(?:(?:- )?ish )?"
_QUANTITIES = {
    **dict.fromkeys(["just me", "only me", "just myself", "myself", "alone", "solo", "single", "a single", "once"], 1),
    **dict.fromkeys(["both", "couple", "a couple", "twice", "double"], 2),
    **{"on my own": 1, "a trio": 3, "a foursome": 4},
    **{"a few": 3, "half dozen": 6, "half a dozen": 6, "a half dozen": 6, "dozen": 12, "a dozen": 12, "none": 0},
    **{"a grand": 1000, "half a grand": 500, "half a 1000000": 500_000, "half 1000000": 500_000},
}
_BANKNOTES = {"fiver": 5, "tenner": 10}
_COMPANIONS = "wife|husband|partner|girlfriend|boyfriend|friend|mum|mom|mother|dad|father|son|daughter|sister|brother"
_COMPANION = rf"(?:(?:my|a|our) (?:{_COMPANIONS}|colleague|boss|kid|child|baby) )"
_PEOPLE = "(?:adults?|child|children|kids?|friends?|others?|more|people|guests?|colleagues?|seniors?|men|women) "
_PARTY_MEMBER = rf"(?:(?:me|myself|i) |{_COMPANION}|(?:my |our )?\d\d? (?:of my |other )?{_PEOPLE})"


def build_number(*amounts: Decimal | int, unit: str = "", is_exclusive: bool = True) -> Resolution | None:
    """Returns None if no amount is small enough for a canonical string."""
    values = deduplicate_values(value for value in map(format_number, amounts) if is_canonical(value, "number"))
    return Resolution(values, None, unit, is_exclusive) if values else None


def _get_unit(match: re.Match[str], utterance: Utterance) -> str:
    currency = match["suffix"] or match["prefix"]
    return "CNY" if currency == "¥" and utterance.language == "zh" else CURRENCIES.get(currency, "")


def _resolve_amount(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    groups = match.groupdict()
    amount = Decimal(match["amount"])
    if groups.get("half"):
        amount += Decimal("0.5")
    amount *= SCALES.get(groups.get("scale") or "", 1) * int(groups.get("power") or 1)
    is_exclusive = groups.get("scale") != "m"  # "5 m" may be a length
    return build_number(amount, unit=_get_unit(match, utterance), is_exclusive=is_exclusive)


def _resolve_negative(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    return build_number(-Decimal(match["amount"]), unit=_get_unit(match, utterance), is_exclusive=False)


def _resolve_cents(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    amount = int(match["amount"] or 0) + Decimal(match["cents"]) / 100
    if match["amount"]:
        return build_number(amount, unit=_get_unit(match, utterance))
    return Resolution((format_number(amount), str(int(match["cents"]))), format_number(amount))


def _resolve_digit_groups(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    """The text "twelve fifty" is 12.50 or 1250, and "twelve pounds fifty" is 12.50."""
    decimal = Decimal(f"{match['amount']}.{match['cents']}")
    if match["infix"]:
        return build_number(decimal, unit=CURRENCIES[match["infix"]], is_exclusive=False)
    if not utterance.is_spelled(utterance.get_token_span(match)[0]):
        return None
    return build_number(decimal, decimal * 100, unit=_get_unit(match, utterance), is_exclusive=False)


def _resolve_quantity(match: re.Match[str], utterance: Utterance) -> Resolution | None:
    amount = _QUANTITIES[match["quantity"]] * (SCALES.get(match["scale"]) or int(match["scale"] or 1))
    return build_number(amount, unit=CURRENCIES.get(match["suffix"], ""))


def _resolve_party_size(match: re.Match[str], _: Utterance) -> Resolution | None:
    members = re.findall(f"(?<= ){_PARTY_MEMBER}", match[0])
    counts = [int("".join(filter(str.isdigit, member)) or 1) for member in members]
    return build_number(sum(counts), is_exclusive=False)


NEGATIVE_RULE = Rule(
    "number",
    [MINUS, "minus", "negative"],
    rf"(?<!\d )(?:{MINUS}|minus|negative) {_PREFIX}(?P<amount>{NUMBER}) {_SUFFIX}?",
    _resolve_negative,
)
# A currency symbol that precedes a number is that number's prefix, and not the previous number's suffix.
_UNLESS_PREFIX = r"(?![$£€¥] \d)"
NUMERIC_RULES = (
    Rule(
        "number",
        [ANY_DIGIT],
        rf"{_PREFIX}(?P<amount>{NUMBER}) (?:(?P<scale>k) )?(?:{_UNLESS_PREFIX}{_SUFFIX})?",
        _resolve_amount,
    ),
    NEGATIVE_RULE,
)
ENGLISH_RULES = (
    Rule(
        "number",
        [ANY_DIGIT],
        rf"{_PREFIX}(?P<amount>{NUMBER})(?:th)? (?P<half>and a half )?"
        rf"(?:(?P<scale>{join_alternatives(SCALES.keys() - {'m'})}) |(?P<power>1000000(?:000)?|(?<=half )1000) )?"
        rf"{_APPROXIMATION}(?:{_UNLESS_PREFIX}{_SUFFIX})?",
        _resolve_amount,
    ),
    Rule("number", ["m"], rf"{_PREFIX}(?P<amount>{NUMBER}) (?P<scale>m) {_SUFFIX}?", _resolve_amount),
    NEGATIVE_RULE,
    Rule(
        "number",
        ["cent", "cents", "pence", "p"],
        rf"(?:{_PREFIX}(?P<amount>\d{{1,15}}) {_SUFFIX}?(?:and )?)?(?P<cents>\d\d?) {_CENTS}",
        _resolve_cents,
    ),
    Rule(
        "number",
        [ANY_DIGIT],
        rf"{_PREFIX}(?P<amount>\d{{1,3}}) (?:(?P<infix>{join_alternatives(CURRENCIES.keys() - _SYMBOLS.keys())}) |- )?"
        rf"(?P<cents>\d\d) {_SUFFIX}?",
        _resolve_digit_groups,
    ),
    Rule(
        "number",
        [phrase.split()[-1] for phrase in _QUANTITIES],
        rf"(?P<quantity>{join_alternatives(_QUANTITIES)}) (?:(?:of )?(?P<scale>1000?|grand|dozen) )?{_SUFFIX}?",
        _resolve_quantity,
    ),
    # "A pair of jeans" is one item.
    Rule("number", ["pair"], "a pair (?!of )", lambda *_: Resolution(("2", "1"), "2")),
    Rule("number", ["pair"], "(?P<span>a pair )of ", lambda *_: build_number(1, 2)),
    Rule(
        "number",
        _BANKNOTES,
        "(?:a )?(?P<name>fiver|tenner) ",
        lambda match, _: build_number(_BANKNOTES[match["name"]], unit="GBP"),
    ),
    Rule(
        "number",
        ["plus", "+"],
        rf"(?:me|myself) (?:plus|\+) (?P<count>\d\d?) (?!{_PEOPLE})",
        lambda match, _: build_number(int(match["count"]) + 1, is_exclusive=False),
    ),
    Rule("number", ["no"], rf"(?P<span>no )(?!more ){_PEOPLE}", lambda *_: build_number(0)),
    Rule(
        "number",
        ["and", "plus"],
        rf"{_PARTY_MEMBER}(?:, {_PARTY_MEMBER}){{0,3}}(?:, )?(?:(?:and|plus) {_PARTY_MEMBER}){{1,3}}",
        _resolve_party_size,
    ),
)
