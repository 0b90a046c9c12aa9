import json
import logging
import shlex
from typing import TYPE_CHECKING, Any

from slotwise.cli.options import AsJson, ModelName

if TYPE_CHECKING:
    from slotwise.registry.versions import VersionSummary

log = logging.getLogger(__name__)


def versions(name: ModelName, as_json: AsJson = False) -> None:
    """List a model's versions with their scores on dev. Scores with the same dev_data can be compared.

    Example: slotwise versions woz-fusion
    """
    from slotwise.evaluation.summary import SUMMARY_METRICS, format_table
    from slotwise.registry.versions import MIN_DEV_SIZE, get_dev_size, list_versions

    summaries = list_versions(name)
    metric_names = (*SUMMARY_METRICS, "objective")
    if as_json:
        rows = [
            _build_row(summary, metric_names)
            | {"comparable": summary.is_comparable}
            | {"promotions": [promotion.model_dump(mode="json") for promotion in summary.promotions]}
            for summary in summaries
        ]
        print(json.dumps(rows, ensure_ascii=False))
        return
    small_dev_versions = [summary.number for summary in summaries if 0 < get_dev_size(summary.scores) < MIN_DEV_SIZE]
    rows = [
        _build_row(summary, () if summary.number in small_dev_versions else metric_names)
        | {"aliases": ",".join(summary.aliases)}
        for summary in summaries
    ]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, *([str(row.get(column, "")) for column in columns] for row in rows)]
    print(format_table(lines))
    for summary in summaries:
        if "champion" in summary.aliases and summary.promotions:
            last = summary.promotions[-1]
            time = f"{last.time.astimezone():%Y-%m-%d %H:%M}"
            log.info("%s made version %d the champion at %s (%s)", last.user, summary.number, time, last.action)
    if small_dev_versions:
        log.info("Scores are not shown where dev_size is under %d: they are too noisy to compare", MIN_DEV_SIZE)
    log.info("Next: slotwise promote %s VERSION", shlex.quote(name))


def _build_row(summary: VersionSummary, metric_names: tuple[str, ...]) -> dict[str, Any]:
    from slotwise.registry.versions import get_dev_size

    row = {
        "version": summary.number,
        "aliases": summary.aliases,
        "kind": summary.kind,
        "created": summary.created.isoformat(" ", "minutes"),
        "user": summary.user,
        "dev_data": summary.dev_digest[:8],
    }
    if dev_size := get_dev_size(summary.scores):
        row["dev_size"] = dev_size
    return row | {name: summary.scores[name] for name in metric_names if name in summary.scores}
