"""Runs a recipe's stages, calibrates the result, and stores it in the form that the package ships."""

import logging
from dataclasses import replace
from pathlib import Path

from slotwise.common.storage import StoragePath
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.schema.builtin import compress_bundle, decompress_bundle
from slotwise.models.schema.index import list_phrases
from slotwise.models.schema.phrases import add_phrase_vectors
from slotwise.models.training_config import TrainingConfig
from slotwise.pretraining.free_wording import calibrate_on_free_wording, list_free_wording_datasets
from slotwise.pretraining.mixture import MixtureData, MixtureFeaturizer, read_sources, write_mixture
from slotwise.pretraining.recipe import Recipe
from slotwise.pretraining.sources import generate_sources
from slotwise.training.checkpoint import CHECKPOINT_FILE, Checkpoint
from slotwise.training.loop import Progress, TrainerOptions, fit
from slotwise.training.recipes import validate_config

log = logging.getLogger(__name__)


def prepare_stages(recipe: Recipe, datasets: Path, work: Path, seed: int = 0) -> None:
    """Writes the data of each stage that has neither data nor a result in `work`."""
    for number, stage in enumerate(recipe.stages, 1):
        if not any((work / name).exists() for name in (f"stage-{number}", f"data-{number}")):
            write_mixture(generate_sources(stage, datasets, f"{seed} {number}"), work / f"data-{number}")


def train_stages(recipe: Recipe, work: Path, seed: int = 0, device: str = "cpu") -> Path:
    """Returns the directory of the result. Finished stages in `work` are reused, and an unfinished one resumes."""
    base = "none"
    for number, stage in enumerate(recipe.stages, 1):
        if not (output := work / f"stage-{number}").exists():
            settings = {"base_rate_factor": 1} | stage.settings | {"base": base}
            config = validate_config("schema", settings, f"the settings of stage {number}")
            _train_stage(config, work / f"data-{number}", seed, device).save(output)
        base = str(output)
    if not (result := work / "base").exists():
        calibrated = calibrate_on_free_wording(decompress_bundle(compress_bundle(Bundle.load(Path(base)))))
        compress_bundle(replace(calibrated, config=calibrated.config | {"base": "none"}, scores={})).save(result)
    return result


def _train_stage(config: TrainingConfig, directory: Path, seed: int, device: str) -> Bundle:
    sources, storage = read_sources(directory), StoragePath.from_uri(str(directory.resolve()))
    data = MixtureData.from_sources(sources, list_free_wording_datasets()[0], storage)
    untrained = data.initialize(config)
    model, services = untrained.parts[MODEL], {name for one in sources if not one.is_simulated for name in one.services}
    assets = model.assets | {"trained_services": sorted(services.union(model.assets["trained_services"]))}
    featurizer = MixtureFeaturizer(untrained.with_parts({MODEL: model._replace(assets=assets)}), sources)
    checkpoint_file = storage / CHECKPOINT_FILE

    def save_checkpoint(progress: Progress, checkpoint: Checkpoint | None) -> None:
        if checkpoint:
            checkpoint.save(checkpoint_file)
            log.info("%s: %.1f%% of %d turns", directory.name, 100 * progress.fraction, data.train_files.example_count)

    resume_from = checkpoint_file if checkpoint_file.exists() else None
    options = TrainerOptions(device, resume_from=resume_from, on_report=save_checkpoint, featurizer=featurizer)
    bundle = fit(data, featurizer.bundle, seed, options)
    return bundle.with_parts({WORDS: add_phrase_vectors(bundle.parts[WORDS], list_phrases(bundle.ontology))})
