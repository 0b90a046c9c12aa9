from functools import cache

import numpy as np
import pytest
import torch

from slotwise.common.device import move_to_device
from slotwise.models.module import build_model
from slotwise.models.nmbt.config import NmbtConfig
from slotwise.models.nmbt.evidence import Attention, Sources
from slotwise.models.nmbt.layers import SlotGru
from slotwise.models.registry import build_featurizer, initialize_bundle
from slotwise.models.tracker import LocalTracker
from tests.helpers import describe_product, write_pointing_dataset
from tests.training_helpers import build_small_config, read_examples, train_in_process

SETTINGS = ["rnn_size=24", "projection=24", "evidence_size=24", "batch_size=16", "word_dropout=0", "learning_rate=0.01"]


@pytest.fixture(scope="module")
def train(vectors, tmp_path_factory):
    dataset = write_pointing_dataset(tmp_path_factory.mktemp("pointing") / "data")

    @cache
    def train_tracker(recipe=None, *settings):
        return LocalTracker(
            train_in_process([dataset], "nmbt", vectors, *SETTINGS, "epochs=10", *settings, recipe=recipe)
        )

    return train_tracker


def test_attention_equals_equations_13_to_19():
    torch.manual_seed(0)
    config = NmbtConfig(rnn_size=5, evidence_size=4, previous_belief=False, max_pooling=False)
    model = Attention(config, torch.tensor([3, 3]), feature_count=0).requires_grad_(False)
    model.source_keys.zero_(), model.recency_keys.zero_()
    images, text, hidden = torch.rand(2, 1, 2, 3), torch.rand(2, 1, 5), torch.rand(2, 1, 5)
    logits, weights = model(Sources(images, torch.zeros(1, 2).long(), text, None), hidden)
    for slot in range(2):

        def apply(layer, vector, slot=slot):
            return vector @ layer.weight[slot] + (0 if layer.bias is None else layer.bias[slot, 0])

        evidence, keys = (
            [*(apply(projection.image, image) for image in images[slot, 0]), apply(projection.text, text[slot, 0])]
            for projection in (model.values, model.keys)
        )
        query = apply(model.query, hidden[slot, 0])
        alpha = torch.cat([apply(model.score, torch.tanh(key + query)) for key in keys]).softmax(0)
        torch.testing.assert_close(weights[slot, 0], alpha)
        torch.testing.assert_close(logits[slot, 0], apply(model.output, alpha @ torch.stack(evidence)))


@torch.no_grad()
def test_slot_gru_equals_torch_gru():
    torch.manual_seed(0)
    stacked, inputs, steps = SlotGru(2, 3, 4, layer_count=2), torch.rand(2, 5, 3), torch.arange(5)
    outputs, _ = stacked(inputs, steps[:, None], steps, torch.zeros(2, 1, 8))
    reference = torch.nn.GRU(3, 4, 2)
    for index in range(2):
        for name, layer in (("ih", stacked.input_layers[index]), ("hh", stacked.hidden_layers[index])):
            getattr(reference, f"weight_{name}_l{index}").copy_(layer.weight[1].T)
            getattr(reference, f"bias_{name}_l{index}").copy_(layer.bias[1, 0])
    torch.testing.assert_close(outputs[1], reference(inputs[1])[0])


def test_default_points_at_images_and_reports_attention(train):
    chat = train().dialogue()
    state = chat.turn("like the second", system_images=[describe_product(food) for food in ("thai", "greek", "polish")])
    assert state["food"].like == ("greek",)
    assert state.evidence["food"] == {"source": "system_image", "turn": 0, "index": 1}
    attention = chat.turn("thanks").report()["attention"]["food"]
    assert chat.state["food"].like == ("greek",)
    assert max(attention, key=attention.get) == "previous_state"
    assert sum(attention.values()) == pytest.approx(1, abs=0.01)
    state = chat.turn("like the third")
    assert (state["food"].like, state.evidence["food"]["turn"]) == (("polish",), 0)


def test_image_without_attributes_leaves_the_state(train):
    chat = train().dialogue()
    assert chat.turn("like this", images=[{"attributes": {}}]).to_dict() == {}
    before = chat.turn("like this", images=[describe_product("korean")])
    assert before["food"].like == ("korean",)
    assert chat.turn("like this", images=[{"attributes": {}}]) == before


def test_paper_recipe_averages_the_images(train):
    tracker, images = (
        train("paper", "layers=2", "epochs=1", "threads=1"),
        [describe_product("thai"), describe_product("greek")],
    )
    one, other = (tracker.dialogue().turn("like the first", system_images=s).report() for s in (images, images[::-1]))
    assert one["belief"] == other["belief"]
    assert one["attention"]["food"].keys() == {"user_image", "system_image", "user_text"}


@pytest.mark.parametrize(
    ("recipe", "uses_images"), [("rnn-dst", False), ("m-rnn-dst", True), ("no-attn", True), ("no-sbvl", True)]
)
def test_baselines_and_ablations_are_settings(train, recipe, uses_images):
    tracker = train(recipe, "epochs=1")
    thai, greek = (tracker.dialogue().turn("like this", images=[describe_product(food)]) for food in ("thai", "greek"))
    assert (thai.beliefs["food"] != greek.beliefs["food"]) == uses_images
    assert ("attention" in thai.report()) == (recipe == "no-sbvl")


@pytest.mark.parametrize("pretraining", [True, False])
def test_pretraining_trains_the_text_model_alone(vectors, restaurant_dataset, pretraining):
    config, examples = (
        build_small_config("nmbt", vectors, "text_stage=0.5"),
        read_examples([restaurant_dataset], "nmbt")[:8],
    )
    bundle = initialize_bundle("nmbt", restaurant_dataset.ontology, config, examples)
    model = build_model(bundle, trainable=True).train()
    batch = move_to_device(
        build_featurizer(bundle).featurize_examples(examples, np.random.default_rng(0), pretraining), "cpu"
    )
    model.compute_loss(model(batch), batch).backward()
    assert [bool(layer.weight.grad.any()) for layer in (model.output, model.combiner.output)] == [
        pretraining,
        not pretraining,
    ]
    assert (config.count_pretraining_epochs(10), config.count_pretraining_epochs(1)) == (5, 0)
