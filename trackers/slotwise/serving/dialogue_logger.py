"""Writes tracked turns to the dialogue log in a background thread, so that no turn waits for the disk."""

import logging
import queue
import threading
import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime

from slotwise.data.dialogue_log import DialogueLogWriter, LoggedTurn, Prediction
from slotwise.dialogue.state import State
from slotwise.dialogue.turns import Turn
from slotwise.serving.metrics import Metrics
from slotwise.serving.rollout import DeployedVersion

log = logging.getLogger("ray.serve")
MAX_QUEUED_BYTES = 64_000_000
ENTRY_OVERHEAD_BYTES = 10_000  # a turn's Python objects
WRITE_INTERVAL_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class LogEntry:
    deployed: DeployedVersion
    parent_id: str | None
    previous_state: State
    turn: Turn
    state: State
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    time: datetime = field(default_factory=lambda: datetime.now(UTC))

    def build_record(self) -> LoggedTurn:
        return LoggedTurn(
            id=self.id,
            parent=self.parent_id,
            time=self.time,
            version=self.deployed.version,
            previous_state=self.previous_state.to_dict(),
            input=self.turn,
            prediction=Prediction.model_validate(self.state.report()),
        )


class DialogueLogger:
    def __init__(self, writer: DialogueLogWriter, metrics: Metrics) -> None:
        self._writer, self._metrics = writer, metrics
        self._queue = queue.SimpleQueue[tuple[LogEntry, int]]()
        self._submitted_bytes = self._processed_bytes = 0  # each has one writing thread
        self._last_error_type: type | None = None
        self._stop_event = threading.Event()
        self._thread = threading.Thread(target=self._process_queue, daemon=True)
        self._thread.start()

    def submit_entry(self, entry: LogEntry, message_bytes: int) -> None:
        """Drops the entry if the queue is full. `message_bytes` is the size of the turn's request and reply."""
        size = message_bytes + ENTRY_OVERHEAD_BYTES
        if self._submitted_bytes - self._processed_bytes + size > MAX_QUEUED_BYTES:
            self._metrics.logged_turns.labels("dropped").inc()
        else:
            self._submitted_bytes += size
            self._queue.put((entry, size))

    def close(self, timeout: float) -> None:
        """Waits for the queued entries to be written."""
        self._stop_event.set()
        self._thread.join(timeout)

    def _process_queue(self) -> None:
        """Wakes on a timer: a thread that woke for each entry would compete with that turn's reply for the GIL."""
        is_stopping = False
        while not is_stopping:
            is_stopping = self._stop_event.wait(WRITE_INTERVAL_SECONDS)
            while not self._queue.empty():
                self._write_entry(*self._queue.get())

    def _write_entry(self, entry: LogEntry, size: int) -> None:
        try:
            self._writer.write_turn(entry.build_record(), entry.deployed.ontology_json)
        except Exception as error:
            self._metrics.logged_turns.labels("failed").inc()
            if type(error) is not self._last_error_type:
                cause = type(error).__name__ if isinstance(error, ValueError) else error  # pydantic quotes its input
                log.warning("Cannot write the dialogue log (%s); turns are still served", cause)
            self._last_error_type = type(error)
        else:
            self._metrics.logged_turns.labels("written").inc()
            self._last_error_type = None
        self._processed_bytes += size
