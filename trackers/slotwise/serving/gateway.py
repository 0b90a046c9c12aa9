"""The server's only entry point: a Serve replica with the gRPC and HTTP servers, and a pipeline for each version."""

import asyncio
import logging
import time
import uuid

from slotwise.data.dialogue_log import DialogueLogWriter
from slotwise.serving.dialogue_logger import DialogueLogger
from slotwise.serving.grpc_server import GrpcServer
from slotwise.serving.http_server import HttpServer
from slotwise.serving.metrics import Metrics
from slotwise.serving.pipeline import Pipeline
from slotwise.serving.rollout import RolloutCoordinator, RolloutPlan
from slotwise.serving.service import TrackerService
from slotwise.serving.settings import Secrets, ServeSettings

log = logging.getLogger("ray.serve")
PLAN_POLL_SECONDS = 0.2
HEARTBEAT_SECONDS = 2
HEALTH_POLL_SECONDS = 1
LOG_FLUSH_TIMEOUT_SECONDS = 4


class Gateway:
    async def __init__(  # type: ignore[misc]
        self, coordinator: RolloutCoordinator, settings: ServeSettings, secrets: Secrets | None, *_children: object
    ) -> None:
        """If `secrets` is None, they are loaded on this replica's node."""
        secrets = secrets or settings.load_secrets()
        self._coordinator, self._settings, self._id = coordinator, settings, uuid.uuid4().hex
        self._metrics, self._dialogue_logger = Metrics(), None
        if settings.log_dialogues:
            writer = DialogueLogWriter(settings.log_dialogues, settings.log_megabytes * 10**6)
            self._dialogue_logger = DialogueLogger(writer, self._metrics)
        self._service = TrackerService(self._metrics, self._dialogue_logger)
        self._pipeline_tasks: dict[str, asyncio.Task[Pipeline]] = {}  # by application
        self._grpc_server = GrpcServer(self._service, settings, secrets)
        self._servers: list[GrpcServer | HttpServer] = [self._grpc_server]
        if settings.http_port:
            self._servers.append(HttpServer(self._service, settings, secrets))
        self._background_tasks = [asyncio.create_task(self._poll_plan())]
        await self._service.has_pipeline.wait()
        if settings.metrics_port:
            self._metrics.start_server(str(settings.ip), settings.metrics_port)
        await self._set_health(is_serving=True)
        for server in self._servers:
            await server.start()
        self._background_tasks.append(asyncio.create_task(self._poll_health()))

    async def _poll_plan(self) -> None:
        published_readiness, heartbeat_time = None, 0.0
        while True:
            try:
                readiness = await self._apply_plan(await asyncio.to_thread(self._coordinator.get_plan))
                if readiness != published_readiness or time.monotonic() - heartbeat_time > HEARTBEAT_SECONDS:
                    await asyncio.to_thread(self._coordinator.publish_heartbeat, self._id, readiness)
                    published_readiness, heartbeat_time = readiness, time.monotonic()
            except Exception as error:  # no error may stop the current version
                log.error("Cannot apply the rollout plan: %r", error)
            await asyncio.sleep(PLAN_POLL_SECONDS)

    async def _apply_plan(self, plan: RolloutPlan) -> dict[str, bool]:
        """Returns, for each application whose warm-up has ended, whether it succeeded."""
        tasks = self._pipeline_tasks
        for name in plan.applications - tasks.keys():
            tasks[name] = asyncio.create_task(self._create_pipeline(name))
        pipelines = {name: task.result() for name, task in tasks.items() if task.done() and not task.exception()}
        readiness = {name: name in pipelines for name, task in tasks.items() if task.done()}
        if plan.current in pipelines:
            self._service.set_pipeline(pipelines[plan.current])
        elif plan.current in readiness:
            del tasks[plan.current]  # retries the warm-up, since the replicas may have restarted
        for name in tasks.keys() - plan.applications:
            if not (pipeline := pipelines.get(name)):
                tasks.pop(name).cancel()
            elif pipeline is not self._service.pipeline and not pipeline.pending_turn_count:
                del tasks[name]
                await pipeline.handles.close()
        return readiness

    async def _create_pipeline(self, application: str) -> Pipeline:
        deployed = await asyncio.to_thread(self._coordinator.get_version, application)
        pipeline = await asyncio.to_thread(Pipeline, deployed, self._settings, self._metrics)
        await pipeline.warm_up()
        return pipeline

    async def _poll_health(self) -> None:
        while True:
            await self._set_health(await self._service.pipeline.handles.check_health())
            await asyncio.sleep(HEALTH_POLL_SECONDS)

    async def _set_health(self, is_serving: bool) -> None:
        self._service.is_healthy = is_serving
        self._metrics.health.set(is_serving)
        await self._grpc_server.set_health(is_serving)

    async def __del__(self) -> None:
        """Serve awaits this before it stops the replica. New calls are rejected, and those in progress finish."""
        if not hasattr(self, "_background_tasks"):  # the constructor failed
            return
        await asyncio.gather(*(server.stop() for server in self._servers))
        if self._dialogue_logger:
            await asyncio.to_thread(self._dialogue_logger.close, LOG_FLUSH_TIMEOUT_SECONDS)
        for task in self._background_tasks:
            task.cancel()
        self._coordinator.delete_heartbeat(self._id)
