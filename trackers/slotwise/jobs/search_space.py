"""The schema of a search's YAML file."""

from typing import Any, Self

from pydantic import Field, ValidationError, model_validator

from slotwise.common.errors import SlotwiseError, format_validation_error
from slotwise.common.files import read_yaml
from slotwise.common.settings import Settings, declare_optional
from slotwise.models.mil.config import SightSettings
from slotwise.training.recipes import SHIPPED_CONFIGS, find_config, validate_config
from slotwise.vision.extractor import ExtractorConfig

# These settings determine the data, which is prepared once for all trials, or do not change what a trial learns.
NOT_SEARCHABLE = (
    *ExtractorConfig.model_fields,
    *SightSettings.model_fields,
    "copies",
    "holdout",
    "checkpoint_seconds",
    "loader_workers",
    "dev_turns",
)


class Range(Settings):
    choice: list[Any] | None = Field(None, min_length=1)
    uniform: tuple[float, float] | None = None
    loguniform: tuple[float, float] | None = None
    integer: tuple[int, int] | None = None  # both ends included

    @model_validator(mode="after")
    def _validate_distribution(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 1:
            raise ValueError("give exactly one of choice, uniform, loguniform and integer")
        if not self.choice and not (0 if self.loguniform else float("-inf")) < self.extremes[0] < self.extremes[1]:
            raise ValueError("write the range as [low, high], with low under high, and above 0 for loguniform")
        return self

    @property
    def extremes(self) -> list[Any]:
        return list(self.choice or self.uniform or self.loguniform or self.integer or ())

    def to_domain(self) -> Any:
        """Returns Tune's form. A `choice` is searched by index, since Optuna takes only scalars."""
        from ray import tune

        if self.choice:
            return tune.choice(list(range(len(self.choice))))
        if self.integer:
            return tune.randint(self.integer[0], self.integer[1] + 1)
        return (tune.uniform if self.uniform else tune.loguniform)(*self.extremes)

    def resolve_sample(self, sample: Any) -> Any:
        return self.choice[sample] if self.choice else sample


class Search(Settings):
    model: str
    space: dict[str, Range] = Field(min_length=1)
    fixed: dict[str, Any] = Field(default_factory=dict)
    trials: int = Field(8, ge=1)
    workers: int = Field(1, ge=1)  # of each trial
    gpu_fraction: float = declare_optional(1.0, ge=0.01, le=1)  # that a trial reserves; 0.25 runs four on each GPU
    seed: int = Field(0, ge=0)
    early_stopping: bool = True
    grace: int | None = Field(None, ge=1)  # epochs that every trial gets
    reduction: int = Field(2, ge=2)  # ASHA's reduction factor

    @model_validator(mode="after")
    def _validate_gpu_fraction(self) -> Self:
        if self.workers > 1 and self.gpu_fraction < 1:
            raise ValueError("gpu_fraction below 1 needs workers: 1, since a trial's workers cannot share a GPU")
        return self

    def get_parameters(self) -> dict[str, Any]:
        space = {f"space/{name}": values.model_dump(exclude_none=True) for name, values in self.space.items()}
        return self.model_dump(exclude={"space"}) | space

    def resolve_grace(self, example_count: int) -> int:
        """By default a quarter of the epochs, and at least one past the first stage."""
        config = self.build_config({}).resolve_epochs(example_count)
        return self.grace or max(round(config.epochs / 4), config.count_pretraining_epochs(config.epochs) + 1)

    def resolve_settings(self, sampled: dict[str, Any]) -> dict[str, Any]:
        """Returns the settings for what Tune sampled from the domains."""
        return {name: values.resolve_sample(sampled[name]) for name, values in self.space.items() if name in sampled}

    def build_config(self, sampled: dict[str, Any]) -> Any:
        return validate_config(self.model, self.fixed | self.resolve_settings(sampled), "a trial's settings")


def read_search(name: str) -> Search:
    """`name` is a path or a shipped search. Both ends of every range are validated before anything runs."""
    path = find_config(name, {file.stem: file for file in SHIPPED_CONFIGS.glob("*.yaml")})
    try:
        search = Search.model_validate(read_yaml(path))
    except ValidationError as error:
        raise SlotwiseError(f"{path}: {format_validation_error(error)}") from error
    validate_config(search.model, search.fixed, f"{path}: fixed")
    for setting, setting_range in search.space.items():
        if setting in NOT_SEARCHABLE:
            raise SlotwiseError(f"{path}: {setting} is shared by all trials; move it from `space` to `fixed`")
        for value in setting_range.extremes:
            validate_config(search.model, search.fixed | {setting: value}, f"{path}: space")
    return search
