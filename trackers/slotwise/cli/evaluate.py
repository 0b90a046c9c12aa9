import json
import logging
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from slotwise.cli.options import AsJson, Model

if TYPE_CHECKING:
    from slotwise.models.bundle import Bundle

log = logging.getLogger(__name__)


def evaluate(
    model: Model,
    data: Annotated[Path, Argument(help="A dataset directory, or one .jsonl file.")],
    split: Annotated[str, Option(help="Which of the dataset's splits.")] = "test",
    ontology: Annotated[
        Path | None, Option(metavar="FILE", help="The slots for a schema model to track.", show_default="the dataset's")
    ] = None,
    no_acts: Annotated[bool, Option("--no-acts", help="Hide the system's acts from the tracker.")] = False,
    as_json: AsJson = False,
    report: Annotated[Path | None, Option(metavar="FILE", help="Write an HTML page of the errors.")] = None,
    against: Annotated[str | None, Option(metavar="MODEL", help="A second model to compare in the report.")] = None,
    log_report: Annotated[
        bool, Option("--log-report", help="Also copy the report, with its dialogues and images, to MLflow.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Replace the report's file.")] = False,
) -> None:
    """Score a tracker on labelled dialogues, or a concept learner on a catalogue, in percent.

    Example: slotwise evaluate models:/woz-edst@champion woz --split dev --report errors.html
    """
    from slotwise.common.errors import SlotwiseError
    from slotwise.models.schema.builtin import is_builtin

    if (against or log_report) and not report:
        raise SlotwiseError(f"{'--against' if against else '--log-report'} needs a report; add --report FILE")
    if report and (report.is_dir() or (report.exists() and not force)):
        raise SlotwiseError(f"{report}: already exists; choose another name, or add --force to replace a file")
    references = [_resolve_reference(name) for name in (model, against) if name is not None]
    reference = references[0]
    bundles = {name: _load_bundle(name, data, ontology) for name in references}
    from slotwise.evaluation.evaluate import compute_metrics, load_model_for_data
    from slotwise.evaluation.table import format_scores

    models = {name: load_model_for_data(bundle, data, ontology) for name, bundle in bundles.items()}
    report_html = None
    if report:
        from slotwise.evaluation.report.build import build_report

        metrics, report_html = build_report(models, data, split, hide_acts=no_acts)
        report.parent.mkdir(parents=True, exist_ok=True)
        report.write_text(report_html, encoding="utf-8", errors="replace")
    else:
        metrics = compute_metrics(models[reference], data, split, hide_acts=no_acts)
    scores = metrics.compute_scores()
    print(json.dumps(scores, ensure_ascii=False) if as_json else format_scores(metrics), flush=True)
    if log_report or reference.startswith("models:"):
        from slotwise.registry.evaluations import log_evaluation

        variants = [f"{ontology.resolve().parent.name}-{ontology.stem}"] if ontology else []
        variants += ["no-acts"] if no_acts else []
        log_evaluation(reference, data, split, scores, report_html if log_report else None, variants)
    command = shlex.join(["slotwise", "chat", model] if "turns" in scores else ["slotwise", "tag", model, "PHOTO"])
    if is_builtin(model):
        command += " --ontology FILE"
    log.info("Next: %s, or %s", f"open {report}" if report else "add --report FILE to see the errors", command)


def _resolve_reference(model: str) -> str:
    """Imports MLflow only for a registered model."""
    if not model.startswith("models:"):
        return model
    from slotwise.registry.versions import resolve_alias

    return resolve_alias(model)


def _load_bundle(model: str, data: Path, ontology: Path | None) -> Bundle:
    """A built-in model has no ontology of its own, so it takes `ontology` or that of `data`."""
    from slotwise.data.dataset import read_data_ontology
    from slotwise.models.schema.builtin import is_builtin
    from slotwise.registry.loading import load_bundle

    return load_bundle(model, (ontology or read_data_ontology(data)) if is_builtin(model) else None)
