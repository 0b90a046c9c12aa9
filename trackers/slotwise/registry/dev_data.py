"""The copy of a version's dev data, on which `promote` scores other versions. It is a dataset directory."""

import hashlib
import heapq
import io
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from slotwise.common.errors import SlotwiseError
from slotwise.data.catalog import Product
from slotwise.data.dataset import Dataset, compute_file_digest, write_dataset
from slotwise.dialogue.inputs import needs_pixels
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.turns import Dialogue, ImageInput, System, Turn, User, read_image
from slotwise.registry.artifacts import DEV_DATA_ARTIFACT, find_artifact, open_artifact
from slotwise.registry.client import suppress_error_codes
from slotwise.vision.decode import open_image

if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities import Dataset as MlflowDataset
    from mlflow.entities.model_registry import ModelVersion

type DevItem = Dialogue | Product

MAX_ITEMS = 1_000
MAX_BYTES = 32_000_000
MAX_IMAGE_BYTES = 100_000  # a larger image is stored as a JPEG of at most MAX_IMAGE_SIDE pixels
MAX_IMAGE_SIDE = 512


def write_dev_copy(directory: Path, ontology: Ontology, items: Iterable[DevItem]) -> int:
    """Writes a deterministic sample of `items`, within MAX_ITEMS and MAX_BYTES, and returns its size."""
    dialogues: list[Dialogue] = []
    products: list[Product] = []
    images = _ImageCollector()
    text_bytes = 0
    for item in heapq.nsmallest(MAX_ITEMS, filter(_is_labeled, items), key=_compute_sample_key):
        if isinstance(item, Dialogue):
            dialogue = _copy_dialogue(item, ontology, images)
            text_bytes += len(dialogue.model_dump_json(exclude_defaults=True).encode())
            if text_bytes + images.byte_count > MAX_BYTES:
                break
            dialogues.append(dialogue)
        elif name := images.add_image(item.path):
            if images.byte_count > MAX_BYTES:
                break
            products.append(Product(directory.resolve() / name, item.attributes, "dev"))
        images.commit_images()
    if dialogues or products:
        write_dataset(directory, ontology, {"dev": dialogues} if dialogues else {}, products)
        images.write_images(directory)
    return len(dialogues) + len(products)


def _is_labeled(item: DevItem) -> bool:
    return any(turn.state is not None for turn in item.turns) if isinstance(item, Dialogue) else bool(item.attributes)


def _compute_sample_key(item: DevItem) -> bytes:
    """Orders items pseudo-randomly, because a file may be sorted by topic."""
    return hashlib.sha256((item.id if isinstance(item, Dialogue) else item.path.name).encode(errors="replace")).digest()


class _ImageCollector:
    """The images of the copy, named by their content."""

    def __init__(self) -> None:
        self.byte_count = 0
        self._names: dict[Path, str] = {}
        self._contents: dict[str, bytes] = {}
        self._committed_count = 0

    def add_image(self, path: Path) -> str:
        """Returns the image's relative path in the copy, or "" if it is unreadable, as it may be for a text model."""
        if path not in self._names:
            try:
                content, suffix = _read_reduced_image(path)
            except SlotwiseError:
                return self._names.setdefault(path, "")
            name = self._names[path] = f"images/{hashlib.sha256(content).hexdigest()[:32]}{suffix}"
            if name not in self._contents:
                self._contents[name] = content
                self.byte_count += len(content)
        return self._names[path]

    def commit_images(self) -> None:
        """Marks the images added so far as belonging to items that are in the copy."""
        self._committed_count = len(self._contents)

    def write_images(self, directory: Path) -> None:
        for name, content in list(self._contents.items())[: self._committed_count]:
            (directory / name).parent.mkdir(exist_ok=True)
            (directory / name).write_bytes(content)


def _read_reduced_image(path: Path) -> tuple[bytes, str]:
    """Returns the content and its file name suffix."""
    content = read_image(path)
    if len(content) <= MAX_IMAGE_BYTES:
        return content, path.suffix
    image, buffer = open_image(content, MAX_IMAGE_SIDE, str(path)), io.BytesIO()
    image.thumbnail((MAX_IMAGE_SIDE, MAX_IMAGE_SIDE))
    image.save(buffer, "JPEG", quality=90)
    return buffer.getvalue(), ".jpg"


def _copy_dialogue(dialogue: Dialogue, ontology: Ontology, images: _ImageCollector) -> Dialogue:
    """Copies what scoring reads. Users' own fields are left out, as are images whose attributes are all known."""

    def copy_images(originals: list[ImageInput]) -> list[ImageInput]:
        return [
            ImageInput(image=images.add_image(i.path) if needs_pixels(i, ontology) else "", attributes=i.attributes)
            for i in originals
        ]

    turns = []
    for turn in dialogue.turns:
        system, user = turn.system, turn.user
        turns.append(
            Turn(
                system=System(text=system.text, acts=system.acts, images=copy_images(system.images)),
                user=User(text=user.text, nbest=user.nbest, images=copy_images(user.images), set_state=user.set_state),
                **{name: getattr(turn, name) for name in ("state", "requested", *Turn.format_2_fields)},
            )
        )
    return Dialogue(id=dialogue.id, now=dialogue.now, turns=turns)


@contextmanager
def open_dev_data(client: MlflowClient, version: ModelVersion) -> Iterator[Dataset | None]:
    """Yields the copy of `version`'s dev data or, without one, the dataset that it was trained on if unchanged."""
    if uri := find_artifact(client, version, DEV_DATA_ARTIFACT):
        with open_artifact(uri) as directory:
            yield Dataset(directory)
    else:
        yield _find_unchanged_dataset(client, version)


def get_recorded_dataset(client: MlflowClient, version: ModelVersion) -> MlflowDataset | None:
    """The first of the datasets that `version` was trained on, which is the one that has its dev data."""
    with suppress_error_codes("RESOURCE_DOES_NOT_EXIST"):
        if version.run_id:
            run = client.get_run(version.run_id)
            fingerprint = run.data.tags.get("data_fingerprint", "").partition("+")[0]
            return next((i.dataset for i in run.inputs.dataset_inputs if i.dataset.digest == fingerprint), None)
    return None


def _find_unchanged_dataset(client: MlflowClient, version: ModelVersion) -> Dataset | None:
    if not (recorded := get_recorded_dataset(client, version)):
        return None
    try:
        dataset = Dataset(json.loads(recorded.source)["uri"])
    except SlotwiseError:
        return None
    dev_path = dataset.get_split_path("dev")
    if dev_path.exists() and compute_file_digest(dev_path) == version.tags.get("dev_digest"):
        return dataset
    return dataset if dataset.compute_fingerprint() == recorded.digest else None


def read_dev_items(dataset: Dataset, *, is_catalog: bool) -> list[DevItem]:
    if is_catalog:
        return [product for product in dataset.catalog if product.split == "dev"]
    return list(dataset.read_split("dev")) if dataset.has_split("dev") else []
