"""Generators of the user acts whose text comes from a dataset. They need the rules that `human_text` adds."""

from slotwise.simulate.acts import UserAct, like_values
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import SimulationState
from slotwise.simulate.user_acts import generate_describe, generate_dislike, generate_like

VALUE_MARKER = "\ufffc"


def generate_human_chat(state: SimulationState) -> UserAct:
    _require_open_prompt(state)
    return UserAct("chat", state.realizer.realize_filler("human_chat" if state.turn_index else "human_opening"))


def generate_human_prefix(state: SimulationState) -> UserAct:
    """The opening of a human dialogue, followed by a simulated wish."""
    _require_open_prompt(state)
    prefix = state.realizer.realize_filler("human_opening")
    act = state.sample_one((generate_like, generate_describe, generate_dislike))(state)
    return act._replace(text=f"{prefix} {act.text}")


def generate_human_like(state: SimulationState) -> UserAct:
    """A human sentence that liked one value, with a value of this ontology substituted."""
    realizer, system_act = state.realizer, state.system_act
    slot = state.sample_slot(lambda slot: system_act.slot in (None, slot) and not state.can_add_like(slot))
    value, carrier = state.sample_new_value(slot), realizer.realize_rule("human_like", slot, v=VALUE_MARKER)
    is_ambiguous = (slot, value) in realizer.lexicon.ambiguous_values
    if system_act.values or is_ambiguous or realizer.lexicon.contains_value(carrier):
        raise NotApplicableError
    text = carrier.replace(VALUE_MARKER, realizer.lexicalize_values(slot, value))
    return UserAct("like", text, like_values(slot, value))


def _require_open_prompt(state: SimulationState) -> None:
    """After any other system act, a human "yes" or "that's fine" would change the state."""
    if state.system_act.type not in ("opening", "anything_else") or state.current_row:
        raise NotApplicableError
