import json

import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.data.dataset import Dataset
from slotwise.formats.importing import import_dataset


@pytest.fixture
def write_files(tmp_path):
    """Writes {name: content} under a directory, as JSON unless the content is text or bytes."""

    def write_files(files, directory="source"):
        for name, content in files.items():
            path = tmp_path / directory / name
            path.parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, str | bytes) else json.dumps(content, ensure_ascii=False)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / directory

    return write_files


@pytest.fixture
def run_import(tmp_path):
    """Imports a corpus, and returns the report with the ontology and splits that load from the output."""

    def run_import(format, source, **options):
        report = import_dataset(format, source, tmp_path / "out", **options)
        dataset = Dataset(tmp_path / "out")
        return report, dataset.ontology, {split: dataset.read_split(split) for split in report.splits}

    return run_import


@pytest.fixture
def get_import_error(tmp_path):
    """Asserts that an import fails with a one-line error and writes nothing, and returns the message."""

    def get_import_error(format, source, **options):
        paths_before = set(tmp_path.rglob("*"))
        with pytest.raises(SlotwiseError) as error_info:
            import_dataset(format, source, tmp_path / "out", **options)
        assert set(tmp_path.rglob("*")) == paths_before
        assert "\n" not in str(error_info.value)
        assert "; " in str(error_info.value)
        return str(error_info.value)

    return get_import_error
