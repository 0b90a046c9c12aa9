import numpy as np
import pytest
import torch

from benchmarks.literal_edst import compute_literal_probabilities
from slotwise.data.dataset import write_dataset
from slotwise.data.examples import Example
from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import DONT_CARE, SlotBelief, SlotValue
from slotwise.models.beliefs import accumulate_belief, decode_state
from slotwise.models.edst.config import EdstConfig
from slotwise.models.edst.labels import encode_labels, sample_pairs
from slotwise.models.edst.layout import DISLIKE, LIKE, NOT_MENTIONED
from slotwise.models.module import build_model
from slotwise.models.registry import initialize_bundle
from slotwise.models.tracker import LocalTracker, ModelRunner
from slotwise.simulate.dataset import simulate
from tests.helpers import build_restaurant_ontology, write_restaurant_dataset
from tests.training_helpers import build_small_config, read_examples, train_in_process


def build_turn(hypotheses, acts=(), **state):
    beliefs = {slot: SlotBelief.from_value(value) for slot, value in state.items()}
    return TurnInput(tuple(hypotheses.items()), acts=acts, beliefs=beliefs)


TURNS = [
    build_turn({"not thai, north american or indain food in the north": 1}, area=SlotValue(("north",))),
    build_turn(
        {"": 1},
        [("request", "food", None), ("inform", "area", "south")],
        food=SlotValue(("thai", "polish"), ("greek",)),
    ),
    build_turn(
        {"yes greek": 0.5, "yes": 0.3, "phone downtown": 0.2},
        [("confirm", "food", "korean")],
        food=SlotValue((), ("korean",)),
        area=DONT_CARE,
    ),
    build_turn({"no": 1}, [("confirm", "food", "thai"), ("confirm_dislike", "food", "greek")], food=DONT_CARE),
    build_turn({"any": 1}, [("confirm", "area", "nowhere")], area=SlotValue(("south",))),
]


@pytest.mark.parametrize(
    ("recipe", "overrides"),
    [
        (None, ()),
        (None, ("mode=turn", "tied=false", "shared_filters=false")),
        (None, ("value_specific=false",)),
        ("paper", ("filters=8",)),
    ],
)
def test_model_equals_the_papers_literal_form(restaurant_dataset, vectors, recipe, overrides):
    config, sample = (
        build_small_config("edst", vectors, *overrides, recipe=recipe),
        read_examples([restaurant_dataset], "edst"),
    )
    bundle = initialize_bundle("edst", restaurant_dataset.ontology, config, sample)
    torch.manual_seed(0)
    model = build_model(bundle, trainable=True)
    for name, parameter in model.named_parameters():
        if "filters" not in name:  # a narrow window's outer taps must stay zero
            parameter.data += torch.randn_like(parameter) * 0.1
    runner = ModelRunner(bundle.with_weights(model))
    [(indices, outputs)] = runner.run(TURNS)
    expected = compute_literal_probabilities(runner, TURNS)[indices]
    np.testing.assert_allclose(outputs["value_probabilities"], expected[:, model.value_entities], atol=1e-5)
    np.testing.assert_allclose(outputs["slot_dont_care"], expected[:, model.slot_entities, 0], atol=1e-5)
    np.testing.assert_allclose(outputs["requested"], expected[:, -2:, 0], atol=1e-5)
    assert expected.std() > 1e-3


def test_recurrent_mode_follows_every_state_rule(trained):
    chat = LocalTracker(trained("edst")).dialogue()
    assert chat.turn("thai food too please")["food"] == SlotValue(("thai",))
    assert set(chat.turn("greek food too please")["food"].like) == {"thai", "greek"}
    assert chat.turn("not thai")["food"] == SlotValue(("greek",), ("thai",))
    assert chat.turn("make it korean instead")["food"] == SlotValue(("korean",), ("thai",))
    assert chat.turn("any", system_acts=[{"act": "request", "slot": "area"}])["area"] == DONT_CARE
    assert chat.turn("somewhere in the downtown")["area"] == SlotValue(("centre",))
    assert chat.turn("what is the phone number").requested == ("phone",)
    assert chat.turn("yes", system_acts=[{"act": "confirm", "slot": "food", "value": "thai"}])["food"].dislike == ()


@pytest.mark.integration
def test_paper_recipe_learns(tmp_path, vectors):
    dataset = write_restaurant_dataset(tmp_path / "single", multi=False)
    settings = ("filters=10", "epochs=25", "learning_rate=0.01", "dropout=0.1")
    assert train_in_process([dataset], "edst", vectors, *settings, recipe="paper").scores["joint_goal"] > 80


def test_hypotheses_are_mixed_by_probability_and_transcript_is_ignored(trained):
    nbest = [("somewhere in the north", 4), ("somewhere in the south", 3), ("somewhere in south", 3)]
    state = LocalTracker(trained("edst")).dialogue().turn("somewhere in the centre", nbest=nbest)
    assert state["area"].like == ("south",)
    assert [(v, round(p, 1)) for v, p, _ in state.beliefs["area"].values] == [("south", 0.6), ("north", 0.4)]


@pytest.mark.integration
def test_learns_chinese_from_simulated_dialogues(tmp_path, vectors):
    ontology = Ontology(language="zh", slots={"类型": {"values": ["喜剧", "恐怖", "动作", "爱情"], "multi": True}})
    dataset = simulate(write_dataset(tmp_path / "empty", ontology, {}).directory, tmp_path / "zh", dialogues=700)
    chat = LocalTracker(train_in_process([dataset], "edst", vectors, "epochs=6", "filters=48")).dialogue()
    assert chat.turn("我想看喜剧")["类型"] == SlotValue(("喜剧",))
    assert chat.turn("不要恐怖的")["类型"] == SlotValue(("喜剧",), ("恐怖",))


def test_default_mode_depends_on_multi_slots():
    assert EdstConfig().is_recurrent(build_restaurant_ontology(multi=True))
    assert not EdstConfig().is_recurrent(build_restaurant_ontology(multi=False))


def encode_food_labels(before, after, source_multi=True, recurrent=True):
    example = Example(TURNS[0], {"food": before}, {"food": after}, [], build_restaurant_ontology(source_multi))
    labels, weights = encode_labels([example], build_restaurant_ontology(), recurrent)
    return labels[0, :7].tolist(), weights[0, :7].tolist()


def test_single_valued_dataset_does_not_teach_multi_slot_to_replace():
    labels, weights = encode_food_labels(SlotValue(("thai",)), SlotValue(("indian",)), source_multi=False)
    assert (labels[1], weights[:3]) == (LIKE, [0, 1, 1])
    assert encode_food_labels(SlotValue(("thai",)), SlotValue(("indian",)))[1][:3] == [1, 1, 1]


def test_unknown_value_has_no_loss_weight():
    assert not any(encode_food_labels(SlotValue(), SlotValue(("martian",)))[1])


def test_turn_labels_ignore_values_of_the_previous_state():
    labels, weights = encode_food_labels(SlotValue(("thai",)), SlotValue(("thai",), ("indian",)), recurrent=False)
    assert (labels[1], weights[:3]) == (DISLIKE, [0, 1, 1])


@pytest.mark.parametrize(("positives", "expected"), [([LIKE], [32, 0, 224]), ([LIKE, DISLIKE], [22, 10, 224])])
def test_sampling_has_the_ratios_of_footnote_6(positives, expected):
    labels = np.array([positives + [NOT_MENTIONED] * 500])
    counts = sample_pairs(labels, np.ones(labels.shape), 256, np.random.default_rng(0))
    assert [counts[labels == label].sum() for label in (LIKE, DISLIKE, NOT_MENTIONED)] == expected


def test_mentioned_value_excludes_dont_care_by_equation_6():
    assert decode_state([("a", 0.1, 0.8)], 0.9, multi=True).value == SlotValue((), ("a",))
    assert decode_state([("a", 0.1, 0.2)], 0.9, multi=True).value == DONT_CARE


def test_soft_evidence_accumulates_over_turns():
    prior = SlotBelief.from_value(SlotValue(("a",)))
    assert accumulate_belief(prior, [("b", 0.9, 0), ("c", 0.6, 0)], 0, False, False).value == SlotValue(("b",))
    for soft, expected in ((False, "a"), (True, "b")):
        once = accumulate_belief(prior, [("b", 0.4, 0)], 0, False, soft)
        assert once.value.like == ("a",)
        assert accumulate_belief(once, [("b", 0.4, 0)], 0, False, soft).value.like == (expected,)
