"""The template baseline's settings."""

from slotwise.models.training_config import TrainingConfig


class TemplateConfig(TrainingConfig):
    dictionary: bool = True  # whether the ontology's synonyms are matched
