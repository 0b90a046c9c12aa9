"""The dialogues of a stage: parts of imported corpora, and simulated ones over generated ontologies."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from slotwise.data.dataset import Dataset
from slotwise.dialogue.jsonl import read_dialogues
from slotwise.dialogue.turns import Dialogue
from slotwise.pretraining.mixture import Source
from slotwise.pretraining.recipe import CorpusSelection, Simulation, Stage
from slotwise.simulate.dialogues import DialogueSimulator
from slotwise.simulate.domains import generate_ontology
from slotwise.simulate.human_text import add_human_text
from slotwise.simulate.image_pool import ImagePool
from slotwise.simulate.tasks.dialogues import TaskSimulator
from slotwise.simulate.templates import load_split_templates

PRODUCT_FRACTION = 0.2  # of the ontologies without services, whose dialogues show products with known attributes
PRODUCT_COUNT = 150


def _read_corpus(directory: Path, selection: CorpusSelection) -> tuple[Source, list[Dialogue]]:
    dataset = Dataset(directory)
    lines = dataset.require_split("train").read_bytes().splitlines(keepends=True)
    Random(0).shuffle(lines)
    with TemporaryDirectory() as temporary_directory:
        path = Path(temporary_directory, "train.jsonl")
        path.write_bytes(b"".join(lines[selection.start : selection.stop]))
        dialogues = read_dialogues(path, dataset.ontology)
    # An imported ontology also describes the services of dev and test, which must stay unseen.
    turns = (turn for dialogue in dialogues for turn in dialogue.turns)
    services = sorted({name for turn in turns for name in (*(turn.services or ()), *(turn.intents or ()))})
    source = Source(ontology=dataset.ontology, services=services, unchanged_fraction=selection.unchanged_fraction)
    return source, dialogues


def _simulate_sources(simulation: Simulation, datasets: Path, seed: str) -> Iterator[tuple[Source, list[Dialogue]]]:
    templates = {tasks: load_split_templates("en", tasks=tasks)["train"] for tasks in (False, True)}
    human_text = [datasets / name for name in simulation.human_text]
    for index in range(simulation.ontologies):
        ontology = generate_ontology(rng := Random(f"{seed} {index}"))
        product_count = PRODUCT_COUNT if not ontology.services and rng.random() < PRODUCT_FRACTION else 0
        simulator = (TaskSimulator if ontology.needs_format_2 else DialogueSimulator)(
            ontology,
            add_human_text(templates[ontology.needs_format_2], human_text, ontology, "train"),
            ImagePool.from_random_attributes(ontology, product_count, rng),
            rng,
        )
        source = Source(
            ontology=ontology,
            services=list(ontology.services),
            unchanged_fraction=simulation.unchanged_fraction,
            is_simulated=True,
        )
        yield source, [simulator.generate_dialogue(str(number)) for number in range(simulation.dialogues)]


def generate_sources(stage: Stage, datasets: Path, seed: str) -> Iterator[tuple[Source, list[Dialogue]]]:
    for name, selection in stage.corpora.items():
        yield _read_corpus(datasets / name, selection)
    if stage.simulation:
        yield from _simulate_sources(stage.simulation, datasets, seed)
