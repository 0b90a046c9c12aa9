import platform

import numpy as np
import pytest
import timm
import torch
from safetensors.torch import load_file

from slotwise.common.device import get_autocast_dtype
from slotwise.common.errors import SlotwiseError
from slotwise.simulate.shop import draw_garment
from slotwise.vision import int8
from slotwise.vision.backbone import INT8_PREFIX, Backbone, serialize_backbone
from slotwise.vision.extractor import ExtractorConfig
from slotwise.vision.regions import LAYOUTS, LEVELS, Regions, compute_color_histograms
from tests.helpers import write_backbone

requires_x86 = pytest.mark.skipif(platform.machine().lower() not in ("x86_64", "amd64"), reason="int8 needs x86")


def draw_pixels(side):
    return np.array(draw_garment("dress", "red", "striped", 0).resize((side, side)))


def extract_regions(module):
    backbone = Backbone(module)
    return next(backbone([backbone.preprocess(draw_pixels(backbone.side))]))


def extract_float_regions(directory, **settings):
    return extract_regions(serialize_backbone(ExtractorConfig(backbone=str(directory), **settings), quantize=False))


def compute_min_similarity(regions, expected):
    roots = torch.from_numpy(regions.dequantize())
    return torch.cosine_similarity(roots * roots.abs(), expected).min()


def is_quantized(module):
    return any(name.startswith(INT8_PREFIX) for name in module.tensors)


@pytest.fixture(scope="module")
def compute_reference_map(backbone):
    """The last feature map of timm's own model."""
    network = timm.create_model("resnet10t").eval().requires_grad_(False)
    network.load_state_dict(load_file(backbone / "model.safetensors"))
    mean, std = (torch.tensor(network.pretrained_cfg[key]) for key in ("mean", "std"))

    def compute_map(pixels):
        normalized = (torch.tensor(pixels) / 255 - mean) / std
        return network.forward_features(normalized.permute(2, 0, 1)[None])[0]

    return compute_map


def test_dense_regions_are_means_of_7_by_7_windows(backbone, compute_reference_map):
    expected = torch.nn.functional.avg_pool2d(compute_reference_map(draw_pixels(480)), 7, 1).flatten(1).T
    assert compute_min_similarity(extract_float_regions(backbone, side=480, stages=1), expected) > 0.999


@pytest.mark.integration
def test_crop_regions_match_the_papers_81_crops(backbone, compute_reference_map):
    pixels, offsets = draw_pixels(468), range(0, 241, 30)
    crops = [pixels[y : y + 224, x : x + 224] for y in offsets for x in offsets]
    expected = torch.stack([compute_reference_map(crop).mean((1, 2)) for crop in crops])
    regions = extract_float_regions(backbone, regions="crops", stages=1)
    assert compute_min_similarity(regions, expected) > 0.999
    assert compute_min_similarity(regions, expected.flip(0)) < compute_min_similarity(regions, expected)
    assert np.allclose(LAYOUTS["crops"].get_box(10), np.array([30, 30, 254, 254]) / 468)


@pytest.mark.parametrize("architecture", ["test_convnext", "mobilenetv3_small_050", "regnetx_002", "resnetblur18"])
def test_timm_architectures_are_supported(tmp_path, architecture):
    config = ExtractorConfig(backbone=str(write_backbone(tmp_path, architecture)), side=96)
    regions = extract_regions(serialize_backbone(config, quantize=config.should_quantize(gpus=False)))
    assert len(regions.levels) == 81
    assert np.isfinite(regions.dequantize()).all() and regions.step.any()


def test_whole_mode_has_one_region(backbone):
    assert len(extract_float_regions(backbone, regions="whole").levels) == 1


def test_backbone_without_feature_maps_at_the_input_size_is_rejected(tmp_path):
    with pytest.raises(SlotwiseError, match="use a timm CNN"):
        extract_float_regions(write_backbone(tmp_path, "swin_tiny_patch4_window7_224"))


@requires_x86
@pytest.mark.integration
def test_int8_resnet50_features_match_float_features():
    module = serialize_backbone(ExtractorConfig(backbone="timm/resnet50.a1_in1k"), quantize=True)
    assert is_quantized(module), "the int8 network failed the similarity check, and fell back to floats"
    weights = {name: array for name, array in module.tensors.items() if not name.startswith(INT8_PREFIX)}
    int8_features, float_features = (
        torch.from_numpy(extract_regions(variant).dequantize()) ** 2
        for variant in (module, module._replace(tensors=weights))
    )
    assert not torch.equal(int8_features, float_features)
    for stage in (slice(1024), slice(1024, None)):
        assert torch.cosine_similarity(int8_features[:, stage], float_features[:, stage]).mean() > 0.93


@requires_x86
def test_inaccurate_quantization_falls_back_to_floats(tmp_path, monkeypatch):
    config = ExtractorConfig(backbone=str(write_backbone(tmp_path, "resnet18")))
    images = list(int8.generate_calibration_images(2))
    monkeypatch.setattr(int8, "generate_calibration_images", lambda: images)
    assert is_quantized(serialize_backbone(config, quantize=True))
    monkeypatch.setattr(int8, "HEADROOM", 1000)  # activations round to 0
    assert not is_quantized(serialize_backbone(config, quantize=True))


@pytest.mark.parametrize(("is_native", "expected"), [(True, torch.bfloat16), (False, torch.float32)])
def test_bfloat16_is_used_only_where_it_is_native(monkeypatch, is_native, expected):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": is_native})
    assert get_autocast_dtype(torch.device("cpu")) == expected


def test_quantized_features_keep_their_sign_and_are_within_half_a_step():
    features = np.random.default_rng(0).standard_normal((81, 5)) * [0, 0.01, 1, 100, 1e4]
    roots = np.sign(features) * np.abs(features) ** 0.5
    assert (
        np.abs(Regions.from_features(features, None).dequantize() - roots) <= 0.52 * np.ptp(roots, 0) / (LEVELS - 1)
    ).all()


def test_color_histogram_covers_only_its_region():
    pixels = np.zeros((240, 240, 3), np.uint8)
    pixels[:, :120] = (255, 0, 0)
    left, middle, right = compute_color_histograms(pixels, LAYOUTS["dense"])[[0, 4, 8]]
    assert not (left.astype(bool) & right.astype(bool)).any()
    assert np.allclose([np.square(region / 255).sum() for region in (left, middle, right)], 1, atol=0.02)
    assert np.allclose(middle, np.maximum(left, right) * 0.5**0.5, atol=1)


def test_similar_colors_have_similar_histograms():
    def compute_histogram(color):
        return compute_color_histograms(np.full((8, 8, 3), color, np.uint8), LAYOUTS["whole"])[0] / 255

    navy = compute_histogram((20, 30, 80))
    assert navy @ compute_histogram((24, 33, 89)) > 0.7
    assert navy @ compute_histogram((30, 30, 30)) == 0
