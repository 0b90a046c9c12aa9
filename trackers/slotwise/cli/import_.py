"""`slotwise import`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo


def import_(
    format: Annotated[
        str, Argument(help="catalog, rasa, woz, dstc2, iqiyi, mmd, convlab, sgd, multiwoz, restaurants8k or nlupp.")
    ],
    source: Annotated[
        Path, Argument(help="A directory, zip or tar archive; for catalog, a CSV, TSV, XML or .xlsx file.")
    ],
    out: Annotated[Path, Argument(help="The dataset directory: new or empty, or for catalog an earlier import.")],
    language: Annotated[
        str | None, Option(help="The source's language, such as de. Default: en, or zh for a Chinese corpus.")
    ] = None,
    synonyms: Annotated[
        Path | None, Option(help="A JSON dictionary of other ways to say values, slot names and don't care.")
    ] = None,
    images: Annotated[Path | None, Option(help="catalog, mmd: the image directory. Default: the source's.")] = None,
    download: Annotated[
        bool, Option("--download", help="catalog: fetch the image URLs into OUT/images. Run it again to resume.")
    ] = False,
    image_column: Annotated[
        str | None, Option(help="catalog: the column with each image's id, name or path. Default: inferred.")
    ] = None,
    slot: Annotated[
        list[str] | None,
        Option(metavar="NAME=COLUMN", help="catalog: a slot and its column. Repeat it. Default: inferred."),
    ] = None,
    multi: Annotated[
        list[str] | None, Option(metavar="SLOT", help="catalog: a slot that can like several values. Repeat it.")
    ] = None,
    requestable: Annotated[
        list[str] | None, Option(metavar="NAME", help="catalog: something that users ask about. Repeat it.")
    ] = None,
    group_column: Annotated[
        str | None, Option(help="catalog: rows that agree in this column, such as a name, stay in one split.")
    ] = None,
    ontology: Annotated[
        Path | None, Option(help="mmd: the ontology to label with. catalog: an edited ontology to start from.")
    ] = None,
    catalog: Annotated[
        Path | None, Option(help="mmd: the products' attributes. Default: the source's catalog.csv.")
    ] = None,
    variant: Annotated[str | None, Option(help="sgd: use the paraphrased schemas of SGD-X, v1 to v5.")] = None,
    domain: Annotated[str | None, Option(help="nlupp: banking or hotels.")] = None,
) -> None:
    """Turn a shop's export or a public corpus into a dataset directory.

    \b
    Examples:
      slotwise import catalog products_export.csv shop --download
      slotwise import catalog products.csv shop --images images --image-column id --slot colour=baseColour
      slotwise import woz downloads/woz data/woz-de --language de
    """
    from slotwise.formats.importing import import_dataset

    options = {
        "images": images,
        "download": download,
        "image_column": image_column,
        "slots": slot,
        "multi": multi,
        "requestable": requestable,
        "group_column": group_column,
        "ontology": ontology,
        "catalog": catalog,
        "variant": variant,
        "domain": domain,
    }
    provided = {name: value for name, value in options.items() if value}
    report = import_dataset(format, source, out, language, synonyms, **provided)
    echo(report.format_summary(), err=True)
    echo(f"Next: slotwise check {shlex.quote(str(out))}", err=True)
