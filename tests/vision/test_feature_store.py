import numpy as np
import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.vision.extractor import ExtractorConfig
from slotwise.vision.feature_store import INDEX_NAME, FeatureStore
from tests.helpers import build_random_regions


@pytest.fixture(params=["directory", pytest.param("bucket", marks=pytest.mark.integration)])
def storage(request, tmp_path):
    return (
        StoragePath.from_uri(request.getfixturevalue("bucket")) / tmp_path.name
        if request.param == "bucket"
        else StoragePath.from_uri(tmp_path)
    )


def test_store_round_trips_features_and_ignores_truncated_file(storage, backbone):
    store = FeatureStore.open(storage, ExtractorConfig(backbone=str(backbone)), gpus=False)
    for _ in range(2):
        store.add({"a": build_random_regions(0), "b": build_random_regions(1)})
    assert len(store.directory.list_files(".parquet")) == 1
    store.add({"b": build_random_regions(1)})
    (store.directory / "broken.parquet").write(b"PAR1")
    [(key, regions)] = store.read(store.find_shards(["b"]))
    assert (store.list_keys(), key) == ({"a", "b"}, "b")
    assert all(np.array_equal(x, y) for x, y in zip(regions, build_random_regions(1), strict=True))
    assert store.load_backbone().assets == store.assets
    assert "password" not in str(store.directory)
    with pytest.raises(SlotwiseError, match="1 images have no features"):
        store.find_shards(["a", "c"])


def test_store_name_depends_on_every_extractor_setting(backbone):
    changes = [{}, {"regions": "crops"}, {"regions": "whole"}, {"side": 224}, {"stages": 1}]
    configs = [ExtractorConfig(backbone=str(backbone), **change) for change in changes]
    assert len({config.compute_store_name(int8=int8) for config in configs for int8 in (True, False)}) == 10


def test_newer_store_format_is_rejected(tmp_path):
    (tmp_path / "store.json").write_text('{"format": 2}')
    with pytest.raises(SlotwiseError, match="upgrade Slotwise"):
        FeatureStore(StoragePath.from_uri(tmp_path))


def test_index_replaces_opening_files_and_never_hides_a_change(tmp_path, backbone, monkeypatch):
    store = FeatureStore.open(StoragePath.from_uri(tmp_path), ExtractorConfig(backbone=str(backbone)), gpus=False)
    for key in "abc":
        store.add({key: build_random_regions(0)})
    expected = store.list_shards()
    store.update_index()
    opened_names, open_file = [], StoragePath.open
    monkeypatch.setattr(StoragePath, "open", lambda path: opened_names.append(path.name) or open_file(path))
    assert store.list_shards() == expected and opened_names == [INDEX_NAME]

    truncated, removed, kept = expected
    (store.directory / truncated.file_name).write(b"PAR1")
    (store.directory / removed.file_name).remove()
    store.add({"d": build_random_regions(1)})
    assert store.list_keys() == {*kept.keys, "d"}
    (store.directory / INDEX_NAME).write(b"damaged")
    assert store.list_keys() == {*kept.keys, "d"}
