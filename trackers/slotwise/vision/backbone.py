"""Region features from a pretrained CNN: by one dense pass, or by the paper's 81 crops (NMBT 4.3).

Axes: B images, R regions, H and W rows and columns, C channels.
"""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import batched
from typing import Any, NamedTuple

import numpy as np
import timm
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.fx.experimental.optimization import fuse

from slotwise.common.device import get_autocast_dtype, move_to_device
from slotwise.common.errors import SlotwiseError
from slotwise.common.files import read_json
from slotwise.common.hub import fetch_model_directory
from slotwise.common.serialization import SerializedModule
from slotwise.vision import int8
from slotwise.vision.extractor import ExtractorConfig
from slotwise.vision.regions import (
    CROP_SIDE,
    CROP_STRIDE,
    LAYOUTS,
    Layout,
    Regions,
    compute_color_histograms,
    compute_pooling_matrix,
    quantize_features,
)

INT8_PREFIX = "int8."  # of the calibration tensors' keys
MIN_INT8_SIMILARITY = 0.95  # a network whose int8 features are less similar to its float features is not quantized
GPU_BATCH_PIXELS = 128 * 256**2  # of the images or crops in one forward pass
CPU_CROP_BATCH_SIZE = 3  # the activations must fit in the processor's cache


def serialize_backbone(config: ExtractorConfig, *, quantize: bool) -> SerializedModule:
    """The weights and settings that determine an image's features, so that serving cannot differ from training."""
    assets, network = _load_pretrained(config)
    assets["store"] = config.compute_store_name(int8=quantize)
    weights = {
        name: (weight.half() if weight.dim() > 1 else weight).contiguous().numpy()
        for name, weight in network.state_dict().items()
    }
    module = SerializedModule(assets, weights)
    if quantize and int8.is_supported(network := _deserialize_network(module)):
        *batches, validation_batch = (
            _normalize_pixels(torch.from_numpy(image[None]), assets) for image in int8.generate_calibration_images()
        )
        calibration = int8.calibrate(network, batches)
        float_features, int8_features = (
            variant(validation_batch)[-1].mean((2, 3))
            for variant in (network, int8.Int8ResNet(network, calibration, 1))
        )
        if torch.cosine_similarity(float_features, int8_features) >= MIN_INT8_SIMILARITY:
            statistics = {INT8_PREFIX + key: tensor.numpy() for key, tensor in calibration.items()}
            return SerializedModule(assets, weights | statistics)
    return module


def _load_pretrained(config: ExtractorConfig) -> tuple[dict[str, Any], Any]:
    directory = fetch_model_directory(config.backbone)
    logging.getLogger("timm").setLevel(logging.ERROR)  # it warns about the unused classifier weights
    hub_config = read_json(directory / "config.json")
    try:
        assets = {key: hub_config["pretrained_cfg"][key] for key in ("mean", "std")}
        assets |= {"architecture": hub_config["architecture"], "arguments": hub_config.get("model_args", {})}
        assets |= {"regions": config.regions, "pixels": config.input_side, "stages": config.stages}
        weights = load_file(directory / "model.safetensors")
        network = _create_network(
            assets, pretrained=True, pretrained_cfg=hub_config["pretrained_cfg"] | {"state_dict": weights}
        )
        side = CROP_SIDE if config.regions == "crops" else config.input_side
        with torch.inference_mode():
            feature_maps = network(torch.zeros(1, 3, side, side))
        channels = list(network.feature_info.channels())
        if [stage.shape[1] for stage in feature_maps] != channels or len(channels) != config.stages:
            raise ValueError("its outputs are not channel-first feature maps")
    except (KeyError, RuntimeError, AssertionError, ValueError, IndexError, TypeError) as error:
        raise SlotwiseError(
            f"cannot take {config.stages} stages of {config.backbone!r} at {config.input_side} pixels "
            f"({' '.join(str(error).split())[:80]}); use a timm CNN, such as timm/resnet50.a1_in1k"
        ) from error
    return assets | {"channels": channels}, network


def _create_network(assets: dict[str, Any], **loading_options: Any) -> Any:
    if not timm.is_model(assets["architecture"]):  # create_model would also accept a hub address, and download it
        raise SlotwiseError(f"timm has no architecture {assets['architecture']!r}; upgrade timm")
    stages = tuple(range(-assets["stages"], 0))
    network = timm.create_model(
        assets["architecture"], features_only=True, out_indices=stages, **assets["arguments"], **loading_options
    )
    return network.eval().requires_grad_(False)


def _deserialize_network(module: SerializedModule) -> Any:
    network = _create_network(module.assets)
    weights = {key: array for key, array in module.tensors.items() if not key.startswith(INT8_PREFIX)}
    SerializedModule(module.assets, weights).load_into(network)
    return network


@cache
def _get_normalization(mean: tuple[float, ...], std: tuple[float, ...], device: torch.device) -> Tensor:
    """Cached, like the pooling matrices, because a copy from unpinned memory synchronizes with the GPU."""
    return torch.tensor([mean, std], device=device) * 255


@cache
def _get_pooling_matrix(layout: Layout, cells: int, device: torch.device) -> Tensor:
    return torch.from_numpy(compute_pooling_matrix(layout, cells)).to(device)


def _normalize_pixels(pixels_BHWC: Tensor, assets: dict[str, Any]) -> Tensor:
    mean, std = _get_normalization(tuple(assets["mean"]), tuple(assets["std"]), pixels_BHWC.device)
    return ((pixels_BHWC - mean) / std).permute(0, 3, 1, 2)  # channels-last in memory


class PreprocessedImage(NamedTuple):
    pixels: np.ndarray
    color_histograms: np.ndarray


class Backbone:
    def __init__(self, module: SerializedModule, device: str | torch.device = "cpu") -> None:
        """An int8 backbone runs on the CPU whatever `device` is."""
        self._assets = module.assets
        self.side: int = module.assets["pixels"]
        self.layout = LAYOUTS[module.assets["regions"]]
        self._uses_crops = module.assets["regions"] == "crops"
        network = _deserialize_network(module)
        calibration = {
            key.removeprefix(INT8_PREFIX): torch.tensor(array)
            for key, array in module.tensors.items()
            if key.startswith(INT8_PREFIX)
        }
        self._network: Callable[[Tensor], Sequence[Tensor]]
        if calibration and int8.is_supported(network):
            self._device, self._dtype = torch.device("cpu"), torch.float32
            self._network = int8.Int8ResNet(network, calibration, module.assets["stages"])
            return
        self._device = torch.device(device)
        self._dtype = get_autocast_dtype(self._device)
        network = fuse(network, inplace=True) if int8.is_plain_resnet(network) else network
        self._network = network.to(self._device, self._dtype).to(memory_format=torch.channels_last)

    def preprocess(self, pixels: np.ndarray) -> PreprocessedImage:
        """The preprocessing that does not need the network, and can run in other threads."""
        return PreprocessedImage(pixels, compute_color_histograms(pixels, self.layout))

    @property
    def batch_size(self) -> int:
        """On a CPU it is 1, so an image's features never depend on the other images."""
        pixel_count = (self.layout.grid * CROP_SIDE if self._uses_crops else self.side) ** 2
        return max(1, GPU_BATCH_PIXELS // pixel_count) if self._device.type == "cuda" else 1

    def __call__(self, images: Iterable[PreprocessedImage]) -> Iterator[Regions]:
        for batch in batched(images, self.batch_size):
            arrays = self.compute_features(np.stack([image.pixels for image in batch]))
            yield from map(Regions, *arrays, (image.color_histograms for image in batch))

    @torch.inference_mode()
    def compute_features(self, pixels_BHWC: np.ndarray) -> list[np.ndarray]:
        """Returns the `levels`, `low` and `step` of any number of images, each with the axis B first.

        On a GPU, the host prepares a batch while the previous one runs, and synchronizes only at the end.
        """
        batches = []
        for start in range(0, len(pixels_BHWC), self.batch_size):
            pixels = move_to_device({"pixels": pixels_BHWC[start : start + self.batch_size]}, self._device)["pixels"]
            quantized = quantize_features(self._compute_region_means(pixels), torch)
            batches.append([tensor.to("cpu", non_blocking=True) for tensor in quantized])
        if self._device.type == "cuda":
            torch.cuda.synchronize(self._device)
        return [np.concatenate([tensor.numpy() for tensor in tensors]) for tensors in zip(*batches, strict=True)]

    def _compute_region_means(self, pixels_BHWC: Tensor) -> Tensor:
        """Returns B × R × C."""
        batch_BCHW = _normalize_pixels(pixels_BHWC, self._assets).to(self._dtype)
        if not self._uses_crops:
            return torch.cat([self._pool_regions(stage) for stage in self._network(batch_BCHW)], 2)
        windows = batch_BCHW.unfold(2, CROP_SIDE, CROP_STRIDE).unfold(3, CROP_SIDE, CROP_STRIDE)
        crops = windows.permute(0, 2, 3, 4, 5, 1).reshape(-1, CROP_SIDE, CROP_SIDE, 3).permute(0, 3, 1, 2)
        outputs = map(self._network, crops.split(len(crops) if crops.is_cuda else CPU_CROP_BATCH_SIZE))
        means = [torch.cat([stage.float().mean((2, 3)) for stage in stages], 1) for stages in outputs]
        return torch.cat(means).unflatten(0, (len(pixels_BHWC), -1))

    def _pool_regions(self, stage_BCHW: Tensor) -> Tensor:
        weights = _get_pooling_matrix(self.layout, stage_BCHW.shape[2], self._device)
        return weights @ stage_BCHW.permute(0, 2, 3, 1).flatten(1, 2).float()
