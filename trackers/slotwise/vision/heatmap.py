"""A concept's location in an image: the heat map and best region of NMBT's Figures 4 and 5."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from slotwise.vision.regions import Layout, compute_pooling_matrix

LONG_SIDE = 464
CELLS_PER_SIDE = 30
OPACITY = 0.5


def draw_heat_map(image: Image.Image, layout: Layout, probabilities: np.ndarray) -> Image.Image:
    """Colors each cell by the mean probability of the regions that cover it, from blue (lowest) to red (highest)."""
    resized = ImageOps.contain(image, (LONG_SIDE, LONG_SIDE))
    coverage = compute_pooling_matrix(layout, CELLS_PER_SIDE)
    heat = (probabilities @ coverage / coverage.sum(0)).reshape(CELLS_PER_SIDE, CELLS_PER_SIDE)
    gray_levels = np.rint(255 * (heat - heat.min()) / max(float(np.ptp(heat)), 1e-3 * float(heat.max()), 1e-30))
    smooth = Image.fromarray(gray_levels.astype(np.uint8)).resize(resized.size, Image.Resampling.BILINEAR)
    colored = ImageOps.colorize(
        smooth.filter(ImageFilter.GaussianBlur(LONG_SIDE / 60)), "#2040c0", "#e02010", "#f0f060"
    )
    resized = Image.blend(resized, colored, OPACITY)
    box = np.array(layout.get_box(int(probabilities.argmax()))) * (2 * [resized.width - 1, resized.height - 1])
    ImageDraw.Draw(resized).rectangle(box.round().tolist(), outline="red", width=3)
    return resized
