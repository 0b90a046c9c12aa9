from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import DONT_CARE, NOT_MENTIONED, SlotBelief, SlotValue, State
from slotwise.dialogue.updates import Operation, StateUpdate, apply_updates, compute_updates

VALUES = ["red", "blue", "green"]
RANGES = ["..50", "10..", "10..50", "60..", "10"]
ONTOLOGY = Ontology(
    format=2,
    slots={
        "single": {"values": VALUES},
        "multi": {"values": VALUES, "multi": True},
        "price": {"type": "number", "range": True},
        "prices": {"type": "number", "range": True, "multi": True},
        "name": {"type": "text"},
    },
)
VALUES_BY_SLOT = {"single": VALUES, "multi": VALUES, "price": RANGES, "prices": RANGES, "name": ["Elm", "ELM", "Oak"]}
UPDATES = st.lists(
    st.sampled_from(
        [
            StateUpdate(slot, operation, value)
            for slot, values in VALUES_BY_SLOT.items()
            for operation in Operation
            for value in values
        ]
    )
)


def apply_to_slot(slot, value, *operations):
    updates = [StateUpdate(slot, *operation) for operation in operations]
    return apply_updates({slot: value}, updates, ONTOLOGY).get(slot, NOT_MENTIONED)


def test_like_and_dislike_remove_each_other():
    assert apply_to_slot("multi", SlotValue((), ("red", "blue")), (Operation.LIKE, "red")) == SlotValue(
        ("red",), ("blue",)
    )
    assert apply_to_slot("multi", SlotValue(("red", "blue")), (Operation.DISLIKE, "red")) == SlotValue(
        ("blue",), ("red",)
    )


def test_like_replaces_in_single_slot_and_adds_in_multi_slot():
    like_blue = (Operation.LIKE, "blue")
    assert apply_to_slot("single", SlotValue(("red",)), like_blue).like == ("blue",)
    assert apply_to_slot("multi", SlotValue(("red",)), like_blue).like == ("red", "blue")
    replaced = apply_to_slot("multi", SlotValue(("red",), ("green",)), (Operation.CLEAR_LIKES,), like_blue)
    assert replaced == SlotValue(("blue",), ("green",))


def test_dont_care_empties_the_slot_and_ends_with_next_mention():
    assert apply_to_slot("multi", SlotValue(("red",), ("blue",)), (Operation.DONT_CARE,)) == DONT_CARE
    assert apply_to_slot("multi", DONT_CARE, (Operation.LIKE, "red")) == SlotValue(("red",))
    assert apply_to_slot("multi", DONT_CARE, (Operation.DISLIKE, "red")) == SlotValue((), ("red",))


def test_limit_joins_the_liked_range_only_in_a_single_valued_slot():
    assert apply_to_slot("price", SlotValue(("10..",)), (Operation.LIKE, "..50")) == SlotValue(("10..50",))
    assert apply_to_slot("price", SlotValue(("10..",)), (Operation.DISLIKE, "..5")) == SlotValue(("10..",), ("..5",))
    assert apply_to_slot("prices", SlotValue(("10..",)), (Operation.LIKE, "..5")) == SlotValue(("10..", "..5"))


def test_text_is_matched_without_case_and_keeps_its_first_spelling():
    assert apply_to_slot("name", SlotValue(("Elm",)), (Operation.DISLIKE, "ELM")) == SlotValue((), ("Elm",))
    assert apply_to_slot("name", SlotValue((), ("Elm",)), (Operation.LIKE, "elm")) == SlotValue(("Elm",))
    assert apply_to_slot("name", SlotValue(("Elm",)), (Operation.REMOVE, "elm")) == NOT_MENTIONED


@pytest.mark.parametrize("slot", ["price", "name"])
def test_compute_updates_inverts_every_change_of_one_typed_slot(slot):
    operations = list(product((Operation.LIKE, Operation.DISLIKE), VALUES_BY_SLOT[slot]))
    values = {apply_to_slot(slot, NOT_MENTIONED, *pair) for pair in product(operations, repeat=2)}
    for before, after in product(values, repeat=2):
        updates = compute_updates({slot: before}, {slot: after}, ONTOLOGY)
        assert apply_updates({slot: before}, updates, ONTOLOGY)[slot].is_equivalent(after), (before, after)


@given(UPDATES)
def test_updates_never_give_contradictory_state(updates):
    for slot, value in apply_updates({}, updates, ONTOLOGY).items():
        assert len({*value.like, *value.dislike}) == len(value.like) + len(value.dislike)
        assert value.dont_care != bool(value.like or value.dislike)
        assert ONTOLOGY.slots[slot].multi or len(value.like) <= 1


@given(UPDATES, UPDATES)
def test_compute_updates_inverts_apply_updates(first, second):
    before, after = apply_updates({}, first, ONTOLOGY), apply_updates({}, second, ONTOLOGY)
    result = apply_updates(before, compute_updates(before, after, ONTOLOGY), ONTOLOGY)
    assert result.keys() == after.keys()
    assert all(result[slot].is_equivalent(after[slot]) for slot in after)
    assert compute_updates(after, result, ONTOLOGY) == []


def test_to_dict_omits_empty_slots_and_fields():
    beliefs = {"a": SlotBelief(SlotValue((), ("red",)), 0.5), "b": SlotBelief(DONT_CARE, 0.5), "c": SlotBelief()}
    state = State(beliefs, ["price"])
    assert state.to_dict() == {"a": {"dislike": ["red"]}, "b": {"dont_care": True}}
    assert (state["a"].dislike, state.requested, state.confidence) == (("red",), ("price",), 0.25)


def test_unknown_slot_raises_key_error_with_a_suggestion():
    with pytest.raises(KeyError, match="did you mean 'colour'"):
        State.create_empty(["colour"])["color"]
