import logging
import shlex
from typing import Annotated

from typer import Argument

from slotwise.cli.options import ModelName

log = logging.getLogger(__name__)


def register(
    model: Annotated[str, Argument(metavar="DIR", help="A bundle directory, or a version to copy.")], name: ModelName
) -> None:
    """Register a bundle as a new version, and print its reference.

    Example: slotwise register my-model shop
    """
    from slotwise.registry.registration import register_bundle

    version = register_bundle(model, name)
    next_arguments = ["serve", version.uri] if version.is_champion else ["promote", name, str(version.number)]
    log.info("Next: %s", shlex.join(["slotwise", *next_arguments]))
    print(version.uri)
