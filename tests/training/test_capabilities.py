"""Training a model on an ontology that has more than the model can track."""

import json
import shutil

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import Dataset
from slotwise.jobs.prepare import TrainingJob, prepare_catalog, validate_inputs
from slotwise.models.tracker import load_model
from slotwise.training.loop import fit
from slotwise.training.recipes import resolve_config
from slotwise.training.tagging import CatalogSplits
from tests.data.helpers import write_dialogues, write_small_dataset
from tests.training_helpers import build_small_config, extract_in_process, train_in_process

TYPED_ONTOLOGY = {"format": 2, "slots": {"day": {"type": "date"}, "name": {"type": "text"}}}


@pytest.mark.parametrize("kind", ["fusion", "edst", "nmbt", "template"])
def test_categorical_tracker_rejects_typed_slots(tmp_path, vectors, kind):
    dataset = write_dialogues(tmp_path / "data", TYPED_ONTOLOGY)
    expected = rf"ontology.json: {kind} .* cannot hold day \(date\), name \(text\); train with `--model schema`"
    with pytest.raises(SlotwiseError, match=expected):
        validate_inputs(TrainingJob([dataset], kind, build_small_config(kind, vectors), "a"))
    with pytest.raises(SlotwiseError, match=expected):
        train_in_process([dataset], kind, vectors)


def test_tracker_without_intents_trains_on_services_with_one_warning(restaurant_dataset, vectors, tmp_path, caplog):
    directory = shutil.copytree(restaurant_dataset.directory, tmp_path / "data")
    ontology = restaurant_dataset.ontology.model_dump() | {"format": 2, "services": {"dining": {}}}
    for slot in ontology["slots"].values():
        slot["service"] = "dining"
    (directory / "ontology.json").write_text(json.dumps(ontology))
    bundle = train_in_process([Dataset(directory)], "template", vectors)
    assert caplog.text.count("predicts no services or intents") == 1
    assert bundle.scores["frames"] > 0


def test_concept_learner_needs_a_categorical_slot(tmp_path):
    with pytest.raises(SlotwiseError, match="images predict only categorical slots"):
        CatalogSplits([write_dialogues(tmp_path / "data", TYPED_ONTOLOGY, catalog="image,name\na.jpg,Elm\n")])


def test_concept_learner_classifies_only_categorical_slots(tmp_path, backbone, monkeypatch):
    dataset = write_small_dataset(tmp_path / "data", ["train"] * 6 + ["dev"] * 2)
    slots = {"brand": {"type": "text", "values": ["Elm"]}, "price": {"type": "number"}}
    slots |= dataset.ontology.model_dump()["slots"]
    dataset.ontology_file.write_text(json.dumps({"format": 2, "slots": slots}))
    header, *rows = dataset.catalog_file.read_text().splitlines()
    dataset.catalog_file.write_text("\n".join([f"{header},brand,price", *(f"{row},Elm,5" for row in rows)]))
    config = resolve_config("mil", None, [f"backbone={backbone}", "side=64", "epochs=2", "copies=0", "abstain=0"])
    job = TrainingJob([Dataset(dataset.directory)], "mil", config, "a")
    monkeypatch.setenv("SLOTWISE_STORAGE", str(tmp_path / "storage"))
    monkeypatch.setattr("slotwise.jobs.prepare.extract_features", extract_in_process)

    prepared = prepare_catalog(job, validate_inputs(job))
    bundle = fit(prepared.data, prepared.data.initialize(config)).with_parts(prepared.parts)

    assert load_model(bundle).tag(job.datasets[0].catalog[0].path)["attributes"].keys() == {"color", "type"}
