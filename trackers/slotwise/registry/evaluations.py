"""Logs the results of `slotwise evaluate` to MLflow."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from slotwise.common.errors import SlotwiseError
from slotwise.registry.client import open_mlflow_client
from slotwise.registry.runs import build_metric_records, open_experiment, sanitize_metric_name, start_run
from slotwise.registry.versions import REFERENCE, find_version

log = logging.getLogger(__name__)


def log_evaluation(
    model: str,
    data: Path,
    split: str,
    scores: Mapping[str, float],
    report_html: str | None,
    variants: Sequence[str] = (),
) -> None:
    """Logs to the run of the version `model`. If `model` has no run, only a report gets a new one.

    `variants`, such as "no-acts", are appended to the metrics' prefix, so that they do not replace the default scores.
    """
    path = data.resolve() if data.is_file() else data.resolve() / split
    name = "evaluation/" + "-".join(map(sanitize_metric_name, [path.parent.name, path.stem, *variants]))
    try:
        with open_mlflow_client() as client:
            run_id = find_version(client, model).run_id if REFERENCE.fullmatch(model) else None
            if report_html:
                open_experiment(client)  # updates the artifact paths of a moved project
                if not run_id:
                    with start_run(f"report on {Path(model).resolve().name}", []) as run:
                        run_id = run.id
                client.log_text(run_id, report_html, f"{name}.html")
                log.info("Copied the report, with its dialogues and images, to the MLflow run %s", run_id)
            if run_id:
                client.log_batch(run_id, build_metric_records(scores, 0, f"{name}/"))
    except (SlotwiseError, OSError) as error:  # read permission is enough to evaluate
        log.warning("the evaluation is not logged to MLflow: %s", error)
