import json
import shutil
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import Dataset, compute_file_digest, write_dataset
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import SlotValue
from slotwise.dialogue.turns import Dialogue, Turn
from slotwise.evaluation.evaluate import compute_metrics
from slotwise.models.tracker import load_model
from slotwise.registry import promotion
from slotwise.registry.client import open_mlflow_client
from slotwise.registry.loading import load_bundle
from slotwise.registry.promotion import promote_version, restore_previous_champion
from slotwise.registry.registration import register_bundle
from slotwise.registry.versions import resolve_alias
from tests.helpers import FOODS, build_restaurant_ontology
from tests.registry.helpers import (
    delete_run_permanently,
    extract_release,
    invoke_command,
    register_test_version,
    replace_scores,
)
from tests.training_helpers import train_in_process


@pytest.fixture(scope="module")
def other_dataset(tmp_path_factory):
    """In its wording every mention is a dislike, so a model of one dataset is bad on the other."""

    def build_dialogues(split):
        turns = [
            Turn(user={"text": f"make it {food} instead"}, state={"food": SlotValue(dislike=(food,))}) for food in FOODS
        ]
        return [Dialogue(id=f"{split}-{index}", turns=[turn]) for index, turn in enumerate(turns * 10)]

    directory = tmp_path_factory.mktemp("data") / "other"
    return write_dataset(directory, build_restaurant_ontology(), {s: build_dialogues(s) for s in ("train", "dev")})


@pytest.fixture(scope="module")
def other_bundle(other_dataset):
    return train_in_process([other_dataset], "template", other_dataset.directory / "unused")


def register_trained(name, bundle, dataset, *, copy_dev=True):
    """Without `copy_dev`, the version is as earlier releases registered it."""
    bundle = replace(bundle, dev_digest=compute_file_digest(dataset.get_split_path("dev")))
    return register_test_version(name, bundle, dataset, dev_items=dataset.read_split("dev") if copy_dev else ())


def copy_dataset(dataset, directory):
    return Dataset(shutil.copytree(dataset.directory, directory))


def test_runs_versions_and_promotions_record_who_and_when(bundle, monkeypatch):
    start_time = datetime.now(UTC)
    monkeypatch.setenv("LOGNAME", "trainer")
    for objective in (80, 85):
        register_test_version("audited", replace_scores(bundle, objective))
    monkeypatch.setenv("MLFLOW_TRACKING_USERNAME", "operator")
    promote_version("audited", 2)
    restore_previous_champion("audited")
    promote_version("audited", 2, force=True)
    rows = json.loads(invoke_command("versions", "audited", "--json"))
    events = [[(one["user"], one["action"], one["previous_version"]) for one in row["promotions"]] for row in rows]
    assert events == [
        [("trainer", "register", None), ("operator", "rollback", 2)],
        [("operator", "promote", 1), ("operator", "force", 1)],
    ]
    assert start_time < datetime.fromisoformat(rows[1]["promotions"][0]["time"]) < datetime.now(UTC)
    with open_mlflow_client() as client:
        run = client.get_run(client.get_model_version("audited", "2").run_id)
    assert rows[1]["user"] == run.info.user_id == "trainer"


def test_promotion_and_rollback_warn_of_removed_slots_and_values(bundle, caplog):
    ontology = Ontology(slots={"Food": {"values": ["THAI", *FOODS[2:], "cuban"]}})
    for version_bundle in (bundle, replace(bundle, ontology=ontology)):
        register_test_version("shrunk", replace_scores(version_bundle, 80))
    promote_version("shrunk", 2)
    assert "version 2 lacks the slots 'area'; the values food='indian', which the champion has" in caplog.text
    restore_previous_champion("shrunk")
    assert "version 1 lacks the values Food='cuban', which" in caplog.text


def test_promote_compares_recorded_scores_and_rollback_undoes_each_promotion(bundle):
    for objective in (80, 79.9, 85):
        register_test_version("recorded", replace_scores(bundle, objective))
    with pytest.raises(SlotwiseError, match=r"79\.90 on dev, and the champion, version 1, 80\.00.*--force"):
        promote_version("recorded", 2)
    assert invoke_command("promote", "recorded", 3) == "models:/recorded/3\n"
    promote_version("recorded", 2, force=True)
    rows = json.loads(invoke_command("versions", "recorded", "--json"))
    assert [(row["objective"], row["aliases"]) for row in rows] == [(80, []), (79.9, ["champion"]), (85, [])]
    assert invoke_command("rollback", "recorded") == "models:/recorded/3\n"
    assert (restore_previous_champion("recorded"), resolve_alias("models:/recorded@champion")) == (
        1,
        "models:/recorded/1",
    )
    with pytest.raises(SlotwiseError, match="no earlier champion"):
        restore_previous_champion("recorded")


def test_rollback_skips_version_without_bundle(bundle, mlflow):
    for number in (1, 2, 3):
        register_test_version("gaps", bundle)
        promote_version("gaps", number, force=True)
    delete_run_permanently(mlflow, "gaps", 2)
    assert restore_previous_champion("gaps") == 1


def test_promote_rejects_candidate_that_is_worse_on_either_dev_set(
    bundle, other_bundle, restaurant_dataset, other_dataset, tmp_path
):
    register_trained("both", bundle, copy_dataset(restaurant_dataset, tmp_path / "first"))
    register_trained("both", other_bundle, copy_dataset(other_dataset, tmp_path / "second"))
    shutil.rmtree(tmp_path)
    with pytest.raises(SlotwiseError, match="on the dev data of version 1, and the champion, version 1"):
        promote_version("both", 2)
    promote_version("both", 2, data=other_dataset.directory)

    register_trained("both", other_bundle, restaurant_dataset)
    promote_version("both", 3)  # equal on both
    assert resolve_alias("models:/both@champion") == "models:/both/3"
    register_trained("both", bundle, other_dataset)  # better on the champion's dev data, and worse on its own
    with pytest.raises(SlotwiseError, match="on the dev data of version 4, and the champion, version 3"):
        promote_version("both", 4)


def test_version_without_copy_uses_recorded_dataset_only_if_unchanged(
    project, bundle, other_bundle, restaurant_dataset, other_dataset, tmp_path
):
    dataset = copy_dataset(restaurant_dataset, tmp_path / "data")
    register_trained("legacy", bundle, dataset, copy_dev=False)
    register_trained("legacy", other_bundle, other_dataset)
    dataset.get_split_path("train").write_text("")
    with pytest.raises(SlotwiseError, match="on the dev data of version 1, and the champion"):
        promote_version("legacy", 2)
    shutil.copy(other_dataset.get_split_path("dev"), dataset.directory)
    with pytest.raises(SlotwiseError, match=r"version 1 has no copy of its dev data.*give --data"):
        promote_version("legacy", 2)


def test_copied_version_keeps_dev_data_and_directory_is_scored_on_champions(
    bundle, other_bundle, restaurant_dataset, tmp_path
):
    register_bundle(register_trained("original", bundle, restaurant_dataset).uri, "copied")
    other_bundle.save(tmp_path / "model")
    assert invoke_command("register", tmp_path / "model", "copied") == "models:/copied/2\n"
    with pytest.raises(SlotwiseError, match="on the dev data of version 1, and the champion"):
        promote_version("copied", 2)


@pytest.mark.integration
def test_models_that_read_images_are_compared_after_their_dataset_is_deleted(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(promotion, "MIN_DEV_SIZE", 5)
    dataset = Dataset(extract_release(tmp_path, "bundles") / "shop")
    dev_products = [product for product in dataset.catalog if product.split == "dev"]
    expected_objectives = {}
    for kind, dev_items in (("nmbt", dataset.read_split("dev")), ("mil", dev_products)):
        bundle = replace(load_bundle(tmp_path / "bundles" / kind), dev_digest="")
        expected_objectives[kind] = compute_metrics(load_model(bundle), dataset.directory, "dev").compute_objective()
        for _ in range(2):
            register_test_version(f"images-{kind}", bundle, dev_items=dev_items)
    register_test_version("images-nmbt", bundle)
    shutil.rmtree(tmp_path)
    caplog.set_level("INFO", "slotwise")
    for kind, objective in expected_objectives.items():
        promote_version(f"images-{kind}", 2)
        assert f"Version 2 scores {objective:.2f} on the dev data of version 1" in caplog.text
    with pytest.raises(SlotwiseError, match="a tracker and the other a concept learner"):
        promote_version("images-nmbt", 3)


def test_promote_does_not_trust_small_dev_set(bundle, restaurant_dataset):
    for objective in (50, 100):
        register_test_version(
            "noisy", replace_scores(bundle, objective, 4), dev_items=restaurant_dataset.read_split("dev")[:1]
        )
    with pytest.raises(SlotwiseError, match=r"at least 50 dev turns.*give --data"):
        promote_version("noisy", 2)
    assert invoke_command("promote", "noisy", 2, "--data", restaurant_dataset.directory) == "models:/noisy/2\n"
