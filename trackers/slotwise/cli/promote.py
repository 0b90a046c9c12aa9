import logging
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slotwise.cli.options import ModelName

log = logging.getLogger(__name__)


def promote(
    name: ModelName,
    version: Annotated[int, Argument(min=1, help="Its number, as `slotwise versions` lists it.")],
    force: Annotated[bool, Option("--force", help="Even if it is worse than the champion.")] = False,
    data: Annotated[Path | None, Option(help="Compare them on this dataset's dev split instead.")] = None,
) -> None:
    """Make a version the champion, unless it is worse on its own or the champion's dev data. Servers follow.

    Example: slotwise promote woz-fusion 2
    """
    from slotwise.registry import promotion

    promotion.promote_version(name, version, force, data)
    log.info("To undo it: slotwise rollback %s", shlex.quote(name))
    print(f"models:/{name}/{version}")
