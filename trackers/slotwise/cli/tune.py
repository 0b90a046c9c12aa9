import logging
import shlex
from typing import Annotated

from typer import Argument, Option

from slotwise.cli.options import Data, Gpus, Name

log = logging.getLogger(__name__)


def tune(
    config: Annotated[str, Argument(help="A search's YAML file, or a shipped one: fusion, edst, nmbt or mil.")],
    data: Data,
    name: Name = None,
    trials: Annotated[int | None, Option(min=1, help="Overrides the file's number of trials.")] = None,
    gpus: Gpus = None,
) -> None:
    """Search for the settings that score best on dev, register that trial, and print its reference.

    Example: slotwise tune edst woz --trials 4
    """
    from slotwise.data.dataset import Dataset

    dataset = Dataset(data)
    from slotwise.jobs.search_space import read_search
    from slotwise.jobs.train import resolve_model_name
    from slotwise.jobs.tune import run_search
    from slotwise.registry.client import get_ui_command

    search = read_search(config)
    search = search.model_copy(update={"trials": trials or search.trials})
    version = run_search(search, dataset, resolve_model_name(name, dataset, search.model), gpus)
    log.info("Compare the trials: %s", get_ui_command())
    log.info("Next: %s", shlex.join(["slotwise", "evaluate", version.uri, str(data)]))
    print(version.uri)
