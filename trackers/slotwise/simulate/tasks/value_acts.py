"""Generators of the user acts that like, dislike or change the values of the active service."""

from contextlib import suppress

from slotwise.simulate import act_weights
from slotwise.simulate.acts import (
    SpokenValue,
    UserAct,
    concatenate_updates,
    dislike_values,
    like_values,
    set_dont_care,
)
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import repeat_by_weight
from slotwise.simulate.tasks.clauses import create_act, inform_values, is_identified_by_value, realize_details
from slotwise.simulate.tasks.state import TaskState

INFORM_VALUE_COUNTS = repeat_by_weight({1: 6, 2: 3, 3: 1})


def generate_inform(state: TaskState) -> UserAct:
    return inform_values(state, "inform", state.sample_unfilled_values(state.sample_one(INFORM_VALUE_COUNTS)))


def generate_change(state: TaskState, slot: str | None = None) -> UserAct:
    """Replaces a liked value, or one end of a liked range."""
    realizer = state.realizer
    if not slot:
        latest = state.list_task_slots(lambda slot: slot in state.latest_slots and state.is_filled(slot))
        slot = (
            state.sample_one(latest) if latest and state.sample_bool(0.35) else state.sample_task_slot(state.is_filled)
        )
    value, likes = state.sample_spoken_value(slot), state.get_value(slot).like
    draw = state.rng.random()
    if draw < 0.12 and len(likes) == 1 and slot not in state.ontology.slots and not value.form:
        old = state.speak_value(slot, likes[0])
        if old.form or not is_identified_by_value(state, value):
            raise NotApplicableError
        text = realizer.realize_value("correction", value, other=realizer.protect_words(old))
    elif draw < 0.35 and not state.is_multi(slot):
        text = realizer.realize_rule("revision", v=realizer.realize_value("statement", value))
    else:
        is_plain = is_identified_by_value(state, value) and state.sample_bool(0.65)
        text = realizer.realize_value("plain_change" if is_plain else "slot_change", value)
        text = realizer.realize_rule("revision", v=text) if state.sample_bool(0.45) else text
    values = [value]
    if state.profiles[slot].type == "date" and state.sample_bool(0.35):
        with suppress(NotApplicableError):
            time_slot = state.sample_task_slot(lambda other: state.profiles[other].role_name == "time")
            values.append(state.sample_spoken_value(time_slot))
    return create_act(
        state,
        "limit" if value.form in ("upper", "lower") else "change",
        realize_details(state, text, values[1:]),
        values,
    )


def generate_limit(state: TaskState) -> UserAct:
    slot = state.sample_task_slot(lambda slot: state.profiles[slot].slot.range)
    if state.is_filled(slot) and state.sample_bool(0.5):
        return generate_change(state, slot)
    value = state.sample_spoken_value(slot)
    if value.form and state.sample_bool(0.12) and not state.is_filled(slot):
        return _generate_two_limits(state, slot)
    return inform_values(state, "limit", [value])


def generate_addition(state: TaskState) -> UserAct:
    slot = state.sample_task_slot(lambda slot: slot not in state.ontology.slots and state.can_add_like(slot))
    value = state.sample_spoken_value(slot, is_single=True)
    text = state.realizer.realize_value("addition", value)
    return UserAct("add", text, like_values(slot, value.value), spoken_values=[value])


def generate_refusal(state: TaskState, slot: str | None = None) -> UserAct:
    """Dislikes an open value, and sometimes likes another."""
    slot = slot or state.sample_task_slot(
        lambda slot: slot not in state.ontology.slots and not state.profiles[slot].is_ambiguous
    )
    if not state.profiles[slot].role.offered or slot in state.ontology.slots:
        raise NotApplicableError
    disliked = state.sample_spoken_value(slot, is_single=True)
    if state.is_filled(slot) or state.sample_bool(0.65):
        text = state.realizer.realize_value("refusal", disliked)
        return UserAct("dislike", text, dislike_values(slot, disliked.value), spoken_values=[disliked])
    liked = state.sample_spoken_value(slot, disliked.value, is_single=True)
    text = state.realizer.realize_value("preference", liked, other=state.realizer.protect_words(disliked))
    act = create_act(state, "contrast", text, [liked])
    return act._replace(updates=concatenate_updates(act.updates, dislike_values(slot, disliked.value)))


def generate_dont_care(state: TaskState, slot: str | None = None) -> UserAct:
    slot = slot or state.sample_task_slot(lambda slot: not state.get_value(slot).dont_care)
    if not state.realizer.has_slot_rule("slot_waiver", slot):
        raise NotApplicableError
    text = state.realizer.realize_rule("slot_waiver", slot)
    if state.is_filled(slot) and state.sample_bool(0.5):
        text = state.realizer.realize_rule("revision", v=text)
    return UserAct("dont_care", text, set_dont_care(slot))


def generate_earlier_acceptance(state: TaskState) -> UserAct:
    """Accepts a value that the system offered in an earlier turn, without saying it."""
    candidates = state.list_task_slots(
        lambda slot: all(slot != act.slot for act in state.system_act.dataset_acts or ())
    )
    value = state.sample_one(
        [v for v in state.open_offers if v.slot in candidates and v.value not in state.get_value(v.slot).like]
    )
    if not state.has_acts:
        raise NotApplicableError
    return create_act(state, "take_up_earlier", state.realizer.realize_rule("accept_earlier", value.slot), [value])


def generate_preference(state: TaskState) -> UserAct:
    """An act of the parent package on a categorical slot."""
    if len(state.ontology.slots) < state.rng.random() * len(state.profiles):
        raise NotApplicableError
    return state.sample_one(act_weights.UPDATE_ACTS)(state)


def _generate_two_limits(state: TaskState, slot: str) -> UserAct:
    """States both ends of a range in separate clauses: "at least 20 but no more than 50"."""
    whole = state.scope.sampler.sample_range(state.profiles[slot], state.now, "between")
    low, separator, high = whole.partition("..")
    if not separator:
        raise NotApplicableError
    limits = state.rng.sample([state.speak_value(slot, f"{low}.."), state.speak_value(slot, f"..{high}")], 2)
    texts = [
        state.realizer.realize_value(state.sample_one(("phrase", "statement")), v._replace(value=whole)) for v in limits
    ]
    text = state.realizer.join_parts("beside", [text.lstrip(",， ") for text in texts])
    return create_act(state, "limit", text, [SpokenValue(slot, whole)])
