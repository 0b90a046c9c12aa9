import re

import pytest

from slotwise.dialogue.state import DONT_CARE
from slotwise.simulate import noise
from slotwise.simulate.dataset import simulate
from tests.simulate.helpers import TEXT_TURN_TYPES, read_turns, write_source

VALUE_PATTERN = re.compile(r"zo[a-z]{2}q")
# The turn types that can mention a value which is in the state neither before nor after the turn.
MENTION_TYPES = """in_passing wish_in_passing self_correction third_party former_choice value_question non_answer remove
    restart_task mixed mixed_unlisted"""
UNCHANGED_TYPES = "chat restate request ask_whether deny in_passing non_answer value_question unlisted"


@pytest.fixture(scope="module", params=["en", "zh"])
def samples(request, tmp_path_factory):
    directory = tmp_path_factory.mktemp("text")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(noise, "TYPO_RATE", 0)
        return read_turns(simulate(write_source(directory), directory / "out", 700, request.param, seed=1))


def test_every_turn_type_occurs(samples):
    assert {sample.turn.type for sample in samples} == set(TEXT_TURN_TYPES.split())


def test_new_value_comes_from_text_or_system_act(samples):
    for sample in samples:
        system_values = {act.value for act in sample.turn.system.acts}
        for slot, change in sample.changes.items():
            before, after = change.before, change.after
            pronoun_referents = before.like if slot == "film" else ()
            for value in {*after.like} - {*before.like} | {*after.dislike} - {*before.dislike}:
                assert value in sample.text or value in system_values or value in pronoun_referents, sample.turn


def test_mentioned_value_is_in_state_unless_requested_or_replaced(samples):
    for sample in samples:
        turn = sample.turn
        expected = {value for slot_value in turn.state.values() for value in slot_value.like + slot_value.dislike}
        expected |= {value for change in sample.changes.values() for value in change.before.like}
        if not {"director", "price"} & set(turn.requested) and turn.type not in MENTION_TYPES.split():
            assert set(VALUE_PATTERN.findall(sample.text)) <= expected, turn


def test_state_change_matches_turn_type(samples):
    for sample in samples:
        turn = sample.turn
        if turn.type in UNCHANGED_TYPES.split():
            assert not sample.changes
        for slot, change in sample.changes.items():
            before, after = change.before, change.after
            act = next((act for act in turn.system.acts if act.slot == slot), None)
            match turn.type:
                case "add":
                    assert set() < set(before.like) < set(after.like)
                case "replace" | "retry":
                    assert not set(before.like) & set(after.like)
                case "flip_to_dislike":
                    assert set(before.like) & set(after.dislike)
                case "reject_current":
                    assert slot == "film" and not act and not after.like and before.like[0] in after.dislike
                case "flip_to_like":
                    assert set(before.dislike) & set(after.like)
                case "dont_care" | "short_any":
                    assert after == DONT_CARE
                case "leave_dont_care":
                    assert before.dont_care and not after.dont_care
                case "agree" | "take_up" | "deny_and_like":
                    assert act.value in after.like
                case "agree_dislike" | "reject" | "deny_and_dislike":
                    assert act.value in after.dislike
                case "self_correction":
                    assert len({*after.like, *after.dislike} - {*before.like, *before.dislike}) == 1
                case "third_party" | "former_choice" | "exclusive" | "double_negation":
                    assert after.like and after.dislike == before.dislike
                case "comparison":
                    assert set(after.like) - set(before.like) and set(after.dislike) - set(before.dislike)
                case "remove":
                    assert {*after.like, *after.dislike} < {*before.like, *before.dislike}
                    assert set(after.dislike) <= set(before.dislike)
                case "clear":
                    assert slot not in turn.state
                case "restart":
                    assert not turn.state
                case "ask_entity":
                    assert slot == "film" and turn.requested


def test_contrast_rate_exceeds_five_percent(samples):
    assert sum(sample.turn.type in ("contrast", "comparison") for sample in samples) > 0.05 * len(samples)


def test_delexicalized_texts_are_mostly_distinct(samples):
    texts = [VALUE_PATTERN.sub("", sample.text) for sample in samples if sample.turn.type == "dislike"]
    assert len(set(texts)) > 0.9 * len(texts)


def test_shared_values_are_oversampled(tmp_path):
    shared = [f"shared{index}" for index in range(5)]
    slots = {name: {"values": shared + [f"{name}{index}" for index in range(200)]} for name in ("actor", "director")}
    samples = read_turns(simulate(write_source(tmp_path, {"slots": slots}), tmp_path / "out", 60))
    likes = [value for sample in samples for change in sample.changes.values() for value in change.after.like]
    assert 0.15 < sum(value in shared for value in likes) / len(likes) < 0.4
