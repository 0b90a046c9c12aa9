"""Batches queued work by cost. A call to a replica takes longer than the model needs for a typical turn."""

import asyncio
import heapq
import time
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field

MAX_BATCH_SIZE = 256
BACKLOG_SIZE = 64  # this many queued items start a concurrent call, which another replica can take
# If calls are slow, a second call keeps the encoder busy while the first is at the slot replicas.
SLOW_CALL_SECONDS = 0.08
MIN_OVERLAPPING_BATCH_SIZE = 16


class OverloadedError(Exception):
    """The gateway is at a limit on pending work. The client may retry."""


@dataclass(frozen=True)
class BatcherLimits:
    max_batch_cost: int  # an item that costs more is processed alone
    max_pending_cost: int  # pending items are queued or being processed
    max_pending_count: int


@dataclass(order=True, slots=True)
class _Entry[Item, Result]:
    finish_time: float  # virtual
    item: Item = field(compare=False)
    cost: int = field(compare=False)
    request_id: Hashable = field(compare=False)
    future: asyncio.Future[Result] = field(compare=False)


class Batcher[Item, Result]:
    """Orders items by weighted fair queueing, and never waits for a batch to fill.

    Each request with queued items gets an equal fraction of the processed cost. Cheap items therefore overtake
    expensive ones, but only until the virtual time reaches the expensive item's finish time.
    """

    def __init__(
        self,
        process_batch: Callable[[list[Item]], Awaitable[Sequence[Result | Exception]]],
        limits: BatcherLimits,
        get_max_calls: Callable[[], int],
    ) -> None:
        """`process_batch` returns a result or an exception for each item. `get_max_calls` limits its concurrency."""
        self._process_batch, self._limits, self._get_max_calls = process_batch, limits, get_max_calls
        self._queue: list[_Entry[Item, Result]] = []  # a heap
        self._last_entries: dict[Hashable, _Entry[Item, Result]] = {}  # of each request with queued items
        self._calls: set[asyncio.Task[None]] = set()
        self._virtual_time = 0.0
        self._queued_cost = self._pending_cost = self._pending_count = 0
        self._peak_call_seconds = 0.0  # decays with each call
        self._is_dispatch_scheduled = False

    def submit(self, item: Item, cost: int, request_id: Hashable) -> asyncio.Future[Result]:
        """Raises OverloadedError at a limit. Half of `max_pending_cost` is reserved for requests' first items."""
        previous = self._last_entries.get(request_id)
        max_cost = self._limits.max_pending_cost / 2 if previous else self._limits.max_pending_cost
        if self._pending_cost >= max_cost or self._pending_count >= self._limits.max_pending_count:
            raise OverloadedError
        loop = asyncio.get_running_loop()
        start_time = previous.finish_time if previous else self._virtual_time
        entry = self._last_entries[request_id] = _Entry(start_time + cost, item, cost, request_id, loop.create_future())
        heapq.heappush(self._queue, entry)
        self._queued_cost += cost
        self._pending_cost += cost
        self._pending_count += 1
        if not self._is_dispatch_scheduled:  # deferred, so that items from one event loop iteration share a batch
            self._is_dispatch_scheduled = True
            loop.call_soon(self._dispatch_batches)
        return entry.future

    def _dispatch_batches(self) -> None:
        self._is_dispatch_scheduled = False
        while self._queue and self._should_start_call():
            self._calls.add(asyncio.create_task(self._run_call(self._pop_batch())))

    def _should_start_call(self) -> bool:
        if not self._calls:
            return True
        has_backlog = len(self._queue) >= BACKLOG_SIZE or self._queued_cost >= self._limits.max_batch_cost
        should_overlap = (
            len(self._calls) == 1
            and self._peak_call_seconds > SLOW_CALL_SECONDS
            and len(self._queue) >= MIN_OVERLAPPING_BATCH_SIZE
        )
        return (has_backlog or should_overlap) and len(self._calls) < self._get_max_calls()

    def _pop_batch(self) -> list[_Entry[Item, Result]]:
        batch: list[_Entry[Item, Result]] = []
        batch_cost = 0
        while self._queue and len(batch) < MAX_BATCH_SIZE:
            if batch and batch_cost + self._queue[0].cost > self._limits.max_batch_cost:
                break
            batch.append(entry := heapq.heappop(self._queue))
            batch_cost += entry.cost
            self._virtual_time += entry.cost / len(self._last_entries)
            if self._last_entries[entry.request_id] is entry:
                del self._last_entries[entry.request_id]
        self._queued_cost -= batch_cost
        return batch

    async def _run_call(self, batch: list[_Entry[Item, Result]]) -> None:
        start_time = time.monotonic()
        entries = [entry for entry in batch if not entry.future.cancelled()]
        try:
            results = await self._process_batch([entry.item for entry in entries]) if entries else []
        except Exception as error:
            results = [error] * len(entries)
        for entry, result in zip(entries, results, strict=True):
            if entry.future.cancelled():
                continue
            if isinstance(result, Exception):
                entry.future.set_exception(result)
            else:
                entry.future.set_result(result)
        self._pending_cost -= sum(entry.cost for entry in batch)
        self._pending_count -= len(batch)
        self._peak_call_seconds = max(time.monotonic() - start_time, 0.8 * self._peak_call_seconds)
        self._calls.discard(asyncio.current_task())
        self._dispatch_batches()
