"""A small synthetic clothing catalog with rendered images, for the demo and the tests."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import Product
from slotwise.data.dataset import Dataset, write_dataset
from slotwise.data.splits import compute_split_sizes
from slotwise.dialogue.ontology import CaseInsensitiveIndex, Ontology, Slot

IMAGE_SIZE = 224
CANVAS_SIZE = 2 * IMAGE_SIZE  # Pillow draws without antialiasing, so images are supersampled
HELD_OUT_FRACTION = 0.15  # of the images, for each of dev and test

Point = tuple[float, float]
Rgb = tuple[int, ...]


@dataclass(frozen=True)
class GarmentShape:
    """The right half of a symmetric garment. Coordinates are percentages of the image size, from its center."""

    outline: list[Point]
    seams: list[list[Point]]


SHAPES = {
    "t-shirt": GarmentShape(
        [(0, -26), (5, -27), (9, -30), (11, -34), (24, -30), (41, -12), (31, -2), (22, -10), (23, 33), (0, 34)],
        [
            [(0, -23), (6, -24), (11, -28), (14, -33)],
            [(24, -30), (22, -10)],
            [(39, -14), (29, -4)],
            [(0, 31), (23, 30)],
        ],
    ),
    "dress": GarmentShape(
        [
            (0, -29),
            (5, -32),
            (7, -42),
            (12, -41),
            (13, -30),
            (16, -24),
            (11, -8),
            (20, 13),
            (28, 38),
            (15, 41),
            (0, 42),
        ],
        [[(0, -11), (12, -11)], [(0, -7), (11, -7)], [(4, -7), (7, 41)], [(8, -7), (18, 40)]],
    ),
    "trousers": GarmentShape(
        [(0, -40), (17, -41), (21, -20), (22, 41), (7, 42), (2, -4), (0, -11)],
        [[(0, -35), (18, -36)], [(0, -35), (0, -11)], [(10, -35), (13, -28), (19, -26)], [(7, 38), (22, 37)]],
    ),
    "skirt": GarmentShape(
        [(0, -24), (17, -25), (18, -18), (28, 2), (36, 22), (20, 26), (0, 27)],
        [[(0, -17), (18, -18)], [(4, -17), (7, 26)], [(11, -17), (22, 25)]],
    ),
}
COLORS = {
    "red": (204, 48, 52),
    "blue": (46, 98, 196),
    "green": (48, 144, 84),
    "yellow": (240, 198, 48),
    "black": (38, 38, 42),
}
PATTERNS = ("plain", "striped", "dotted")
PATTERN_COLOR = (250, 248, 242)
SHADOW_COLOR = (208, 208, 210)
SHOP_ONTOLOGY = Ontology(
    slots={
        "type": Slot(values=list(SHAPES), synonyms={"t-shirt": ["tee"], "trousers": ["pants"]}),
        "colour": Slot(values=list(COLORS), multi=True),
        "pattern": Slot(values=list(PATTERNS), synonyms={"striped": ["stripes"], "dotted": ["dots", "polka dots"]}),
    },
    requestable=["price", "size"],
)


def draw_shop(directory: Path, image_count: int = 240, seed: int = 0) -> Dataset:
    """Writes an ontology, a catalog and its images. With 30 images or more, every split has every value."""
    if image_count < 1:
        raise SlotwiseError(f"cannot draw {image_count} images; the count must be at least 1")
    rng, image_directory = Random(seed), directory.resolve() / "images"
    split_sizes = compute_split_sizes(image_count, held_out_count=int(image_count * HELD_OUT_FRACTION + 0.5))
    products: list[Product] = []
    for split, count in split_sizes.items():
        for attributes in _generate_attributes(count, rng):
            products.append(Product(image_directory / f"{len(products):04d}.jpg", attributes, split))
    dataset = write_dataset(directory, SHOP_ONTOLOGY, {}, products)
    image_directory.mkdir()
    for product in products:
        values = product.attributes
        image = draw_garment(values["type"], values["colour"], values["pattern"], seed=rng.getrandbits(32))
        image.save(product.path, quality=92)
    return dataset


def draw_garment(garment_type: str, color: str, pattern: str, seed: int = 0) -> Image.Image:
    """Renders a product image. `seed` determines the garment's offset, scale and brightness."""
    rng = Random(seed)
    shape = SHAPES[CaseInsensitiveIndex(SHAPES).require(garment_type, "garment type")]
    base_color = COLORS[CaseInsensitiveIndex(COLORS).require(color, "colour")]
    brightness = rng.uniform(0.88, 1.08)
    fill_color = tuple(round(channel * brightness) + rng.randint(-5, 5) for channel in base_color)
    scale = rng.uniform(0.86, 1.04) * CANVAS_SIZE / 100
    center_x, center_y = (CANVAS_SIZE * rng.uniform(0.46, 0.54) for _ in "xy")

    def transform_points(points: list[Point], x_sign: int) -> list[Point]:
        return [(center_x + x_sign * x * scale, center_y + y * scale) for x, y in points]

    outline = transform_points(shape.outline, 1) + transform_points(shape.outline, -1)[::-1]
    mask = Image.new("L", (CANVAS_SIZE, CANVAS_SIZE))
    ImageDraw.Draw(mask).polygon(outline, fill=255)
    texture = _draw_texture(fill_color, CaseInsensitiveIndex(PATTERNS).require(pattern, "pattern"), rng)
    draw, seam_color = ImageDraw.Draw(texture), tuple(round(channel * 0.7) for channel in fill_color)
    for line in (outline, *(transform_points(seam, x_sign) for seam in shape.seams for x_sign in (1, -1))):
        draw.line(line, fill=seam_color, width=3, joint="curve")

    image = Image.new("RGB", mask.size, (rng.randint(240, 250),) * 3)
    image.paste(SHADOW_COLOR, mask=ImageChops.offset(mask, 5, 8).filter(ImageFilter.BoxBlur(9)))
    image.paste(texture, mask=mask)
    return image.reduce(CANVAS_SIZE // IMAGE_SIZE)


def _draw_texture(fill_color: Rgb, pattern: str, rng: Random) -> Image.Image:
    texture = Image.new("RGB", (CANVAS_SIZE, CANVAS_SIZE), fill_color)
    draw, step = ImageDraw.Draw(texture), rng.randint(28, 36)
    for row, y in enumerate(range(-rng.randrange(step), CANVAS_SIZE, step)):
        if pattern == "striped":
            draw.rectangle((0, y, CANVAS_SIZE, y + step // 3), fill=PATTERN_COLOR)
        elif pattern == "dotted":
            for x in range(row % 2 * step // 2, CANVAS_SIZE, step):
                draw.circle((x, y), step / 5, fill=PATTERN_COLOR)
    return texture


def _generate_attributes(count: int, rng: Random) -> list[dict[str, str]]:
    """Cycles through all slots at once. Their sizes are coprime, so this covers every combination of values."""
    shuffled = {name: rng.sample(slot.values, len(slot.values)) for name, slot in SHOP_ONTOLOGY.slots.items()}
    return [{name: values[index % len(values)] for name, values in shuffled.items()} for index in range(count)]
