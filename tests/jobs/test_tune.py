import signal

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.jobs.search_runs import SearchRuns
from slotwise.jobs.search_space import read_search
from slotwise.jobs.tune import run_search
from slotwise.registry.loading import load_bundle
from slotwise.training.recipes import SHIPPED_CONFIGS


@pytest.fixture
def create_search(tmp_path, vectors):
    def create(fields, space, fixed="epochs: 4"):
        fixed = f"fixed: {{{fixed}, filters: 8, hidden: 8, checkpoint_seconds: 0.2, vectors: {vectors}}}"
        (tmp_path / "search.yaml").write_text(f"model: edst\n{fields}\n{fixed}\nspace: {{{space}}}\n")
        return read_search(str(tmp_path / "search.yaml"))

    return create


def get_runs(mlflow, version):
    """Returns the run of `version`, its parent, and all children of that."""
    best = mlflow.get_run(mlflow.get_model_version(version.name, "1").run_id)
    parent = mlflow.get_run(best.data.tags["mlflow.parentRunId"])
    children = mlflow.search_runs([best.info.experiment_id], f"tags.mlflow.parentRunId = '{parent.info.run_id}'")
    return best, parent, children


def test_search_stops_poor_trials_survives_failed_ones_and_resumes_after_sigint(
    ray_session, restaurant_dataset, mlflow, create_search, monkeypatch
):
    space = "learning_rate: {choice: [1.0e-6, 0.02, 1.0e+30]}, dropout: {uniform: [0, 0.1]}"
    search, end_trial, ended = create_search("trials: 9", space), SearchRuns.end_trial, []

    def interrupt_after_five_trials(self, number, **arguments):
        end_trial(self, number, **arguments)
        ended.append(number)
        if len(ended) == 5:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(SearchRuns, "end_trial", interrupt_after_five_trials)
    handler = signal.getsignal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        run_search(search, restaurant_dataset, "searched")
    version = run_search(search, restaurant_dataset, "searched")

    assert sorted(ended) == [*range(1, 10)]  # Tune restored the first five, and did not start them again
    assert signal.getsignal(signal.SIGINT) is handler
    best, parent, children = get_runs(mlflow, version)
    assert sorted(child.info.run_name for child in children) == [f"trial {number}" for number in range(1, 10)]
    assert {child.data.tags["outcome"] for child in children} == {"finished", "stopped early", "failed"}
    assert {child.info.status for child in children} == {"FINISHED", "FAILED"}
    for child in children:
        assert (child.data.tags["outcome"] == "failed") == (float(child.data.params["learning_rate"]) > 1)
    finished = [child for child in children if child.data.tags["outcome"] == "finished"]
    assert version.scores["objective"] == max(child.data.metrics["best/objective"] for child in finished)
    assert load_bundle(version.uri).config["learning_rate"] == float(best.data.params["learning_rate"]) == 0.02
    assert parent.data.tags["mlflow.note.content"].count("| finished |") == len(finished)
    assert parent.data.metrics["epochs_saved"] > 0 and parent.info.status == "FINISHED"


def test_search_without_a_finished_trial_names_the_cause(ray_session, restaurant_dataset, create_search):
    with pytest.raises(SlotwiseError, match=r"no trial finished: missing\.txt"):
        run_search(create_search("trials: 1", "vectors: {choice: [missing.txt]}"), restaurant_dataset, "failed")


def test_trial_with_several_workers(ray_session, restaurant_dataset, mlflow, create_search):
    search = create_search("trials: 1\nworkers: 2", "windows: {choice: [[1, 3]]}")
    version = run_search(search, restaurant_dataset, "paired")
    best, *_ = get_runs(mlflow, version)
    assert len(mlflow.get_metric_history(best.info.run_id, "dev/joint_goal")) == 4
    assert (best.data.params["workers"], load_bundle(version.uri).config["windows"]) == ("2", [1, 3])


@pytest.mark.parametrize("path", sorted(SHIPPED_CONFIGS.glob("*.yaml")), ids=lambda path: path.stem)
def test_shipped_searches_are_valid(path):
    assert read_search(path.stem).model == path.stem


@pytest.mark.parametrize(
    ("space", "message"),
    [
        ("dropuot: {uniform: [0, 0.5]}", "did you mean 'dropout'"),
        ("dropout: {uniform: [0, 2]}", "less than 1"),
        ("dropout: {loguniform: [0, 0.5]}", "above 0 for loguniform"),
        ("holdout: {choice: [0.1]}", "move it from `space` to `fixed`"),
    ],
)
def test_invalid_search_is_rejected(tmp_path, space, message):
    (tmp_path / "s.yaml").write_text(f"model: edst\nspace: {{{space}}}")
    with pytest.raises(SlotwiseError, match=rf"s\.yaml: .*{message}"):
        read_search(str(tmp_path / "s.yaml"))
