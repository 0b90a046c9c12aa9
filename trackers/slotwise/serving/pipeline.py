"""The path of a turn through the deployments of one version."""

import asyncio
import math
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from cachetools import LRUCache

from slotwise.client import slotwise_pb2 as pb
from slotwise.client.messages import decode_request, encode_reply
from slotwise.common.errors import SlotwiseError
from slotwise.dialogue.canonicalize import canonicalize_turn
from slotwise.dialogue.context import append_turn_id, deserialize_context, find_turn_id, serialize_context
from slotwise.dialogue.inputs import TurnInput, estimate_cost, list_images_to_classify
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.pipeline import TurnPrediction, finish_turn, prepare_turn
from slotwise.dialogue.state import EMPTY_BELIEF, State
from slotwise.dialogue.turns import ImageInput
from slotwise.serving.batcher import Batcher, BatcherLimits, OverloadedError
from slotwise.serving.deployments import ENCODER_DEPLOYMENT, VISION_DEPLOYMENT
from slotwise.serving.dialogue_logger import DialogueLogger, LogEntry
from slotwise.serving.handles import DeploymentHandles
from slotwise.serving.metrics import Metrics
from slotwise.serving.replicas import EncoderOutput, drop_empty_beliefs
from slotwise.serving.rollout import DeployedVersion
from slotwise.serving.settings import ServeSettings
from slotwise.vision.feature_store import compute_image_key

# Costs are in the units of `estimate_cost`.
MAX_INTERACTIVE_COST = 500  # the turns of a more expensive request go to the bulk queue
MAX_BATCH_COST = 4_000
MAX_PENDING_COST = 400_000  # of each queue
MAX_PENDING_IMAGES = 2048
IMAGE_CACHE_BYTES = 64_000_000
CACHE_ENTRY_OVERHEAD_BYTES = 300
MAX_INLINE_HASH_BYTES = 200_000  # a larger image is hashed in a thread


@dataclass(eq=False, slots=True)
class RequestGroup:
    """The turns of one request. Groups get equal fractions of the replicas' time."""

    turn_count: int = 1


class Pipeline:
    """Has three queues: interactive turns, bulk turns, and images. Each has its own limits and its own calls."""

    def __init__(self, deployed: DeployedVersion, settings: ServeSettings, metrics: Metrics) -> None:
        self.deployed, self._settings, self._metrics = deployed, settings, metrics
        self.pending_turn_count = 0
        self._ontology = Ontology.model_validate_json(deployed.ontology_json)
        self._empty_beliefs = dict.fromkeys(self._ontology.slots, EMPTY_BELIEF)
        turn_deployments = [ENCODER_DEPLOYMENT, *deployed.slot_deployments]
        image_deployments = [VISION_DEPLOYMENT] if deployed.classifies_images else []
        self.handles = DeploymentHandles(deployed.application, turn_deployments + image_deployments)
        self._turn_batchers = {
            is_bulk: Batcher(
                partial(self.handles.isolate_failures, partial(self._track_batch, is_bulk=is_bulk)),
                BatcherLimits(MAX_BATCH_COST, MAX_PENDING_COST, settings.max_waiting),
                partial(self._compute_max_calls, turn_deployments),
            )
            for is_bulk in (False, True)
        }
        self._image_batcher = Batcher(
            partial(self.handles.isolate_failures, self._classify_batch),
            BatcherLimits(max_batch_cost=1, max_pending_cost=MAX_PENDING_IMAGES, max_pending_count=MAX_PENDING_IMAGES),
            partial(self._compute_max_calls, image_deployments),
        )
        self._image_cache = LRUCache[str, np.ndarray](
            IMAGE_CACHE_BYTES, lambda probabilities: probabilities.nbytes + CACHE_ENTRY_OVERHEAD_BYTES
        )
        self._pending_images: dict[str, asyncio.Future[np.ndarray]] = {}
        self._image_turn_count = 0  # turns that wait for their images

    def _compute_max_calls(self, deployments: Sequence[str]) -> int:
        """Enough concurrent calls to exceed `target_load`. Other work stays in the queue, where it can be reordered."""
        return math.ceil((self._settings.target_load + 1) * self.handles.count_replicas(deployments))

    async def warm_up(self) -> None:
        await self.handles.wait_for_replicas()
        await self.track_turn(pb.TrackRequest(user=pb.User(text="hello")), RequestGroup())

    async def track_turn(
        self, request: pb.TrackRequest, group: RequestGroup, logger: DialogueLogger | None = None
    ) -> pb.TrackReply:
        self.pending_turn_count += 1
        try:
            ontology, model_id = self._ontology, self.deployed.model_id
            turn = canonicalize_turn(decode_request(request), ontology)
            context = deserialize_context(request.context, ontology, model_id)
            images = list_images_to_classify(turn, ontology) if self.deployed.classifies_images else ()
            image_probabilities = await self._classify_images(images, group) if images else ()
            turn_input = prepare_turn(turn, context, ontology, image_probabilities)
            sparse_input = turn_input._replace(beliefs=drop_empty_beliefs(turn_input.beliefs))
            prediction = await self._submit_turn(sparse_input, group)
            prediction = prediction._replace(beliefs=self._empty_beliefs | prediction.beliefs)
            state, next_context = finish_turn(turn, context, ontology, turn_input, prediction)
            reply = encode_reply(state, serialize_context(next_context, ontology, model_id), self.deployed.version)
            if logger:
                turn.now = turn_input.now
                entry = LogEntry(self.deployed, find_turn_id(request.context), State(context.beliefs), turn, state)
                reply.context = append_turn_id(reply.context, entry.id)
                logger.submit_entry(entry, request.ByteSize() + reply.ByteSize())
            return reply
        finally:
            self.pending_turn_count -= 1

    def _submit_turn(self, turn_input: TurnInput, group: RequestGroup) -> Awaitable[TurnPrediction]:
        cost = estimate_cost(turn_input)
        is_bulk = cost * group.turn_count > MAX_INTERACTIVE_COST  # assumes that the group's turns cost the same
        return self._turn_batchers[is_bulk].submit(turn_input, cost, group)

    async def _track_batch(self, turns: list[TurnInput], is_bulk: bool) -> list[TurnPrediction]:
        """Makes one call to the encoder, and then one to each slot deployment. Empty beliefs are omitted."""
        self._metrics.batch_size.observe(len(turns))
        output: EncoderOutput = await self.handles.call_deployment(ENCODER_DEPLOYMENT, turns, is_bulk)
        if not output.slot_payloads:
            return output.predictions
        slot_calls = map(
            self.handles.call_deployment, self.deployed.slot_deployments, output.slot_payloads, strict=True
        )
        beliefs_by_turn = zip(*await asyncio.gather(*slot_calls), strict=True)
        return [
            prediction._replace(beliefs={slot: belief for beliefs in parts for slot, belief in beliefs.items()})
            for prediction, parts in zip(output.predictions, beliefs_by_turn, strict=True)
        ]

    async def _classify_images(self, images: Sequence[ImageInput], group: RequestGroup) -> list[np.ndarray]:
        """Runs before the turn joins a batch, so that its images delay no other turn."""
        if self._image_turn_count >= self._settings.max_waiting:
            raise OverloadedError
        self._image_turn_count += 1
        try:
            return await asyncio.gather(*(self._classify_image(image, group) for image in images))
        finally:
            self._image_turn_count -= 1

    async def _classify_image(self, image: ImageInput, group: RequestGroup) -> np.ndarray:
        content = image.read()
        if len(content) <= MAX_INLINE_HASH_BYTES:
            key = compute_image_key(content)
        else:
            key = await asyncio.to_thread(compute_image_key, content)
        if (probabilities := self._image_cache.get(key)) is not None:
            return probabilities
        if key not in self._pending_images:
            self._pending_images[key] = self._image_batcher.submit(content, 1, group)
            self._pending_images[key].add_done_callback(partial(self._cache_image_result, key))
        try:
            return await asyncio.shield(self._pending_images[key])  # other turns may await the same image
        except SlotwiseError as error:
            raise SlotwiseError(f"{image.image}: {str(error).removeprefix(': ')}") from None

    def _cache_image_result(self, key: str, future: asyncio.Future[np.ndarray]) -> None:
        del self._pending_images[key]
        if not future.exception():
            self._image_cache[key] = future.result()

    async def _classify_batch(self, contents: list[bytes]) -> list[np.ndarray]:
        return [await self.handles.call_deployment(VISION_DEPLOYMENT, content) for content in contents]
