import io
import random
import struct

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.turns import read_image
from slotwise.simulate.shop import draw_garment
from slotwise.vision.decode import decode_image
from slotwise.vision.transforms import add_clutter, distort_image


def encode_image(image, image_format="PNG", **options):
    image.save(file := io.BytesIO(), image_format, **options)
    return file.getvalue()


def create_swapped_profile():
    """An ICC profile whose first primary is sRGB's blue."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"swap").replace(b"bXYZ", b"rXYZ").replace(b"swap", b"bXYZ")


@pytest.mark.parametrize(
    ("content", "expected_color"),
    [
        (encode_image(Image.new("RGBA", (9, 9), (0, 0, 0, 0))), (255, 255, 255)),
        (encode_image(Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG"), (255, 0, 0)),
        (encode_image(Image.fromarray(np.full((9, 9), 0x4000, np.uint16))), (64, 64, 64)),
        (encode_image(Image.new("RGB", (9, 9), "blue"), "WEBP", lossless=True), (0, 0, 255)),
        (encode_image(Image.new("L", (9, 9), 90), "JPEG"), (90, 90, 90)),
        (encode_image(Image.new("P", (9, 9), 0), transparency=0), (255, 255, 255)),
        (encode_image(Image.new("LA", (9, 9), (0, 128))), (127, 127, 127)),
        (encode_image(Image.fromarray(np.zeros((9, 9), np.uint16)), transparency=0), (255, 255, 255)),
        (encode_image(Image.new("RGB", (9, 9), "red"), icc_profile=create_swapped_profile()), (0, 0, 255)),
        (encode_image(Image.new("RGB", (9, 9), "red"), icc_profile=b"damaged"), (255, 0, 0)),
    ],
    ids=["transparent", "cmyk", "16 bits", "webp", "gray", "palette", "alpha", "16-bit key", "icc", "bad icc"],
)
def test_decode_converts_to_srgb(content, expected_color):
    assert np.allclose(decode_image(content, 4, "x"), expected_color, atol=3)


def create_asymmetric_image():
    image = Image.new("RGB", (32, 32))
    image.paste("white", (0, 0, 16, 8))
    return image


def build_exif(orientation, x_resolution=None):
    """A little-endian TIFF directory. `x_resolution` is a (type, count, value) entry, which may be invalid."""
    entries = [(274, 3, 1, struct.pack("<I", orientation)), (296, 3, 1, struct.pack("<I", 2))]
    if x_resolution:
        entries.insert(1, (282, *x_resolution))
    directory = b"".join(struct.pack("<HHI4s", *entry) for entry in entries)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries)) + directory + bytes(4)


def decode_with_exif(exif, image_format="JPEG"):
    return decode_image(encode_image(create_asymmetric_image(), image_format, exif=exif), 32, "x")


@pytest.mark.parametrize("orientation", range(10))
@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP"])
def test_exif_orientation_matches_pillow(image_format, orientation):
    content = encode_image(create_asymmetric_image(), image_format, exif=build_exif(orientation))
    expected = np.array(ImageOps.exif_transpose(Image.open(io.BytesIO(content))))
    assert np.array_equal(decode_image(content, 32, "x"), expected)


@pytest.mark.parametrize("field_type", range(1, 13))
@pytest.mark.parametrize(("count", "value"), [(3, b"72"), (1, b"7"), (1, b""), (0, b"")])
def test_orientation_is_applied_despite_malformed_x_resolution(field_type, count, value):
    exif = build_exif(6, (field_type, count, value))
    assert np.array_equal(decode_with_exif(exif), decode_with_exif(build_exif(6)))


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP"])
def test_image_with_corrupted_exif_is_decoded(image_format):
    rng = random.Random(0)
    for _ in range(200):
        exif = bytearray(build_exif(6, (5, 1, b"\x08")))
        for _ in range(rng.randint(1, 3)):
            exif[rng.randrange(6, len(exif))] = rng.choice([rng.randrange(14), rng.randrange(256)])
        length = rng.choice([len(exif), rng.randrange(7, len(exif))])
        assert decode_with_exif(bytes(exif[:length]), image_format).mean() == pytest.approx(255 / 8, abs=3)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"text", "not a readable"),
        (encode_image(Image.effect_noise((64, 64), 50), "JPEG")[:700], "not a readable"),
        (encode_image(Image.new("1", (8000, 7000))), "over 50 megapixels"),
    ],
    ids=["not an image", "truncated", "too large"],
)
def test_invalid_image_error_names_the_file(content, message):
    with pytest.raises(SlotwiseError, match=f"a.jpg: .*{message}"):
        decode_image(content, 4, "a.jpg")


def test_file_over_20_mb_is_rejected(tmp_path):
    with (tmp_path / "big.jpg").open("wb") as file:
        file.truncate(20_000_001)
    with pytest.raises(SlotwiseError, match="over 20 MB"):
        read_image(tmp_path / "big.jpg")


def test_distortion_is_seeded_by_the_key():
    pixels = decode_image(encode_image(draw_garment("dress", "red", "plain", 0)), 96, "x")
    copies = [distort_image(pixels, f"key-{number}") for number in range(30)]
    assert all(copy.shape == pixels.shape and copy.dtype == np.uint8 for copy in copies)
    assert np.array_equal(copies[3], distort_image(pixels, "key-3"))
    assert len({copy.tobytes() for copy in copies}) > 20


def test_clutter_replaces_a_plain_backdrop_and_keeps_the_product():
    image = Image.new("RGB", (100, 100), "white")
    image.paste("red", (30, 30, 70, 70))
    scene = np.asarray(add_clutter(image, np.random.default_rng(0), Image.new("RGB", (9, 9), "blue")))
    assert (scene == (255, 0, 0)).all(2).mean() > 0.04
    assert (scene == (0, 0, 255)).all(2).mean() > 0.75
