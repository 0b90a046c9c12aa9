import logging
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slotwise.cli.options import Model

log = logging.getLogger(__name__)


def extend(
    model: Model,
    ontology: Annotated[Path, Argument(help="A JSON or YAML ontology: the whole new one, or only what is new.")],
    name: Annotated[str | None, Option(help="The name to register it under; by default the model's own.")] = None,
    out: Annotated[Path | None, Option(help="Also write the bundle to this new directory.")] = None,
) -> None:
    """Add values or synonyms to a fusion model without training, register it, and print its reference.

    Example: slotwise extend models:/woz-fusion@champion more-foods.yaml
    """
    from slotwise.registry.registration import register_extension

    version = register_extension(model, ontology, name, out)
    log.info("Next: %s", shlex.join(["slotwise", "serve", version.uri]))
    print(version.uri)
