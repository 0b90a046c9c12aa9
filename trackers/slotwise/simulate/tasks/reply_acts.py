"""Generators of the user acts that reply to a system act of a task."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from slotwise.dialogue.turns import EvidenceLabel
from slotwise.simulate import reply_acts
from slotwise.simulate.acts import SpokenValue, UserAct, set_dont_care
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import repeat_by_weight
from slotwise.simulate.tasks import clauses, comparison_acts, neutral_acts, value_acts
from slotwise.simulate.tasks.clauses import combine_acts, create_act, inform_values, realize_corrected
from slotwise.simulate.tasks.state import TaskState

ORDINAL_RULES = ("choose_first", "choose_second", "choose_third")


def generate_answer(state: TaskState) -> UserAct:
    """Answers the first question or both, sometimes with a value that was not asked for."""
    realizer, questions = state.realizer, state.system_act.questions
    if len(questions) > 1 and state.sample_bool(0.25):
        return inform_values(state, "answer", state.sample_values([state.sample_one(questions)]))
    values = state.sample_values(questions)
    if len(values) > 1 and state.sample_bool(0.4):
        return inform_values(state, "answer", state.rng.sample(values, 2))
    text = realizer.join_parts("join_fragments", [realize_corrected(state, "answer", value) for value in values])
    return create_act(state, "same_as" if values[0].source else "short_answer", text, values)


def generate_copy_answer(state: TaskState) -> UserAct:
    """Answers with the value of another service's slot: "the same day"."""
    if not (value := state.sample_copy(state.system_act.questions[0], rate=1)):
        raise NotApplicableError
    return create_act(state, "same_as", state.realizer.realize_value("answer", value), [value])


def generate_full_answer(state: TaskState) -> UserAct:
    values = state.sample_values(state.system_act.questions)
    return inform_values(
        state, "answer", values + state.sample_unfilled_values(state.sample_one((0, 0, 1)), *state.system_act.questions)
    )


def generate_longer_answer(state: TaskState) -> UserAct:
    """A short answer, followed by values that were not asked for."""
    act = generate_answer(state)
    values = state.sample_unfilled_values(state.sample_one((1, 1, 1, 2)), *state.system_act.questions)
    if not values:
        raise NotApplicableError
    types = {state.profiles[value.slot].type for value in (*act.spoken_values, *values)}
    if types == {"date", "time"} or state.sample_bool(0.2):
        text = clauses.realize_details(state, act.text, values)
        return create_act(state, "answer", text, [*act.spoken_values, *values])
    return combine_acts(state, "answer", act, inform_values(state, "inform", values))


def generate_other_answer(state: TaskState) -> UserAct:
    return inform_values(state, "inform", state.sample_unfilled_values(1, *state.system_act.questions))


def generate_preference_answer(state: TaskState) -> UserAct:
    """A reply of the parent package to a request for a categorical slot."""
    if not state.system_act.slot:
        raise NotApplicableError
    return state.sample_one(reply_acts.REPLY_POLICIES["request"].generators)(state)


def generate_dont_care_answer(state: TaskState) -> UserAct:
    slot, *others = state.system_act.questions
    if others or state.sample_bool(0.45) or not state.realizer.has_slot_rule("slot_waiver", slot):
        return value_acts.generate_dont_care(state, slot)
    return UserAct("short_any", state.realizer.realize_any(), set_dont_care(slot))


def generate_refusal_answer(state: TaskState) -> UserAct:
    return value_acts.generate_refusal(state, state.system_act.questions[0])


def generate_non_answer(state: TaskState) -> UserAct:
    return UserAct("non_answer", state.realizer.realize_rule("non_answer", state.system_act.questions[0]))


def generate_retry(state: TaskState) -> UserAct:
    """Proposes another value for the slot that was unavailable or offered."""
    system_act = state.system_act
    offered = [value for option in system_act.options for value in option]
    slot = offered[0].slot if offered else system_act.questions[0]
    value = state.sample_spoken_value(slot, *(value.value for value in offered), is_single=True)
    text = state.realizer.realize_value("counter_proposal", value)
    values = [value]
    for other in dict.fromkeys(value.slot for value in offered if value.slot != slot):
        values.append(state.sample_spoken_value(other))
    act = create_act(state, "retry", clauses.realize_details(state, text, values[1:]), values)
    if offered and state.sample_bool(0.65):
        return combine_acts(state, "counter_proposal", generate_refuse_offer(state), act)
    return act


def generate_agree(state: TaskState) -> UserAct:
    act = _accept_option(state, "agree", state.realizer.realize_rule("confirm_all"), state.system_act.options[0])
    state.is_confirmed = state.system_act.type == "summary"
    return act


def generate_deny(state: TaskState) -> UserAct:
    """A bare "no" to a guess keeps the state."""
    if any(state.is_filled(value.slot) for value in state.system_act.options[0]):
        raise NotApplicableError
    return UserAct("deny", state.realizer.realize_rule("deny"))


def generate_correct(state: TaskState) -> UserAct:
    """Corrects one confirmed value. The corrected value is not disliked."""
    realizer, option = state.realizer, state.system_act.options[0]
    guesses = [value for value in option if value.value not in state.get_value(value.slot).like]
    wrong = state.sample_one(guesses or option)
    value = state.sample_spoken_value(wrong.slot, wrong.value)
    profile = state.profiles[value.slot]
    is_clear = len(option) == 1 or not (value.is_bare_number or profile.type == "text" or profile.is_ambiguous)
    if value.form and state.is_filled(value.slot):
        rule = "slot_change"
    else:
        rule = state.sample_one(
            ("answer", "plain_change", "statement") if is_clear else ("statement", "slot_change", "fragment")
        )
    if is_clear and not (value.form or wrong.form) and profile.type != "categorical" and state.sample_bool(0.2):
        text = realizer.realize_value(
            "correction", value, other=realizer.protect_words(state.speak_value(wrong.slot, wrong.value))
        )
    else:
        text = realizer.realize_value(rule, value).lstrip(",， ")
    if profile.type == "boolean":
        text = realizer.realize_value("statement", value)
    prefix = "partly_agree" if len(option) > 1 and state.sample_bool(0.35) else "no"
    if rule == "answer" or state.sample_bool(0.75):
        text = realizer.join_parts("join_clauses", [realizer.realize_rule(prefix), text])
    return create_act(state, "correct", text, [value])


def generate_accept(state: TaskState) -> UserAct:
    """Accepts the only option, or chooses one by its position or as the earlier or later one."""
    options, realizer = state.system_act.options, state.realizer
    if len(options) == 1:
        return _accept_option(state, "take_up", realizer.realize_rule("accept"), options[0])
    index, slot = state.rng.randrange(len(options)), options[0][0].slot
    if state.profiles[slot].type in ("date", "time") and state.sample_bool(0.45):
        ordered = sorted(options, key=lambda option: [value.value for value in reversed(option)])
        option, rule = state.sample_one(((ordered[0], "choose_earlier"), (ordered[-1], "choose_later")))
        return _accept_option(
            state, "choose", realizer.realize_rule("choice", slot, v=realizer.realize_rule(rule, slot)), option
        )
    rule = "choose_last" if index == len(options) - 1 and state.sample_bool(0.35) else ORDINAL_RULES[index]
    return _accept_option(
        state, "choose", realizer.realize_rule("choice", slot, v=realizer.realize_rule(rule)), options[index]
    )


def generate_choice_by_name(state: TaskState) -> UserAct:
    """Repeats a value that identifies one option. The option's other values are accepted with it."""
    options = state.system_act.options
    option = state.sample_one(options)
    named = state.sample_one([value for value in option if sum(value in other for other in options) == 1])
    value = state.speak_value(named.slot, named.value)
    act = _accept_option(state, "choose", state.realizer.realize_value("choice", value), option)
    return act._replace(spoken_values=[value if other.slot == value.slot else other for other in act.spoken_values])


def generate_choice_by_comparison(state: TaskState) -> UserAct:
    """Chooses one of two offered values, and names the other too. The other is not disliked."""
    realizer, options = state.realizer, state.system_act.options
    if len(options) != 2:
        raise NotApplicableError
    chosen, other = state.rng.sample(list(options), 2)
    value, other_value = (state.speak_value(option[0].slot, option[0].value) for option in (chosen, other))
    if value.value == other_value.value or len(chosen) > 1:
        raise NotApplicableError
    other_words = realizer.protect_words(other_value)
    if value.slot not in state.ontology.slots and state.sample_bool(0.25):
        return _accept_option(state, "choose", realizer.realize_rule("not_other", v=other_words), chosen)
    return create_act(state, "comparison", realizer.realize_value("comparison", value, other=other_words), [value])


def generate_refuse_offer(state: TaskState) -> UserAct:
    """A refused offer dislikes nothing."""
    realizer, options = state.realizer, state.system_act.options
    if len(options) == 1 and options[0][0].words and state.sample_bool(0.2):
        value = state.speak_value(options[0][0].slot, options[0][0].value)
        return UserAct("refuse", realizer.realize_value("refuse_named", value._replace(value="")))
    if realizer.has_slot_rule("offer_complaint", options[0][0].slot) and state.sample_bool(0.3):
        return UserAct("refuse", realizer.realize_rule("offer_complaint", options[0][0].slot))
    return UserAct("refuse", realizer.realize_rule("refuse_offer" if len(options) == 1 else "refuse_options"))


def generate_postpone(state: TaskState) -> UserAct:
    return UserAct("non_answer", state.realizer.realize_filler("stall"))


def generate_accept_intent(state: TaskState) -> UserAct:
    [offer] = state.system_act.dataset_acts or ()
    state.activate_scope(next(scope for scope in state.scopes if scope.profile.name == offer.slot))
    state.set_intent(next(intent for intent in state.scope.profile.intents if intent.name == offer.value))
    act = UserAct("accept_intent", state.realizer.realize_rule("accept_intent"))
    with suppress(NotApplicableError):
        values = state.sample_unfilled_values(state.sample_one((0, 0, 1, 1, 2, 3)))
        return combine_acts(state, act.type, act, inform_values(state, "inform", values))
    return act


def generate_refuse_intent(state: TaskState) -> UserAct:
    return UserAct("chat", state.realizer.realize_rule("refuse_intent"))


def generate_acknowledge(state: TaskState) -> UserAct:
    return UserAct("acknowledge", state.realizer.realize_rule("acknowledge_fact"))


def _accept_option(state: TaskState, act_type: str, text: str, option: Sequence[SpokenValue]) -> UserAct:
    new_values = [value for value in option if value.value not in state.get_value(value.slot).like]
    act = create_act(
        state, act_type, text, [value._replace(source=EvidenceLabel(source="system_act")) for value in new_values]
    )
    return act._replace(updates={value.slot: [] for value in option} | dict(act.updates))


@dataclass(frozen=True)
class ReplyPolicy:
    rate: float  # the probability that the user replies to the system act
    generators: list[Callable[[TaskState], UserAct]]


# By the type of the system act.
REPLY_POLICIES = {
    "request": ReplyPolicy(
        0.88,
        repeat_by_weight(
            {
                generate_answer: 22,
                generate_copy_answer: 20,
                generate_full_answer: 8,
                generate_longer_answer: 10,
                generate_other_answer: 3,
                generate_preference_answer: 10,
                generate_dont_care_answer: 4,
                generate_refusal_answer: 2,
                generate_non_answer: 5,
                comparison_acts.generate_requested_third_party: 2,
            }
        ),
    ),
    "unavailable": ReplyPolicy(0.9, repeat_by_weight({generate_retry: 8, generate_postpone: 1})),
    "summary": ReplyPolicy(0.95, repeat_by_weight({generate_agree: 3, generate_correct: 2})),
    "check": ReplyPolicy(0.97, repeat_by_weight({generate_agree: 5, generate_correct: 4, generate_deny: 1})),
    "options": ReplyPolicy(
        0.92,
        repeat_by_weight(
            {
                generate_accept: 9,
                generate_choice_by_name: 6,
                generate_choice_by_comparison: 3,
                generate_retry: 4,
                generate_refuse_offer: 3,
                generate_postpone: 1,
            }
        ),
    ),
    "offer_intent": ReplyPolicy(0.92, repeat_by_weight({generate_accept_intent: 5, generate_refuse_intent: 2})),
    "success": ReplyPolicy(0.35, [neutral_acts.generate_finish]),
    "anything_else": ReplyPolicy(0.08, [neutral_acts.generate_finish]),
    "fact": ReplyPolicy(0.25, [generate_acknowledge]),
}
