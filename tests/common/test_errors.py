import errno
import os
import shutil
import sqlite3
from types import SimpleNamespace

import pytest

from slotwise.common.errors import SlotwiseError, raise_if_disk_full


def create_sqlite_full_error():
    connection = sqlite3.connect(":memory:")
    connection.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as caught:
        connection.execute("CREATE TABLE runs (name)")
    connection.close()
    return caught.value


@pytest.mark.parametrize(
    "cause",
    [
        OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), "model.json"),
        OSError(errno.EDQUOT, os.strerror(errno.EDQUOT)),
        create_sqlite_full_error(),
        RuntimeError("Error while serializing: I/O error: No space left on device (os error 28)"),
        RuntimeError(
            "ray::Worker()\n  File ...\nOSError: [Errno 28] Error writing. Detail: [errno 28] No space left on device"
        ),
    ],
    ids=["os", "quota", "sqlite", "safetensors", "ray worker"],
)
def test_full_disk_is_detected_through_wrapping_errors(cause):
    error = SlotwiseError("MLflow failed")
    error.__cause__ = cause
    with pytest.raises(SlotwiseError, match=r"^(model\.json: )?the disk is full; free some space"):
        raise_if_disk_full(error)


def test_generic_io_error_counts_only_without_free_space(monkeypatch):
    error = sqlite3.OperationalError("disk I/O error")
    assert raise_if_disk_full(error) is None
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(SlotwiseError, match="the disk is full"):
        raise_if_disk_full(error)
    assert raise_if_disk_full(SlotwiseError("train.jsonl:3: unknown value 'disk is full'")) is None
