from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotwise.dialogue.parsing import Mention, find_mentions, parse_value
from slotwise.dialogue.values import is_canonical

NOW = datetime(2027, 3, 1, 10)  # a Monday


def get_language(text: str) -> str:
    return "zh" if any("\u4e00" <= character <= "\u9fff" for character in text) else "en"


def find_marked_mention(marked_text: str, value_type: str, language: str = "") -> Mention:
    """Returns the mention whose span is marked with square brackets."""
    span = marked_text.index("["), marked_text.index("]") - 1
    text = marked_text.replace("[", "").replace("]", "")
    mentions = find_mentions(text, language or get_language(text), NOW)
    matches = [mention for mention in mentions if (mention.start, mention.end) == span and mention.type == value_type]
    assert len(matches) == 1, mentions
    return matches[0]


def list_spans(text: str, value_type: str, now: datetime | None = NOW) -> list[str]:
    mentions = find_mentions(text, get_language(text), now)
    return [text[mention.start : mention.end] for mention in mentions if mention.type == value_type]


# Each table maps a marked text to the expected values, separated by spaces.
NUMBERS = {
    "[19,99 euros]": "19.99",
    "[€19,99]": "19.99",
    "[me plus two]": "3",
    "[me +1]": "2",
    "I'm [on my own]": "1",
    "[a foursome]": "4",
    "btwn [20 and 50]": "20..50",
    "b/w [20 and 50]": "20..50",
    "rent is [$1,200].": "1200",
    "[120 bucks]": "120",
    "[19.50]": "19.5",
    "[1.299,00 €]": "1299",
    "[1,50,000]": "150000",
    "[1.5k]": "1500",
    "[one point five million]": "1500000",
    "[two and a half thousand]": "2500",
    "[One Thousand Six Hundred and Twenty]": "1620",
    "[a hundred and fifty quid]": "150",
    "[a couple] of them": "2",
    "[a couple hundred]": "200",
    "[a pair]": "2 1",
    "[a pair] of jeans": "1 2",
    "[half a dozen]": "6",
    "[two dozen]": "24",
    "[two grand]": "2000",
    "[twelve fifty]": "12.5 1250",
    "[twelve pounds fifty]": "12.5",
    "[$12 and 5 cents]": "12.05",
    "[50p]": "0.5 50",
    "[twenty-ish]": "20",
    "[twentyish]": "20",
    "shirt x[2]": "2",
    "[2] $50 shirts": "2",
    "[4],5,6": "4",
    "[just me]": "1",
    "[both]": "2",
    "[me and 3 friends]": "4",
    "[2 adults and three kids]": "5",
    "it is [-5] outside": "-5",
    "for [1] night": "1",
    "arrives in [4] minutes": "4",
    "İ [４２]": "42",
    "[两百五]": "250",
    "[两百零五]": "205",
    "[三千五百万]": "35000000",
    "[1.5万]": "15000",
    "[三千块]": "3000",
    "[三块五]": "3.5",
    "[四点五分]": "4.5",
    "两[三百]": "300",
    "between [20 and 50]": "20..50",
    "between [one hundred and two hundred]": "100..200",
    "[$20 to $50]": "20..50",
    "[20-50]": "20..50",
    "20-[50]": "50",
    "[2-3k]": "2000..3000 2..3000",
    "[20到50]": "20..50",
    "[二到三千元]": "2000..3000 2..3000",
}
TIMES = {
    "[6p]": "18:00",
    "[9:30a]": "09:30",
    "[6,30pm]": "18:30",
    "[qtr past 3]": "15:15 03:15",
    "[6pm].": "18:00",
    "[6 P.M.] works": "18:00",
    "[12 am]": "00:00",
    "[18:00]": "18:00",
    "[06:30]": "06:30",
    "[6.30]": "18:30 06:30",
    "[5.45pm]": "17:45",
    "[1830 hours]": "18:30",
    "[630]": "18:30 06:30",
    "at [9]": "09:00 21:00",
    "[7ish]": "19:00 07:00",
    "[six in the evening]": "18:00",
    "[2 at night]": "02:00",
    "[evening 6:30]": "18:30",
    "from [half past six]": "18:30 06:30",
    "[half six]": "18:30 06:30",
    "[quarter to 1 in the afternoon]": "12:45",
    "[quarter to 12 in the morning]": "11:45",
    "[ten to midnight]": "23:50",
    '[5 o"clock]': "17:00 05:00",
    "[six thirty-five pm]": "18:35",
    "[seven oh five]": "19:05 07:05",
    "[noon]": "12:00",
    "[12 midnight]": "00:00",
    "tomorrow evening at [9]": "21:00 09:00",
    "[8] tonight": "20:00 08:00",
    "good morning, at [7]": "19:00 07:00",
    "[in an hour and a half]": "11:30",
    "from [3 to 5 pm]": "15:00..17:00 03:00..17:00",
    "from [10] to 11 pm": "22:00 10:00",
    "[9-5]": "09:00..17:00",
    "明天[晚上六点半]": "18:30",
    "[差一刻七点]": "18:45 06:45",
    "[六点零五分]": "18:05 06:05",
    "今晚[8点]": "20:00 08:00",
    "下周五[十点]": "10:00 22:00",
    "[下午3点到5点]": "15:00..17:00",
}
DATES = {
    "[firday]": "2027-03-05 2027-03-12",
    "[wensday]": "2027-03-03 2027-03-10",
    "[3 Febuary 2028]": "2028-02-03",
    "[2moro]": "2027-03-02",
    "[in 2 wks]": "2027-03-15",
    "by [the 20] please": "2027-03-20 2027-02-20",
    "[month end]": "2027-03-31",
    "[mid-April]": "2027-04-15 2026-04-15",
    "[Wednesday the week after next]": "2027-03-17",
    "[tonight]": "2027-03-01",
    "[tmrw]": "2027-03-02",
    "the [day after tomorrow]": "2027-03-03",
    "[Fri]": "2027-03-05 2027-03-12",
    "[Monday]": "2027-03-08 2027-03-01",
    "[next Friday]": "2027-03-12 2027-03-05",
    "[Friday next week]": "2027-03-12",
    "[this Saturday]": "2027-03-06",
    "[last Friday]": "2027-02-26",
    "[the 10th]": "2027-03-10 2027-02-10 2027-04-10",
    "the [10th of next month]": "2027-04-10",
    "[Monday the 5th]": "2027-04-05 2027-03-05 2027-02-05",
    "[March 3rd]": "2027-03-03 2026-03-03",
    "the [twenty-first of March]": "2027-03-21 2026-03-21",
    "[Feb 29]": "2028-02-29",
    "[Tue, 18 Dec 2018]": "2018-12-18",
    "[the last Friday of this month]": "2027-03-26",
    "[in three days]": "2027-03-04",
    "[2 months ago]": "2027-01-01",
    "[a week from Friday]": "2027-03-12 2027-03-19",
    "[within a week]": "2027-03-08",
    "the [ninth of June]": "2027-06-09 2026-06-09",
    "[in a fortnight]": "2027-03-15",
    "[end of the month]": "2027-03-31",
    "[this weekend]": "2027-03-06 2027-03-07",
    "[Christmas Eve]": "2027-12-24 2026-12-24",
    "[03/04/2027]": "2027-03-04 2027-04-03",
    "[25/12]": "2027-12-25",
    "[2027-03-05]T18:30": "2027-03-05",
    "between [Friday and Wednesday]": "2027-03-05..2027-03-10",
    "move it from Friday to [Wednesday]": "2027-03-03 2027-03-10",
    "[3-5 June 2027]": "2027-06-03..2027-06-05",
    "June 3-[5]": "2027-06-05 2026-06-05",
    "[今晚]8点": "2027-03-01",
    "[后天]": "2027-03-03",
    "[下周五]十点": "2027-03-12",
    "[3月5号]": "2027-03-05 2026-03-05",
    "[二〇二八年三月五日]": "2028-03-05",
    "[下个月10号]": "2027-04-10",
    "[三天后]": "2027-03-04",
}


@pytest.mark.parametrize(
    ("value_type", "marked_text", "expected"),
    [
        (value_type, *case)
        for value_type, cases in [("number", NUMBERS), ("time", TIMES), ("date", DATES)]
        for case in cases.items()
    ],
)
def test_find_mentions_returns_span_and_values(value_type, marked_text, expected):
    assert find_marked_mention(marked_text, value_type).values == tuple(expected.split())


@pytest.mark.parametrize(
    ("language", "value_type", "marked_text", "expected"),
    [
        ("de", "number", "[zweihundert Euro]", "200"),
        ("de", "number", "[1.500] oder", "1500"),
        ("de", "number", "[19,5]", "19.5"),
        ("de", "number", "für [2] am Freitag", "2"),
        ("de", "date", "am [05.03.2027]", "2027-03-05"),
        ("fr", "number", "[vingt et un]", "21"),
        ("fr", "time", "à [18h30]", "18:30"),
        ("fr", "date", "[05/03/2027]", "2027-03-05"),
        ("ja", "number", "予算は[1,500]円", "1500"),
    ],
)
def test_find_mentions_reads_other_languages(language, value_type, marked_text, expected):
    assert find_marked_mention(marked_text, value_type, language).values[0] == expected


BOUNDS = {
    "upper": [
        "under [50]",
        "south of [50]",
        "sub-[50]",
        "just shy of [50]",
        "no more than [50]",
        "[50] tops",
        "under[50]",
        "no more than, say, [50]",
        "[$50] or less",
        "my budget is about [$50]",
        "nothing over [50]",
        "can’t go above [50]",
        "I don't want to spend more than [£50]",
        "not over [50]",
        "no, under [50]",
        "not red ones under [50]",
        "I don't mind anything under [50]",
        "over 20 but under [50]",
        "min 20 max [50]",
        "[50元]以下",
        "不超过[两百]",
    ],
    "lower": [
        "at least [50]",
        "north of [50]",
        "[50]+",
        "[4] stars or more",
        "no less than [50]",
        "min [20] max 50",
        "[£20] minimum £50 maximum",
        "不能低于[50]",
    ],
    "": ["about [50]", "from [20] to 50", "from 20 to [50]", "from [20 to 50]", "[20] and over 50"],
}


@pytest.mark.parametrize(("bound", "marked_text"), [(bound, text) for bound in BOUNDS for text in BOUNDS[bound]])
def test_find_mentions_sets_bound(bound, marked_text):
    assert find_marked_mention(marked_text, "number").bound == bound


def test_find_mentions_sets_bound_of_dates_and_times():
    assert find_marked_mention("by [Friday]", "date").bound == "upper"
    assert find_marked_mention("after [6]", "time").bound == "lower"
    assert find_marked_mention("not before [6 pm]", "time").bound == "lower"


def test_find_mentions_sets_currency():
    expected = {"[$5]": "USD", "[5 quid]": "GBP", "[EUR 5]": "EUR", "[五块]": "CNY", "[5-9 euros]": "EUR", "[5]": ""}
    assert {text: find_marked_mention(text, "number").unit for text in expected} == expected


def test_find_mentions_omits_nested_values():
    assert list_spans("March 3 at 6:30 pm, in three days, for 4", "number") == ["4"]
    assert list_spans("on 25/12 or 3/4", "time") == []
    assert list_spans("$6 or two hundred for 4 people", "time") == []
    assert list_spans("day after tomorrow", "date") == ["day after tomorrow"]


def test_find_mentions_does_not_read_similar_words_as_values():
    assert not list_spans("Frida had a sundae on the 15 bus", "date")
    assert list_spans("6 a night", "time") == ["6"]


def test_hyphenated_number_words_are_an_amount_or_a_range():
    assert {"250", "2..50"} <= {value for mention in find_mentions("two-fifty", "en", NOW) for value in mention.values}


def test_find_mentions_keeps_ambiguous_overlaps():
    assert list_spans("at 6", "number") == list_spans("at 6", "time") == ["6"]
    assert list_spans("ten to nine", "number") == ["ten", "nine"]
    assert ("08:50", "20:50") in [mention.values for mention in find_mentions("ten to nine", "en", NOW)]


def test_find_mentions_without_now_resolves_only_absolute_dates():
    text = "tomorrow, March 3, Friday, or 3 March 2027"
    assert list_spans(text, "date", now=None) == ["3 March 2027"]
    assert list_spans(text, "number", now=None) == []


@pytest.mark.parametrize(
    ("text", "slot_type", "expected"),
    [
        ("4.0", "integer", "4"),
        ("4.5", "integer", None),
        ("four", "integer", "4"),
        ("1,500", "number", "1500"),
        ("$19.50", "number", "19.5"),
        ("-0", "number", "0"),
        ("-1,500", "number", "-1500"),
        ("twelve fifty", "number", None),
        ("4 or 5", "number", None),
        ("4 cats", "number", None),
        ("1" * 19, "number", None),
        ("", "number", None),
        ("under 50", "number", "..50"),
        ("no less than 50", "number", "50.."),
        ("between 20 and 50", "integer", "20..50"),
        ("20 .. 50.0", "number", "20..50"),
        ("$20..", "number", "20.."),
        ("5..5.0", "number", "5"),
        ("50..20", "number", None),
        ("50-20", "number", None),
        ("..", "number", None),
        ("1..2.5", "integer", None),
        ("50元以下", "number", "..50"),
        ("6 pm", "time", "18:00"),
        ("6:30", "time", "06:30"),
        ("18:30:00", "time", "18:30"),
        ("at six in the evening.", "time", "18:00"),
        ("6", "time", None),
        ("half past six", "time", None),
        ("25:00", "time", None),
        ("6:75", "time", None),
        ("13 am", "time", None),
        ("from 3 to 5 pm", "time", "15:00..17:00"),
        ("6:30-8:00", "time", "06:30..08:00"),
        ("晚上六点半", "time", "18:30"),
        ("2027/03/05", "date", "2027-03-05"),
        ("25/03/2027", "date", "2027-03-25"),
        ("03/04/2027", "date", None),
        ("2027-02-30", "date", None),
        ("Friday", "date", "2027-03-05"),
        ("the 3rd of March", "date", "2027-03-03"),
        ("this weekend", "date", None),
        ("by Friday", "date", "..2027-03-05"),
        ("True", "boolean", "true"),
        ("no", "boolean", "false"),
        ("maybe", "boolean", None),
    ],
)
def test_parse_value_accepts_only_one_unambiguous_value(text, slot_type, expected):
    assert parse_value(text, slot_type, get_language(text), NOW, allow_range=True) == expected
    single_value = None if ".." in (expected or "") else expected
    assert parse_value(text, slot_type, get_language(text), NOW) == single_value


@given(st.integers(0, 10**15), st.dates(date(1900, 1, 1), date(2099, 12, 31)), st.times())
def test_formatted_values_round_trip(number: int, day: date, moment: time):
    for text in (f"{number:,}", f"${number}.00"):
        assert parse_value(text, "integer", "en", None) == str(number)
    for text in (f"{day:%B %d, %Y}", f"{day:%a %d %b %Y}", f"{day:%Y/%m/%d}", f"{day.year}年{day.month}月{day.day}日"):
        assert parse_value(text, "date", get_language(text), None) == day.isoformat()
    for text in (f"{moment:%I:%M %p}", f"{moment:%H%M} hours", f"{moment.hour}:{moment:%M:%S}"):
        assert parse_value(text, "time", "en", None) == f"{moment:%H:%M}"


@given(st.datetimes(datetime(2000, 1, 1), datetime(2100, 1, 1)), st.integers(1, 7))
def test_weekday_resolves_to_coming_day(now: datetime, day_count: int):
    expected = now.date() + timedelta(days=day_count)
    assert parse_value(f"{expected:%A}", "date", "en", now) == expected.isoformat()


FRAGMENTS = sorted(
    {
        word
        for table in (NUMBERS, TIMES, DATES)
        for text in table
        for word in text.replace("[", " ").replace("]", " ").split()
    }
    | {
        "0",
        "00",
        "24",
        "31st",
        "99",
        "9999",
        "9" * 18,
        "9" * 5000,
        "..",
        "-",
        "/",
        ":",
        "亿",
        "点",
        "\ud800",
        "billion",
    }
)


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=2), max_size=12),
    st.sampled_from(["", " "]),
    st.sampled_from(["en", "zh", "de", "xx"]),
    st.sampled_from([NOW, None, datetime.min, datetime.max]),
)
def test_any_text_gives_canonical_values_and_valid_spans(fragments, separator, language, now):
    text = separator.join(fragments)
    for mention in find_mentions(text, language, now):
        assert 0 <= mention.start < mention.end <= len(text)
        assert mention.values
        assert all(is_canonical(value, mention.type, allow_range=True) for value in mention.values)
    for slot_type in ("integer", "number", "date", "time"):
        value = parse_value(text, slot_type, language, now)
        assert value is None or is_canonical(value, slot_type)
