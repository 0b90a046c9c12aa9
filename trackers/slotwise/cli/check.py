"""`slotwise check`."""

import json
import logging
import shlex
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from slotwise.cli.options import AsJson, Data

log = logging.getLogger(__name__)


def check(
    data: Data,
    out: Annotated[
        Path | None, Option(help="Write a copy with the missing ontology or splits, and check that.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List all of a dataset's problems, each with its file, line and fix. Fails if any is an error.

    Example: slotwise check shop
    """
    from slotwise.data.check import check_dataset
    from slotwise.data.dataset import Dataset

    if out:
        from slotwise.formats.completion import complete_dataset

        log.info("%s", complete_dataset(data, out))
    dataset = Dataset(out or data)
    diagnostics = check_dataset(dataset)
    levels = ["error" if diagnostic.is_error else "warning" for diagnostic in diagnostics]
    if as_json:
        records = [
            {"level": level, "file": str(diagnostic.file), "line": diagnostic.line or None, "message": diagnostic.text}
            for level, diagnostic in zip(levels, diagnostics, strict=True)
        ]
        print(json.dumps(records, ensure_ascii=False))
    else:
        for level, diagnostic in zip(levels, diagnostics, strict=True):
            print(f"{level}: {diagnostic}")
    error_count, directory = levels.count("error"), str(dataset.directory)
    if error_count:
        next_step = "correct the errors"
    elif dataset.has_split("train"):
        options = ["--model", "schema"] if dataset.ontology.slot_types or dataset.ontology.services else []
        next_step = shlex.join(["slotwise", "train", directory, *options])
    else:
        next_step = shlex.join(["slotwise", "simulate", directory, f"{directory}-dialogues"])
    log.info("Errors: %d. Warnings: %d. Next: %s", error_count, levels.count("warning"), next_step)
    raise Exit(1 if error_count else 0)
