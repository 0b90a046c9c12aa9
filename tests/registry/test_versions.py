import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.registry.loading import load_bundle
from slotwise.registry.promotion import promote_version
from slotwise.registry.versions import find_best_version, list_versions
from tests.registry.helpers import delete_run_permanently, invoke_command, register_test_version, replace_scores


@pytest.fixture(scope="module")
def versions(bundle):
    return [register_test_version("menu", replace_scores(bundle, objective)) for objective in (60, 70)]


def test_only_first_version_becomes_champion(versions):
    assert [version.uri for version in versions] == ["models:/menu@champion", "models:/menu/2"]
    assert [load_bundle(version.uri).scores["objective"] for version in versions] == [60, 70]


def test_register_does_not_replace_removed_champion(bundle, mlflow):
    register_test_version("withdrawn", bundle)
    mlflow.delete_registered_model_alias("withdrawn", "champion")
    assert register_test_version("withdrawn", bundle).uri == "models:/withdrawn/2"
    with pytest.raises(SlotwiseError, match="no alias 'champion'; choose a champion with `slotwise promote`"):
        load_bundle("models:/withdrawn@champion")


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("models:/meny@champion", "did you mean 'menu'"),
        ("models:/menu@champ", "did you mean 'champion'"),
        ("models:/menu/9", "the newest is 2"),
        ("models:/menu", "write models:/NAME/3"),
        ("models:/x' OR name LIKE '%@champion", "not a model reference"),
        ("menu", "write models:/menu@champion"),
    ],
)
def test_unknown_reference_error_suggests_fix(versions, reference, message):
    with pytest.raises(SlotwiseError, match=message):
        load_bundle(reference)


def test_version_with_garbage_collected_run_is_listed_and_never_selected(bundle, mlflow):
    for objective in (60, 90):
        register_test_version("collected", replace_scores(bundle, objective), tags={"group": "collected"})
    delete_run_permanently(mlflow, "collected", 2)
    rows = json.loads(invoke_command("versions", "collected", "--json"))
    assert [(row["version"], row.get("objective"), row["comparable"]) for row in rows] == [
        (1, 60, True),
        (2, None, False),
    ]
    assert find_best_version({"group": "collected"}) == "models:/collected/1"
    for use_version in (
        lambda: load_bundle("models:/collected/2"),
        lambda: promote_version("collected", 2, force=True),
    ):
        with pytest.raises(SlotwiseError, match="collected/2: its bundle is not at"):
            use_version()


def test_version_registered_with_mlflow_api_loads(versions, bundle, mlflow, tmp_path):
    replace_scores(bundle, 42).save(tmp_path / "my bundle")
    mlflow.create_registered_model("external")
    for source in (str(tmp_path / "my bundle"), (tmp_path / "my bundle").as_uri()):
        mlflow.create_model_version("external", source)
    run_id = mlflow.get_model_version("menu", "1").run_id
    mlflow.create_model_version("external", f"runs:/{run_id}/bundle", run_id)
    mlflow.copy_model_version("models:/menu/2", "external")
    assert [load_bundle(f"models:/external/{number}").scores["objective"] for number in "1234"] == [42, 42, 60, 70]
    assert len(invoke_command("versions", "external").splitlines()) == 5


def test_scores_on_small_dev_set_are_not_ranked(bundle, caplog):
    for objective, turns in ((100, 2), (50, 2)):
        register_test_version("small", replace_scores(bundle, objective, turns), tags={"group": "small"})
    assert "a dev set of size 2 is too small" in caplog.text
    assert find_best_version({"group": "small"}) == "models:/small/2"
    for objective in (45.5, 40.5):
        register_test_version("small", replace_scores(bundle, objective, 830, "large"), tags={"group": "small"})
    assert find_best_version({"group": "small"}) == "models:/small/3"
    header, small_row, _, large_row, _ = map(str.split, invoke_command("versions", "small").splitlines())
    assert header[-3:] == ["dev_size", "joint_goal", "objective"]
    assert (small_row[-2:], large_row[-3:]) == (["same", "2"], ["830", "45.5", "45.5"])
    assert [version.is_comparable for version in list_versions("small")] == [False, False, True, True]


@pytest.mark.parametrize(("objective", "expects_warning"), [(12, True), (80, False)])
def test_first_champion_with_low_score_warns(bundle, caplog, objective, expects_warning):
    register_test_version(f"first-{objective}", replace_scores(bundle, objective))
    assert ("is the champion only because it is the first version" in caplog.text) == expects_warning


def test_extended_version_has_no_scores(bundle):
    version = register_test_version("extended", replace(bundle, dev_digest=""), tags={"extends": "models:/menu/1"})
    assert (
        bundle.scores and version.scores == load_bundle(version.uri).scores == list_versions("extended")[0].scores == {}
    )


@pytest.mark.integration
def test_importing_registry_and_loading_directory_do_not_import_mlflow(bundle, tmp_path):
    bundle.save(tmp_path / "model")
    script = (
        "import sys; sys.modules['mlflow'] = None; "
        "import slotwise.registry.registration as module; module.load_bundle(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "model"]).returncode == 0


@pytest.mark.parametrize("relocate", [shutil.move, shutil.copytree], ids=["moved", "copied"])
def test_relocated_project_reads_and_writes_its_own_directory(bundle, project, tmp_path, monkeypatch, relocate):
    from slotwise.registry.client import open_mlflow_client

    register_test_version("shop", bundle)
    destination = relocate(project, tmp_path / "new project")
    original_files = set(project.rglob("*"))
    monkeypatch.setenv("SLOTWISE_HOME", str(destination))
    assert load_bundle("models:/shop/1").kind == "template"
    register_test_version("shop", bundle)
    assert set(project.rglob("*")) == original_files
    shutil.rmtree(project, ignore_errors=True)
    with open_mlflow_client() as client:
        for number in "12":
            assert load_bundle(f"models:/shop/{number}").kind == "template"
            run = client.get_run(client.get_model_version("shop", number).run_id)
            # MLflow's UI and its own loader read these.
            assert Path(run.info.artifact_uri).is_dir()
            assert client.get_model_version_download_uri("shop", number) == f"{run.info.artifact_uri}/bundle"


def test_projects_that_share_a_database_write_to_their_own_directories(bundle, tmp_path, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tmp_path}/team.db")
    for user in ("first", "second", "second"):
        monkeypatch.setenv("SLOTWISE_HOME", str(tmp_path / user))
        register_test_version("shared", bundle)
    assert [len(list((tmp_path / user).rglob("MLmodel"))) for user in ("first", "second")] == [1, 2]
    assert load_bundle("models:/shared/1").kind == "template"
