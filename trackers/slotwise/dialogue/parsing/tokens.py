"""Splits a text into normalized tokens: lower case, numerals as digits, and abbreviations expanded."""

import re
from decimal import Decimal
from functools import cache
from itertools import accumulate
from typing import NamedTuple

# fmt: off
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
)
# fmt: on
ANY_DIGIT = "0"  # in `Tokens.vocabulary` if any token starts with a digit
MINUS = "−"  # the token of a hyphen that may be a sign
CHINESE_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}

_TEXT2NUM_LANGUAGES = frozenset({"da", "de", "en", "es", "fr", "it", "nl", "pt"})
_DECIMAL_POINT_LANGUAGES = frozenset({"ar", "bn", "en", "he", "hi", "ja", "ko", "ms", "sw", "ta", "th", "tl", "zh"})
_ENGLISH_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_ENGLISH_NUMERAL = re.compile(
    r" (?:zero|one|two|three|four|five|six|seven|eigh|nin|ten|eleven|twe|thir|fort|fif|hundred|thousand|[mb]illion"
    r"|first|second)"
)


def _list_misspellings(word: str) -> list[str]:
    """Returns `word` with each inner letter omitted, and with each pair of inner letters transposed."""
    omissions = [word[:index] + word[index + 1 :] for index in range(1, len(word) - 1)]
    return omissions + [
        word[:index] + word[index + 1] + word[index] + word[index + 2 :] for index in range(1, len(word) - 2)
    ]


_LONG_CALENDAR_WORDS = (*WEEKDAYS, "tomorrow", *(month for month in MONTHS if len(month) > 6))
_ENGLISH_ALIASES = {
    **{typo: word for word in _LONG_CALENDAR_WORDS for typo in _list_misspellings(word)},
    **{"wensday": "wednesday", "wendsday": "wednesday", "saterday": "saturday", "tomm": "tomorrow"},
    **{"wk": "week", "wks": "weeks", "nxt": "next", "qtr": "quarter", "btwn": "between", "ppl": "people"},
    **{name[:3]: name for name in WEEKDAYS + MONTHS},
    **{f"{name}s": name for name in (*WEEKDAYS, "today", "tomorrow")},
    **dict.fromkeys(["tmrw", "tmr", "tmw", "tomoz", "tomoro", "tomorow", "tommorow", "tommorrow"], "tomorrow"),
    **dict.fromkeys(["thur", "thurs"], "thursday"),
    **dict.fromkeys(["mins", "minutes"], "minute"),
    **{"tues": "tuesday", "weds": "wednesday", "sept": "september", "tonite": "tonight", "fourty": "forty"},
    **{"til": "until", "till": "until", "thru": "through", "&": "and"},
}
# Words that are split from a following digit. Any other word with a digit is one token, as a reference number is.
_DIGIT_PREFIXES = (
    *("x", "t", "rs", "usd", "eur", "gbp", "at", "on", "to", "by", "for", "under", "over", "min", "max"),
    *MONTHS,
    *(name[:3] for name in MONTHS),
)
_CHINESE_DIGITS = {"〇": 0, "两": 2, "兩": 2, "俩": 2} | {
    digit: value for value, digit in enumerate("零一二三四五六七八九")
}
# Every replacement is one character, and U+0130 is the only character whose lower case is longer, so offsets hold.
_CHARACTER_REPLACEMENTS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **{zero + value: ord("0") + value for zero in (0x660, 0x6F0, 0x966) for value in range(10)},  # Arabic, Devanagari
    **str.maketrans("İ’‘`´–—‑−〜￥￡", "i''''----~¥£"),
}


class Tokens:
    """Rules match `normalized`, which is a space followed by every word with a trailing space."""

    def __init__(self, text: str, language: str) -> None:
        self.text = (text if text.isascii() else text.translate(_CHARACTER_REPLACEMENTS)).lower()
        matches = list(_compile_tokenizer(language).finditer(self.text))
        self.words = [_normalize_token(match) if match.lastgroup else match[0] for match in matches]
        self.spans = [match.span() for match in matches]
        if language == "en":
            self.words = [_ENGLISH_ALIASES.get(word, word) for word in self.words]
        if _ENGLISH_NUMERAL.search(self.join_words()) if language == "en" else language in _TEXT2NUM_LANGUAGES:
            self._merge_number_words(language)
        self.normalized = self.join_words()
        self.offsets = list(accumulate([len(word) + 1 for word in self.words], initial=1))  # in `normalized`
        self.vocabulary = set(self.words)
        if re.search(" [0-9]", self.normalized):
            self.vocabulary.add(ANY_DIGIT)

    def join_words(self, start: int = 0, end: int | None = None) -> str:
        """Returns a slice of the words in the format of `normalized`."""
        return " ".join(["", *self.words[max(start, 0) : end], ""])

    def get_source(self, start: int, end: int) -> str:
        """Returns the lower-case text of the tokens from `start` to `end`, exclusive."""
        return self.text[self.spans[start][0] : self.spans[end - 1][1]]

    def is_spelled(self, index: int) -> bool:
        """Returns whether the token at `index` starts with a letter in the text."""
        return self.text[self.spans[index][0]].isalpha()

    def _merge_number_words(self, language: str) -> None:
        from text_to_num import find_numbers

        inputs = [
            _NumberWord(word if self._can_be_in_numeral(index, language) else ",")
            for index, word in enumerate(self.words)
        ]
        for number in reversed(find_numbers(inputs, language, 0)):
            start, end = number.start, number.end
            if language == "en" and start and self.words[start - 1] == "a" and self.words[start] in _ENGLISH_SCALES:
                start -= 1
            self.words[start:end] = [f"{number.value:.0f}th" if number.is_ordinal else number.text.replace(",", ".")]
            self.spans[start:end] = [(self.spans[start][0], self.spans[end - 1][1])]

    def _can_be_in_numeral(self, index: int, language: str) -> bool:
        word, previous = self.words[index], self.words[index - 1] if index else ""
        if language != "en":
            return word.isalpha() or word == "-"
        if word == "and":  # "one hundred and two hundred" is two numerals
            return previous in _ENGLISH_SCALES and previous not in self.words[index + 2 : index + 4]
        if word in _ENGLISH_SCALES:  # "3 hundred" is matched by a rule
            return not previous[-1:].isdigit()
        return word == "-" or (word.isalpha() and word != "o" and not word.endswith("s"))  # "the red ones"


class _NumberWord(NamedTuple):
    """Implements text2num's Token protocol."""

    word: str

    def text(self) -> str:
        return self.word

    def nt_separated(self, previous: "_NumberWord") -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return False


@cache
def _compile_tokenizer(language: str) -> re.Pattern[str]:
    """A named group is a token that `_normalize_token` rewrites."""
    letter = r"[^\W\d_\u2e80-\ud7af]"  # a CJK character is a token of its own
    comma_decimal = (
        r"[0-9]{1,3}(?:\.[0-9]{3}){1,6},[0-9]{1,2}|[0-9]+,[0-9]{2}(?= ?(?:€|eur|[ap]m\b))|(?<=€)[0-9]+,[0-9]{2}"
    )
    if language not in _DECIMAL_POINT_LANGUAGES:
        comma_decimal = r"[1-9][0-9]{0,2}(?:[. \u00a0\u202f][0-9]{3}){1,6}(?:,[0-9]+)?|[0-9]+,[0-9]+(?![.,][0-9])"
    alternatives = [
        r"(?P<meridiem>[ap]\. ?m\b\.?|[ap] m\b)",
        r"(?P<contraction>o ?['\"]? ?clock|[a-z]{1,6}n't)",
        r"[a-z]{3,9}(?=ish\b)",
        rf"(?=[a-z]{{1,9}}[0-9])(?:{'|'.join(_DIGIT_PREFIXES)})(?=[0-9])",
        rf"{letter}(?:{letter}|[0-9])*",
        r"(?:[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}(?:/[0-9]{1,2}/|-[0-9]{1,2}-|\.[0-9]{1,2}\.)"
        r"(?:[0-9]{4}|[0-9]{2}))(?![0-9])",
        r"(?P<clock>[0-9]{1,2}[:h][0-9]{2}(?::[0-9]{2})?)(?![0-9])",
        r"(?P<ordinal>[0-9]{1,3}(?:st|nd|rd|th))\b",
        rf"(?P<comma_decimal>{comma_decimal})(?![0-9])",
        r"(?P<grouped>[0-9]{1,3}(?:(?:,[0-9]{2}){0,3},[0-9]{3}){1,6}(?:\.[0-9]+)?)(?![0-9])",
        r"[0-9]+(?:\.[0-9]+)?",
        r"(?P<fraction>(?<![\w.])\.[0-9]+)",
        r"(?P<minus>(?<!\S)-(?=[0-9$£€.]))",
        r"\.\.|[<>]=|\S",
    ]
    if language == "zh":
        digit, scale = f"[{''.join(_CHINESE_DIGITS)}]", f"[{''.join(CHINESE_SCALES)}]"
        term = rf"(?:{digit}|[0-9]{{1,4}}(?:\.[0-9]{{1,4}})?)?{scale}零?"
        weekday = "(?<=[周週期拜])[一二三四五六]"
        last_digit = rf"(?:{digit}|[0-9](?![0-9]))"
        alternatives.insert(0, rf"(?P<chinese>{weekday}|(?:{term}){{1,12}}{last_digit}?|{digit}{{3,}}|零?{digit})")
    return re.compile(rf"(?=\S)(?:{'|'.join(alternatives)})")


def _normalize_token(match: re.Match[str]) -> str:
    word = match[0]
    match match.lastgroup:
        case "meridiem" | "contraction":
            return "".join(filter(str.isalpha, word))
        case "clock":
            return word.replace("h", ":")
        case "ordinal":
            return f"{word[:-2]}th"
        case "comma_decimal" | "grouped":  # the decimal point prevents a match as a time or a year
            integer, _, fraction = word.partition("." if match.lastgroup == "grouped" else ",")
            return f"{''.join(filter(str.isdigit, integer))}.{fraction or 0}"
        case "fraction":
            return f"0{word}"
        case "chinese":
            return _convert_chinese_numeral(word)
    return MINUS


def _convert_chinese_numeral(numeral: str) -> str:
    if not any(character in CHINESE_SCALES for character in numeral):  # digit by digit, as in a year
        return "".join(str(_CHINESE_DIGITS[character]) for character in numeral)
    terms: list[Decimal] = []
    coefficient, last_digit_scale = Decimal(0), 1
    for part in re.findall(r"[0-9.]+|.", numeral):
        if scale := CHINESE_SCALES.get(part):
            while terms and terms[-1] < scale:  # 万 multiplies every term of 三千五百万
                coefficient += terms.pop()
            terms.append((coefficient or Decimal(1)) * scale)
            coefficient, last_digit_scale = Decimal(0), scale // 10  # 两百五 is 250
        elif part == "零":  # 两百零五 is 205
            last_digit_scale = 1
        else:
            coefficient = Decimal(_CHINESE_DIGITS.get(part, part))
    return format((sum(terms) + coefficient * last_digit_scale).normalize(), "f")
