"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Data = Annotated[Path, Argument(help="A dataset directory.")]
Model = Annotated[str, Argument(help="A bundle directory, models:/NAME/3 or models:/NAME@champion.")]
Name = Annotated[str | None, Option(help="The name to register it under; by default DIRECTORY-MODEL.")]
ModelName = Annotated[str, Argument(metavar="NAME", help="The name of a registered model.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Gpus = Annotated[
    bool | None, Option("--gpus/--no-gpus", help="Use one GPU per worker.", show_default="if there are any")
]
Overrides = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Override a setting.")]
LocalModel = Annotated[
    str | None, Argument(metavar="[MODEL]", help="A bundle directory, models:/NAME@champion or builtin:base.")
]
Server = Annotated[str | None, Option(metavar="HOST:PORT", help="Use a running server in place of MODEL.")]
OntologyFile = Annotated[
    Path | None, Option(metavar="FILE", help="Track this ontology in place of the model's own. Needs a schema model.")
]
Catalog = Annotated[Path | None, Option(metavar="DATA", help="A dataset whose matching products the system shows.")]
PagePort = Annotated[int, Option(min=0, max=65535, help="On 127.0.0.1; 0 selects a free one.")]
