import json

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.jobs.prepare import TrainingJob
from slotwise.jobs.train import train_model
from slotwise.training.recipes import resolve_config
from tests.training_helpers import build_small_config


def test_elastic_job_trains_on_the_workers_that_fit(ray_session, home, restaurant_dataset, vectors):
    config = build_small_config("edst", vectors, "epochs=1", "accumulation_steps=2")
    version = train_model(TrainingJob([restaurant_dataset], "edst", config, "elastic", 500, gpus=False, min_workers=2))
    latest = max(home.glob("artifacts/*/artifacts/workers.json"), key=lambda file: file.stat().st_mtime)
    assert 2 <= len(json.loads(latest.read_text())) < 500
    assert version.scores["turns"] == 100


def test_min_workers_must_be_below_workers(restaurant_dataset):
    with pytest.raises(SlotwiseError, match="--min-workers 2 must be below --workers 2"):
        train_model(TrainingJob([restaurant_dataset], "template", resolve_config("template"), "x", 2, min_workers=2))
