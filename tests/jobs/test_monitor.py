"""The retry policy in Ray Train's callback, called as the controller calls it."""

import json

import pytest
import torch

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.jobs.monitor import InsufficientCpusError, MonitorCallback, TrainingCancelledError, WorkerError
from slotwise.jobs.workers import classify_errors

LOST_WORKER = {0: ConnectionError("lost")}


@pytest.fixture
def create_callback(tmp_path):
    directory = StoragePath.from_uri(tmp_path)
    (directory / "active").write(b"")
    return lambda reserved_cpus=1: MonitorCallback(directory / "active", directory / "report.json", reserved_cpus)


def test_fourth_failure_without_a_checkpoint_ends_the_run(ray_session, create_callback, tmp_path):
    callback = create_callback()
    for checkpoint in ("a checkpoint", None):
        for _ in range(3):
            callback.after_exception(None, LOST_WORKER)
        callback.after_report(None, [{"fraction": 0.5}], checkpoint)
    assert json.loads((tmp_path / "report.json").read_text()) == {"restart_count": 6, "fraction": 0.5}
    with pytest.raises(SlotwiseError, match="training failed: lost"):
        callback.after_exception(None, LOST_WORKER)


def test_reservation_that_no_longer_fits_ends_the_attempt(ray_session, create_callback):
    with pytest.raises(InsufficientCpusError):
        create_callback(reserved_cpus=10_000).after_exception(None, LOST_WORKER)


def test_user_error_of_any_rank_ends_the_run(create_callback):
    with pytest.raises(SlotwiseError, match="diverged"):
        create_callback().after_exception(None, LOST_WORKER | {1: SlotwiseError("diverged")})


def test_removing_the_active_file_cancels_the_run(create_callback, tmp_path):
    (tmp_path / "active").unlink()
    with pytest.raises(TrainingCancelledError):
        create_callback().after_report(None, [{}], None)


@pytest.mark.parametrize(
    ("error", "expected_class"),
    [
        (RuntimeError("shapes cannot be multiplied"), WorkerError),
        (torch.OutOfMemoryError(), SlotwiseError),
        (RuntimeError("[gloo/transport/tcp/pair.cc] Connection closed by peer"), RuntimeError),
        (TimeoutError(), TimeoutError),
    ],
)
def test_only_transient_errors_are_left_for_a_retry(error, expected_class):
    with pytest.raises(expected_class), classify_errors():
        raise error
