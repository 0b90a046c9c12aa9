"""Augmentations that make a catalog image resemble a user's upload: clutter, rotation, cropping and low light."""

import io
from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from scipy import ndimage

BACKDROP_TOLERANCE = 10  # of 255, in any channel


def draw_random_shapes(rng: Generator, side: int, count: int) -> Image.Image:
    """Overlapping shapes of all sizes, which activate a CNN much as natural images do and favor no catalog."""
    image = Image.new("RGB", (side, side), "white" if rng.random() < 0.3 else _sample_color(rng, 25))
    canvas, spread = ImageDraw.Draw(image), rng.uniform(10, 60)
    for _ in range(count):
        (x, y), size = rng.uniform(0, side, 2), side / 75 / np.sqrt(rng.uniform(0.001, 1))
        box = (x - size, y - size * rng.uniform(0.2, 2), x + size, y + size)
        (canvas.ellipse, canvas.rectangle, canvas.line)[rng.integers(3)](box, fill=_sample_color(rng, spread))
    return image


def _sample_color(rng: Generator, spread: float) -> tuple[int, ...]:
    return tuple(np.clip(rng.uniform(0, 255) + rng.normal(0, spread, 3), 0, 255).astype(int))


def _draw_texture(rng: Generator, side: int) -> Image.Image:
    """Noise at several scales between two colors, stretched like grain or cloth."""
    stretch, roughness = 2 ** rng.uniform(-2, 2), rng.uniform(0.5, 1)
    total = np.zeros((side, side), np.float32)
    for octave in range(1, 7):
        noise = rng.standard_normal((round(2**octave * stretch) + 1, round(2**octave / stretch) + 1), np.float32)
        total += roughness**octave * np.asarray(Image.fromarray(noise).resize((side, side), Image.Resampling.BICUBIC))
    gray = Image.fromarray((128 + 60 * total / total.std()).clip(0, 255).astype(np.uint8))
    return ImageOps.colorize(gray, _sample_color(rng, 35), _sample_color(rng, 35))


def draw_background(rng: Generator, side: int) -> Image.Image:
    shapes = draw_random_shapes(rng, side, int(10 ** rng.uniform(1, 2.6)))
    mixed = Image.blend(shapes, _draw_texture(rng, side), rng.uniform(0, 1))
    return mixed.filter(ImageFilter.GaussianBlur(rng.uniform(0, side / 150)))


def _estimate_backdrop_color(image: Image.Image) -> tuple[int, ...]:
    pixels = np.asarray(image)
    return tuple(np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), 0).astype(int))


def add_clutter(image: Image.Image, rng: Generator, background: Image.Image | None = None) -> Image.Image:
    """Shrinks `image` and pastes it on `background`. A plain backdrop is masked out first."""
    is_backdrop = np.abs(np.asarray(image) - np.array(_estimate_backdrop_color(image))).max(2) <= BACKDROP_TOLERANCE
    product_mask = Image.fromarray(
        ndimage.binary_fill_holes(ndimage.binary_opening(~is_backdrop)).astype(np.uint8) * 255
    )
    size = round(image.width * rng.uniform(0.6, 1))
    left, top = rng.integers(0, image.width - size + 1, 2).tolist()
    scene = ImageOps.fit(background or draw_background(rng, image.width), image.size)
    scene.paste(image.resize((size, size)), (left, top), product_mask.resize((size, size)))
    return scene


def rotate_randomly(image: Image.Image, rng: Generator) -> Image.Image:
    angle = rng.uniform(8, 35) * rng.choice([-1, 1])
    return image.rotate(angle, Image.Resampling.BILINEAR, fillcolor=_estimate_backdrop_color(image))


def crop_randomly(image: Image.Image, rng: Generator) -> Image.Image:
    width, height = image.width * rng.uniform(0.6, 0.9, 2)
    left, top = rng.uniform(0, image.width - width), rng.uniform(0, image.width - height)
    return image.resize(image.size, Image.Resampling.BICUBIC, (left, top, left + width, top + height))


def underexpose(image: Image.Image, rng: Generator) -> Image.Image:
    """Lowers the exposure, shifts the white balance, and adds sensor noise and JPEG artifacts."""
    light = rng.uniform(0.35, 0.8) * (1 + rng.uniform(-0.08, 0.12) * np.array([1, 0, -1]))
    pixels = np.asarray(image) * light + rng.uniform(1, 5) * rng.standard_normal((*image.size, 1), np.float32)
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(file := io.BytesIO(), "JPEG", quality=70)
    return Image.open(file).convert("RGB")


TRANSFORM_PROBABILITIES: dict[Callable[[Image.Image, Generator], Image.Image], float] = {
    rotate_randomly: 0.4,
    crop_randomly: 0.35,
    add_clutter: 0.5,
    underexpose: 0.35,
}


def distort_image(pixels: np.ndarray, key: str) -> np.ndarray:
    """Mirrors the image and applies a random subset of the transforms, seeded by `key`."""
    rng = np.random.default_rng(list(key.encode()))
    image = ImageOps.mirror(Image.fromarray(pixels))
    for transform, probability in TRANSFORM_PROBABILITIES.items():
        if rng.random() < probability:
            image = transform(image, rng)
    return np.array(image)
