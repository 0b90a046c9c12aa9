import pytest

from slotwise.dialogue.canonicalize import canonicalize_turn
from slotwise.dialogue.images import EMPTY_HISTORY
from slotwise.dialogue.inputs import TurnInput, build_turn_input, estimate_cost
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import MAX_CHARACTERS, Turn

ONTOLOGY = Ontology(slots={"type": {"values": ["men's shoes", "Dress"]}})


def build_input(**user):
    return build_turn_input(Turn(user=user), ONTOLOGY, EMPTY_HISTORY)


def test_hypotheses_are_sorted_and_normalized():
    assert build_input(nbest=[{"text": "a", "p": 1}, {"text": "b", "p": 3}]).hypotheses == (("b", 0.75), ("a", 0.25))


@pytest.mark.parametrize("character", ["!", "ﷺ"])  # the second normalizes to 18 characters
def test_turn_costs_at_most_about_one_longest_utterance(character):
    nbest = [{"text": character * MAX_CHARACTERS, "p": index + 1} for index in range(20)]
    turn = build_input(nbest=nbest)
    assert [probability for _, probability in turn.hypotheses] == [1.0]
    assert estimate_cost(TurnInput((("cheap thai food", 1.0),))) < 20 < estimate_cost(turn) < 1.5 * MAX_CHARACTERS


def test_canonicalize_turn_ignores_case_and_apostrophe_style_and_leaves_its_input():
    turn = Turn(
        system={"acts": [{"act": "confirm", "slot": "TYPE", "value": "Men’s Shoes"}]},
        user={"images": [{"attributes": {"Type": "dress"}}]},
    )
    original = turn.model_copy(deep=True)
    canonical = canonicalize_turn(turn, ONTOLOGY)
    assert (canonical.system.acts[0].slot, canonical.system.acts[0].value) == ("type", "men's shoes")
    assert canonical.user.images[0].attributes == {"type": "Dress"}
    assert turn == original
