import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from slotwise.cli.options import Model

if TYPE_CHECKING:
    from slotwise.models.mil.tagger import LocatedValue


def tag(
    model: Model,
    images: Annotated[list[Path], Argument(help="JPEG, PNG, WebP, AVIF or GIF files.")],
    heatmaps: Annotated[
        Path | None, Option(metavar="DIR", help="Draw where each attribute is seen, into this new directory.")
    ] = None,
) -> None:
    """Print one JSON line an image: its likeliest attributes, and every value's probability.

    An image that shows no product gets none.

    Example: slotwise tag models:/shop-mil@champion photo.jpg --heatmaps maps
    """
    from slotwise.common.errors import SlotwiseError, raise_collected_errors
    from slotwise.common.files import validate_output_directory
    from slotwise.registry.loading import load_bundle

    if heatmaps:
        validate_output_directory(heatmaps)
    bundle = load_bundle(model)
    from slotwise.models.mil.tagger import Tagger

    tagger, errors = Tagger(bundle), []
    for number, image in enumerate(images, 1):
        try:
            regions = _save_heat_maps(tagger.locate(image), heatmaps, f"{number}-{image.stem}") if heatmaps else {}
            print(json.dumps({"image": str(image)} | tagger.tag(image) | regions, ensure_ascii=False), flush=True)
        except SlotwiseError as error:
            errors.append(str(error))
    raise_collected_errors(
        list(dict.fromkeys(errors)), "all other images are tagged" if len(images) > len(errors) else ""
    )


def _save_heat_maps(located: dict[str, LocatedValue], directory: Path, stem: str) -> dict[str, Any]:
    directory.mkdir(parents=True, exist_ok=True)
    regions = {}
    for index, (slot, located_value) in enumerate(located.items(), 1):
        path = directory / (
            re.sub(r"[^\w-]", "_", f"{stem[:30]}-{index}-{slot[:20]}-{located_value.value[:20]}") + ".png"
        )
        located_value.heat_map.save(path, compress_level=1)
        regions[slot] = {"box": located_value.box, "heatmap": str(path)}
    return {"regions": regions}
