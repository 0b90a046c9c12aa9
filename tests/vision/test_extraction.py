import numpy as np
import pytest
import torch

from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.simulate.shop import draw_garment
from slotwise.vision.backbone import Backbone
from slotwise.vision.extraction import CpuExtractor, load_pixels
from slotwise.vision.extractor import ExtractorConfig
from slotwise.vision.feature_store import FeatureStore, compute_image_key
from slotwise.vision.regions import quantize_features


@pytest.fixture
def store(tmp_path, backbone):
    config = ExtractorConfig(backbone=str(backbone), side=64, precision="float")
    return FeatureStore.open(StoragePath.from_uri(tmp_path), config, gpus=False)


def test_unreadable_and_changed_files_are_omitted_from_a_batch(store, tmp_path):
    paths = [tmp_path / f"{index}.png" for index in range(4)]
    for seed, path in enumerate(paths):
        draw_garment("skirt", "red", "dotted", seed).save(path)
    paths[0].write_text("not an image")
    keys = [compute_image_key(path.read_bytes()) for path in paths]
    paths[2].write_bytes(paths[1].read_bytes())
    extractor = CpuExtractor(store, 1)
    assert list(extractor({"path": [str(paths[0])], "key": keys[:1]})) == []
    assert list(extractor({"path": list(map(str, paths)), "key": keys})) == [{"key": keys[1::2]}]
    with pytest.raises(SlotwiseError, match="changed during extraction"):
        load_pixels(str(paths[2]), keys[2], 64)

    backbone = Backbone(store.load_backbone())
    [(_, stored)] = store.read(store.find_shards(keys[3:]))
    np.testing.assert_equal(stored, next(backbone([backbone.preprocess(load_pixels(str(paths[3]), keys[3], 64))])))


def test_torch_quantizes_a_batch_as_numpy_quantizes_each_image():
    features = np.random.default_rng(0).standard_normal((3, 81, 16), np.float32)
    features[..., 0] = 1  # a constant channel has a step of 0
    tensors = quantize_features(torch.from_numpy(features), torch)
    for index, image in enumerate(features):
        np.testing.assert_equal([tensor[index].numpy() for tensor in tensors], list(quantize_features(image)))


@pytest.mark.cuda
def test_gpu_features_of_several_batches_equal_those_of_the_cpu(store):
    on_gpu, on_cpu = (Backbone(store.load_backbone(), device) for device in ("cuda", "cpu"))
    pixels = np.random.default_rng(0).integers(0, 256, (on_gpu.batch_size + 2, 64, 64, 3), np.uint8)
    _, actual_low, _ = on_gpu.compute_features(pixels)
    _, expected_low, _ = on_cpu.compute_features(pixels[-4:])
    assert np.abs(actual_low[-4:] - expected_low).mean() < 0.05 * np.abs(expected_low).mean()
