"""Generators of the wishes whose polarity the nearest words do not give, and of keyword lists."""

from slotwise.simulate.acts import (
    SlotUpdates,
    UserAct,
    concatenate_updates,
    dislike_values,
    like_values,
    set_dont_care,
)
from slotwise.simulate.realizer import NotApplicableError
from slotwise.simulate.state import SimulationState
from slotwise.simulate.user_acts import realize_pair


def generate_comparison(state: SimulationState, slot: str | None = None) -> UserAct:
    """Likes X and dislikes Y: "I prefer X to Y"."""
    slot = slot or state.sample_slot()
    likes, value = state.get_value(slot).like, state.sample_new_value(slot)
    disliked = state.sample_one(likes) if likes and state.sample_bool(0.5) else state.sample_new_value(slot, value)
    updates = concatenate_updates(like_values(slot, value), dislike_values(slot, disliked))
    return UserAct(
        "comparison", realize_pair(state, "compare", slot, value, disliked, other_rule="short_topic"), updates
    )


def generate_exclusive(state: SimulationState, slot: str | None = None) -> UserAct:
    """Makes X the only like: "nothing other than X"."""
    slot = slot or state.sample_slot()
    likes = state.get_value(slot).like
    value = state.sample_one(likes) if len(likes) > 1 and state.sample_bool(0.5) else state.sample_new_value(slot)
    text = state.realizer.realize_values("exclusive", slot, value)
    return UserAct("exclusive", text, like_values(slot, value, replace=True))


def generate_double_negation(state: SimulationState, slot: str | None = None) -> UserAct:
    slot = slot or state.sample_slot()
    value = state.sample_new_value(slot)
    return UserAct(
        "double_negation", state.realizer.realize_values("double_negation", slot, value), like_values(slot, value)
    )


def generate_too_much(state: SimulationState) -> UserAct:
    """Dislikes X, which is usually a liked or an informed value: "too X"."""
    candidates = [pair for pair in state.realizer.gradable_values if pair[0] not in state.used_slots]
    salient = [
        (slot, value)
        for slot, value in candidates
        if value in state.get_value(slot).like or value == state.system_act.values.get(slot)
    ]
    slot, value = state.sample_one(salient if salient or state.sample_bool(0.7) else candidates)
    if value in state.get_value(slot).dislike:
        raise NotApplicableError
    text = state.realizer.realize_phrase("too_much", state.realizer.lexicalize_canonical(slot, value), slot)
    return UserAct("too_much", text, dislike_values(slot, value))


def generate_concession(state: SimulationState, slot: str | None = None) -> UserAct:
    """The user's view of a value, against that of a third party or of the past: "my wife hates X but I want it"."""
    slot = slot or state.sample_slot()
    value, is_like = state.sample_new_value(slot), state.sample_bool(0.55)
    text = state.realizer.realize_values("like_despite" if is_like else "dislike_despite", slot, value)
    return UserAct("concession", text, like_values(slot, value) if is_like else dislike_values(slot, value))


def generate_background_and_like(state: SimulationState, slot: str | None = None) -> UserAct:
    """A third party's or a former choice, which changes nothing, and a like of another value of the same slot."""
    realizer, slot = state.realizer, slot or state.sample_slot()
    if state.can_add_like(slot):
        raise NotApplicableError  # the text would be ambiguous about keeping the other likes
    value = state.sample_new_value(slot)
    act_type, rule, conjunction = state.sample_one(
        (("third_party", "others_view", "view_contrast"), ("former_choice", "former_view", "time_contrast"))
    )
    background = realizer.realize_values(rule, slot, state.sample_new_value(slot, value))
    text = realizer.join_parts(conjunction, [background, realizer.realize_values("own_view", slot, value)])
    return UserAct(act_type, text, like_values(slot, value))


def generate_keywords(state: SimulationState) -> UserAct:
    """Values of several slots with one separator and no syntax: "cheap/greek", "red dress no stripes"."""
    realizer = state.realizer
    slots = state.sample_slots(state.sample_one((2, 2, 2, 3, 3, 4)), lambda slot: not state.can_add_like(slot))
    separator, is_named = realizer.realize_separator("keyword_separator"), state.sample_bool(0.12)
    keywords = [_sample_keyword(state, slot, is_named) for slot in slots]
    if not separator.strip():
        keywords.sort(key=lambda keyword: keyword[0])  # without a separator, "no" would also negate later values
    texts = [text for _, text, _ in keywords]
    if realizer.has_rule("keyword_extra") and state.sample_bool(0.15):
        texts.insert(0 if keywords[-1][0] else len(texts), realizer.realize_filler("keyword_extra"))
    text = realizer.realize_phrase("keyword_frame", separator.join(texts))
    return UserAct("keywords", text, concatenate_updates(*(updates for _, _, updates in keywords)))


def _sample_keyword(state: SimulationState, slot: str, is_named: bool) -> tuple[bool, str, SlotUpdates]:
    """Returns whether the keyword is a dislike, its text and its updates."""
    realizer, value, variant = state.realizer, state.sample_new_value(slot), state.rng.random()
    if variant < 0.05 and not state.get_value(slot).dont_care:
        return False, realizer.realize_rule("keyword_any", slot), set_dont_care(slot)
    text = realizer.lexicalize_values(slot, value)
    if is_named or (slot, value) in realizer.lexicon.ambiguous_values:
        return False, realizer.realize_phrase("keyword_named", text, slot), like_values(slot, value)
    if variant < 0.16:
        return True, realizer.realize_phrase("keyword_not", text, slot), dislike_values(slot, value)
    return False, text, like_values(slot, value)
