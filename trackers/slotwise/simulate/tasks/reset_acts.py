"""Generators of the user acts that clear one slot, one item or the whole state."""

from collections.abc import Iterable

from slotwise.dialogue.state import NOT_MENTIONED
from slotwise.dialogue.updates import Operation, StateUpdate
from slotwise.simulate.acts import (
    SlotUpdates,
    UserAct,
    concatenate_updates,
)
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.tasks.clauses import combine_acts
from slotwise.simulate.tasks.intent_acts import generate_task
from slotwise.simulate.tasks.profiles import IntentProfile
from slotwise.simulate.tasks.state import TaskState


def generate_clear(state: TaskState) -> UserAct:
    slot = state.sample_task_slot(lambda slot: state.get_value(slot) != NOT_MENTIONED)
    text = state.realizer.realize_rule("clear", slot)
    return UserAct(
        "clear",
        state.realizer.realize_rule("revision", v=text) if state.sample_bool(0.3) else text,
        _clear_slots([slot]),
    )


def generate_restart(state: TaskState) -> UserAct:
    """Clears every slot, and sometimes states a new task."""
    if not state.dialogue_state or state.used_slots:
        raise NotApplicableError
    cleared = _clear_slots(state.dialogue_state)
    if state.sample_bool(0.5):
        return UserAct("restart", state.realizer.realize_rule("restart"), cleared)
    act = _generate_task_after_clearing(state, cleared)
    return combine_acts(state, "restart_task", UserAct("restart", state.realizer.realize_rule("restart"), cleared), act)


def generate_new_item(state: TaskState) -> UserAct:
    """Starts another item of the same service. Slots that describe the user or the whole order keep their values."""
    cleared = _clear_slots(slot for slot in state.list_mentioned_slots() if not state.profiles[slot].role.persistent)
    has_product = any(slot in cleared for slot in state.realizer.noun_slots)
    if not cleared or state.used_slots or not (has_product or state.system_act.type == "success"):
        raise NotApplicableError
    is_announced = has_product and state.sample_bool(0.4)
    act = _generate_task_after_clearing(state, cleared, state.intent, is_announced)
    if not act.updates or any(value.value in state.get_value(value.slot).like for value in act.spoken_values[:1]):
        raise NotApplicableError
    text = (
        act.text
        if is_announced
        else state.realizer.realize_rule("next_product" if has_product else "next_item", v=act.text)
    )
    return act._replace(type="new_item", text=text, updates=concatenate_updates(cleared, act.updates))


def _generate_task_after_clearing(
    state: TaskState, cleared: SlotUpdates, intent: IntentProfile | None = None, is_announced: bool = False
) -> UserAct:
    dialogue_state = state.dialogue_state
    state.dialogue_state = {slot: value for slot, value in dialogue_state.items() if slot not in cleared}
    try:
        return generate_task(state, intent, is_new_item=True, is_announced=is_announced)
    finally:
        state.dialogue_state = dialogue_state


def _clear_slots(slots: Iterable[str]) -> SlotUpdates:
    return {slot: [StateUpdate(slot, Operation.CLEAR)] for slot in slots}
