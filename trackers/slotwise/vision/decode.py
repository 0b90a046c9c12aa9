"""Decodes image files to upright sRGB pixels, as an image viewer shows them."""

import io
import warnings
from contextlib import suppress

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageFile, JpegImagePlugin

from slotwise.common.errors import SlotwiseError

MAX_PIXELS = 50_000_000
JPEG_SIGNATURE = b"\xff\xd8\xff"
OTHER_FORMATS = ("PNG", "WEBP", "AVIF", "GIF")  # of an animation, the first frame is read
SRGB = ImageCms.createProfile("sRGB")
TRANSPOSE_BY_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode_image(content: bytes, side: int, name: str) -> np.ndarray:
    """A side × side × 3 uint8 array. `name` identifies the image in error messages."""
    return np.array(open_image(content, side, name).resize((side, side), Image.Resampling.BICUBIC, reducing_gap=3))


def open_image(content: bytes, side: int, name: str) -> Image.Image:
    """Upright and in sRGB. A large image may be downscaled, though not below `side`."""
    size_error = SlotwiseError(f"{name}: the image is over {MAX_PIXELS // 10**6} megapixels; save a smaller copy")
    try:
        with warnings.catch_warnings(action="ignore"), _open_file(content) as file:
            if file.width * file.height > MAX_PIXELS:
                raise size_error
            file.draft("RGB", (side, side))  # a large JPEG decodes several times faster at a reduced size
            file.load()
            return _convert_to_srgb(_apply_orientation(file), side)
    except Image.DecompressionBombError as error:
        raise size_error from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise SlotwiseError(
            f"{name}: not a readable JPEG, PNG, WebP, AVIF or GIF image; save it again as one"
        ) from error


def detect_image_suffix(content: bytes, name: str) -> str:
    """Returns the file extension of the image's format. Raises SlotwiseError unless the whole image decodes."""
    open_image(content, 32, name)
    return ".jpg" if content.startswith(JPEG_SIGNATURE) else f".{_open_file(content).format}".lower()


class _JpegFile(JpegImagePlugin.JpegImageFile):
    def _read_dpi_from_exif(self) -> None:
        """Disabled: Pillow rejects the whole file if the resolution tag points outside the EXIF data."""


def _open_file(content: bytes) -> ImageFile.ImageFile:
    stream = io.BytesIO(content)
    return _JpegFile(stream) if content.startswith(JPEG_SIGNATURE) else Image.open(stream, formats=OTHER_FORMATS)


def _apply_orientation(image: Image.Image) -> Image.Image:
    """Reads only the orientation tag. `ImageOps.exif_transpose` rewrites all tags, and fails if any is malformed."""
    try:
        transpose = TRANSPOSE_BY_ORIENTATION[image.getexif()[ExifTags.Base.Orientation]]
    except Exception:  # the tag is absent, or the EXIF data is malformed, for which Pillow raises many error types
        return image
    return image.transpose(transpose)


def _convert_to_srgb(image: Image.Image, side: int) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # Pillow would clip 16-bit gray to white
        values = np.asarray(image)
        is_transparent = values == image.info.get("transparency", -1)
        image = Image.fromarray(np.where(is_transparent, 255, values >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image if image.mode == "CMYK" else image.convert("RGB")
    if profile:
        image = image.reduce(max(1, min(image.size) // (2 * side)))
        with suppress(ImageCms.PyCMSError):  # image viewers also ignore an invalid profile
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), SRGB, outputMode="RGB") or image
    return image.convert("RGB")
