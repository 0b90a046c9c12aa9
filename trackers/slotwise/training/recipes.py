"""A model's config, from a recipe file and `--set` options."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from slotwise.common.errors import SlotwiseError, format_validation_error, suggest_name
from slotwise.common.files import read_yaml
from slotwise.common.settings import apply_overrides
from slotwise.models.registry import get_model_spec
from slotwise.models.training_config import TrainingConfig

_PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package in a wheel; at the top of a checkout.
SHIPPED_CONFIGS = (
    _PACKAGE / "tune_configs" if (_PACKAGE / "tune_configs").is_dir() else _PACKAGE.parents[1] / "tune_configs"
)


def find_config(name: str, shipped: Mapping[str, Path]) -> Path:
    """`name` is the path of a file, or a key of `shipped`."""
    if Path(name).is_file():
        return Path(name)
    if name in shipped:
        return shipped[name]
    fix = f"give a YAML file, or {suggest_name(name, shipped)}" if shipped else "give a YAML file"
    raise SlotwiseError(f"{name}: no such file; {fix}")


def resolve_config(kind: str, recipe: str | None = None, overrides: Sequence[str] = ()) -> TrainingConfig:
    get_model_spec(kind)
    raw: Any = {}
    if recipe:
        shipped = {path.stem.removeprefix(f"{kind}-"): path for path in SHIPPED_CONFIGS.glob(f"recipes/{kind}-*.yaml")}
        path = find_config(recipe, shipped)
        raw = read_yaml(path) or {}
        validate_config(kind, raw, str(path))
    return validate_config(kind, apply_overrides(raw, overrides), "--set")


def validate_config(kind: str, raw: Any, location: str) -> TrainingConfig:
    try:
        return get_model_spec(kind).config_class.model_validate(raw)
    except ValidationError as error:
        raise SlotwiseError(f"{location}: {format_validation_error(error)}") from error
