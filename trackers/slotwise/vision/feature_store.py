"""Region features in Parquet, keyed by image content, in one directory per extractor."""

import hashlib
import json
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import fs

from slotwise.common.errors import SlotwiseError
from slotwise.common.serialization import SerializedModule
from slotwise.common.storage import StoragePath
from slotwise.vision.extractor import ExtractorConfig
from slotwise.vision.palette import PALETTE_SIZE
from slotwise.vision.regions import Regions

STORE_FORMAT = 1
MANIFEST_NAME = "store.json"
INDEX_NAME = "keys.index"  # Parquet, with one row for each data file
READ_THREAD_COUNT = 8  # concurrent reads hide an object store's latency
KeysByFile = Mapping[tuple[str, int], list[str]]  # by name and size, which changes if the file is truncated


class Shard(NamedTuple):
    file_name: str
    keys: list[str]


def compute_image_key(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def get_copy_key(key: str, copy: int) -> str:
    """The key of an image's distorted copy. `copy=0` is the image itself."""
    return f"{key}-{copy}" if copy else key


class FeatureStore:
    def __init__(self, directory: StoragePath) -> None:
        self.directory = directory
        with (directory / MANIFEST_NAME).open() as file:
            manifest = json.load(file)
        if manifest["format"] > STORE_FORMAT:
            raise SlotwiseError(f"{directory}: these features were written by a newer Slotwise; upgrade Slotwise")
        self.assets: dict[str, Any] = manifest["backbone"]

    @classmethod
    def find(cls, storage: StoragePath, name: str) -> "FeatureStore | None":
        directory = storage / "features" / Path(name).name
        return cls(directory) if (directory / MANIFEST_NAME).exists() else None

    @classmethod
    def open(cls, storage: StoragePath, config: ExtractorConfig, *, gpus: bool) -> "FeatureStore":
        """The store of this extractor, created if it does not exist."""
        quantize = config.should_quantize(gpus=gpus)
        if store := cls.find(storage, config.compute_store_name(int8=quantize)):
            return store
        from slotwise.vision.backbone import serialize_backbone

        return cls.from_backbone(storage, serialize_backbone(config, quantize=quantize))

    @classmethod
    def from_backbone(cls, storage: StoragePath, backbone: SerializedModule) -> "FeatureStore":
        """The store of a bundle's backbone, created if it does not exist."""
        if store := cls.find(storage, backbone.assets["store"]):
            return store
        directory = storage / "features" / Path(backbone.assets["store"]).name
        with tempfile.TemporaryDirectory() as temporary_directory:
            backbone.save(Path(temporary_directory), "backbone")
            for file in Path(temporary_directory).iterdir():
                (directory / file.name).write(file)
        (directory / MANIFEST_NAME).write(json.dumps({"format": STORE_FORMAT, "backbone": backbone.assets}).encode())
        return cls(directory)

    def load_backbone(self) -> SerializedModule:
        with self.directory.download_files("backbone.json", "backbone.safetensors") as directory:
            return SerializedModule.load(directory, "backbone")

    def list_keys(self) -> set[str]:
        return {key for shard in self.list_shards() for key in shard.keys}

    def add(self, regions: Mapping[str, Regions]) -> None:
        """Writes one file, named after its keys, so that a batch which is computed twice is stored once."""
        columns = {name: [getattr(entry, name).tobytes() for entry in regions.values()] for name in Regions._fields}
        path = self.directory / f"{compute_image_key(' '.join(regions).encode())}.parquet"
        _write_parquet(path, pa.table({"key": list(regions)} | columns))

    def list_shards(self) -> list[Shard]:
        """Opens the index, and only those files that it lacks."""
        return self._read_shard_keys(self.directory.list_files(".parquet"), self._read_index())

    def update_index(self) -> None:
        """The index is a cache, so a write that is concurrent or missing only slows down `list_shards`."""
        files, index = self.directory.list_files(".parquet"), self._read_index()
        if index.keys() != {(file.base_name, file.size) for file in files}:
            shards = self._read_shard_keys(files, index)
            columns = {"file": [file.base_name for file in files], "size": [file.size for file in files]}
            _write_parquet(self.directory / INDEX_NAME, pa.table(columns | {"keys": [shard.keys for shard in shards]}))

    def _read_index(self) -> KeysByFile:
        with suppress(OSError, pa.ArrowInvalid), (self.directory / INDEX_NAME).open() as file:
            return {(row["file"], row["size"]): row["keys"] for row in pq.ParquetFile(file).read().to_pylist()}
        return {}

    def _read_shard_keys(self, files: Sequence[fs.FileInfo], index: KeysByFile) -> list[Shard]:
        def get_shard(file: fs.FileInfo) -> Shard:
            keys = index.get((file.base_name, file.size))
            return self._read_keys(file.base_name) if keys is None else Shard(file.base_name, keys)

        with ThreadPoolExecutor(READ_THREAD_COUNT) as pool:
            return list(pool.map(get_shard, files))

    def find_shards(self, keys: Iterable[str]) -> list[Shard]:
        """The files that contain `keys`. Each key is in exactly one of the returned shards."""
        missing_keys, shards = set(keys), []
        for shard in self.list_shards():
            if requested_keys := [key for key in shard.keys if key in missing_keys]:
                missing_keys.difference_update(requested_keys)
                shards.append(Shard(shard.file_name, requested_keys))
        if missing_keys:
            raise SlotwiseError(
                f"{self.directory}: {len(missing_keys)} images have no features; run `slotwise extract` again"
            )
        return shards

    def read(self, shards: Sequence[Shard]) -> Iterator[tuple[str, Regions]]:
        """Yields keys and features in the order of `shards`, prefetching a bounded number of files."""
        with ThreadPoolExecutor(READ_THREAD_COUNT) as pool:
            pending: deque[Future[list[tuple[str, Regions]]]] = deque()
            for shard in shards:
                pending.append(pool.submit(self._read_shard, *shard))
                if len(pending) > READ_THREAD_COUNT:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()

    def _read_shard(self, file_name: str, keys: Sequence[str]) -> list[tuple[str, Regions]]:
        path = self.directory / file_name
        try:
            with path.open() as file:
                table = pq.ParquetFile(file).read(use_threads=False)
        except (OSError, pa.ArrowInvalid) as error:
            raise SlotwiseError(f"{path}: unreadable; remove it, and its images are extracted again") from error
        regions = decode_regions(table)
        return [(key, regions[key]) for key in keys]

    def _read_keys(self, file_name: str) -> Shard:
        with suppress(pa.ArrowInvalid), (self.directory / file_name).open() as file:
            return Shard(file_name, pq.ParquetFile(file).read(columns=["key"], use_threads=False)["key"].to_pylist())
        return Shard(file_name, [])  # the images of a truncated file are extracted again


def _write_parquet(path: StoragePath, table: pa.Table) -> None:
    content = pa.BufferOutputStream()
    pq.write_table(table, content, compression="zstd", use_dictionary=False, write_statistics=False)
    path.write(content.getvalue())


def decode_regions(table: pa.Table) -> dict[str, Regions]:
    """The features in rows that were read from a store's Parquet files, by key."""
    regions = {}
    for row in table.select(["key", *Regions._fields]).to_pylist():
        histograms = np.frombuffer(row["colours"], np.uint8).reshape(-1, PALETTE_SIZE)
        levels = np.frombuffer(row["levels"], np.uint8).reshape(len(histograms), -1)
        low, step = np.frombuffer(row["low"], np.float16), np.frombuffer(row["step"], np.float16)
        regions[row["key"]] = Regions(levels, low, step, histograms)
    return regions
