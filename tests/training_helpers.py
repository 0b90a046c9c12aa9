"""Small settings for each model, and fixtures of trained models."""

import tempfile
from functools import cache

import numpy as np
import pytest

SMALL_SETTINGS = {
    "fusion": ["epochs=6", "batch_size=16", "encoder_rate=0.003", "learning_rate=0.01", "threads=1"],
    "schema": ["epochs=5", "batch_size=16", "encoder_rate=0.003", "learning_rate=0.003", "threads=1", "head_size=32"],
    "edst": [
        "epochs=8",
        "filters=32",
        "context=16",
        "batch_size=32",
        "hidden=32",
        "projection=24",
        "learning_rate=0.01",
        "dropout=0.05",
    ],
    "nmbt": ["epochs=14", "rnn_size=32", "evidence_size=32", "learning_rate=0.01", "batch_size=8"],
    "template": [],
}


def build_small_config(kind, vectors, *overrides, recipe=None):
    from slotwise.models.registry import MODELS
    from slotwise.training.recipes import resolve_config

    paths = {"vectors": vectors, "encoder": vectors.with_name("encoder")}
    pretrained = [f"{name}={path}" for name, path in paths.items() if name in MODELS[kind].config_class.model_fields]
    return resolve_config(kind, recipe, [*([] if recipe else SMALL_SETTINGS[kind]), *pretrained, *overrides])


def train_in_process(datasets, kind, vectors, *overrides, recipe=None, seed=0, device="cpu"):
    from slotwise.training.tracking import train_tracker

    return train_tracker(datasets, kind, build_small_config(kind, vectors, *overrides, recipe=recipe), seed, device)


def read_examples(datasets, kind):
    """Returns every training example that a tracker of `kind` gets from `datasets`."""
    from slotwise.common.storage import StoragePath
    from slotwise.training.corpus import Corpus
    from slotwise.training.tracking import TrackingData

    with tempfile.TemporaryDirectory() as directory:
        return TrackingData.from_corpus(Corpus(datasets), kind, StoragePath.from_uri(directory)).read_sample()


def assert_same_weights(actual, expected, atol=0.0):
    """Compares every tensor of two bundles."""
    assert actual.parts.keys() == expected.parts.keys()
    for part_name, part in expected.parts.items():
        assert actual.parts[part_name].tensors.keys() == part.tensors.keys()
        for name, tensor in part.tensors.items():
            np.testing.assert_allclose(actual.parts[part_name].tensors[name], tensor, rtol=0, atol=atol, err_msg=name)


def extract_in_process(locations, extractor, copies=0, gpus=None):
    """`extract_features` without Ray."""
    from slotwise.common.serialization import SerializedModule
    from slotwise.common.storage import get_storage_root
    from slotwise.jobs.extract import Extraction
    from slotwise.vision.extraction import CpuExtractor
    from slotwise.vision.feature_store import FeatureStore, compute_image_key, get_copy_key

    if isinstance(extractor, SerializedModule):
        store = FeatureStore.from_backbone(get_storage_root(), extractor)
    else:
        store = FeatureStore.open(get_storage_root(), extractor, gpus=False)
    keys, stored_keys = {path: compute_image_key(path.read_bytes()) for path in locations}, store.list_keys()
    for copy in range(copies + 1):
        paths = {get_copy_key(key, copy): str(path) for path, key in keys.items()}
        if missing := {key: path for key, path in paths.items() if key not in stored_keys}:
            list(CpuExtractor(store, 1)({"key": list(missing), "path": list(missing.values())}))
    return Extraction(store, keys, 0, 0.0)


def train_and_register_in_process(job):
    """`train_model` without Ray. A tracker that uses pixels needs the setting `concept_learner`."""
    from slotwise.common.storage import StoragePath
    from slotwise.jobs import prepare
    from slotwise.jobs.train import register_model
    from slotwise.registry.runs import start_run
    from slotwise.training.loop import fit

    inputs = prepare.validate_inputs(job)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(prepare, "extract_features", extract_in_process)
        if job.kind == "mil":
            prepared = prepare.prepare_catalog(job, inputs)
        else:
            prepared = prepare.prepare_corpus(job, inputs, job.config.concept_learner if job.uses_pixels else None)
    with tempfile.TemporaryDirectory() as directory, start_run(job.name, job.datasets) as run:
        data = prepared.write_data(StoragePath.from_uri(directory))
        return register_model(run, fit(data, data.initialize(job.config), job.seed), prepared)


@pytest.fixture(scope="session")
def trained(restaurant_dataset, vectors):
    """Returns a tracker of `restaurant_dataset` for a kind and settings. Each is trained once, without Ray."""
    return cache(lambda kind, *overrides: train_in_process([restaurant_dataset], kind, vectors, *overrides))


@pytest.fixture(scope="session")
def shop_mil(home, shop, backbone):
    """The registered version of a concept learner of `shop`."""
    from slotwise.jobs.prepare import TrainingJob
    from slotwise.training.recipes import resolve_config

    settings = [f"backbone={backbone}", "side=96", "epochs=20", "patience=20", "batch_size=8", "abstain=0"]
    return train_and_register_in_process(
        TrainingJob([shop], "mil", resolve_config("mil", None, settings), "shop-nmbt-mil")
    )


@pytest.fixture(scope="session")
def shop_nmbt(shop_mil, shop, vectors):
    """The registered version of an NMBT that sees images."""
    from slotwise.jobs.prepare import TrainingJob
    from slotwise.training.recipes import resolve_config

    settings = [
        f"vectors={vectors}",
        "epochs=8",
        "batch_size=8",
        "rnn_size=48",
        f"concept_learner={shop_mil.reference}",
    ]
    return train_and_register_in_process(
        TrainingJob([shop], "nmbt", resolve_config("nmbt", None, settings), "shop-nmbt")
    )


@pytest.fixture(scope="session")
def shop_fusion(shop_mil, shop, vectors):
    """The bundle of a fusion tracker that sees images, which is also registered as shop-fusion."""
    from slotwise.jobs.prepare import TrainingJob
    from slotwise.registry.loading import load_bundle

    config = build_small_config("fusion", vectors, "epochs=2", f"concept_learner={shop_mil.reference}")
    return load_bundle(train_and_register_in_process(TrainingJob([shop], "fusion", config, "shop-fusion")).uri)
