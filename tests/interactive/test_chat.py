import io
import logging
import re

import pytest

import slotwise
from slotwise.data.dataset import Dataset
from slotwise.dialogue.ontology import Slot
from slotwise.dialogue.state import State
from slotwise.interactive.chat import run_chat
from slotwise.interactive.session import format_value


@pytest.fixture
def run_lines(project, monkeypatch, capsys, caplog):
    """Returns a function that sends lines to a chat with a stored model, and returns the lines of its output."""

    def run_model(name, *lines, catalog=None):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        with caplog.at_level(logging.INFO):
            run_chat(slotwise.load(project / "bundles" / name), catalog)
        return capsys.readouterr().out.splitlines()

    return run_model


def test_chat_prints_the_state_and_continues_after_errors(project, run_lines, caplog):
    product = Dataset(project / "shop").catalog[0]
    lines = ["/foto", "/photo missing.jpg", f"/photo {product.path}", "like this", "/quit", "not read"]
    output = run_lines("fusion-float", *lines)
    assert "did you mean '/photo'" in caplog.text and "missing.jpg" in caplog.text
    [colour_line] = [line for line in output if line.split()[0] == "colour"]
    assert colour_line.split()[1] == product.attributes["colour"] and colour_line.endswith("1 of turn 1")
    assert sum("confidence" in line for line in output) == 1


def test_chat_with_a_catalog_shows_matches_that_the_next_turn_can_refer_to(project, run_lines):
    lines = ["/show", "like the second one", "/reset", "not red"]
    output = run_lines("fusion-float", *lines, catalog=slotwise.Catalog(project / "shop"))
    colour, number = re.fullmatch(r"  colour  (\w+) .* shown photo (\d) of turn 1", output[5]).groups()
    assert output[int(number)].startswith(f"  {number}. {colour}, ")
    assert " products match. Which " in output[-5] and not any("red" in line for line in output[-4:])


def test_chat_names_the_words_of_each_value_and_what_was_not_understood(project, run_lines, monkeypatch):
    assert run_lines("fusion-float", "green or yellow")[0].endswith("← “green”, “yellow”")
    unresolved = [{"source": "user_text", "span": [0, 6], "text": "purple"}]
    state = State(State.create_empty(["colour"]).beliefs, unresolved=unresolved)
    monkeypatch.setattr("slotwise.models.tracker.LocalTracker.advance", lambda *_: [(state, None)])
    output = run_lines("template", "purple", catalog=slotwise.Catalog(project / "shop"))
    assert output[0] == "  not understood: “purple”" and "I did not understand “purple”" in output[2]


def test_chat_rejects_images_for_a_text_model_and_resets(project, run_lines, caplog):
    output = run_lines(
        "template", f"/show {project / 'shop-images/0.png'}", "like the first one", "not red", "/reset", "hello"
    )
    assert "does not read images" in caplog.text
    assert output[0].split()[:3] == ["colour", "not", "red"] and output[-1].startswith("  empty state")


def test_chat_sets_and_clears_slots(run_lines, caplog):
    output = run_lines(
        "template", "/set red", "/set colour = Red", "/set size=small", "/set x=1", "", "/set colour=", "", "/quit"
    )
    assert "SLOT=VALUE" in caplog.text
    slot_lines = [line.split()[:2] for line in output if "confidence" not in line]
    assert slot_lines == [["colour", "red"], ["size", "small"], ["colour", "nothing"], ["size", "small"]]


@pytest.mark.parametrize(
    ("slot_type", "unit", "value", "expected"),
    [
        ("number", "USD", "..50", "at most 50 USD"),
        ("number", "USD", "19.5..50", "19.5 to 50 USD"),
        ("integer", "", "4..", "at least 4"),
        ("date", "", "2027-03-05", "Fri 2027-03-05"),
        ("date", "", "..2027-03-05", "Fri 2027-03-05 or earlier"),
        ("time", "", "18:30..", "18:30 or later"),
        ("boolean", "", "false", "no"),
        ("text", "", "Wait.. what", "Wait.. what"),
    ],
)
def test_typed_values_are_formatted_in_words(slot_type, unit, value, expected):
    assert format_value(value, Slot(type=slot_type, unit=unit)) == expected
