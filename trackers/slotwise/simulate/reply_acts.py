"""Generators of the user acts that reply to a particular type of system act."""

from dataclasses import dataclass

from slotwise.simulate import indirect_acts
from slotwise.simulate.acts import UserAct, concatenate_updates, dislike_values, keep_value, like_values, set_dont_care
from slotwise.simulate.distractor_acts import generate_non_answer, generate_off_topic, generate_unlisted
from slotwise.simulate.lexicon import SlotValuePair
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.revision_acts import generate_self_correction
from slotwise.simulate.state import ActGenerator, SimulationState, repeat_by_weight
from slotwise.simulate.user_acts import (
    EXTRA_VALUE_RATE,
    append_alternative,
    append_excuse,
    generate_brief_contrast,
    realize_additive_like,
    sample_new_likes,
)


def generate_short_answer(state: SimulationState) -> UserAct:
    slot = _sample_prompted_slot(state)
    values = sample_new_likes(state, slot)
    if state.sample_bool(0.35):
        text = state.realizer.lexicalize_values(slot, *values)
    else:
        text = _realize_answer(state, "short", slot, values)
    return UserAct("short_answer", append_excuse(state, text, 0.15), like_values(slot, *values, replace=True))


def generate_full_answer(state: SimulationState) -> UserAct:
    slot = _sample_prompted_slot(state)
    if state.sample_bool(0.45):
        values = state.sample_new_values(slot, EXTRA_VALUE_RATE)
        return UserAct("dislike", _realize_answer(state, "dislike", slot, values), dislike_values(slot, *values))
    values = sample_new_likes(state, slot)
    return UserAct("like", _realize_answer(state, "like", slot, values), like_values(slot, *values))


def generate_contrast_answer(state: SimulationState) -> UserAct:
    return generate_brief_contrast(state, _sample_prompted_slot(state))


def generate_indirect_answer(state: SimulationState) -> UserAct:
    return state.sample_one(INDIRECT_ANSWERS)(state, _sample_prompted_slot(state))


def generate_dont_care_answer(state: SimulationState) -> UserAct:
    realizer, slot = state.realizer, _sample_prompted_slot(state)
    if state.system_act.type != "request" or state.sample_bool(0.25):
        text = realizer.realize_rule(state.sample_one(("dont_care", "dont_care", "drop")), slot)
        return UserAct("dont_care", text, set_dont_care(slot))
    if state.sample_bool(0.8):
        return UserAct("short_any", append_excuse(state, realizer.realize_any(), 0.1), set_dont_care(slot))
    other_slot = state.sample_slot(
        lambda other: not (other == slot or state.can_add_like(other) or state.is_entity(other))
    )
    value, rule = state.sample_new_value(other_slot), state.sample_one(("as_long_as", "but_not"))
    updates = like_values(other_slot, value) if rule == "as_long_as" else dislike_values(other_slot, value)
    text = realizer.append_text(realizer.realize_any(), realizer.realize_values(rule, other_slot, value))
    return UserAct("mixed", text, concatenate_updates(set_dont_care(slot), updates))


def generate_retry(state: SimulationState) -> UserAct:
    slot = _sample_prompted_slot(state)
    values = sample_new_likes(state, slot)
    rule = state.sample_one(("retry", "retry", "propose", "propose", "replace"))
    return UserAct(
        "retry", state.realizer.realize_values(rule, slot, *values), like_values(slot, *values, replace=True)
    )


def generate_agree(state: SimulationState) -> UserAct:
    updates = concatenate_updates(*(like_values(slot, value) for slot, value in state.system_act.values.items()))
    return UserAct("agree", state.realizer.realize_rule("agree"), updates)


def generate_agree_and_add(state: SimulationState) -> UserAct:
    realizer, (slot, value) = state.realizer, _resolve_pronoun(state)
    if not state.is_multi(slot):
        raise NotApplicableError
    added = state.sample_new_value(slot, value)
    text = realizer.join_parts("join", [realizer.realize_rule("agree"), realizer.realize_values("add", slot, added)])
    return UserAct("agree", text, like_values(slot, value, added))


def generate_deny(state: SimulationState) -> UserAct:
    """A bare "no" keeps the slot's value. Only an explicit rejection is a dislike."""
    realizer, (slot, value) = state.realizer, _resolve_pronoun(state)
    if value not in state.get_value(slot).like and state.sample_bool(0.5):
        return UserAct("deny", realizer.realize_rule("deny"), keep_value(slot))
    if state.sample_bool(0.5):
        text = realizer.realize_rule("deny_and_dislike")
    else:
        clauses = [realizer.realize_rule("deny"), realizer.realize_values("dislike", slot, value)]
        text = realizer.join_parts("list", clauses)
    return UserAct("deny_and_dislike", text, dislike_values(slot, value))


def generate_decline(state: SimulationState) -> UserAct:
    """A bare "no" to a suggestion dislikes nothing."""
    slot, _ = _resolve_pronoun(state)
    return UserAct("deny", state.realizer.realize_rule("decline"), keep_value(slot))


def generate_correct(state: SimulationState) -> UserAct:
    realizer, (slot, value) = state.realizer, _resolve_pronoun(state)
    correction = state.sample_new_value(slot, value)
    if set(state.get_value(slot).like) - {value}:
        raise NotApplicableError  # the text would be ambiguous about keeping the other likes
    updates = like_values(slot, correction, replace=True)
    if state.sample_bool(0.7):
        return UserAct("correct", realizer.realize_values("correct", slot, correction), updates)
    clauses = [
        realizer.realize_rule("deny"),
        realizer.realize_values("contrast", slot, correction, other=realizer.lexicalize_values(slot, value)),
    ]
    updates = concatenate_updates(updates, dislike_values(slot, value))
    return UserAct("correct", realizer.join_parts("list", clauses), updates)


def generate_agree_dislike(state: SimulationState) -> UserAct:
    realizer, (slot, value) = state.realizer, _resolve_pronoun(state)
    text, values = realizer.realize_rule("agree_dislike"), [value]
    if state.sample_bool(0.15):
        values.append(state.sample_new_value(slot, value))
        text = realizer.join_parts("join", [text, realizer.realize_values("dislike", slot, values[1])])
    return UserAct("agree_dislike", text, dislike_values(slot, *values))


def generate_deny_dislike(state: SimulationState) -> UserAct:
    realizer, (slot, value) = state.realizer, _resolve_pronoun(state)
    if value in state.get_value(slot).dislike or state.sample_bool(0.5):
        clauses = [realizer.realize_rule("deny"), realizer.realize_values("relent", slot, value)]
        text = state.sample_one((realizer.join_parts("list", clauses), realizer.realize_rule("deny_and_like")))
        return UserAct("deny_and_like", text, like_values(slot, value))
    if state.sample_bool(0.5):
        return UserAct("deny", realizer.realize_rule("deny_dislike"), keep_value(slot))
    correction = state.sample_new_value(slot, value)
    text = realizer.realize_values("correct_dislike", slot, correction)
    return UserAct("correct", text, dislike_values(slot, correction))


def generate_accept(state: SimulationState) -> UserAct:
    slot, value = _resolve_pronoun(state)
    replace = bool(state.get_value(slot).like) and state.sample_bool(0.4)
    if not state.sample_bool(0.2):
        text = state.realizer.realize_rule("take_up_instead" if replace else "take_up")
    elif replace:
        text = state.realizer.realize_values("replace", slot, value)
    else:
        text = realize_additive_like(state, slot, value)
    return UserAct("take_up", text, like_values(slot, value, replace=replace))


def generate_reject(state: SimulationState) -> UserAct:
    slot, value = _resolve_pronoun(state)
    if state.sample_bool(0.2):
        text = state.realizer.realize_values("dislike", slot, value)
    else:
        text = state.realizer.realize_rule("reject", slot)
    return UserAct("reject", text, dislike_values(slot, value))


def generate_reject_with_alternative(state: SimulationState) -> UserAct:
    slot, value = _resolve_pronoun(state)
    if state.sample_bool(0.6):
        text = state.realizer.realize_values("brief_dislike", slot, value)
    else:
        text = state.realizer.realize_rule("reject", slot)
    return append_alternative(state, text, slot, value)


def generate_attribute_feedback(state: SimulationState) -> UserAct:
    """Accepts or rejects one attribute that the system informed, by naming its slot or its value."""
    slot = state.sample_slot(lambda slot: slot in state.system_act.values and not state.is_entity(slot))
    realizer, value, names_value = state.realizer, state.system_act.values[slot], state.sample_bool(0.35)
    if state.sample_bool(0.5):
        text = realize_additive_like(state, slot, value) if names_value else realizer.realize_rule("take_that", slot)
        return UserAct("take_up", text, like_values(slot, value))
    text = (
        realizer.realize_values("dislike", slot, value) if names_value else realizer.realize_rule("reject_that", slot)
    )
    return UserAct("reject", text, dislike_values(slot, value))


def _realize_answer(state: SimulationState, rule: str, slot: str, values: list[str]) -> str:
    """The system requested `slot`, so even a value that two slots share may omit the slot's name."""
    realizer = state.realizer
    if set(values) & set(realizer.lexicon.shared_values[slot]) and state.sample_bool(0.4):
        return realizer.realize_phrase(rule, realizer.lexicalize_values(slot, *values), slot)
    return realizer.realize_values(rule, slot, *values)


def _sample_prompted_slot(state: SimulationState) -> str:
    return state.sample_slot(lambda slot: slot == state.system_act.slot)


def _resolve_pronoun(state: SimulationState) -> SlotValuePair:
    """Returns the referent of a bare "that": the only value of the system act, or else its entity."""
    values = state.system_act.values
    slot = state.sample_one([slot for slot in values if len(values) == 1 or state.is_entity(slot)][:1])
    return slot, values[slot]


@dataclass(frozen=True)
class ReplyPolicy:
    rate: float  # the probability that the user replies to the system act
    generators: list[ActGenerator]


INDIRECT_ANSWERS = repeat_by_weight(
    {
        generate_self_correction: 3,
        generate_unlisted: 3,
        indirect_acts.generate_comparison: 2,
        indirect_acts.generate_background_and_like: 2,
        indirect_acts.generate_exclusive: 1,
        indirect_acts.generate_double_negation: 1,
        indirect_acts.generate_concession: 1,
    }
)
# By the type of the system act.
REPLY_POLICIES = {
    "request": ReplyPolicy(
        0.85,
        repeat_by_weight(
            {
                generate_short_answer: 7,
                generate_full_answer: 5,
                generate_contrast_answer: 2,
                generate_dont_care_answer: 5,
                generate_indirect_answer: 4,
                generate_non_answer: 3,
                generate_off_topic: 1,
            }
        ),
    ),
    "failure": ReplyPolicy(0.75, repeat_by_weight({generate_retry: 5, generate_dont_care_answer: 1})),
    "confirm": ReplyPolicy(
        0.93,
        repeat_by_weight(
            {
                generate_agree: 9,
                generate_agree_and_add: 1,
                generate_deny: 7,
                generate_correct: 4,
                generate_non_answer: 4,
                generate_off_topic: 1,
            }
        ),
    ),
    "confirm_dislike": ReplyPolicy(
        0.93, repeat_by_weight({generate_agree_dislike: 3, generate_deny_dislike: 2, generate_non_answer: 1})
    ),
    "suggest": ReplyPolicy(
        0.7,
        repeat_by_weight(
            {
                generate_accept: 5,
                generate_reject: 4,
                generate_reject_with_alternative: 1,
                generate_decline: 1,
                generate_non_answer: 2,
                generate_attribute_feedback: 1,
            }
        ),
    ),
    "offer": ReplyPolicy(
        0.4,
        repeat_by_weight(
            {
                generate_accept: 3,
                generate_reject: 3,
                generate_reject_with_alternative: 2,
                generate_non_answer: 1,
                generate_attribute_feedback: 1,
            }
        ),
    ),
    "description": ReplyPolicy(0.12, [generate_attribute_feedback]),
    "answer": ReplyPolicy(0.15, [generate_attribute_feedback]),
}
