"""A gateway's HTTP server: the unary calls of slotwise.proto, in Protocol Buffers' JSON mapping."""

import asyncio
import ssl
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import uvicorn
from google.protobuf import json_format
from google.protobuf.message import Message
from grpc import StatusCode
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from uvicorn.lifespan.off import LifespanOff

from slotwise.client.messages import MAX_MESSAGE_BYTES, UNARY_METHODS, is_loopback
from slotwise.common.errors import SlotwiseError
from slotwise.common.files import parse_json
from slotwise.serving.openapi import HTTP_STATUSES, ROUTES, build_openapi_document
from slotwise.serving.service import (
    DRAIN_TIMEOUT_SECONDS,
    MAX_IDLE_CALLS,
    SMALL_REQUEST_BYTES,
    UNAUTHENTICATED_MESSAGE,
    CallError,
    TrackerService,
)
from slotwise.serving.settings import Secrets, ServeSettings, TlsCredentials

MAX_JSON_SEPARATORS = 200_000  # parsing time and memory grow with the number of values, and not with their size
BODY_TIMEOUT_SECONDS = 120
KEEP_ALIVE_SECONDS = 75  # longer than the 60 s for which load balancers commonly reuse an idle connection
ERROR_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}


class HttpServer:
    def __init__(self, service: TrackerService, settings: ServeSettings, secrets: Secrets) -> None:
        self._service, self._settings, self._secrets = service, settings, secrets
        routes = [
            Route(route.path, partial(self._handle_call, UNARY_METHODS[name].request), methods=[route.verb])
            for name, route in ROUTES.items()
        ]
        routes += [Route("/healthz", self._handle_health), Route("/openapi.json", self._handle_openapi)]
        config = uvicorn.Config(
            Starlette(routes=routes, exception_handlers={HTTPException: _handle_routing_error}),
            ssl_context_factory=(lambda *_: _create_ssl_context(tls)) if (tls := secrets.tls) else None,
            limit_concurrency=MAX_IDLE_CALLS + settings.max_waiting,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=DRAIN_TIMEOUT_SECONDS,
            ws="none",
            proxy_headers=False,
            access_log=False,
            log_config=None,
        )
        config.load()
        # `Server.serve` would replace the signal handlers, wake ten times a second, and exit if the port is in use.
        self._server = uvicorn.Server(config)
        self._server.lifespan = LifespanOff(config)

    async def start(self) -> None:
        await self._server.startup([self._settings.create_listener(self._settings.http_port or 0)])

    async def stop(self) -> None:
        """Rejects new connections, and waits for the calls in progress."""
        if self._server.started:
            await self._server.shutdown()

    async def _handle_health(self, request: Request) -> Response:
        is_healthy = self._service.is_healthy
        return JSONResponse({"status": "SERVING" if is_healthy else "NOT_SERVING"}, 200 if is_healthy else 503)

    async def _handle_openapi(self, request: Request) -> Response:
        return JSONResponse(build_openapi_document())

    async def _handle_call(self, request_class: type[Message], request: Request) -> Response:
        try:
            self._authorize_request(request)
            with ExitStack() as reservations:
                message = request_class()
                if request.method == "POST":
                    await self._read_message(request, message, reservations)
                reply = await self._service.handle_request(message)
        except CallError as error:
            return _build_failure_response(error.code, error.message, HTTP_STATUSES[error.code])
        return JSONResponse(
            json_format.MessageToDict(
                reply, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
            )
        )

    def _authorize_request(self, request: Request) -> None:
        """Without a token, the Host header is checked: a web page can reach loopback by DNS rebinding."""
        if not self._secrets.is_authorized(request.headers.get("authorization", "")):
            raise CallError(StatusCode.UNAUTHENTICATED, UNAUTHENTICATED_MESSAGE)
        host = request.headers.get("host", "").lower()
        if not (self._secrets.token or is_loopback(host) or is_loopback(host.rpartition(":")[0])):
            raise CallError(StatusCode.PERMISSION_DENIED, "a Host other than loopback needs SLOTWISE_TOKEN; set it")

    async def _read_message(self, request: Request, message: Message, reservations: ExitStack) -> None:
        """Requires JSON's content type, which a browser sends to another origin only with that origin's consent."""
        try:
            if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
                raise SlotwiseError("send the header `content-type: application/json`")
            async with asyncio.timeout(BODY_TIMEOUT_SECONDS):
                body = await self._read_body(request, reservations)
            if len(body) > SMALL_REQUEST_BYTES:
                await asyncio.to_thread(_parse_message, body, message)
            else:
                _parse_message(body, message)
        except SlotwiseError as error:
            raise self._service.record_rejection(StatusCode.INVALID_ARGUMENT, str(error)) from None
        except TimeoutError, ClientDisconnect:
            raise CallError(
                StatusCode.INVALID_ARGUMENT, f"the body did not arrive in {BODY_TIMEOUT_SECONDS} s"
            ) from None

    async def _read_body(self, request: Request, reservations: ExitStack) -> bytearray:
        """The body counts as pending while it arrives, and until `reservations` is closed."""
        body, declared_size = bytearray(), int(request.headers.get("content-length", 0))
        async for chunk in request.stream():
            body += chunk
            if max(declared_size, len(body)) > MAX_MESSAGE_BYTES:
                raise SlotwiseError(f"the body is over {MAX_MESSAGE_BYTES // 10**6} MB; send fewer or smaller images")
            reservations.close()
            reservations.enter_context(self._service.reserve_bytes(len(body)))
        return body


def _parse_message(body: bytearray, message: Message) -> None:
    if sum(map(body.count, b",[{")) > MAX_JSON_SEPARATORS:
        raise SlotwiseError(f"the body has over {MAX_JSON_SEPARATORS:,} commas and opening brackets; split the batch")
    try:
        if not isinstance(fields := parse_json(body.decode("utf-8-sig")), dict):
            raise SlotwiseError("the body is not a JSON object; see /openapi.json")
        json_format.ParseDict(fields, message)
    except (ValueError, RecursionError) as error:
        raise SlotwiseError(f"the body is not valid JSON in UTF-8 ({error})") from None
    except SystemError:  # from protobuf's compiled code
        raise SlotwiseError("a key has an unpaired surrogate; see /openapi.json for the field names") from None
    except (json_format.ParseError, TypeError, OverflowError) as error:
        raise SlotwiseError(f"{' '.join(str(error).split()).rstrip('.')}; see /openapi.json") from None


def _build_failure_response(code: StatusCode, message: str, status: int) -> Response:
    printable_message = message.encode(errors="replace").decode()  # it may quote an unpaired surrogate
    return JSONResponse({"code": code.value[0], "message": printable_message}, status, ERROR_HEADERS.get(status))


async def _handle_routing_error(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    calls = ", ".join(f"{route.verb} {route.path}" for route in ROUTES.values())
    response = _build_failure_response(StatusCode.UNIMPLEMENTED, f"no such call; use {calls}", error.status_code)
    response.headers.update(error.headers or {})
    return response


def _create_ssl_context(credentials: TlsCredentials) -> ssl.SSLContext:
    """`ssl` reads only files, and the operator's may be on another node."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    with tempfile.TemporaryDirectory() as directory:
        (path := Path(directory, "tls.pem")).write_bytes(
            credentials.private_key + b"\n" + credentials.certificate_chain
        )
        context.load_cert_chain(path)
    return context
