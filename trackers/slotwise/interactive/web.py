"""What the playground and the review page share: a server on loopback that only its own page can call."""

import os
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles

from slotwise.common.errors import SlotwiseError

STATIC_DIRECTORY = Path(__file__).with_name("static")
THUMBNAIL_SIDE = 192
RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}


def create_app(page_name: str) -> FastAPI:
    """Returns an app that serves the file `page_name` of STATIC_DIRECTORY at "/". A SlotwiseError gives status 400."""
    app = FastAPI(openapi_url=None)

    @app.middleware("http")
    async def reject_cross_site_request(
        request: Request, call_next: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        is_page = (request.method, request.url.path) == ("GET", "/")  # it holds no data, so any site may link to it
        if not (is_page or _is_same_origin(request)):
            return JSONResponse({"detail": "only this server's own page may call it"}, 403)
        response = await call_next(request)
        response.headers.update(RESPONSE_HEADERS)
        return response

    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])  # prevents DNS rebinding

    @app.exception_handler(SlotwiseError)
    def handle_user_error(request: Request, error: SlotwiseError) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, 400)

    @app.exception_handler(RequestValidationError)
    def handle_invalid_request(request: Request, error: RequestValidationError) -> JSONResponse:
        details = error.errors()[0]
        return JSONResponse({"detail": f"{'.'.join(map(str, details['loc'][1:]))}: {details['msg']}"}, 422)

    @app.get("/")
    def get_page() -> FileResponse:
        return FileResponse(STATIC_DIRECTORY / page_name)

    app.mount("/static", StaticFiles(directory=STATIC_DIRECTORY))
    return app


def _is_same_origin(request: Request) -> bool:
    """A client that is not a browser sends neither header."""
    origin = f"http://{request.headers['host']}"
    fetch_site = request.headers.get("sec-fetch-site", "none")
    return fetch_site in ("same-origin", "none") and request.headers.get("origin", origin) == origin


def run_app(app: FastAPI, port: int, on_ready: Callable[[str], None]) -> None:
    """Calls `on_ready` with the page's URL, then serves until interrupted."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise SlotwiseError(f"cannot listen on port {port} ({cause}); choose another --port") from error
    on_ready(f"http://127.0.0.1:{listener.getsockname()[1]}")
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
