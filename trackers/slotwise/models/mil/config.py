"""The settings of the concept learner, and of a tracker that uses one."""

from typing import Literal

from pydantic import Field

from slotwise.common.settings import Settings
from slotwise.models.training_config import TrainingConfig
from slotwise.vision.extractor import ExtractorConfig


class MilConfig(TrainingConfig, ExtractorConfig):
    budget: int = Field(80_000, ge=1)
    learning_rate: float = Field(1e-3, gt=0)
    weight_decay: float = Field(4.0, ge=0)
    pooling: Literal["noisy_or", "mean"] = "noisy_or"  # mean: a control, which averages the regions' features
    copies: int = Field(1, ge=0, le=16)  # distorted copies of each image, to train and calibrate on
    hidden: int = Field(256, ge=0)  # the size of a hidden layer beside equation 11's linear one; 0: none
    dropout: float = Field(0.3, ge=0, lt=1)  # of channels
    sampled_regions: int = Field(27, ge=1)  # of an image in one training step; the regions mostly overlap
    colour_weight: float = Field(3.0, ge=0)  # of the regions' colour histograms; 0: the backbone's features alone
    ranking_weight: float = Field(1.0, ge=0)  # of a loss on which of a slot's values is the most probable
    abstain: float = Field(0.01, ge=0, lt=1)  # the fraction of dev images, with copies, that may count as no product


class SightSettings(Settings):
    # A tracker's input for an image: a concept learner's probabilities, the backbone's features, or nothing.
    sight: Literal["concepts", "features", "none"] = "concepts"
    concept_learner: str | None = None  # a trained `mil` model to use
    concepts: MilConfig | None = None  # or the settings with which to train one; `features` uses its backbone
