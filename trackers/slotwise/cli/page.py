"""What the commands that serve a web page share."""

import logging
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fastapi import FastAPI

log = logging.getLogger(__name__)


def require_web_libraries() -> None:
    from slotwise.common.errors import SlotwiseError

    for name in ("fastapi", "uvicorn"):
        if not find_spec(name):
            raise SlotwiseError(f"{name} is missing; install Slotwise with its `playground` extra")


def serve_page(app: FastAPI, port: int) -> None:
    """Prints the page's address, then serves until interrupted."""
    from slotwise.interactive.web import run_app

    def print_address(address: str) -> None:
        log.info("Until Ctrl-C. Next: open this in a browser")
        print(address, flush=True)

    run_app(app, port, print_address)
