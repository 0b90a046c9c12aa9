"""A gateway's gRPC server."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any

import grpc
from google.protobuf.message import DecodeError, Message
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from slotwise.client import slotwise_pb2 as pb
from slotwise.client.messages import KEEPALIVE_MS, MESSAGE_SIZE_OPTIONS, SERVICE, UNARY_METHODS
from slotwise.serving.draining import HealthService, StreamDrainer
from slotwise.serving.service import (
    DRAIN_TIMEOUT_SECONDS,
    MAX_IDLE_CALLS,
    UNAUTHENTICATED_MESSAGE,
    CallError,
    TrackerService,
)
from slotwise.serving.settings import Secrets, ServeSettings

SERVER_OPTIONS = [
    *MESSAGE_SIZE_OPTIONS,
    ("grpc.so_reuseport", 0),  # by default, two servers could share a port
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", KEEPALIVE_MS // 2),  # by default, pings end a connection
    ("grpc.max_connection_age_ms", 300_000),  # a client then resolves the name again; its open calls continue
]

type Call = grpc.aio.ServicerContext[bytes, bytes]


class _TokenInterceptor(grpc.aio.ServerInterceptor):
    """Exempts health checks, because probes cannot send a token."""

    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets

    async def intercept_service(self, continuation: Any, handler_call_details: Any) -> Any:
        header = next((value for key, value in handler_call_details.invocation_metadata if key == "authorization"), "")
        if handler_call_details.method.startswith(f"/{health.SERVICE_NAME}/") or self._secrets.is_authorized(header):
            return await continuation(handler_call_details)
        return grpc.stream_stream_rpc_method_handler(self._reject_call)  # a stream handler awaits no message first

    async def _reject_call(self, requests: AsyncIterator[bytes], call: Call) -> None:
        await call.abort(grpc.StatusCode.UNAUTHENTICATED, UNAUTHENTICATED_MESSAGE)


class GrpcServer:
    def __init__(self, service: TrackerService, settings: ServeSettings, secrets: Secrets) -> None:
        self._service, self._address, self._tls = service, settings.address, secrets.tls
        self._drainer = StreamDrainer()
        self._health = HealthService(self._drainer)
        self._server = grpc.aio.server(
            interceptors=[_TokenInterceptor(secrets)] if secrets.token else [],
            options=SERVER_OPTIONS,
            maximum_concurrent_rpcs=MAX_IDLE_CALLS + settings.max_waiting,
        )
        self._server.add_generic_rpc_handlers([self._build_handler()])
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        reflection.enable_server_reflection([SERVICE, health.SERVICE_NAME, reflection.SERVICE_NAME], self._server)

    async def start(self) -> None:
        if self._tls:
            credentials = grpc.ssl_server_credentials([(self._tls.private_key, self._tls.certificate_chain)])
            self._server.add_secure_port(self._address, credentials)
        else:
            self._server.add_insecure_port(self._address)
        await self._server.start()

    async def stop(self) -> None:
        """Rejects new calls, and waits for those in progress."""
        await self._health.enter_graceful_shutdown()
        self._drainer.start_draining()
        await self._server.stop(DRAIN_TIMEOUT_SECONDS)

    async def set_health(self, is_serving: bool) -> None:
        status = health_pb2.HealthCheckResponse.SERVING if is_serving else health_pb2.HealthCheckResponse.NOT_SERVING
        for service in ("", SERVICE):
            await self._health.set(service, status)

    def _build_handler(self) -> grpc.GenericRpcHandler:
        """The handlers take bytes, because gRPC's own parsing reports a malformed message as INTERNAL."""
        handlers: dict[str, Any] = {"Converse": grpc.stream_stream_rpc_method_handler(self._handle_converse)}
        for name, types in UNARY_METHODS.items():
            handler = partial(self._handle_message, types.request, self._service.handle_request)
            handlers[name] = grpc.unary_unary_rpc_method_handler(handler)
        return grpc.method_handlers_generic_handler(SERVICE, handlers)

    async def _handle_message[Request: Message](
        self,
        request_class: type[Request],
        handle_request: Callable[[Request], Awaitable[Message]],
        raw_request: bytes,
        call: Call,
    ) -> bytes:
        try:
            with self._service.reserve_bytes(len(raw_request)):
                return (await handle_request(self._parse_message(request_class, raw_request))).SerializeToString()
        except CallError as error:
            await call.abort(error.code, error.message)

    def _parse_message[Request: Message](self, request_class: type[Request], raw_request: bytes) -> Request:
        try:
            return request_class.FromString(raw_request)
        except DecodeError:
            message = f"not a {request_class.DESCRIPTOR.full_name} message"
            raise self._service.record_rejection(grpc.StatusCode.INVALID_ARGUMENT, message) from None

    async def _handle_converse(self, raw_requests: AsyncIterator[bytes], call: Call) -> AsyncIterator[bytes]:
        context = b""

        async def handle_turn(request: pb.TrackRequest) -> pb.Outcome:
            nonlocal context
            request.context = request.context or context
            outcome = await self._service.track_turn(request)
            context = outcome.reply.context or context
            return outcome

        while True:
            async with self._drainer.abort_when_draining(call):
                raw_request = await anext(raw_requests, None)
            if raw_request is None:
                return
            yield await self._handle_message(pb.TrackRequest, handle_turn, raw_request, call)
