"""The loader module for `mlflow.pyfunc`. Every stored MLmodel file names this module."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
from mlflow import pyfunc
from mlflow.models import Model, ModelSignature
from mlflow.types import ColSpec, Schema

from slotwise.common.errors import JSON_EXAMPLES, SlotwiseError
from slotwise.common.files import parse_json
from slotwise.dialogue.jsonl import format_tracked_dialogue, parse_dialogue
from slotwise.registry.loading import load

if TYPE_CHECKING:
    from slotwise.models.mil.tagger import Tagger
    from slotwise.models.tracker import LocalTracker


def write_mlflow_metadata(bundle_directory: Path, run_id: str, *, is_tagger: bool) -> None:
    """Adds MLmodel and requirements.txt to `bundle_directory`. Neither contains code."""
    inputs = Schema([ColSpec("binary", "image") if is_tagger else ColSpec("string", "dialogue")])
    outputs = Schema([ColSpec("string", "tags" if is_tagger else "tracked")])
    model = Model(run_id=run_id, signature=ModelSignature(inputs, outputs))
    pyfunc.add_to_model(model, loader_module=__name__)
    model.save(bundle_directory / "MLmodel")
    (bundle_directory / "requirements.txt").write_text(f"slotwise>={version('slotwise')}\n", encoding="utf-8")


class _TaggerPredictor:
    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger

    def predict(self, rows: pd.DataFrame) -> pd.DataFrame:
        tags = [json.dumps(self._tagger.tag(bytes(image))) for image in rows["image"]]
        return pd.DataFrame({"tags": tags}, rows.index)


class _TrackerPredictor:
    def __init__(self, tracker: LocalTracker) -> None:
        self._tracker = tracker

    def predict(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Each row's input and output is a dialogue, as JSON in the dataset format."""
        try:
            dialogues = [parse_dialogue(parse_json(line), self._tracker.ontology) for line in rows["dialogue"]]
        except json.JSONDecodeError as error:
            raise SlotwiseError(f"a row is not JSON; write each as {JSON_EXAMPLES['Dialogue']}") from error
        lines = map(format_tracked_dialogue, dialogues, self._tracker.track(dialogues), strict=True)
        return pd.DataFrame({"tracked": list(lines)}, rows.index)


def _load_pyfunc(path: str) -> _TaggerPredictor | _TrackerPredictor:
    from slotwise.models.mil.tagger import Tagger

    model = load(Path(path))
    return _TaggerPredictor(model) if isinstance(model, Tagger) else _TrackerPredictor(model)
