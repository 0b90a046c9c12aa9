"""Runs the fallback function of docs/evaluating.md."""

import re
from pathlib import Path

import pytest

from slotwise.dialogue.state import SlotBelief, SlotValue, State

PAGE = (Path(__file__).parents[2] / "docs/evaluating.md").read_text(encoding="utf-8")
RED = SlotValue(("red",))


@pytest.mark.parametrize(
    ("belief", "unresolved", "expected_text", "expected_acts"),
    [
        (SlotBelief(RED, 0.6), [], "Did you mean red?", ["confirm"]),
        (SlotBelief(confidence=0.6), [], "Which colour", ["request"]),
        (SlotBelief(RED), [{"source": "user_text", "span": [0, 6], "text": "purple"}], "purple", []),
        (SlotBelief(RED), [{"source": "user_image", "turn": 0, "index": 0}], "that image", []),
    ],
)
def test_documented_fallback_asks_again(belief, unresolved, expected_text, expected_acts):
    namespace = {}
    exec(re.search(r"```python\n(def choose_fallback.*?)```", PAGE, re.DOTALL)[1], namespace)
    text, acts = namespace["choose_fallback"](State({"size": SlotBelief(), "colour": belief}, unresolved=unresolved))
    assert expected_text in text and [act["act"] for act in acts] == expected_acts
    assert namespace["choose_fallback"](State({"colour": SlotBelief(RED, 0.9)})) is None
