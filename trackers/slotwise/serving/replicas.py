"""The code that runs in Serve's replicas. Only the encoder and vision replicas import torch."""

import asyncio
import io
import logging
import os
import pickle
import traceback
import uuid
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import datetime
from typing import Any, NamedTuple

import ray

from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.inputs import TurnInput
from slotwise.dialogue.memory import EMPTY_MEMORY
from slotwise.dialogue.pipeline import TurnPrediction
from slotwise.dialogue.state import EMPTY_BELIEF, SlotBelief
from slotwise.models.base import OutputBatch
from slotwise.models.registry import build_decoder

log = logging.getLogger("ray.serve")
VISION_NICENESS = 5  # text has priority over images if the replicas share cores


class ReplicaError(Exception):
    """A failure that invalid input does not explain. Its message contains no user text."""


class ReplicaResponse(NamedTuple):
    replica_id: str
    value: Any = None
    error: SlotwiseError | ReplicaError | None = None  # not raised: Serve would log a message that may quote the user


def log_exception(error: Exception) -> None:
    """Logs the type and traceback of `error`. Its message is omitted, since it may quote the user."""
    log.error("%s in\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


def drop_empty_beliefs(beliefs: Mapping[str, SlotBelief]) -> dict[str, SlotBelief]:
    """Apply it before pickling: an unpickled EMPTY_BELIEF is a copy, which a context and a reply store in full."""
    return {slot: belief for slot, belief in beliefs.items() if belief is not EMPTY_BELIEF}


class _Replica:
    def __init__(self) -> None:
        self._id = uuid.uuid4().hex

    async def ping(self) -> None:
        """Returns at once, to show that the replica responds."""

    def _build_response(self, function: Callable[..., Any], *arguments: Any) -> ReplicaResponse:
        try:
            return ReplicaResponse(self._id, function(*arguments))
        except SlotwiseError as error:
            return ReplicaResponse(self._id, error=SlotwiseError(str(error)))
        except Exception as error:
            log_exception(error)
            return ReplicaResponse(self._id, error=ReplicaError(type(error).__name__))


class _TorchReplica(_Replica):
    """Computes in one worker thread, so that the event loop still responds to pings and Serve's health checks."""

    def __init__(self, thread_count: int) -> None:
        super().__init__()
        self._executor = ThreadPoolExecutor(1, initializer=_set_torch_threads, initargs=(thread_count,))

    async def _run_in_executor(self, function: Callable[..., Any], *arguments: Any) -> ReplicaResponse:
        return await asyncio.wrap_future(self._executor.submit(self._build_response, function, *arguments))


def _set_torch_threads(thread_count: int) -> None:
    import torch

    torch.set_num_threads(thread_count)


class EncoderOutput(NamedTuple):
    predictions: list[TurnPrediction]  # with beliefs only if there is no slot deployment
    slot_payloads: list[bytes]  # for each slot deployment; the gateway forwards them without unpickling


class EncoderReplica(_TorchReplica):
    """Featurizes turns, and runs the model for all slots."""

    def __init__(
        self, bundle_references: list[ray.ObjectRef], slot_ranges: list[range], thread_count: int, _children: object
    ) -> None:
        """A Serve application consists of the deployments bound to its root, so this root receives all the others."""
        from slotwise.models.tracker import ModelRunner

        super().__init__(thread_count)
        bundle = ray.get(bundle_references[0])
        self._runner = self._executor.submit(ModelRunner, bundle).result()  # for the executor's `thread_count`
        self._decoder, self._slot_ranges = build_decoder(bundle), slot_ranges
        self._bulk_lock = asyncio.Lock()
        warm_up_turn = TurnInput((("hello", 1.0),), now=datetime.now())
        self._executor.submit(self.encode_turns, [warm_up_turn]).result()  # the first call is slow

    async def __call__(self, turns: Sequence[TurnInput], is_bulk: bool) -> ReplicaResponse:
        """The executor holds at most one bulk batch, so an interactive batch waits for no more than that one."""
        async with self._bulk_lock if is_bulk else nullcontext():
            return await self._run_in_executor(self.encode_turns, turns)

    def encode_turns(self, turns: Sequence[TurnInput]) -> EncoderOutput:
        batches = self._runner.run(turns)
        predictions = self._decoder.predict_turns(batches, turns)
        if not self._slot_ranges:
            beliefs = self._decoder.predict_beliefs(batches, turns, range(len(self._decoder.slots)))
            for index, turn_beliefs in enumerate(beliefs):
                predictions[index] = predictions[index]._replace(beliefs=drop_empty_beliefs(turn_beliefs))
        return EncoderOutput(predictions, [self._build_slot_payload(batches, turns, one) for one in self._slot_ranges])

    def _build_slot_payload(self, batches: Sequence[OutputBatch], turns: Sequence[TurnInput], slots: range) -> bytes:
        """Holds the outputs and previous beliefs of `slots` only, so that its size does not grow with other slots."""
        names = self._decoder.slot_names[slots.start : slots.stop]
        slot_turns = [
            turn._replace(
                beliefs={name: turn.beliefs[name] for name in names if name in turn.beliefs},
                hidden_state={},
                memory=EMPTY_MEMORY,
            )
            for turn in turns
        ]
        return pickle.dumps((self._decoder.select_slots(batches, slots), slot_turns), pickle.HIGHEST_PROTOCOL)


class SlotReplica(_Replica):
    """Decodes the beliefs of a range of slots. That takes milliseconds for a batch, so it runs on the event loop."""

    def __init__(self, bundle_references: list[ray.ObjectRef], slots: range) -> None:
        super().__init__()
        self._decoder, self._slots = build_decoder(ray.get(bundle_references[0])), slots

    async def __call__(self, payload: bytes) -> ReplicaResponse:
        return self._build_response(self.decode_slots, payload)

    def decode_slots(self, payload: bytes) -> list[dict[str, SlotBelief]]:
        batches, turns = pickle.loads(payload)  # from the encoder, never from a client
        return list(map(drop_empty_beliefs, self._decoder.predict_beliefs(batches, turns, self._slots)))


class VisionReplica(_TorchReplica):
    """Classifies one image a call."""

    def __init__(self, bundle_references: list[ray.ObjectRef], thread_count: int) -> None:
        from PIL import Image

        from slotwise.common.device import get_default_device
        from slotwise.models.mil.tagger import Tagger

        super().__init__(thread_count)
        self._tagger = Tagger(ray.get(bundle_references[0]), get_default_device())
        self._executor.submit(os.nice, VISION_NICENESS)
        Image.new("RGB", (64, 64)).save(blank_image := io.BytesIO(), "PNG")
        self._executor.submit(
            self._tagger.classify_content, blank_image.getvalue(), ""
        ).result()  # the first call is slow

    async def __call__(self, content: bytes) -> ReplicaResponse:
        return await self._run_in_executor(self._tagger.classify_content, content, "")
