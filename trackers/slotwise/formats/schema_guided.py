"""The file layout that Schema-Guided Dialogue and MultiWOZ 2.2 share: `schema.json` and `SPLIT/dialogues_*.json`."""

from pathlib import PurePosixPath
from typing import Literal

from slotwise.data.catalog import SPLITS
from slotwise.data.splits import SPLIT_ALIASES
from slotwise.formats.services import NO_INTENT
from slotwise.formats.source import CorpusSource, SourceModel

VARIANT_DIRECTORY = "sgd_x"


class RawAction(SourceModel):
    act: str
    slot: str = ""
    values: tuple[str, ...] = ()
    canonical_values: tuple[str, ...] = ()


class RawState(SourceModel):
    active_intent: str = NO_INTENT
    requested_slots: list[str]
    slot_values: dict[str, list[str]]  # the equivalent spellings of each value


class RawFrame(SourceModel):
    service: str
    actions: tuple[RawAction, ...] = ()
    state: RawState | None = None


class RawEntry(SourceModel):
    speaker: Literal["USER", "SYSTEM"]
    utterance: str
    frames: list[RawFrame]


class RawDialogue(SourceModel):
    dialogue_id: str
    turns: list[RawEntry]


def list_shards(source: CorpusSource) -> dict[str, list[str]]:
    """Returns the dialogue files of each split. A file's directory names its split; any other name means train."""
    shards: dict[str, list[str]] = {split: [] for split in SPLITS}
    for name in source.list_files("dialogues_*.json"):
        if VARIANT_DIRECTORY not in PurePosixPath(name).parts:  # SGD-X's script writes renamed copies there
            shards[SPLIT_ALIASES.get(source.get_path(name).absolute().parent.name, "train")].append(name)
    if not any(shards.values()):
        raise source.create_missing_file_error("dialogues_*.json")
    return {split: names for split, names in shards.items() if names}


def find_schema_file(source: CorpusSource, shard: str) -> str:
    """SGD has a schema in each split's directory; MultiWOZ 2.2 has one in their parent."""
    for directory in PurePosixPath(shard).parents:
        if (name := str(directory / "schema.json")) in source:
            return name
    raise source.create_missing_file_error(f"schema.json beside or above {shard}")
