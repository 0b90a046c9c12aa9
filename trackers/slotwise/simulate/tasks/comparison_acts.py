"""Generators of the user acts that relate a value to another one: the liked value, or one that sets nothing."""

from slotwise.dialogue.values import RANGE_SEPARATOR, convert_value, format_range
from slotwise.simulate.acts import SpokenValue, UserAct
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.tasks.clauses import create_act, is_identified_by_value
from slotwise.simulate.tasks.state import TaskState


def generate_comparison(state: TaskState) -> UserAct:
    """Prefers a value to another, which is not disliked: "Friday is better than Thursday"."""
    slot = _sample_open_slot(state, "comparison")
    value, likes = state.sample_spoken_value(slot, is_single=True), state.get_value(slot).like
    other = state.speak_value(slot, likes[0]) if likes else state.sample_spoken_value(slot, value.value, is_single=True)
    if other.form or not is_identified_by_value(state, value):
        raise NotApplicableError
    text = state.realizer.realize_value("comparison", value, other=_protect_distractor(state, other))
    return create_act(state, "comparison", text, [value])


def generate_excess(state: TaskState) -> UserAct:
    """Calls the liked value or upper limit too high or too low, and replaces it: "50 is too much, say 40"."""
    slot = _sample_open_slot(state, "too_high")
    old = _get_liked_end(state, slot)
    new = _sample_same_end(state, old)
    slot_type = state.profiles[slot].type
    old_number, new_number = (convert_value(value.value.strip("."), slot_type) for value in (old, new))
    if old.form == "lower" or not is_identified_by_value(state, new):
        raise NotApplicableError
    rule = "too_high" if sorted([old_number, new_number])[0] == new_number else "too_low"
    fields = {"v": state.realizer.protect_words(new), "other": _protect_distractor(state, old)}
    return create_act(state, "too_much", state.realizer.realize_rule(rule, slot, **fields), [new])


def generate_bare_limit_change(state: TaskState) -> UserAct:
    """Moves the only end of the liked range without naming the end: "make it 80"."""
    slot = _sample_open_slot(state, "bare_limit_change")
    old = _get_liked_end(state, slot)
    if not old.form or state.get_value(slot).like != (old.value,):
        raise NotApplicableError
    new = _sample_same_end(state, old)
    if new.is_bare_number and state.latest_slots != [slot] and float(new.value.strip(".")) < 20:
        raise NotApplicableError  # it could be a quantity
    text = state.realizer.realize_rule("bare_limit_change", slot, v=state.realizer.protect_words(new))
    return create_act(state, "limit", text, [new])


def generate_complaint(state: TaskState) -> UserAct:
    """A comparison without a value sets nothing: "that's too expensive"."""
    return UserAct("complaint", state.realizer.realize_rule("complaint", _sample_open_slot(state, "complaint")))


def generate_third_party(state: TaskState, slot: str | None = None) -> UserAct:
    """States a value, and another that somebody else chose or that applied in the past."""
    slot = slot or _sample_open_slot(state, "others_choice")
    if state.profiles[slot].is_ambiguous or state.can_add_like(slot) or slot in state.ontology.slots:
        raise NotApplicableError
    value = state.sample_spoken_value(slot, is_single=state.profiles[slot].type in ("date", "time"))
    other = _protect_distractor(state, state.sample_spoken_value(slot, value.value, is_single=True))
    statement = state.realizer.realize_value("statement", value)
    return create_act(
        state, "third_party", state.realizer.realize_rule("others_choice", slot, v=statement, other=other), [value]
    )


def generate_requested_third_party(state: TaskState) -> UserAct:
    return generate_third_party(state, state.system_act.questions[0])


def generate_value_after_distractor(state: TaskState) -> UserAct:
    """Mentions a value that sets nothing, and states a value of any slot."""
    realizer, slot = state.realizer, _sample_open_slot(state, "distractor")
    value = state.sample_spoken_value(state.sample_task_slot(state.is_unfilled))
    other = state.sample_spoken_value(slot, value.value, is_single=True)._replace(value="")
    clauses = [realizer.realize_value("distractor", other), realizer.realize_value("statement", value)]
    return create_act(
        state, "wish_in_passing", realizer.join_parts("join_remark", state.rng.sample(clauses, 2)), [value]
    )


def generate_double_change(state: TaskState) -> UserAct:
    """Replaces two values in one clause: "make it navy and size L"."""
    slots = state.list_task_slots(state.is_filled)
    if len(slots) < 2:
        raise NotApplicableError
    values = [state.sample_spoken_value(slot) for slot in state.rng.sample(slots, 2)]
    text = state.realizer.realize_rule("variation", v=state.realizer.realize_fragments(values))
    return create_act(state, "change", text, values)


def _sample_open_slot(state: TaskState, rule: str) -> str:
    """Samples a slot that has `rule`, is not categorical, and does not need to be named."""
    return state.sample_task_slot(
        lambda slot: (
            slot not in state.ontology.slots
            and not (state.profiles[slot].is_ambiguous or state.can_add_like(slot))
            and state.realizer.has_slot_rule(rule, slot)
        )
    )


def _get_liked_end(state: TaskState, slot: str) -> SpokenValue:
    """Returns the liked value or limit. Of a range with two ends, returns the upper one."""
    low, separator, high = state.sample_one(state.get_value(slot).like).partition(RANGE_SEPARATOR)
    return state.speak_value(slot, format_range("", high) if high else low + separator)


def _sample_same_end(state: TaskState, old: SpokenValue) -> SpokenValue:
    new = state.sample_spoken_value(old.slot, old.value, is_single=not old.form, form=old.form)
    if new.value == old.value:
        raise NotApplicableError
    return new


def _protect_distractor(state: TaskState, value: SpokenValue) -> str:
    """Returns words that get no evidence span."""
    return state.realizer.protect_words(value._replace(value=""))
