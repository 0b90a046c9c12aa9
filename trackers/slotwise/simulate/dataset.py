"""Writes a labeled dataset from an ontology and an optional catalog."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from slotwise.common.errors import SlotwiseError
from slotwise.common.progress import iterate_with_progress
from slotwise.data.catalog import SPLITS
from slotwise.data.dataset import Dataset, write_dataset
from slotwise.data.splits import compute_split_sizes, fill_missing_splits
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Dialogue
from slotwise.simulate.dialogues import DialogueSimulator
from slotwise.simulate.human_text import add_human_text
from slotwise.simulate.image_pool import ImagePool
from slotwise.simulate.tasks.dialogues import TaskSimulator
from slotwise.simulate.templates import load_split_templates


def simulate(
    data: Path,
    out: Path,
    dialogues: int = 4000,
    language: str | None = None,
    seed: int = 0,
    phrases: Sequence[Path] = (),
    human_text: Sequence[Path] = (),
) -> Dataset:
    """Writes the dataset `out`: the ontology and catalog of `data`, with generated dialogues. Images are not copied.

    `human_text` lists labeled datasets, of any ontology, whose user utterances are reused as wording.
    """
    if dialogues < len(SPLITS):
        raise SlotwiseError(f"{dialogues} dialogues cannot fill train, dev and test; request at least {len(SPLITS)}")
    source, split_sizes = Dataset(data), compute_split_sizes(dialogues)
    ontology = source.ontology
    if language:
        ontology = Ontology.model_validate(ontology.model_dump() | {"language": language})
    templates = load_split_templates(ontology.language, phrases, tasks=ontology.needs_format_2)
    templates = {split: add_human_text(templates[split], human_text, ontology, split) for split in SPLITS}
    simulator_class = TaskSimulator if ontology.needs_format_2 else DialogueSimulator
    catalog = fill_missing_splits(source.catalog)

    def generate_split(split: str) -> Iterator[Dialogue]:
        image_pool = ImagePool((product for product in catalog if product.split == split), ontology, out.resolve())
        simulator = simulator_class(ontology, templates[split], image_pool, Random(f"{seed} {split}"))
        return (
            simulator.generate_dialogue(f"sim-{split}-{index}")
            for index in iterate_with_progress(f"Simulating {split}", range(split_sizes[split]))
        )

    return write_dataset(
        out, ontology, {split: generate_split(split) for split in SPLITS}, catalog, source.read_variants()
    )
