"""A ResNet in 8-bit integers, for x86 processors: over twice as fast as floats.

Activations are uint8. Each channel's scale is folded into the weights before and after it. Channel ranges vary widely
in these networks, so this is far more accurate than one scale per tensor.
"""

import platform
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from slotwise.vision.transforms import draw_random_shapes

MAX_WEIGHT = 63  # 7 bits: without VNNI, two products of 8 bits overflow their 16-bit sum
CHANNEL_SCALE_EXPONENT = 0.3  # 1 scales a channel by its own maximum, and 0 by its layer's
HEADROOM = 1.35  # activations are heavy-tailed, and clipping costs more than rounding
SHORTCUT_QUANTIZATION = (2.0, 128)  # scale and zero point of a projected shortcut, which is signed
IDENTITY_QUANTIZATION = (1.0, 0)
STAGES = ("layer1", "layer2", "layer3", "layer4")


def is_plain_resnet(network: Any) -> bool:
    supported_types = (nn.Conv2d, nn.BatchNorm2d, nn.ReLU, nn.MaxPool2d, nn.Identity)
    leaves = [module for module in network.modules() if not any(module.children())]
    return (
        isinstance(getattr(network, "conv1", None), nn.Conv2d)
        and all(hasattr(network, stage) for stage in STAGES)
        and all(type(leaf) in supported_types and getattr(leaf, "groups", 1) == 1 for leaf in leaves)
        and not any(getattr(block, "se", None) for block in network.modules())
    )


def is_supported(network: Any) -> bool:
    has_kernels = platform.machine().lower() in ("x86_64", "amd64") and torch.backends.mkldnn.is_available()
    return has_kernels and is_plain_resnet(network)


def generate_calibration_images(count: int = 9) -> Iterator[np.ndarray]:
    for seed in range(count):
        image = draw_random_shapes(np.random.default_rng(seed), 224, (30, 300, 3000, 100)[seed % 4])
        yield np.array(image.resize((320, 320), Image.Resampling.BICUBIC))


@torch.no_grad()
def calibrate(resnet: Any, batches: Iterable[Tensor]) -> dict[str, Tensor]:
    """For each ReLU, a 2 × channels tensor: the maximum and the mean of its output."""
    statistics: dict[str, list[Tensor]] = defaultdict(list)

    def record_statistics(name: str, module: nn.Module, inputs: Any, output: Tensor) -> None:
        statistics[name].append(torch.stack([output.amax((0, 2, 3)).clamp_min(1e-6), output.mean((0, 2, 3))]))

    relus = [(name, module) for name, module in resnet.named_modules() if isinstance(module, nn.ReLU)]
    hooks = [module.register_forward_hook(partial(record_statistics, name)) for name, module in relus]
    for batch in batches:
        resnet(batch)
    for hook in hooks:
        hook.remove()
    stacked = {name: torch.stack(records) for name, records in statistics.items()}
    return {name: torch.stack([values[:, 0].amax(0), values[:, 1].mean(0)]) for name, values in stacked.items()}


def _compute_activation_scale(peak: Tensor) -> Tensor:
    return (
        HEADROOM
        * peak.clamp_min(peak.max() / 100) ** CHANNEL_SCALE_EXPONENT
        * peak.max() ** (1 - CHANNEL_SCALE_EXPONENT)
        / 255
    )


def _fuse_and_rescale(conv: nn.Conv2d, norm: nn.BatchNorm2d, input_scale: Tensor, output_scale: Tensor) -> Any:
    fused: Any = fuse_conv_bn_eval(conv, norm)
    fused.weight.data *= input_scale[None, :, None, None] / output_scale[:, None, None, None]
    fused.bias.data /= output_scale
    return fused


class _QuantizedConv:
    def __init__(
        self, conv: nn.Conv2d, norm: nn.BatchNorm2d, input_mean: Tensor, activation_scales: Sequence[Tensor]
    ) -> None:
        fused = _fuse_and_rescale(conv, norm, *activation_scales)
        weight_scales = (fused.weight.abs().amax((1, 2, 3)) / MAX_WEIGHT).clamp_min(1e-12)
        quantized_weights = (fused.weight / weight_scales[:, None, None, None]).round().to(torch.int8)
        # Inputs are all positive, so rounding the weights shifts the output; the bias corrects for that.
        fused.bias += (fused.weight - quantized_weights * weight_scales[:, None, None, None]).sum((2, 3)) @ (
            input_mean / activation_scales[0]
        )
        self._geometry = (list(conv.stride), list(conv.padding), list(conv.dilation), 1)
        self._quantized_weights, self._weight_scales, self._bias = quantized_weights, weight_scales, fused.bias.data
        self._packed: dict[torch.Size, tuple[Any, ...]] = {}

    def _pack_arguments(self, x: Tensor) -> tuple[Any, ...]:
        """Caches the weights packed for `x.shape`. Any other layout is converted in every call, at 4 times the cost."""
        if x.shape not in self._packed:
            packed = torch.ops.onednn.qconv_prepack(
                self._quantized_weights, self._weight_scales, *IDENTITY_QUANTIZATION, *self._geometry, x.shape
            )
            self._packed[x.shape] = (
                packed,
                self._weight_scales,
                torch.zeros(len(self._weight_scales), dtype=torch.long),
            )
        return (x, *IDENTITY_QUANTIZATION, *self._packed[x.shape])

    def __call__(
        self, x: Tensor, activation: str = "relu", output: tuple[float, int] = IDENTITY_QUANTIZATION
    ) -> Tensor:
        arguments = (*self._pack_arguments(x), self._bias, *self._geometry, *output)
        return torch.ops.onednn.qconv_pointwise(*arguments, None, activation, [], "")

    def add_to_shortcut(self, x: Tensor, shortcut: Tensor, shortcut_quantization: tuple[float, int]) -> Tensor:
        """relu(conv(x) + shortcut), computed in place in `shortcut`."""
        arguments = (*self._pack_arguments(x), shortcut, self._bias, *self._geometry, *IDENTITY_QUANTIZATION)
        return torch.ops.onednn.qconv2d_pointwise.binary(
            *arguments, None, *shortcut_quantization, "sum", 1.0, "relu", [], ""
        )

    def compute_float_output(self, x: Tensor) -> Tensor:
        arguments = (*self._pack_arguments(x), self._bias, *self._geometry, *IDENTITY_QUANTIZATION)
        return torch.ops.onednn.qconv_pointwise(*arguments, torch.float32, "none", [], "")


class Int8ResNet:
    @torch.no_grad()
    def __init__(self, resnet: Any, calibration: dict[str, Tensor], stages: int) -> None:
        peaks, means = ({name: values[row] for name, values in calibration.items()} for row in (0, 1))
        scale, mean = _compute_activation_scale(peaks["act1"]), means["act1"]
        # Three input channels gain nothing from integers.
        self._stem = _fuse_and_rescale(resnet.conv1, resnet.bn1, torch.ones(3), scale).to(
            memory_format=torch.channels_last
        )
        self._pool = resnet.maxpool
        self._blocks: list[tuple[list[_QuantizedConv], _QuantizedConv | None]] = []
        self._output_scales: dict[int, Tensor] = {}  # by the index of each block whose output is returned
        for stage in STAGES:
            blocks = getattr(resnet, stage)
            depth = 3 if hasattr(blocks[0], "conv3") else 2
            # The blocks of a stage add into one residual stream, so they share its scale.
            residual_scale = _compute_activation_scale(
                torch.stack([peaks[f"{stage}.{i}.act{depth}"] for i in range(len(blocks))]).amax(0)
            )
            for i, block in enumerate(blocks):
                activation_scales = [
                    scale,
                    *(_compute_activation_scale(peaks[f"{stage}.{i}.act{n}"]) for n in range(1, depth)),
                    residual_scale,
                ]
                layers = [(getattr(block, f"conv{n}"), getattr(block, f"bn{n}")) for n in range(1, depth + 1)]
                inputs = [mean, *(means[f"{stage}.{i}.act{n}"] for n in range(1, depth + 1))]
                convs = [
                    _QuantizedConv(conv, norm, inputs[n], activation_scales[n : n + 2])
                    for n, (conv, norm) in enumerate(layers)
                ]
                projection = block.downsample and _QuantizedConv(
                    block.downsample[0], block.downsample[1], mean, (scale, residual_scale)
                )
                self._blocks.append((convs, projection))
                scale, mean = residual_scale, inputs[-1]
            if stage in STAGES[-stages:]:
                self._output_scales[len(self._blocks) - 1] = scale[:, None, None]

    def __call__(self, batch: Tensor) -> list[Tensor]:
        x = self._pool(self._stem(batch)).clamp_(0, 255).round_().to(torch.uint8)
        outputs = []
        for block_index, block in enumerate(self._blocks):
            (*inner, last), projection = block
            hidden = x
            for conv in inner:
                hidden = conv(hidden)
            if projection:
                x = last.add_to_shortcut(hidden, projection(x, "none", SHORTCUT_QUANTIZATION), SHORTCUT_QUANTIZATION)
            elif block is self._blocks[-1]:
                x = last.compute_float_output(hidden).add_(x).relu_()  # the features themselves are not rounded
            else:
                x = last.add_to_shortcut(hidden, x, IDENTITY_QUANTIZATION)
            if block_index in self._output_scales:
                outputs.append(x * self._output_scales[block_index])
        return outputs
