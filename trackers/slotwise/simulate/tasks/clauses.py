"""Builds the text and the updates of a user act from sampled values."""

from collections.abc import Sequence
from contextlib import suppress

from slotwise.simulate.acts import (
    SpokenValue,
    UserAct,
    concatenate_updates,
    like_values,
)
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.tasks.state import TaskState

SELF_CORRECTION_RATE = 0.05
KEYWORD_RATE = 0.15  # of the acts that state several values


def create_act(state: TaskState, act_type: str, text: str, values: Sequence[SpokenValue]) -> UserAct:
    """Returns an act that makes each of `values` the only like of its slot, or merges it into the liked range."""
    updates = (like_values(value.slot, value.value, replace=state.is_multi(value.slot)) for value in values)
    return UserAct(act_type, text, concatenate_updates(*updates), spoken_values=values)


def combine_acts(state: TaskState, act_type: str, first: UserAct, second: UserAct) -> UserAct:
    return UserAct(
        act_type,
        state.realizer.join_parts("join_clauses", [first.text, second.text]),
        concatenate_updates(first.updates, second.updates),
        [*first.requested, *second.requested],
        spoken_values=[*first.spoken_values, *second.spoken_values],
    )


def realize_corrected(state: TaskState, rule: str, value: SpokenValue) -> str:
    """Realizes `rule`, occasionally with a wrong value that the user then corrects: "at 5, no wait, 6"."""
    if value.form in ("", "upper", "lower") and state.sample_bool(SELF_CORRECTION_RATE):
        with suppress(NotApplicableError):
            wrong = state.sample_spoken_value(value.slot, value.value, is_single=not value.form)
            if wrong.form != value.form:
                raise NotApplicableError
            fields = {"other": state.realizer.realize_value(rule, wrong), "v": state.realizer.protect_words(value)}
            return state.realizer.realize_rule("self_correction", value.slot, **fields)
    return state.realizer.realize_value(rule, value)


def realize_details(state: TaskState, text: str, values: Sequence[SpokenValue]) -> str:
    """Continues `text` with `values`, each as a phrase of its sentence or as a further clause."""
    realizer, phrases, clauses = state.realizer, [], []
    for value in values:
        if state.sample_bool(0.8):
            phrases.append(realize_corrected(state, "phrase", value))
        else:
            clauses.append(realizer.realize_value(state.sample_one(("statement", "statement", "fragment")), value))
    return realizer.join_parts(
        "join_clauses", [realizer.attach_phrases(text, phrases), *(c.lstrip(",， ") for c in clauses)]
    )


def inform_values(state: TaskState, act_type: str, values: Sequence[SpokenValue]) -> UserAct:
    """States `values` without an intent phrase: as a product, as fragments or as statements."""
    realizer, remaining = state.realizer, list(values)
    if not values:
        raise NotApplicableError
    if len(values) > 1 and state.sample_bool(KEYWORD_RATE):
        with suppress(NotApplicableError):
            return create_act(state, act_type, realizer.realize_keywords(values), values)
    if product := realizer.realize_product(remaining):
        text = realize_details(state, realizer.realize_rule("product_request", v=product), remaining)
        return create_act(state, act_type, text, values)
    if len(values) > 1 and state.sample_bool(0.5):
        subject, inflected = realizer.realize_subject(remaining)
        if subject:
            clauses = [realizer.realize_rule("subject_statement", v=subject)]
            clauses += [realizer.realize_value("statement", value) for value in remaining]
            return create_act(
                state, act_type, realizer.join_parts("join_clauses", clauses), replace_values(values, inflected)
            )
    if state.sample_bool(0.35):
        return create_act(state, act_type, realizer.realize_fragments(values), values)
    text, *_ = clauses = [realize_corrected(state, "statement", value) for value in values]
    if {state.profiles[value.slot].type for value in values} == {"date", "time"} or state.sample_bool(0.2):
        return create_act(state, act_type, realize_details(state, text, values[1:]), values)
    return create_act(state, act_type, realizer.join_parts("join_clauses", clauses), values)


def is_identified_by_value(state: TaskState, value: SpokenValue) -> bool:
    """Whether a phrase that names no slot, such as "make it three", can only mean the slot of `value`."""
    profile, profiles = state.profiles[value.slot], state.profiles
    if profile.type == "categorical" or [value.slot] in (state.latest_slots, state.system_act.questions):
        return True
    if profile.type == "text" or sum(other.type == profile.type for other in profiles.values()) > 1:
        return False
    if not value.is_bare_number:
        return True
    numeric = [slot for slot in state.latest_slots if slot in profiles and profiles[slot].type in ("number", "time")]
    return profile.type == "integer" and not numeric


def replace_values(values: Sequence[SpokenValue], replacements: Sequence[SpokenValue]) -> list[SpokenValue]:
    return list({value.slot: value for value in (*values, *replacements)}.values())
