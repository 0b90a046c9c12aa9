"""The schema tracker's settings."""

from typing import ClassVar

from pydantic import Field

from slotwise.dialogue.ontology import Ontology
from slotwise.models.encoder_config import EncoderTrackerConfig

BASE_MODEL, BASE_HEAD_SIZE = "builtin:base", 192


class SchemaConfig(EncoderTrackerConfig):
    base: str | None = None  # a schema tracker of any ontology to start from, or "none"; see `resolve_base`
    base_rate_factor: float = Field(0.4, gt=0)  # multiplies both learning rates if training starts from `base`
    min_epochs: ClassVar[int] = 1
    batch_size: int = Field(16, ge=1)
    learning_rate: float = Field(1e-3, gt=0)
    encoder_rate: float = Field(2e-4, gt=0)
    head_size: int = Field(BASE_HEAD_SIZE, ge=8)
    max_services: int = Field(3, ge=1)  # that the encoder reads in a turn; the router selects them
    description_tokens: int = Field(0, ge=0, le=32)  # of a description, that the encoder reads after the name

    dropout: float = Field(0.05, ge=0, lt=1)
    word_dropout: float = Field(0.02, ge=0, lt=1)
    match_dropout: float = Field(0.05, ge=0, lt=1)
    system_dropout: float = Field(0.04, ge=0, le=1)
    unchanged_fraction: float = Field(1.0, gt=0, le=1)  # of the turns that change no slot, to train on
    act_dropout: float = Field(0.25, ge=0, le=1)  # the fraction of turns whose offers must be read from the text
    name_dropout: float = Field(0.05, ge=0, le=1)  # the fraction of names that their description replaces
    description_dropout: float = Field(0.2, ge=0, le=1)  # the fraction of descriptions that are hidden
    value_dropout: float = Field(0.06, ge=0, le=1)  # the fraction of turns whose new value, or its slot, is hidden
    service_dropout: float = Field(0.03, ge=0, le=1)  # the fraction of turns whose `services` are hidden

    def resolve_base(self, ontology: Ontology) -> str | None:
        """Returns the model that training starts from: by default BASE_MODEL, if the language and settings fit it."""
        if self.base is None and ontology.language == "en" and not self.encoder and self.head_size == BASE_HEAD_SIZE:
            return BASE_MODEL
        return None if self.base == "none" else self.base
