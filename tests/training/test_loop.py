import multiprocessing
import sys
from dataclasses import replace

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.evaluation.evaluate import evaluate_model
from slotwise.models.tracker import load_model
from slotwise.training.corpus import Corpus
from slotwise.training.loop import TrainerOptions, fit
from slotwise.training.tracking import TrackingData, train_tracker
from tests.helpers import write_restaurant_dataset
from tests.training_helpers import assert_same_weights, build_small_config, train_in_process

TINY = ("filters=8", "hidden=8", "context=0", "batch_size=100")


def test_seed_determines_the_weights(restaurant_dataset, vectors):
    first, same, other = (
        train_in_process([restaurant_dataset], "edst", vectors, *TINY, "epochs=1", seed=seed) for seed in (1, 1, 2)
    )
    assert_same_weights(same, first)
    with pytest.raises(AssertionError):
        assert_same_weights(other, first, atol=1e-3)


def test_loader_workers_give_identical_weights_and_exit(restaurant_dataset, vectors):
    children = multiprocessing.active_children()
    expected, actual = (
        train_in_process([restaurant_dataset], "fusion", vectors, "epochs=2", "batch_size=100", setting)
        for setting in ("loader_workers=0", "loader_workers=2")
    )
    assert_same_weights(actual, expected)
    assert multiprocessing.active_children() == children


def test_dev_turns_limits_each_epoch_but_not_the_final_scores(restaurant_dataset, vectors):
    config = build_small_config("edst", vectors, *TINY, "epochs=1", "dev_turns=30")
    reports = []
    bundle = train_tracker([restaurant_dataset], "edst", config, on_report=lambda report, _: reports.append(report))
    assert 25 <= reports[-1].history[0]["turns"] <= 30
    assert evaluate_model(load_model(bundle), restaurant_dataset.directory, "dev").items() <= bundle.scores.items()


def test_training_restores_denormal_arithmetic(restaurant_dataset, vectors):
    train_in_process([restaurant_dataset], "template", vectors)
    assert sys.float_info.min / 2 > 0


def test_early_stopping_keeps_the_best_epoch(restaurant_dataset, vectors):
    config = build_small_config("edst", vectors, *TINY, "epochs=30", "patience=1", "learning_rate=0.5", "decay=false")
    reports = []
    bundle = train_tracker([restaurant_dataset], "edst", config, on_report=lambda report, _: reports.append(report))
    objectives = [metrics["objective"] for metrics in reports[-1].history]
    assert len(objectives) < 30 and objectives[-1] <= objectives[-2]
    assert bundle.scores["objective"] == max(objectives)
    assert evaluate_model(load_model(bundle), restaurant_dataset.directory, "dev").items() <= bundle.scores.items()


@pytest.mark.parametrize("kind", ["fusion", "template"])
def test_stored_scores_equal_those_of_evaluate(trained, restaurant_dataset, kind):
    bundle = trained(kind)
    assert evaluate_model(load_model(bundle), restaurant_dataset.directory, "dev").items() <= bundle.scores.items()


def test_single_valued_dataset_does_not_unteach_a_multi_slot(restaurant_dataset, vectors, tmp_path):
    single_valued = write_restaurant_dataset(tmp_path / "single", multi=False)
    chat = load_model(train_in_process([restaurant_dataset, single_valued], "edst", vectors, "epochs=5")).dialogue()
    chat.turn("thai food too please")
    assert set(chat.turn("greek food too please")["food"].like) == {"thai", "greek"}


@pytest.mark.parametrize(("kind", "settings"), [("edst", TINY), ("nmbt", ("batch_size=25",))])
def test_resuming_from_a_checkpoint_gives_identical_weights(
    restaurant_dataset, vectors, tmp_path, monkeypatch, kind, settings
):
    monkeypatch.setattr("slotwise.training.corpus.TURNS_PER_TABLE", 24)
    monkeypatch.setattr("slotwise.training.tracking.MAX_TURNS_IN_MEMORY", 0)
    monkeypatch.setattr("slotwise.training.loop.STEPS_BETWEEN_CLOCK_CHECKS", 3)
    directory = StoragePath.from_uri(tmp_path)
    data = TrackingData.from_corpus(Corpus([restaurant_dataset]), kind, directory)
    assert data.train_files.buffer_count > 2
    untrained = data.initialize(build_small_config(kind, vectors, *settings, "epochs=2", "checkpoint_seconds=0"))
    files = {}

    def save_checkpoint(progress, checkpoint):
        files[progress.fraction] = directory / f"{len(files)}.pt"
        checkpoint.save(files[progress.fraction])

    expected = fit(data, untrained, options=TrainerOptions(on_report=save_checkpoint))
    assert expected.scores["turns"] == 100
    for min_fraction, loader_workers in ((0.2, 0), (0.7, 2)):
        fraction, reports = min(fraction for fraction in files if fraction > min_fraction), []
        options = TrainerOptions(resume_from=files[fraction], on_report=lambda p, _, to=reports: to.append(p))
        config = untrained.config | {"loader_workers": loader_workers}
        resumed = fit(data, replace(untrained, config=config), options=options)
        assert reports[0].fraction == fraction and len(reports[-1].history) == 2
        assert resumed.scores == expected.scores
        assert_same_weights(resumed, expected)

    files[fraction].write(files[fraction].read()[:500])
    with pytest.raises(SlotwiseError, match="this checkpoint is damaged"):
        fit(data, untrained, options=options)
