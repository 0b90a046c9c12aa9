"""A gateway's calls to the deployments of one version: timeouts, health, and the isolation of failures."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from cachetools import TTLCache
from ray import serve
from ray.exceptions import RayError

from slotwise.common.errors import SlotwiseError
from slotwise.serving.replicas import ReplicaError, ReplicaResponse

CALL_TIMEOUT_SECONDS = 60  # Serve would wait indefinitely for a deployment that has no replica
PING_TIMEOUT_SECONDS = 2
PING_INTERVAL_SECONDS = 1
RETRY_DELAY_SECONDS = 0.1
REPLICA_TTL_SECONDS = 30  # a replica counts as running for this long after its last response
MAX_ISOLATED_ATTEMPTS = 2  # one more death under the same item could be a coincidence, such as a lost node

type BatchFunction[Item, Result] = Callable[[list[Item]], Awaitable[Sequence[Result]]]


class DeploymentHandles:
    def __init__(self, application: str, names: Sequence[str]) -> None:
        self._handles = {name: serve.get_deployment_handle(name, application) for name in names}
        self._response_times = dict.fromkeys(names, 0.0)
        self._replica_ids: dict[str, TTLCache[str, None]] = {
            name: TTLCache(math.inf, REPLICA_TTL_SECONDS) for name in names
        }
        self._isolation_lock = asyncio.Lock()

    async def call_deployment(self, name: str, *arguments: Any) -> Any:
        """Raises SlotwiseError for invalid input, ReplicaError for other errors, and RayError if the replica dies."""
        try:
            async with asyncio.timeout(CALL_TIMEOUT_SECONDS):
                response: ReplicaResponse = await self._handles[name].remote(*arguments)
        except RayError:
            self._replica_ids[name].clear()  # the surviving replicas are counted again when they respond
            raise
        self._response_times[name] = time.monotonic()
        self._replica_ids[name][response.replica_id] = None
        if response.error:
            raise response.error
        return response.value

    def count_replicas(self, names: Iterable[str]) -> int:
        """The largest number of recently responding replicas in any of the deployments `names`, and at least 1."""
        return max(1, *(len(self._replica_ids[name]) for name in names))

    async def isolate_failures[Item, Result](
        self, process_batch: BatchFunction[Item, Result], items: list[Item]
    ) -> Sequence[Result | Exception]:
        """Returns the results of `process_batch(items)`, with an exception for each item that makes it fail."""
        try:
            return await process_batch(items)
        except (SlotwiseError, ReplicaError) as error:
            if len(items) == 1:
                return [error]
            halves = items[: len(items) // 2], items[len(items) // 2 :]
            return [result for half in halves for result in await self.isolate_failures(process_batch, half)]
        except RayError:  # bisection would cost a replica restart at every level
            await self.wait_for_replicas()
            return [await self._retry_in_isolation(process_batch, item) for item in items]

    async def _retry_in_isolation[Item, Result](
        self, process_batch: BatchFunction[Item, Result], item: Item
    ) -> Result | Exception:
        """Retries an item whose replica died. The lock keeps an item that kills replicas from failing other retries."""
        async with self._isolation_lock:
            for _ in range(MAX_ISOLATED_ATTEMPTS):
                try:
                    [result] = await process_batch([item])
                    return result
                except (SlotwiseError, ReplicaError) as error:
                    return error
                except RayError:
                    await self.wait_for_replicas()  # so that the next attempt is not sent to the dead replica
        return ReplicaError("its process died repeatedly")

    async def wait_for_replicas(self) -> None:
        await self._ping_deployments(self._handles, CALL_TIMEOUT_SECONDS)

    async def check_health(self) -> bool:
        """Returns whether every deployment responds. Deployments that have just responded are not pinged."""
        start_time = time.monotonic()
        idle = [name for name, last in self._response_times.items() if start_time - last > PING_INTERVAL_SECONDS]
        with suppress(TimeoutError):
            await self._ping_deployments(idle, PING_TIMEOUT_SECONDS)
        return all(self._response_times[name] >= start_time for name in idle)

    async def _ping_deployments(self, names: Iterable[str], timeout: float) -> None:
        async with asyncio.timeout(timeout):
            await asyncio.gather(*map(self._ping_deployment, names))

    async def _ping_deployment(self, name: str) -> None:
        while True:
            try:
                await self._handles[name].ping.remote()
            except RayError:
                await asyncio.sleep(RETRY_DELAY_SECONDS)
            else:
                self._response_times[name] = time.monotonic()
                return

    async def close(self) -> None:
        for handle in self._handles.values():
            await handle.shutdown_async()
