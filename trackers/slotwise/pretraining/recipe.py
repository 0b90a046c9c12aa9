"""The stages of pretraining, as recipe.yaml describes them."""

from pathlib import Path
from typing import Any, Self

from pydantic import Field, ValidationError

from slotwise.common.errors import SlotwiseError, format_validation_error
from slotwise.common.files import read_yaml
from slotwise.common.settings import Settings

DEFAULT_RECIPE = Path(__file__).with_name("recipe.yaml")


class CorpusSelection(Settings):
    """The dialogues from `start` to `stop` of a train split, in a fixed shuffled order."""

    start: int = Field(0, ge=0)
    stop: int | None = Field(None, ge=1)
    unchanged_fraction: float = Field(1.0, gt=0, le=1)


class Simulation(Settings):
    ontologies: int = Field(ge=1)
    dialogues: int = Field(ge=1)  # for each ontology
    unchanged_fraction: float = Field(1.0, gt=0, le=1)
    human_text: list[str] = []  # corpora whose sentences the simulator reuses


class Stage(Settings):
    corpora: dict[str, CorpusSelection] = {}  # by the name of a dataset directory
    simulation: Simulation | None = None
    settings: dict[str, Any] = {}  # of the schema tracker


class Recipe(Settings):
    stages: list[Stage] = Field(min_length=1)  # each starts from the weights of the one before

    @classmethod
    def from_file(cls, path: Path) -> Self:
        try:
            return cls.model_validate(read_yaml(path))
        except ValidationError as error:
            raise SlotwiseError(f"{path}: {format_validation_error(error)}") from error
