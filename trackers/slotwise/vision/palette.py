"""A perceptually uniform color palette, and histograms over it."""

from functools import cache

import numpy as np
from PIL import Image

PALETTE_SIZE = 256
RGB_LEVELS = 32  # quantization levels of each of red, green and blue
NEIGHBOR_COUNT = 4  # palette colors that each pixel is assigned to, so that histograms vary smoothly with hue
CELL_SIDE = 8  # pixels
# Björn Ottosson's Oklab: linear sRGB to cone responses, and their cube roots to lightness and two opponent axes.
_RGB_TO_LMS = np.array([[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]])
_LMS_TO_OKLAB = np.array([[0.21045, 0.79362, -0.00407], [1.97800, -2.42859, 0.45059], [0.02590, 0.78277, -0.80867]])


def _compute_oklab_grid() -> np.ndarray:
    """Every quantized sRGB color in Oklab, with low chroma stretched, since most named colors lie there.

    The coordinates are integers, so that every machine selects the same palette.
    """
    rgb = (np.indices((RGB_LEVELS,) * 3).reshape(3, -1) + 0.5) / RGB_LEVELS
    lab = _LMS_TO_OKLAB @ np.cbrt(_RGB_TO_LMS @ np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92))
    lab[1:] *= 1.5 / np.sqrt(np.hypot(*lab[1:]) + 1e-4)
    return np.rint(1000 * lab).astype(np.int32)


@cache
def _compute_palette_assignment() -> tuple[np.ndarray, np.ndarray]:
    """For every quantized sRGB color, the indices of its nearest palette colors and their weights."""
    points = _compute_oklab_grid()
    squared_distances = np.empty((PALETTE_SIZE, points.shape[1]), np.int32)
    nearest_distances = np.full(points.shape[1], np.iinfo(np.int32).max)
    for color in range(PALETTE_SIZE):  # farthest-point sampling
        squared_distances[color] = np.square(points - points[:, [nearest_distances.argmax()]]).sum(0)
        nearest_distances = np.minimum(nearest_distances, squared_distances[color])
    ranked = np.partition(
        squared_distances.T * PALETTE_SIZE + np.arange(PALETTE_SIZE, dtype=np.int32), NEIGHBOR_COUNT, 1
    )[:, :NEIGHBOR_COUNT]
    weights = np.exp(-3 * (ranked // PALETTE_SIZE) / nearest_distances.max())
    return ranked % PALETTE_SIZE, weights / weights.sum(1, keepdims=True)


def compute_cell_histograms(pixels: np.ndarray, cells: int) -> np.ndarray:
    """cells² × COLOURS: the fraction of each color in each cell of a square grid."""
    resized = np.asarray(Image.fromarray(pixels).resize((cells * CELL_SIDE,) * 2, Image.Resampling.BOX))
    rgb_indices = np.ravel_multi_index(tuple(resized.transpose(2, 0, 1) // (256 // RGB_LEVELS)), (RGB_LEVELS,) * 3)
    colors, weights = (table[rgb_indices] for table in _compute_palette_assignment())
    cell_indices = np.arange(cells * CELL_SIDE) // CELL_SIDE
    bins = (cell_indices[:, None] * cells + cell_indices)[..., None] * PALETTE_SIZE + colors
    counts = np.bincount(bins.ravel(), weights.ravel(), cells**2 * PALETTE_SIZE)
    return (counts / CELL_SIDE**2).astype(np.float32).reshape(-1, PALETTE_SIZE)
