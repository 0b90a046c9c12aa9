import signal
import threading
from pathlib import Path

import pytest
from pyarrow import fs

from slotwise.common import storage as storage_module
from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath

MULTIPART_SIZE = 24 * 2**20  # Arrow uploads parts of 10 MiB


@pytest.fixture(params=["directory", pytest.param("bucket", marks=pytest.mark.integration)])
def root(request, tmp_path):
    if request.param == "bucket":
        return StoragePath.from_uri(request.getfixturevalue("bucket")) / tmp_path.name
    return StoragePath.from_uri(tmp_path / "storage")


@pytest.mark.parametrize("error_type", [KeyboardInterrupt, OSError])
def test_interrupted_file_upload_keeps_the_previous_content(root, tmp_path, monkeypatch, error_type):
    def copy_first_half(source, stream, _):
        stream.write(source.read(500))
        raise error_type

    (source := tmp_path / "source").write_bytes(bytes(1000))
    (root / "existing").write(b"previous")
    with monkeypatch.context() as patch:
        patch.setattr(storage_module.shutil, "copyfileobj", copy_first_half)
        for name in ("existing", "new"):
            with pytest.raises(error_type):
                (root / name).write(source)
    assert [file.base_name for file in root.list_files()] == ["existing"]
    assert (root / "existing").read() == b"previous"

    (root / "new").write(source)
    assert (root / "new").read() == bytes(1000)


def test_ctrl_c_after_the_stream_opens_does_not_commit_an_empty_file(root):
    class InterruptingFileSystem(fs.SubTreeFileSystem):
        type_name = root.filesystem.type_name

        def open_output_stream(self, *args, **kwargs):
            stream = super().open_output_stream(*args, **kwargs)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            return stream

    (root / "file").write(b"previous")
    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            StoragePath(InterruptingFileSystem(root.parent.path, root.filesystem), f"{root.name}/file").write(b"new")
    finally:
        signal.signal(signal.SIGINT, previous_handler)
    for thread in threading.enumerate():
        if thread.name.startswith(storage_module.UPLOAD_THREAD_NAME):
            thread.join()
    assert (root / "file").read() in (b"previous", b"new")


@pytest.mark.integration
def test_upload_with_a_rejected_part_is_not_committed(bucket, tmp_path, monkeypatch):
    from moto.s3.exceptions import AccessDeniedByLock
    from moto.s3.models import S3Backend

    upload_part = S3Backend.upload_part

    def reject_second_part(self, bucket_name, multipart_id, part_id, *args, **kwargs):
        if part_id == 2:
            raise AccessDeniedByLock
        return upload_part(self, bucket_name, multipart_id, part_id, *args, **kwargs)

    monkeypatch.setattr(S3Backend, "upload_part", reject_second_part)
    path = StoragePath.from_uri(bucket) / tmp_path.name / "file"
    with pytest.raises(OSError, match="UploadPart"):
        path.write(bytes(MULTIPART_SIZE))
    assert not path.exists()


def test_missing_source_file_writes_nothing(root):
    with pytest.raises(FileNotFoundError):
        (root / "file").write(Path("missing"))
    assert root.list_files() == []


def test_unknown_scheme_error_omits_the_password():
    with pytest.raises(SlotwiseError, match="SLOTWISE_STORAGE") as caught:
        StoragePath.from_uri("ftp2://user:password@host/directory")
    assert "password" not in str(caught.value)
