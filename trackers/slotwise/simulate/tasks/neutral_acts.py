"""Generators of the user acts that leave the state unchanged."""

from slotwise.simulate.acts import (
    UserAct,
)
from slotwise.simulate.tasks.state import TaskState


def generate_distractor(state: TaskState) -> UserAct:
    """Mentions a number, a date, a time or a name that sets nothing."""
    if state.sample_bool(0.55):
        return UserAct("in_passing", realize_aside(state))
    slot = state.sample_task_slot(
        lambda slot: slot not in state.ontology.slots and state.realizer.has_slot_rule("distractor", slot)
    )
    value = state.sample_spoken_value(slot, is_single=True)
    return UserAct("in_passing", state.realizer.realize_value("distractor", value._replace(value="")))


def realize_aside(state: TaskState) -> str:
    """Returns a clause that sets nothing. It has no order number if any slot could hold one."""
    has_code = any(profile.role_name == "code" for scope in state.scopes for profile in scope.profile.slots.values())
    rules = ("task_aside", "remark", "remark", *(() if has_code else ("reference_aside",)))
    return state.realizer.realize_filler(state.sample_one(rules))


def generate_small_talk(state: TaskState) -> UserAct:
    return UserAct("chat", state.realizer.realize_filler("small_talk"))


def generate_opening(state: TaskState) -> UserAct:
    return UserAct("chat", state.realizer.realize_filler("task_opening"))


def generate_finish(state: TaskState) -> UserAct:
    return UserAct("chat", state.realizer.realize_filler("finish"))
