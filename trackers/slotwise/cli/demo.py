from pathlib import Path
from typing import Annotated

from typer import Option


def demo(
    out: Annotated[
        Path | None, Option(help="A new directory for the shop and its models; by default slotwise-demo.")
    ] = None,
) -> None:
    """Draw a small shop, run every stage on it, and hold a conversation with images over gRPC.

    Example: slotwise demo
    """
    from slotwise.interactive.demo import DemoConfig, run_demo

    run_demo(out, DemoConfig())
