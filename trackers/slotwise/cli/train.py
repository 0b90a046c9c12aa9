import logging
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slotwise.cli.options import Gpus, Name, Overrides

log = logging.getLogger(__name__)


def train(
    data: Annotated[
        list[Path], Argument(help="Dataset directories. The first provides the ontology and the dev split.")
    ],
    model: Annotated[
        str, Option(help="fusion, schema, edst, nmbt, template, or mil (the concept learner).")
    ] = "fusion",
    config: Annotated[str | None, Option(help="A YAML file of settings, or a shipped recipe such as paper.")] = None,
    overrides: Overrides = None,
    workers: Annotated[int, Option(min=1, help="Ray Train workers; one a GPU where there are GPUs.")] = 1,
    min_workers: Annotated[
        int | None, Option(min=1, help="Continue with as few as this many workers while the cluster lacks the others.")
    ] = None,
    gpus: Gpus = None,
    seed: Annotated[int, Option(min=0, max=2**31, help="Seeds the weights and the order of the data.")] = 0,
    name: Name = None,
    out: Annotated[Path | None, Option(help="Also write the bundle to this new directory.")] = None,
) -> None:
    """Train a model, register it, and print its reference. The same command resumes an interrupted job.

    Example: slotwise train woz --workers 2 --set epochs=10
    """
    from slotwise.data.dataset import Dataset

    datasets = [Dataset(directory) for directory in data]
    from slotwise.training.recipes import resolve_config

    settings = resolve_config(model, config, overrides or ())
    from slotwise.jobs.prepare import TrainingJob
    from slotwise.jobs.train import resolve_model_name, train_model

    name = resolve_model_name(name, datasets[0], model)
    job = TrainingJob(datasets, model, settings, name, workers, seed, gpus, min_workers)
    version = train_model(job, out)
    log.info("Next: %s", shlex.join(["slotwise", "evaluate", version.uri, str(data[0])]))
    print(version.uri)
