"""slotwise simulate"""

import shlex
from pathlib import Path
from typing import Annotated

import typer


def simulate(
    data: Annotated[Path, typer.Argument(help="A dataset directory. Only its ontology and catalogue are read.")],
    out: Annotated[Path, typer.Argument(help="The new dataset directory.")],
    dialogues: Annotated[int, typer.Option(help="How many to write, split 80/10/10 into train, dev and test.")] = 4000,
    language: Annotated[str | None, typer.Option(help="en or zh.", show_default="the ontology's")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same dialogues.")] = 0,
    phrases: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A YAML file of more phrases. May be repeated.")
    ] = None,
    human_text: Annotated[
        list[Path] | None,
        typer.Option(metavar="DATASET", help="A labelled dataset whose sentences are reused. May be repeated."),
    ] = None,
) -> None:
    """Write a dataset of generated, labelled dialogues, for when you have too few real ones.

    With a catalogue, about half of the turns are about its images.

    Example: slotwise simulate shop shop-sim --dialogues 8000
    """
    from slotwise.data.splits import compute_split_sizes
    from slotwise.simulate import dataset

    ontology = dataset.simulate(data, out, dialogues, language, seed, phrases or (), human_text or ()).ontology
    model_option = " --model schema" if ontology.slot_types or ontology.services else ""
    sizes = ", ".join(f"{count:,} {split}" for split, count in compute_split_sizes(dialogues).items())
    typer.echo(
        f"Wrote {dialogues:,} simulated dialogues to {out} ({sizes}).\n"
        "Scores on simulated dialogues overstate accuracy with real users.\n"
        f"Next: slotwise train {shlex.quote(str(out))}{model_option}",
        err=True,
    )
