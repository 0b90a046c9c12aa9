"""The settings that determine an image's features."""

import hashlib
from typing import Literal

from pydantic import Field

from slotwise.common.errors import SlotwiseError
from slotwise.common.files import read_json
from slotwise.common.hub import fetch_model_directory
from slotwise.common.settings import Settings
from slotwise.vision.regions import CROP_SIDE, CROPS_INPUT_SIDE


class ExtractorConfig(Settings):
    backbone: str = "timm/convnext_tiny.fb_in22k"
    # dense: one pass, pooled into 9×9 windows. crops: the paper's 81 passes. whole: one region, as Table 4's control.
    regions: Literal["dense", "crops", "whole"] = "dense"
    side: int = Field(256, ge=64, le=1024)  # input size of the dense pass, in pixels
    stages: int = Field(2, ge=1, le=4)  # how many of the backbone's last stages are kept
    precision: Literal["auto", "int8", "float"] = "auto"  # auto: int8 for a ResNet on x86 processors

    @property
    def input_side(self) -> int:
        """The width and height to which an image is resized."""
        return {"dense": self.side, "crops": CROPS_INPUT_SIDE, "whole": CROP_SIDE}[self.regions]

    def should_quantize(self, *, gpus: bool) -> bool:
        is_resnet = "resnet" in str(read_json(fetch_model_directory(self.backbone) / "config.json").get("architecture"))
        if self.precision == "int8" and not is_resnet:
            raise SlotwiseError(f"{self.backbone}: only timm's ResNets run in int8; leave `precision` at auto")
        return is_resnet and (self.precision == "int8" or (self.precision == "auto" and not gpus))

    def compute_store_name(self, *, int8: bool) -> str:
        """Depends on the content of the weights, not on `backbone`'s name."""
        directory = fetch_model_directory(self.backbone)
        with (directory / "model.safetensors").open("rb") as weights:
            digest = hashlib.file_digest(weights, "sha256")
        digest.update((directory / "config.json").read_bytes())
        return f"{self.regions}-{self.input_side}-{self.stages}-{digest.hexdigest()[:12]}-{'int8' if int8 else 'float'}"
