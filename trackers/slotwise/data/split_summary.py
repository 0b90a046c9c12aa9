"""One streaming pass over a dialogue file. Only counts, digests and line numbers stay in memory."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from slotwise.common.errors import Diagnostic, SlotwiseError
from slotwise.common.files import decode_text
from slotwise.common.progress import track_progress
from slotwise.data.examples import Example, list_discussed_services
from slotwise.dialogue.canonicalize import find_unknown_values
from slotwise.dialogue.inputs import TurnInput, list_images_to_classify
from slotwise.dialogue.jsonl import check_duplicate_id, describe_unknown_value, parse_lines
from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue
from slotwise.dialogue.turns import Dialogue, Turn
from slotwise.dialogue.updates import Operation, compute_updates

BLOCK_BYTES = 2**20
MIN_DIGEST_BYTES = 40  # dialogues with less text are often equal by chance
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass
class SplitSummary:
    """Statistics of one dialogue file. Each dict maps a key to the first line number that has it."""

    path: Path
    digest: str = ""  # SHA-256 of the file
    diagnostics: list[Diagnostic] = field(default_factory=list)
    dialogue_count: int = 0
    labeled_dialogue_count: int = 0
    trainable_turn_count: int = 0  # turns whose previous state and own state are both labeled
    state_update_count: int = 0  # in the trainable turns
    dislike_count: int = 0
    dont_care_count: int = 0
    confirm_count: int = 0
    value_counts: Counter[tuple[str, str]] = field(default_factory=Counter)  # likes and dislikes of each (slot, value)
    unknown_values: dict[tuple[str, str], int] = field(default_factory=dict)
    images: dict[str, int] = field(default_factory=dict)  # paths that need classification, in labeled dialogues
    unlabeled_images: dict[str, int] = field(default_factory=dict)  # the same, in dialogues that training skips
    content_digests: dict[bytes, int] = field(default_factory=dict)
    intent_counts: Counter[tuple[str, str]] = field(default_factory=Counter)  # turns of each (service, intent or "")
    warnings: dict[str, int] = field(default_factory=dict)  # messages, each reported once

    def add_dialogue(self, line_number: int, dialogue: Dialogue, ontology: Ontology, model_ontology: Ontology) -> None:
        self.dialogue_count += 1
        images = self.unlabeled_images
        if is_labeled(dialogue):
            self.labeled_dialogue_count += 1
            images = self.images
        if content_digest := compute_content_digest(dialogue):
            self.content_digests.setdefault(content_digest, line_number)
        previous_state: Mapping[str, SlotValue] | None = {}
        if ontology.format == 1 and dialogue.model_extra:
            self._check_ignored_fields(line_number, dialogue.model_extra, ontology)
        for turn in dialogue.turns:
            if ontology.format > 1:
                self._add_format_2_turn(line_number, turn, previous_state, ontology)
            elif turn.model_extra:
                self._check_ignored_fields(line_number, turn.model_extra, ontology)
            self.confirm_count += sum(act.act == "confirm" for act in turn.system.acts)
            for image in list_images_to_classify(turn, model_ontology):
                images.setdefault(str(image.path), line_number)
            for slot_and_value in find_unknown_values(turn, ontology):
                self.unknown_values.setdefault(slot_and_value, line_number)
            if turn.state is not None:
                self._add_state(previous_state, turn.state, ontology)
            previous_state = turn.state

    def _add_format_2_turn(
        self, line_number: int, turn: Turn, previous_state: Mapping[str, SlotValue] | None, ontology: Ontology
    ) -> None:
        turn_input, state = TurnInput((), services=turn.services), turn.state or {}
        example = Example(turn_input, previous_state, turn.state, (), ontology, intents=turn.intents)
        self.intent_counts.update(list_discussed_services(example, ontology).items())
        for slot in turn.spoken:
            if not state.get(slot, NOT_MENTIONED).like:
                message = f"`spoken` has {slot!r}, which has no like in that turn's `state`; add it there, or remove it"
                self.warnings.setdefault(message, line_number)
        if not turn.now and any(ontology.slot_types.get(s) == "date" and not state[s].dont_care for s in state):
            message = 'a date is labeled without `now`, which "tomorrow" counts from; add `now` to each such dialogue'
            self.warnings.setdefault(message, line_number)

    def _check_ignored_fields(self, line_number: int, extra: Mapping[str, object], ontology: Ontology) -> None:
        for name, content in extra.items():
            if _resembles_format_2_field(name, content, ontology):
                self.warnings.setdefault(describe_ignored_field(name), line_number)

    def _add_state(
        self, previous_state: Mapping[str, SlotValue] | None, state: Mapping[str, SlotValue], ontology: Ontology
    ) -> None:
        for slot_value in state.values():
            if slot_value.dislike:
                self.dislike_count += 1
            elif slot_value.dont_care:
                self.dont_care_count += 1
        if previous_state is None:
            return
        self.trainable_turn_count += 1
        for update in compute_updates(previous_state, state, ontology):
            self.state_update_count += 1
            if update.operation in (Operation.LIKE, Operation.DISLIKE):
                self.value_counts[update.slot, update.value] += 1


def scan_split(
    path: Path, ontology: Ontology, model_ontology: Ontology, on_dialogue: Callable[[int, Dialogue], None] | None = None
) -> SplitSummary:
    """Validates `path` against `ontology`, and calls `on_dialogue(line_number, dialogue)` for each valid dialogue.

    An image needs classification unless its attributes cover every slot of `model_ontology`.
    """
    summary = SplitSummary(path)
    line_numbers_by_id: dict[str, int] = {}
    image_directory = str(path.resolve().parent)
    for line_number, dialogue, diagnostics in parse_lines(_read_lines(summary), path, image_directory, ontology):
        summary.diagnostics += diagnostics
        if dialogue is None:
            continue
        summary.add_dialogue(line_number, dialogue, ontology, model_ontology)
        if duplicate := check_duplicate_id(path, line_number, dialogue.id, line_numbers_by_id):
            summary.diagnostics.append(duplicate)
        elif on_dialogue:
            on_dialogue(line_number, dialogue)
    for (slot, value), line_number in summary.unknown_values.items():
        summary.diagnostics.append(describe_unknown_value(path, line_number, slot, value, ontology))
    summary.diagnostics += [Diagnostic(path, line, text, is_error=False) for text, line in summary.warnings.items()]
    return summary


def _read_lines(summary: SplitSummary) -> Iterator[tuple[int, str]]:
    """Yields the numbered lines of `summary.path`, and records the file's digest and decoding errors in `summary`."""
    path, digest, line_number = summary.path, hashlib.sha256(), 1
    try:
        with path.open("rb") as file, track_progress(f"Reading {path}", path.stat().st_size) as advance:
            while block := file.read(BLOCK_BYTES) + file.readline():
                digest.update(block)
                try:
                    yield from enumerate(decode_text(block, path, line_number).split("\n"), line_number)
                except SlotwiseError as error:
                    summary.diagnostics.append(Diagnostic.from_error(error, path))
                line_number += block.count(b"\n") + block.count(b"\r") - block.count(b"\r\n")
                advance(len(block))
    except OSError as error:
        summary.diagnostics.append(Diagnostic(path, 0, f"{error.strerror}; check the path and its permissions"))
    summary.digest = digest.hexdigest()


def _resembles_format_2_field(name: str, content: object, ontology: Ontology) -> bool:
    """Whether an extra field of a format 1 turn or dialogue has both the name and the shape of one of format 2."""
    if isinstance(content, dict):
        return name == "intents" or (name in ("spoken", "spellings") and bool(content.keys() & ontology.slots))
    return name == "now" and isinstance(content, str) and bool(ISO_DATE.match(content))


def describe_ignored_field(name: str) -> str:
    return f'`{name}` is not read in format 1; if it is not a field of your own, add "format": 2 to the ontology'


def is_labeled(dialogue: Dialogue) -> bool:
    return any(turn.state is not None for turn in dialogue.turns)


def compute_content_digest(dialogue: Dialogue) -> bytes | None:
    """Returns a digest of the normalized text and image references, or None if they are too short to identify it."""
    parts = []
    for turn in dialogue.turns:
        parts += [turn.system.text, turn.user.text, *(hypothesis.text for hypothesis in turn.user.nbest[:1])]
        parts += [image.image or str(image.attributes) for image in turn.images]
    content = " ".join(normalize_text(" ".join(parts)).split()).encode(errors="replace")
    return hashlib.blake2b(content, digest_size=8).digest() if len(content) >= MIN_DIGEST_BYTES else None
