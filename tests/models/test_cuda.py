"""Training and inference on a GPU. These tests need neither Ray nor MLflow."""

import numpy as np
import pytest
import torch

import slotwise
from slotwise.common.device import move_to_device
from slotwise.models.module import build_model
from slotwise.models.registry import MODELS, build_featurizer, initialize_bundle
from slotwise.models.tracker import LocalTracker
from tests.helpers import write_pointing_dataset
from tests.training_helpers import build_small_config, read_examples, train_in_process

pytestmark = pytest.mark.cuda
TRACKERS = [kind for kind, spec in MODELS.items() if spec.capabilities.task == "tracking" and kind != "template"]


def test_batch_arrives_unchanged():
    arrays = {
        "scalar": np.array(1.5, np.float32),
        "mask": np.eye(3, dtype=bool),
        "transposed": np.arange(6).reshape(2, 3).T,
        "empty": np.zeros((0, 5), np.float16),
    }
    np.testing.assert_equal({name: one.cpu().numpy() for name, one in move_to_device(arrays, "cuda").items()}, arrays)


@pytest.mark.parametrize("kind", TRACKERS)
def test_gpu_trains_a_model_that_tracks_as_on_the_cpu(kind, restaurant_dataset, vectors, tmp_path):
    settings = ["precision=float"] if kind == "fusion" else []
    bundle = train_in_process([restaurant_dataset], kind, vectors, *settings, device="cuda")
    assert bundle.scores["joint_goal"] >= (90 if MODELS[kind].capabilities.dislikes else 25)
    bundle.save(tmp_path)
    dialogues = restaurant_dataset.read_split("test")
    on_gpu, on_cpu = slotwise.load(tmp_path, device="cuda").track(dialogues), LocalTracker(bundle).track(dialogues)
    assert on_gpu == on_cpu
    confidences = [[state.confidence for states in results for state in states] for results in (on_gpu, on_cpu)]
    assert confidences[0] == pytest.approx(confidences[1], abs=0.01)


@pytest.mark.parametrize("kind", TRACKERS)
def test_forward_and_loss_do_not_synchronize(kind, vectors, tmp_path):
    dataset = write_pointing_dataset(tmp_path / "data")
    examples = read_examples([dataset], kind)
    bundle = initialize_bundle(kind, dataset.ontology, build_small_config(kind, vectors), examples)
    model = build_model(bundle, "cuda", trainable=True).train()
    arrays = build_featurizer(bundle).featurize_examples(examples[:32], np.random.default_rng(0))
    torch.cuda.set_sync_debug_mode("error")
    try:
        batch = move_to_device(arrays, "cuda")
        loss = model.compute_loss(model(batch), batch)
        loss.backward()
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert loss.isfinite()
