"""Rules, which match a regular expression against normalized tokens and resolve the match to canonical values."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime
from functools import cached_property
from typing import Literal, NamedTuple

from slotwise.dialogue.parsing.tokens import Tokens

ValueType = Literal["number", "date", "time"]


class Resolution(NamedTuple):
    values: tuple[str, ...]  # the most plausible first
    default: str | None = None  # which of several `values` the match means without context; None if it is ambiguous
    unit: str = ""
    is_exclusive: bool = True  # whether the match suppresses the shorter matches inside it

    def get_unambiguous_value(self) -> str | None:
        return self.values[0] if len(self.values) == 1 else self.default


class Candidate(NamedTuple):
    start: int  # token indices
    end: int
    type: ValueType
    resolution: Resolution


class MissingNowError(Exception):
    """A relative value was matched, and `now` is None."""


class Utterance(Tokens):
    def __init__(self, text: str, language: str, now: datetime | None) -> None:
        super().__init__(text, language)
        self.language = language
        self._now = now

    @property
    def now(self) -> datetime:
        if self._now is None:
            raise MissingNowError
        return self._now

    @property
    def today(self) -> date:
        return self.now.date()

    def get_token_span(self, match: re.Match[str]) -> tuple[int, int]:
        """Returns the token indices of the group `span`, or of the whole match if the pattern has no such group."""
        start, end = match.span("span" if "span" in match.re.groupindex else 0)
        return bisect_left(self.offsets, start), bisect_left(self.offsets, end)


Resolver = Callable[[re.Match[str], Utterance], Resolution | None]


class Rule:
    """Every token in `pattern` ends with a space, and every repetition is bounded or within one token.

    The rule is skipped for an utterance that contains none of `triggers`. `resolve` rejects a match by returning None,
    or by raising ValueError or OverflowError, as `datetime` does for a value that does not exist.
    """

    def __init__(self, value_type: ValueType, triggers: Iterable[str], pattern: str, resolve: Resolver) -> None:
        self.type = value_type
        self.triggers = frozenset(triggers)
        self._pattern = pattern
        self._resolve = resolve

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile(f" (?:{self._pattern})", re.ASCII)

    def find_candidates(self, utterance: Utterance) -> Iterator[Candidate]:
        offset = 0
        while match := self._regex.search(utterance.normalized, offset):
            try:
                resolution = self._resolve(match, utterance)
            except MissingNowError:
                resolution = Resolution(())  # still suppresses the 3 in "March 3"
            except (ValueError, OverflowError):
                resolution = None
            if resolution:
                yield Candidate(*utterance.get_token_span(match), self.type, resolution)
            is_consumed = resolution and resolution.is_exclusive
            offset = match.end() - 1 if is_consumed else match.start() + 1


def join_alternatives(phrases: Iterable[str]) -> str:
    """Returns a pattern without a trailing space that matches the longest of the literal `phrases`."""
    return f"(?:{'|'.join(map(re.escape, sorted(phrases, key=len, reverse=True)))})"


def deduplicate_values(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))
