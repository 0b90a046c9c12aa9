"""Ends the streams that never end by themselves, so that a stopping gRPC server can wait for all of its calls."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2


class StreamDrainer:
    def __init__(self) -> None:
        self._is_draining = False
        self._timeouts: set[asyncio.Timeout] = set()

    def start_draining(self) -> None:
        self._is_draining = True
        for timeout in self._timeouts:
            timeout.reschedule(0)

    @asynccontextmanager
    async def abort_when_draining(self, call: grpc.aio.ServicerContext[Any, Any]) -> AsyncIterator[None]:
        """Once draining has started, cancels the block and ends `call` with UNAVAILABLE."""
        try:
            if self._is_draining:
                raise TimeoutError
            async with asyncio.timeout(None) as timeout:
                self._timeouts.add(timeout)
                try:
                    yield
                finally:
                    self._timeouts.remove(timeout)
        except TimeoutError:
            await call.abort(grpc.StatusCode.UNAVAILABLE, "the server is stopping; call again")


class HealthService(health.aio.HealthServicer):
    def __init__(self, drainer: StreamDrainer) -> None:
        super().__init__()
        self._drainer = drainer

    async def Watch(self, request: health_pb2.HealthCheckRequest, context: Any) -> None:
        async with self._drainer.abort_when_draining(context):
            await super().Watch(request, context)
