"""Generators of the user acts that take something back: self-corrections, removals, resets and new items."""

from collections.abc import Iterable

from slotwise.dialogue.state import NOT_MENTIONED
from slotwise.simulate.acts import (
    UserAct,
    clear_slots,
    concatenate_updates,
    dislike_values,
    like_values,
    remove_value,
    replace_likes,
)
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import ActGenerator, SimulationState
from slotwise.simulate.user_acts import (
    generate_describe,
    generate_dislike,
    generate_like,
    realize_pair,
    sample_product,
)


def generate_self_correction(state: SimulationState, slot: str | None = None) -> UserAct:
    """A like whose value is corrected: "thai, no wait, greek". The first value is neither liked nor disliked."""
    realizer, slot = state.realizer, slot or state.sample_slot()
    value = state.sample_new_value(slot)
    mistake, is_replacement = state.sample_new_value(slot, value), state.can_add_like(slot)
    if state.sample_bool(0.25):
        phrase = realize_pair(state, "repair_inline", slot, value, mistake)
        text = realizer.realize_phrase("instead" if is_replacement else "short", phrase, slot)
    else:
        rule = "instead" if is_replacement else state.sample_one(("short", "short", "like_plainly", "brief_like"))
        text = realizer.realize_values("repair_value", slot, value, other=realizer.realize_values(rule, slot, mistake))
    return UserAct("self_correction", text, like_values(slot, value, replace=True))


def generate_description_correction(state: SimulationState) -> UserAct:
    """Likes in several slots, of which one is corrected: "a cheap thai place, sorry, I mean greek"."""
    realizer = state.realizer
    slots = state.sample_slots(state.sample_one((2, 2, 3)), lambda slot: not state.can_add_like(slot))
    values, slot = {slot: state.sample_new_value(slot) for slot in slots}, state.sample_one(slots)
    phrase = realizer.realize_noun_phrase(values)
    first_clause = realizer.realize_phrase(state.sample_one(("short", "like_plainly")), phrase)
    values[slot] = state.sample_new_value(slot, values[slot])
    text = realizer.realize_values("repair_inline", slot, values[slot], other=first_clause)
    return UserAct("self_correction", text, replace_likes(values))


def generate_dislike_correction(state: SimulationState) -> UserAct:
    """Corrects the value of a dislike, or the polarity of a value."""
    realizer, slot = state.realizer, state.sample_slot()
    value = state.sample_new_value(slot)
    rule = state.sample_one(("repair_dislike", "repair_dislike", "repair_to_dislike", "repair_to_like"))
    first_value = state.sample_new_value(slot, value) if rule == "repair_dislike" else value
    first_rule = "like_plainly" if rule == "repair_to_dislike" else "brief_dislike"
    text = realizer.realize_values(rule, slot, value, other=realizer.realize_values(first_rule, slot, first_value))
    updates = like_values(slot, value) if rule == "repair_to_like" else dislike_values(slot, value)
    return UserAct("self_correction", text, updates)


def generate_clear(state: SimulationState) -> UserAct:
    slot = state.sample_slot(lambda slot: state.get_value(slot) != NOT_MENTIONED)
    return UserAct("clear", state.realizer.realize_rule("clear_slot", slot), clear_slots([slot]))


def generate_remove_like(state: SimulationState) -> UserAct:
    slot = state.sample_slot(lambda slot: state.get_value(slot).like)
    value, *others = state.rng.sample(likes := state.get_value(slot).like, len(likes))
    if len(others) == 1 and state.sample_bool(0.4):
        text = realize_pair(state, "remove_keep", slot, value, *others)
    else:
        text = state.realizer.realize_values("remove_like", slot, value)
    return UserAct("remove", text, remove_value(slot, value))


def generate_remove_dislike(state: SimulationState) -> UserAct:
    slot = state.sample_slot(lambda slot: state.get_value(slot).dislike)
    value = state.sample_one(state.get_value(slot).dislike)
    return UserAct("remove", state.realizer.realize_values("remove_dislike", slot, value), remove_value(slot, value))


def generate_restart(state: SimulationState) -> UserAct:
    """Clears every slot, and sometimes continues with a new search."""
    if not state.dialogue_state:
        raise NotApplicableError
    text, cleared = state.realizer.realize_rule("reset"), clear_slots(state.dialogue_state)
    if state.sample_bool(0.55):
        return UserAct("restart", text, cleared)
    state.realizer.is_first_clause = False
    try:
        generator = state.sample_one((generate_like, generate_like, generate_describe, generate_dislike))
        act = _generate_after_clearing(state, cleared, generator)
    finally:
        state.realizer.is_first_clause = True
    text = state.realizer.join_parts("reset_then", [text, act.text])
    return UserAct("restart_task", text, concatenate_updates(cleared, act.updates))


def generate_new_item(state: SimulationState) -> UserAct:
    """Starts the search for another product, which inherits no value from the previous one."""
    noun_slot = state.sample_slot(lambda slot: slot in state.realizer.noun_slots and state.get_value(slot).like)

    def generate_product(state: SimulationState) -> UserAct:
        phrase, values = sample_product(state, noun_slot, state.sample_one((0, 0, 0, 1, 1, 2)))
        return UserAct("new_item", state.realizer.realize_phrase("new_item", phrase), replace_likes(values))

    cleared = clear_slots(state.dialogue_state)
    act = _generate_after_clearing(state, cleared, generate_product)
    if act.updates[noun_slot][-1].value in state.get_value(noun_slot).like:
        raise NotApplicableError
    return act._replace(updates=concatenate_updates(cleared, act.updates))


def _generate_after_clearing(state: SimulationState, slots: Iterable[str], generator: ActGenerator) -> UserAct:
    """Calls `generator` on a dialogue state without `slots`."""
    dialogue_state = state.dialogue_state
    state.dialogue_state = {slot: value for slot, value in dialogue_state.items() if slot not in slots}
    try:
        return generator(state)
    finally:
        state.dialogue_state = dialogue_state
