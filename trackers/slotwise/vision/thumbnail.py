"""Small copies of images as data URIs, for web pages."""

import base64
import io

from PIL import Image, ImageOps

from slotwise.vision.decode import open_image


def encode_data_uri(image: Image.Image, side: int) -> str:
    """Returns `image` as a JPEG whose longer side has `side` pixels."""
    buffer = io.BytesIO()
    ImageOps.contain(image, (side, side)).save(buffer, "JPEG", quality=80)
    return f"data:image/jpeg;base64,{base64.b64encode(buffer.getvalue()).decode()}"


def encode_thumbnail(content: bytes, side: int, name: str = "") -> str:
    """Raises a SlotwiseError that starts with `name` if `content` is not a readable image."""
    return encode_data_uri(open_image(content, side, name), side)
