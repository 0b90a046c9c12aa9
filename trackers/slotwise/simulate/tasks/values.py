"""Samples the canonical values of open slots, and the words that people use for them."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from random import Random

from slotwise.dialogue.values import RANGE_SEPARATOR, format_number, format_range
from slotwise.simulate.acts import SpokenValue
from slotwise.simulate.realizer import NotApplicableError, SurfaceRealizer
from slotwise.simulate.state import repeat_by_weight
from slotwise.simulate.tasks.profiles import BOOLEAN_WORDS, SlotProfile
from slotwise.simulate.templates import TemplateSet

EXAMPLE_RATE = 0.4  # the probability of one of the slot's `values`, if it has ten or more
NUMBER_WORD_RATES = {10: 0.5, 100: 0.2, 1000: 0.08}  # by the exclusive upper bound of the number
INFORMAL_COUNT_RATE = 0.2  # the probability of words such as "a dozen", if the count has any
DAY_OFFSETS = [0, 0, *[1] * 6, *list(range(2, 7)) * 4, *list(range(7, 14)) * 2, 14, 14, 21, *range(15, 90, 6)]
MINUTES = repeat_by_weight({0: 26, 30: 12, 15: 4, 45: 4, 10: 1, 20: 1, 40: 1, 50: 1, 5: 1})
DEFAULT_HOURS = [*range(6, 24), *range(9, 21), *range(9, 21)]
DEFAULT_IMPLICIT_HOURS = range(9, 20)  # without opening hours, these need no "am" or "pm"
TIME_RULES = {0: "time_whole", 15: "time_quarter_past", 30: "time_half", 45: "time_quarter_to"}
NEAR_DATE_RULES = {0: "date_today", 1: "date_tomorrow", 2: "date_after_tomorrow"}


class ValueSampler:
    """Without the rules or words for a form, such as a relative date, a value is said as its canonical string."""

    def __init__(self, realizer: SurfaceRealizer, templates: TemplateSet, rng: Random) -> None:
        self._realizer, self._words, self._rng = realizer, templates.words, rng

    def sample_value(self, profile: SlotProfile, now: datetime) -> str:
        """Returns a canonical single value."""
        rng, slot = self._rng, profile.slot
        examples = [value for value in slot.values if slot.type == "text" or RANGE_SEPARATOR not in value]
        if slot.type == "categorical" or rng.random() < EXAMPLE_RATE * min(len(examples) / 10, 1):
            return rng.choice(examples)
        match slot.type:
            case "text":
                return self._sample_text(profile)
            case "boolean":
                return rng.choice(("true", "true", "false"))
            case "date" if profile.role_name == "birth_date":
                return (now.date() - timedelta(rng.randrange(365, 80 * 365))).isoformat()
            case "date":
                offset = rng.choice(DAY_OFFSETS)
                return (now.date() + timedelta(offset + rng.randrange(6) if offset > 21 else offset)).isoformat()
            case "time":
                return f"{rng.choice(profile.hours or DEFAULT_HOURS):02d}:{rng.choice(MINUTES):02d}"
        return self._sample_number(profile, [float(value) for value in examples])

    def speak_value(self, profile: SlotProfile, value: str, now: datetime, is_formal: bool = False) -> SpokenValue:
        """Samples the words for `value`, which may be a range. `is_formal` selects the system's wording."""
        if profile.type == "categorical":
            return SpokenValue(profile.name, value)
        if profile.type == "boolean":
            return SpokenValue(profile.name, value, form=BOOLEAN_WORDS[value.lower()])
        if profile.type == "text":
            return SpokenValue(profile.name, value, value)
        low, separator, high = value.partition(RANGE_SEPARATOR)
        speak: Callable[[SlotProfile, str, datetime, bool], str] = {
            "date": self._speak_limit_date if separator else self._speak_date,
            "time": self._speak_time,
        }.get(profile.type, self._speak_amount)
        if low and high:
            low_words, high_words = speak(profile, low, now, True), speak(profile, high, now, True)
            if profile.type in ("integer", "number") and not is_formal and self._rng.random() < 0.75:
                low_words, high_words = low, speak(profile, high, now, False)
                low_words = low if re.search(r"\d", high_words) else self.spell_number(low)
            return SpokenValue(profile.name, value, low_words, "between", high_words)
        words = speak(profile, low or high, now, is_formal)
        form = ("lower" if low else "upper") if separator else ""
        is_bare = profile.type != "date" and (words.isdigit() or words in self._words.get("numbers", ()))
        return SpokenValue(profile.name, value, words, form, is_bare_number=is_bare or words == low + high)

    def sample_range(self, profile: SlotProfile, now: datetime, form: str) -> str:
        first = self.sample_value(profile, now)
        if form != "between":
            return format_range("", first) if form == "upper" else format_range(first, "")
        if profile.type in ("integer", "number"):
            second = self._round_number(float(first) * self._rng.uniform(1.25, 3) + 1)
            return format_range(first, str(second))
        return format_range(*sorted((first, self.sample_value(profile, now))))

    def spell_number(self, number: str) -> str:
        """Returns a whole number below 1,000 in words, and any other number unchanged."""
        if not (number.isdigit() and "numbers" in self._words):
            return number
        names, value = self._words["numbers"], int(number)
        if value < len(names):
            return names[value]
        if value < 100:
            tens = self._words["tens"][value // 10 - 2]
            if value % 10 == 0:
                return tens
            return self._realizer.realize_rule("number_tens", a=tens, b=self._words["ones"][value % 10 - 1])
        if value >= 1000 or value % 10 or value % 100 == 10:
            return number
        if value == 100 and self._realizer.has_rule("number_one_hundred"):
            return self._realizer.realize_rule("number_one_hundred")
        if value % 100 == 0:
            return self._realizer.realize_rule("number_hundred", a=names[value // 100])
        return self._realizer.realize_rule("number_hundreds", a=names[value // 100], b=self.spell_number(number[1:]))

    def _sample_text(self, profile: SlotProfile) -> str:
        realizer = self._realizer
        word = realizer.realize_rule("invented_word") if realizer.has_rule("invented_word") else ""
        text = " ".join(realizer.realize_rule("example", profile.name, word=word.capitalize()).split())
        casing = self._rng.random()
        if casing < 0.35:
            return text.lower()
        if casing < 0.45 and "@" not in text:
            return " ".join(word[:1].upper() + word[1:] for word in text.split())
        return text

    def _sample_number(self, profile: SlotProfile, examples: list[float]) -> str:
        """Samples log-uniformly, between the role's limits or around the slot's `values`."""
        rng, low, high = self._rng, float(profile.role.minimum), float(profile.role.maximum)
        if examples and min(examples) > 0:
            low, high = min(examples), max(*examples, 2 * min(examples))
        elif profile.role_name in ("price", "count", "quantity", "measure") and rng.random() < 0.05:
            high *= 6
        number = low * ((high + 1) / low) ** rng.random()
        if profile.type == "number" and profile.role_name in ("price", "rating", "measure") and rng.random() < 0.1:
            fraction = rng.choice((".5", ".5", ".99", ".95")) if profile.role_name == "price" else ".5"
            return format_number(Decimal(f"{int(min(number, high - 1))}{fraction}"))
        return str(self._round_number(number))

    def _round_number(self, number: float) -> int:
        if number < 13 or self._rng.random() < 0.15:
            return int(number)
        step = self._rng.choice((5, 10) if number < 130 else (10, 50) if number < 1000 else (100, 500))
        return round(number / step) * step

    def _speak_amount(self, profile: SlotProfile, value: str, now: datetime, is_formal: bool) -> str:
        rng, number = self._rng, Decimal(value)
        word_rate = next((rate for bound, rate in NUMBER_WORD_RATES.items() if number < bound), 0)
        words = self.spell_number(value) if rng.random() < word_rate * (0.4 if is_formal else 1) else value
        if profile.role_name in ("count", "quantity") and not is_formal and rng.random() < INFORMAL_COUNT_RATE:
            with suppress(NotApplicableError):
                return self._realizer.realize_rule(f"informal_{value}", profile.name)
        if profile.role_name != "price":
            return words
        if "." in value:
            words = f"{number:.2f}"
        elif number >= 1000 and rng.random() < 0.4:
            words = f"{number:,}"
        currency = profile.slot.unit.lower() or rng.choice(self._words.get("currencies", [""]))
        draw = rng.random() * (0.55 if is_formal else 1)
        if draw < 0.35 and words[0].isdigit() and (symbols := self._words.get(f"symbols_{currency}")):
            return self._realizer.realize_rule("amount_with_symbol", v=words, unit=rng.choice(symbols))
        if draw < 0.55 and currency and self._realizer.has_rule("amount_with_unit"):
            unit = rng.choice(self._words.get(f"units_{currency}", [currency]))
            return self._realizer.realize_rule("amount_with_unit", v=words, unit=unit)
        return words

    def _speak_date(self, profile: SlotProfile, value: str, now: datetime, is_formal: bool) -> str:
        offset = (date.fromisoformat(value) - now.date()).days
        in_weeks = offset in (7, 14, 21)
        if not is_formal and 1 < offset <= 21 and self._rng.random() < (0.4 if in_weeks else 0.06):
            rule, count = ("date_in_weeks", offset // 7) if in_weeks else ("date_in_days", offset)
            rule = "date_in_one_week" if offset == 7 else rule
            if self._realizer.has_rule(rule):
                number = self._rng.choice((str(count), self.spell_number(str(count))))
                return self._realizer.realize_rule(rule, profile.name, n=number)
        return self._speak_limit_date(profile, value, now, is_formal)

    def _speak_limit_date(self, profile: SlotProfile, value: str, now: datetime, is_formal: bool) -> str:
        """Omits the forms that cannot follow a preposition, such as "in three days"."""
        day, today, words = date.fromisoformat(value), now.date(), self._words
        offset = (day - today).days
        if not all(name in words for name in ("weekdays", "months", "ordinals", "days")):
            return value
        weights: dict[str, float] = {"date_full" if 0 <= offset < 180 else "date_with_year": 4 if is_formal else 2}
        if offset in NEAR_DATE_RULES:
            weights[NEAR_DATE_RULES[offset]] = 3 if offset == 2 else 24
        if 0 < offset < 7:
            weights["date_weekday" if offset + today.weekday() < 7 else "date_coming_weekday"] = 14
        if 7 <= offset + today.weekday() < 14:
            weights["date_next_week"] = 5
        if 0 < offset < 28:
            weights["date_of_month"] = 3
        informal_weights = {
            "date_numeric": 0.4 * (day.day > 12 and 0 < offset < 180),  # with a day up to 12, the order is ambiguous
            "date_month_end": 8 * (1 < offset < 28 and (day + timedelta(1)).day == 1),
            "date_week_after": 0.6 * (7 < offset < 14),
        }
        if not is_formal:
            weights |= {rule: weight for rule, weight in informal_weights.items() if self._realizer.has_rule(rule)}
        return self._realizer.realize_rule(
            self._rng.choices(list(weights), list(weights.values()))[0],
            weekday=self._rng.choice(words["weekdays"][day.weekday()].split("/")),
            month=self._rng.choice(words["months"][day.month - 1].split("/")),
            m=str(day.month),
            d=str(day.day),
            year=str(day.year),
            ordinal=words["ordinals"][day.day - 1],
            day=words["days"][day.day - 1],
        )

    def _speak_time(self, profile: SlotProfile, value: str, now: datetime, is_formal: bool) -> str:
        realizer, random = self._realizer, self._rng.random
        if not realizer.has_rule("time_digits"):
            return value
        hour, minute = map(int, value.split(":"))
        if value == "12:00" and random() < 0.5:
            return realizer.realize_rule("time_noon")
        clock_hour, next_hour = (hour - 1) % 12 + 1, hour % 12 + 1
        fields = {
            "h": str(clock_hour),
            "hh": f"{hour:02d}",
            "mm": f"{minute:02d}",
            "hour": self.spell_number(str(clock_hour)),
            "minute": self.spell_number(str(minute)),
            "next_h": str(next_hour),
            "next_hour": self.spell_number(str(next_hour)),
        }
        if hour == 0 or random() < (0.4 if is_formal else 0.1):
            return realizer.realize_rule("time_24", **fields)
        hours = profile.hours or DEFAULT_IMPLICIT_HOURS
        is_implicit = hour in hours and (hour + 12) % 24 not in hours and random() < (0.25 if is_formal else 0.55)
        if is_formal or minute == 5 or random() < 0.6:
            words = realizer.realize_rule("time_digits" if minute else "time_digits_whole", **fields)
            if not is_implicit and (is_formal or random() < 0.85):
                return realizer.realize_rule("time_am" if hour < 12 else "time_pm", v=words)
        else:
            words = realizer.realize_rule(TIME_RULES.get(minute, "time_minutes"), **fields)
        if is_implicit:
            return words
        if hour == 12 or value == "11:45":  # "twelve in the morning" would be ambiguous
            return realizer.realize_rule("time_24", **fields)
        return realizer.realize_rule(
            "time_morning" if hour < 12 else "time_afternoon" if hour < 18 else "time_evening", v=words
        )
