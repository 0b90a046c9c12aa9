"""Orders logged turns for review, proposes their labels, and saves the reviewer's."""

import hashlib
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import BaseModel

from slotwise.common.errors import SlotwiseError, format_truncated_list, suggest_name
from slotwise.data.dialogue_log import LoggedDialogue, Prediction, read_dialogue_log
from slotwise.data.examples import align_dialogue
from slotwise.dialogue.canonicalize import canonicalize_turn, canonicalize_turn_labels, find_unknown_values
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue
from slotwise.dialogue.turns import Dialogue, LabelledSlotValue, Turn
from slotwise.dialogue.updates import apply_updates, compute_updates
from slotwise.interactive.review.store import LOG_ID, ReviewStore, get_log_id

log = logging.getLogger(__name__)


class TurnLabels(BaseModel):
    state: dict[str, LabelledSlotValue]
    requested: list[str] = []
    intents: dict[str, str] = {}

    @classmethod
    def from_turn(cls, turn: Turn) -> Self:
        return cls(state=turn.state or {}, requested=turn.requested, intents=turn.intents or {})


class ReviewTurn(NamedTuple):
    id: str | None  # in the log; None for a turn that the user added to the dataset
    turn: Turn  # with the saved labels or, if it is not reviewed, the proposed ones
    is_reviewed: bool
    prediction: Prediction | None  # None if the log no longer has the turn


class ReviewDialogue(NamedTuple):
    saved: Dialogue  # the reviewed turns, which are the first of `turns`
    turns: list[ReviewTurn]

    @property
    def revision(self) -> str:
        """Changes whenever a turn of this dialogue is saved."""
        return hashlib.sha256(self.saved.model_dump_json().encode()).hexdigest()[:16]

    def find_turn_index(self, turn_id: str) -> int:
        return [turn.id for turn in self.turns].index(turn_id)


class ReviewQueue:
    """Reads the log once. Call the methods inside `synchronize`, which reads other writers' changes to the dataset."""

    def __init__(self, log_directory: Path, output_directory: Path) -> None:
        dialogues = read_dialogue_log(log_directory)
        latest_ontology = max(dialogues, key=lambda dialogue: dialogue.turns[-1].time).ontology
        self.store = ReviewStore(output_directory, latest_ontology)
        self.ontology = self.store.dataset.ontology
        if missing := [name for name in latest_ontology.slots if not self.ontology.slot_names.find(name)]:
            path, names = self.store.dataset.ontology_file, format_truncated_list(missing)
            log.warning("%s: lacks the logged slots %s; add them there to label them", path, names)
        held_out_ids = self.store.read_held_out_ids()
        dialogues = [dialogue for dialogue in dialogues if held_out_ids.isdisjoint(t.id for t in dialogue.turns)]
        self._logged = _convert_dialogues(dialogues, self.ontology)
        self._predictions = {turn.id: turn.prediction for dialogue in dialogues for turn in dialogue.turns}
        self._logged_by_turn = {get_log_id(turn): dialogue for dialogue in self._logged for turn in dialogue.turns}
        self._order = sorted(
            (turn_id for turn_id in self._predictions if turn_id in self._logged_by_turn),
            key=lambda turn_id: self._predictions[turn_id].confidence,
        )
        self._read_saved_dialogues()

    def _read_saved_dialogues(self) -> None:
        version, dialogues = self.store.get_version(), self.store.read_dialogues()
        self._saved_by_turn = {log_id: d for d in dialogues for turn in d.turns if (log_id := get_log_id(turn))}
        self._version = version

    @contextmanager
    def synchronize(self) -> Iterator[None]:
        with self.store.lock():
            if self.store.get_version() != self._version:
                self._read_saved_dialogues()
            yield

    def count_reviewed(self) -> int:
        return len(self._saved_by_turn)

    def count_remaining(self) -> int:
        return sum(turn_id not in self._saved_by_turn for turn_id in self._order)

    def find_next_turn(self, after: str | None = None) -> str | None:
        """Returns the id of the least confident unreviewed turn. With `after`, the search starts there and wraps."""
        start = self._order.index(after) + 1 if after and after in self._logged_by_turn else 0
        return next((one for one in self._order[start:] + self._order[:start] if one not in self._saved_by_turn), None)

    def get_dialogue(self, turn_id: str) -> ReviewDialogue:
        """An unreviewed turn proposes the labeled state before it, with the changes that the tracker made in it."""
        if not (logged := self._logged_by_turn.get(turn_id)):
            raise SlotwiseError(f"the log has no turn {turn_id!r}; go on to the next turn")
        logged_ids = [get_log_id(turn) for turn in logged.turns]
        saved = next((self._saved_by_turn[one] for one in logged_ids if one in self._saved_by_turn), None)
        saved = saved or Dialogue(id=logged.id, turns=[])
        turns = [
            ReviewTurn(log_id := get_log_id(turn), turn, True, self._predictions.get(log_id or ""))
            for turn in saved.turns
        ]
        previous_prediction: Mapping[str, SlotValue] = {}
        for log_id, turn in zip(logged_ids, logged.turns, strict=True):
            prediction = turn.state or {}
            if log_id not in self._saved_by_turn:
                previous_label = (turns[-1].turn.state if turns else None) or {}
                state = self._propose_state(previous_label, previous_prediction, prediction)
                proposal = turn.model_copy(update={"state": state})
                turns.append(ReviewTurn(log_id, proposal, False, self._predictions[log_id or ""]))
            previous_prediction = prediction
        return ReviewDialogue(saved, turns)

    def _propose_state(
        self, label: Mapping[str, SlotValue], before: Mapping[str, SlotValue], after: Mapping[str, SlotValue]
    ) -> dict[str, SlotValue]:
        corrected = {slot for slot in {*label, *before} if label.get(slot) != before.get(slot)}
        updated = apply_updates(label, compute_updates(before, after, self.ontology), self.ontology)
        values = {slot: (updated if slot in corrected else after).get(slot) for slot in self.ontology.slots}
        return {slot: value for slot, value in values.items() if value}

    def save_labels(self, turn_id: str, labels: TurnLabels, revision: str) -> None:
        """Also accepts the proposals of the earlier unreviewed turns, since training needs the state before a turn."""
        dialogue = self.get_dialogue(turn_id)
        if revision != dialogue.revision:
            raise SlotwiseError("this dialogue was changed in another tab or in the file; reload the page to see that")
        index = dialogue.find_turn_index(turn_id)
        turns = [item.turn for item in dialogue.turns[: max(index + 1, len(dialogue.saved.turns))]]
        for number, item in enumerate(dialogue.turns[:index], 1):
            if not item.is_reviewed:
                turns[number - 1] = self._label_turn(item.turn, TurnLabels.from_turn(item.turn), number)
        turns[index] = self._label_turn(turns[index], labels, index + 1)
        self.store.write_dialogue(dialogue.saved.model_copy(update={"turns": turns}))
        self._read_saved_dialogues()

    def _label_turn(self, turn: Turn, labels: TurnLabels, number: int) -> Turn:
        """Returns `turn` with `labels` in canonical form. `number` is its position in the dialogue, for errors."""
        fields = {
            "state": {slot: value for slot, value in labels.state.items() if value != NOT_MENTIONED},
            "requested": list(dict.fromkeys(labels.requested)),
            "intents": labels.intents if self.ontology.services else None,
        }
        try:
            turn = canonicalize_turn_labels(turn.model_copy(update=fields), self.ontology)
        except SlotwiseError as error:
            raise SlotwiseError(f"turn {number}: {error}") from error
        for slot, value in find_unknown_values(turn, self.ontology):
            raise SlotwiseError(
                f"turn {number}: {value!r} is not a value of {slot!r}; "
                f"{suggest_name(value, self.ontology.slots[slot].values)} "
                f"(for a new value, add it to {self.store.dataset.ontology_file} and restart the review)"
            )
        return turn


def _convert_dialogues(dialogues: Sequence[LoggedDialogue], ontology: Ontology) -> list[Dialogue]:
    """Returns the dialogues in the names of `ontology`, labeled with the predictions. Skips those that do not fit."""
    converted, errors = [], []
    for logged in dialogues:
        turns = [
            turn.input.model_copy(
                update={
                    LOG_ID: turn.id,
                    "now": turn.input.now if ontology.format > 1 else None,
                    "state": turn.prediction.state,
                    "requested": turn.prediction.requested,
                    "intents": turn.prediction.intents,
                }
            )
            for turn in logged.turns
        ]
        dialogue = align_dialogue(Dialogue(id=logged.id, turns=turns), ontology)
        try:
            dialogue.turns = [canonicalize_turn(turn, ontology) for turn in dialogue.turns]
        except SlotwiseError as error:
            errors.append(error)
            continue
        converted.append(dialogue)
    if errors:
        log.warning(
            "%d logged dialogues do not fit the dataset's ontology, and are skipped: %s", len(errors), errors[0]
        )
    return converted
