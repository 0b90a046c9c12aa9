from datetime import date, datetime, time
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotwise.dialogue.turns import Turn
from slotwise.dialogue.values import Range, convert_range, convert_value, format_number, is_canonical, merge_range


@pytest.mark.parametrize(
    ("slot_type", "canonical", "other"),
    [
        ("integer", ["0", "4", "-12"], ["", "04", "-0", "+4", "4.0", "1,500", "４", "4\n", "1" * 19]),
        ("number", ["0", "19.5", "-0.25", "1500"], ["19.50", "19.", ".5", "1e3", "-0", "0.0", "nan", "$5"]),
        ("date", ["2027-03-05", "2028-02-29"], ["2027-02-29", "2027-3-5", "20270305", "0000-01-01"]),
        ("time", ["00:00", "23:59"], ["24:00", "6:30", "18:30:00", "12:60"]),
        ("boolean", ["true", "false"], ["True", "yes", "1"]),
        ("text", ["Rosa's Cantina", "a..b", "x" * 200], ["", " a", "a  b", "a\nb", "x" * 201]),
    ],
)
def test_is_canonical_accepts_one_spelling_of_each_value(slot_type, canonical, other):
    assert [value for value in canonical + other if is_canonical(value, slot_type)] == canonical


@pytest.mark.parametrize(
    ("slot_type", "canonical", "other"),
    [
        ("number", ["..50", "9..", "9..10", "-2..-1.5"], ["..", "5..5", "10..9", "1..2..3", "1...2", "a..b"]),
        ("date", ["2027-03-05..2027-04-01"], ["2027-04-01..2027-03-05", "..2027-02-30"]),
        ("time", ["..18:00", "09:00..10:00"], ["22:00..02:00"]),
    ],
)
def test_range_is_canonical_only_if_allowed_and_ordered(slot_type, canonical, other):
    assert [value for value in canonical + other if is_canonical(value, slot_type, allow_range=True)] == canonical
    assert not any(is_canonical(value, slot_type) for value in canonical)


@given(st.decimals(-(10**17), 10**17, places=3) | st.sampled_from([Decimal("-0.0"), Decimal("1E+3")]))
def test_format_number_is_canonical_and_exact(number):
    assert is_canonical(format_number(number), "number") and Decimal(format_number(number)) == number


@pytest.mark.parametrize(
    ("value", "slot_type", "expected"),
    [
        ("4", "integer", 4),
        ("19.5", "number", 19.5),
        ("2027-03-05", "date", date(2027, 3, 5)),
        ("18:30", "time", time(18, 30)),
        ("false", "boolean", False),
        ("4", "text", "4"),
    ],
)
def test_convert_value_returns_the_python_type(value, slot_type, expected):
    converted = convert_value(value, slot_type)
    assert converted == expected and type(converted) is type(expected)


def test_convert_range_has_none_for_an_open_end():
    ranges = [convert_range(value, "integer") for value in ("..0", "0..", "1..2", "3")]
    assert ranges == [(None, 0), (0, None), (1, 2), (3, 3)]


@pytest.mark.parametrize(
    ("current", "limit", "expected"),
    [
        ("9..", "..50", "9..50"),
        ("10..50", "..40", "10..40"),
        ("10..50", "20..", "20..50"),
        ("10..50", "..5", "..5"),
        ("10..50", "100..", "100.."),
        ("10..50", "..10", "10"),
        ("10..50", "1..2", "1..2"),
        ("10..50", "30", "30"),
        ("30", "..50", "..50"),
    ],
)
def test_merge_range_keeps_the_other_end_unless_they_cross(current, limit, expected):
    assert merge_range(current, limit, "number") == expected


def test_now_is_never_read_as_a_timestamp():
    assert Turn(user={}, now="20270304").now == datetime(2027, 3, 4)
    with pytest.raises(ValueError, match="2027-03-01T10:00"):
        Turn(user={}, now=1800000000)


def test_range_object_is_accepted_in_set_state():
    turn = Turn(user={"set_state": {"price": {"like": [Range(None, 19.5)]}}})
    assert turn.user.set_state["price"].like == ("..19.5",)
