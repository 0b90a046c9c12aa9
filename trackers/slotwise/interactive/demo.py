"""`slotwise demo`: runs every stage on a generated catalog."""

import json
import logging
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from slotwise.client.sync_client import connect
from slotwise.common.files import validate_output_directory
from slotwise.data.dataset import Dataset
from slotwise.dialogue.conversation import Conversation
from slotwise.evaluation.evaluate import evaluate_model
from slotwise.evaluation.summary import format_summary
from slotwise.jobs.extract import extract_features, locate_catalog_images
from slotwise.jobs.prepare import TrainingJob
from slotwise.jobs.search_space import read_search
from slotwise.jobs.train import train_model
from slotwise.jobs.tune import run_search
from slotwise.registry.client import get_ui_command
from slotwise.registry.loading import load
from slotwise.runtime.session import ray_runtime
from slotwise.serving.application import run_server
from slotwise.serving.settings import ServeSettings
from slotwise.simulate.dataset import simulate
from slotwise.simulate.shop import draw_garment, draw_shop
from slotwise.training.recipes import resolve_config
from slotwise.vision.extractor import ExtractorConfig

log = logging.getLogger(__name__)
UNSEEN_IMAGE_SEED = 10**6  # no catalog image has this seed


@dataclass(frozen=True)
class DemoConfig:
    image_count: int = 120
    dialogue_count: int = 2600
    trial_count: int = 4
    extractor: ExtractorConfig = field(default_factory=ExtractorConfig)
    tracker_overrides: Sequence[str] = ()
    serve_settings: ServeSettings = field(default_factory=lambda: ServeSettings(port=0))


def run_demo(output_directory: Path | None, config: DemoConfig) -> None:
    default_paths = (Path("slotwise-demo" if number == 1 else f"slotwise-demo-{number}") for number in count(1))
    directory = output_directory or next(path for path in default_paths if not path.exists())
    validate_output_directory(directory)
    log.info(
        "[1/5] Drawing a shop of %d garments and simulating %d dialogues in %s",
        config.image_count,
        config.dialogue_count,
        directory,
    )
    catalog = draw_shop(directory / "shop", config.image_count)
    dataset = simulate(catalog.directory, directory / "dialogues", config.dialogue_count)
    with ray_runtime():
        model_uri = _train_models(dataset, config)
        log.info("[5/5] Serving it on Ray Serve, and talking to it over gRPC")
        with run_server(model_uri, config.serve_settings) as address, connect(f"grpc://{address}") as client:
            _run_conversation(client.dialogue(), directory)
    print(f"\nSee the runs and models:  {get_ui_command()}\nServe this tracker again: slotwise serve {model_uri}")
    print(f"Try it in a browser:      slotwise playground {model_uri} --catalog {shlex.quote(str(dataset.directory))}")


def _train_models(dataset: Dataset, config: DemoConfig) -> str:
    """Returns the tracker's model URI."""
    log.info("[2/5] Extracting region features on Ray Data")
    extract_features(locate_catalog_images(dataset), config.extractor)
    log.info("[3/5] Searching on Ray Tune for a concept learner, demo-mil, which classifies product images")
    fixed_settings = {"epochs": 20, "batch_size": 8, "copies": 0} | config.extractor.model_dump(exclude_defaults=True)
    search = read_search("mil").model_copy(update={"trials": config.trial_count, "fixed": fixed_settings})
    learner = run_search(search, dataset, "demo-mil")
    log.info("[4/5] Training the fusion tracker on Ray Train")
    overrides = ["epochs=1", "batch_size=12", "threads=1"]  # more threads would contend with Ray's processes
    tracker_config = resolve_config(
        "fusion", None, [*overrides, f"concept_learner={learner.uri}", *config.tracker_overrides]
    )
    tracker = train_model(TrainingJob([dataset], "fusion", tracker_config, "demo-fusion"))
    for version in (learner, tracker):
        summary = format_summary(evaluate_model(load(version.uri), dataset.directory))
        log.info("%s on the simulated test split: %s", version.name, summary)
    log.info(
        "Joint goal is the percentage of turns with every slot right. The demo trains its tracker for one epoch only, "
        "and the test split has wording that train lacks"
    )
    return tracker.uri


def _run_conversation(chat: Conversation, directory: Path) -> None:
    def draw_image(garment: str, color: str, pattern: str) -> Path:
        path = directory / f"{garment}-{color}-{pattern}.png"
        draw_garment(garment, color, pattern, seed=UNSEEN_IMAGE_SEED).save(path)
        return path

    def run_turn(system_text: str, user_text: str, shown: Sequence[Path] = (), uploads: Sequence[Path] = ()) -> None:
        state = chat.turn(user_text, images=uploads, system=system_text, system_images=shown)
        print(f"\nshop:  {system_text}", *(f"[{path.name}]" for path in shown))
        print(f"user:  {user_text}", *(f"[{path.name}]" for path in uploads))
        print(f"state: {json.dumps(state.to_dict())}", *(f"(asks: {name})" for name in state.requested), flush=True)

    upload = draw_image("dress", "red", "striped")
    products = [
        draw_image("skirt", "green", "plain"),
        draw_image("dress", "yellow", "dotted"),
        draw_image("t-shirt", "black", "plain"),
    ]
    run_turn("Hello! What are you looking for?", "I want something like this", uploads=[upload])
    run_turn("Anything else?", "make it blue instead")
    run_turn("How about these?", "show me more like the second one", shown=products)
    run_turn("Here you are.", "nothing in black, please. How much is the first one?")
