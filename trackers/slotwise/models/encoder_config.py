"""The settings of the trackers that fine-tune a text encoder."""

from typing import ClassVar, Literal

from pydantic import Field

from slotwise.models.mil.config import SightSettings
from slotwise.models.training_config import TrainingConfig


class EncoderTrackerConfig(TrainingConfig, SightSettings):
    budget: int = Field(36_000, ge=1)  # turns
    max_epochs: ClassVar[int] = 8
    batch_size: int = Field(24, ge=1)
    learning_rate: float = Field(1.5e-3, gt=0)  # of the weights that are new
    encoder_rate: float = Field(1.5e-4, gt=0)  # of the pretrained ones
    weight_decay: float = Field(0.01, ge=0)
    clip: float = Field(2.0, gt=0)
    threads: int | None = Field(None, ge=1)

    # a `transformers` encoder on the hub or in a directory; by default, one for the language
    encoder: str | None = None
    precision: Literal["int8", "float"] = "int8"  # of a BERT encoder when it tracks on a CPU
    sight: Literal["concepts", "none"] = "concepts"

    dropout: float = Field(0.1, ge=0, lt=1)
    word_dropout: float = Field(0.04, ge=0, lt=1)
    match_dropout: float = Field(0.1, ge=0, lt=1)  # the fraction of turns whose string matches are hidden
    value_swap: float = Field(0.3, ge=0, le=1)  # the fraction of named values that are swapped for another
    typos: float = Field(0.1, ge=0, le=1)  # the fraction of turns in which a word is mistyped
    system_dropout: float = Field(0.1, ge=0, le=1)  # the fraction of turns with acts and text that lose one of them

    def count_ineligible_epochs(self, epochs: int) -> int:
        """An epoch with a high learning rate scores best only through the variance of a small dev set."""
        return epochs * 2 // 3 if self.decay else 0
