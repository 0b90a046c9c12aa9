"""Pretraining on several ontologies at once, and the compact form of its result."""

import numpy as np
import pytest

from slotwise.data.validation import raise_on_errors, validate_dataset
from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.extension import replace_ontology
from slotwise.models.schema.builtin import compress_bundle, decompress_bundle
from slotwise.models.tracker import LocalTracker
from slotwise.pretraining.free_wording import list_free_wording_datasets
from slotwise.pretraining.mixture import read_sources
from slotwise.pretraining.pretrain import prepare_stages, train_stages
from slotwise.pretraining.recipe import DEFAULT_RECIPE, Recipe
from slotwise.training.recipes import validate_config
from tests.training_helpers import build_small_config


@pytest.fixture(scope="module")
def work(restaurant_dataset, vectors, tmp_path_factory):
    directory, settings = tmp_path_factory.mktemp("work"), build_small_config("schema", vectors).model_dump()
    first = {"corpora": {restaurant_dataset.name: {}}, "settings": settings | {"epochs": 3}}
    second = first | {"simulation": {"ontologies": 4, "dialogues": 2}, "settings": settings | {"epochs": 1}}
    recipe = Recipe(stages=[first, second])
    prepare_stages(recipe, restaurant_dataset.directory.parent, directory)
    train_stages(recipe, directory)
    return directory


def test_result_tracks_the_ontology_of_a_corpus_and_is_calibrated(work, restaurant_dataset):
    assert [source.is_simulated for source in read_sources(work / "data-2")] == [False, True, True, True, True]
    bundle = decompress_bundle(Bundle.load(work / "base"))
    assert len(bundle.parts[MODEL].assets["calibration"]) == 1
    assert bundle.parts[MODEL].assets["trained_services"] == []
    tracker = LocalTracker(replace_ontology(bundle, restaurant_dataset.ontology))
    assert tracker.dialogue().turn("i want thai food")["food"].like == ("thai",)


def test_compression_changes_a_weight_by_less_than_one_step(work):
    bundle = Bundle.load(work / "stage-2")
    tensors = bundle.parts[MODEL].tensors | {"large": np.random.default_rng(0).normal(size=(400, 300)).astype("f")}
    compressed = compress_bundle(bundle.with_parts({MODEL: bundle.parts[MODEL]._replace(tensors=tensors)}))
    assert compressed.parts[MODEL].tensors["large"].dtype == np.int8
    restored = decompress_bundle(compressed).parts[MODEL].tensors
    assert restored.keys() == tensors.keys()
    for name, tensor in tensors.items():
        np.testing.assert_allclose(restored[name], tensor, rtol=0, atol=np.abs(tensor).max() / 127, err_msg=name)


def test_shipped_recipe_and_calibration_datasets_are_valid():
    for stage in Recipe.from_file(DEFAULT_RECIPE).stages:
        assert validate_config("schema", stage.settings, "recipe").epochs
    datasets = list_free_wording_datasets()
    assert len(datasets) == 4
    raise_on_errors([validate_dataset(one) for one in datasets], [one.get_split_path("dev") for one in datasets])
