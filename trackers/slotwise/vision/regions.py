"""The overlapping regions of an image (NMBT 4.3), and the quantized form in which their features are stored."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from slotwise.vision.palette import compute_cell_histograms

LEVELS = 16  # quantization levels of a channel within one image; more do not improve accuracy
HISTOGRAM_CELLS_PER_SIDE = 15
CROPS_INPUT_SIDE, CROP_SIDE, CROP_STRIDE = 468, 224, 30  # pixels


class Layout(NamedTuple):
    grid: int  # regions per side
    size: float  # of a region, as a fraction of the image's side
    stride: float

    def get_box(self, region: int) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, as fractions of the image's width and height."""
        top, left = (self.stride * step for step in divmod(region, self.grid))
        return left, top, left + self.size, top + self.size


LAYOUTS = {
    "dense": Layout(9, 7 / 15, 1 / 15),
    "crops": Layout(9, CROP_SIDE / CROPS_INPUT_SIDE, CROP_STRIDE / CROPS_INPUT_SIDE),
    "whole": Layout(1, 1.0, 0.0),
}


def _compute_overlaps(layout: Layout, cells: int) -> np.ndarray:
    """Along one axis: the fraction of each region that each cell covers."""
    starts, edges = np.arange(layout.grid)[:, None] * layout.stride, np.arange(cells) / cells
    overlaps = (np.minimum(starts + layout.size, edges + 1 / cells) - np.maximum(starts, edges)).clip(0).round(9)
    return (overlaps / layout.size).astype(np.float32)


@cache
def compute_pooling_matrix(layout: Layout, cells: int) -> np.ndarray:
    """Regions × cells²: the fraction of each region that each cell of a square map covers."""
    return np.kron(_compute_overlaps(layout, cells), _compute_overlaps(layout, cells))


def quantize_features(features: Any, library: Any = np) -> tuple[Any, Any, Any]:
    """Converts … × regions × channels to the `levels`, `low` and `step` of `Regions`.

    `library` is the module of the arrays: numpy, or torch for tensors on any device.
    """
    roots = library.sign(features) * library.sqrt(abs(features))
    low = library.amin(roots, -2)
    step = (library.amax(roots, -2) - low) / (LEVELS - 1)
    levels = ((roots - low[..., None, :]) / step.clip(min=1e-9)[..., None, :]).round()
    return (
        library.asarray(levels, dtype=library.uint8),
        library.asarray(low, dtype=library.float16),
        library.asarray(step, dtype=library.float16),
    )


class Regions(NamedTuple):
    """The features' signed square roots are `low + levels × step`. The root compresses outlier activations.

    The field names are the feature store's column names.
    """

    levels: np.ndarray  # regions × channels, uint8
    low: np.ndarray  # channels, float16
    step: np.ndarray
    colours: np.ndarray  # regions × COLOURS, uint8: 255 × the square root of each color's fraction

    @classmethod
    def from_features(cls, features: np.ndarray, colours: np.ndarray) -> "Regions":
        return cls(*quantize_features(features), colours)

    def dequantize(self) -> np.ndarray:
        return self.low.astype(np.float32) + self.levels * self.step.astype(np.float32)


def compute_color_histograms(pixels: np.ndarray, layout: Layout) -> np.ndarray:
    """One per region. ImageNet backbones are trained to be largely invariant to color."""
    # einsum calls no BLAS, whose threads would compete with the backbone's.
    overlaps, cells = (
        _compute_overlaps(layout, HISTOGRAM_CELLS_PER_SIDE),
        compute_cell_histograms(pixels, HISTOGRAM_CELLS_PER_SIDE).reshape(
            HISTOGRAM_CELLS_PER_SIDE, HISTOGRAM_CELLS_PER_SIDE, -1
        ),
    )
    fractions = np.einsum("jx,ixk->ijk", overlaps, np.einsum("iy,yxk->ixk", overlaps, cells)).reshape(
        layout.grid**2, -1
    )
    return np.rint(np.sqrt(fractions) * 255).astype(np.uint8)
