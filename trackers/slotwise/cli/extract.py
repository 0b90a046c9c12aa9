import logging
import shlex
from typing import Annotated, Literal

from typer import Option

from slotwise.cli.options import Data, Gpus

log = logging.getLogger(__name__)


def extract(
    data: Data,
    backbone: Annotated[str | None, Option(help="A timm CNN: a hub name or a directory.")] = None,
    regions: Annotated[
        Literal["dense", "crops", "whole"] | None, Option(help="dense (default), or the paper's 81 crops.")
    ] = None,
    side: Annotated[int | None, Option(min=64, max=1024, help="The input size of the dense pass, in pixels.")] = None,
    stages: Annotated[int | None, Option(min=1, max=4, help="How many of the backbone's last stages to keep.")] = None,
    precision: Annotated[
        Literal["auto", "int8", "float"] | None, Option(help="auto: int8 for a ResNet on CPUs.")
    ] = None,
    gpus: Gpus = None,
) -> None:
    """Compute the region features of a catalog's images, except those already stored.

    Example: slotwise extract shop --backbone timm/resnet50.a1_in1k --side 480
    """
    from slotwise.data.dataset import Dataset

    dataset = Dataset(data)  # before the slow imports, so that a wrong path is reported at once
    from slotwise.jobs.extract import extract_features, locate_catalog_images
    from slotwise.vision.extractor import ExtractorConfig

    options = {"backbone": backbone, "regions": regions, "side": side, "stages": stages, "precision": precision}
    settings = {name: value for name, value in options.items() if value is not None}
    extraction = extract_features(locate_catalog_images(dataset), ExtractorConfig.model_validate(settings), gpus=gpus)
    next_command = ["slotwise", "train", str(data), "--model", "mil"]
    for name, value in settings.items():
        next_command += ["--set", f"{name}={value}"]
    if gpus is not None:  # with precision=auto, it selects the store
        next_command.append("--gpus" if gpus else "--no-gpus")
    log.info(
        "Extracted %d images in %.0f s. Next: %s",
        extraction.computed_count,
        extraction.seconds,
        shlex.join(next_command),
    )
    print(extraction.store.directory)
