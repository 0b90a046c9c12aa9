"""The `slotwise` command."""

import atexit
import gc
import logging
import os
import signal
import sys
import warnings
from importlib import import_module
from typing import Annotated

import typer

from slotwise.common import environment

COMMAND_MODULES = (  # in the order of --help
    *("demo", "import_", "check", "simulate", "extract", "train", "tune", "extend"),
    *("evaluate", "chat", "playground", "track", "tag"),
    *("register", "versions", "promote", "rollback", "serve", "review"),
)

app = typer.Typer(
    help="Track what a user wants from text, speech hypotheses and product images. Start with: slotwise demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module_name in COMMAND_MODULES:
    app.command(module_name.rstrip("_"))(getattr(import_module(f"slotwise.cli.{module_name}"), module_name))


def _print_version(requested: bool) -> None:
    if requested:
        from importlib.metadata import version

        print(version("slotwise"))
        raise typer.Exit


@app.callback()
def _parse_global_options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


class _ConsoleHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from slotwise.common.progress import console

        console.print(("warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())


def main() -> None:
    environment.set_defaults(environment.RAY | environment.MLFLOW)  # libraries read some of these when imported
    gc.set_threshold(50_000)  # imports and datasets create millions of long-lived objects, and few cycles
    atexit.register(_skip_final_collection)
    log = logging.getLogger("slotwise")
    log.addHandler(_ConsoleHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    if not sys.warnoptions:
        warnings.simplefilter("ignore")  # users cannot act on libraries' deprecation warnings
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:  # nohup sets SIGHUP to be ignored
            signal.signal(number, signal.default_int_handler)  # cleans up as Ctrl-C does
    try:
        app()
    except Exception as error:
        if os.environ.get("SLOTWISE_DEBUG") or not (message := format_user_error(error)):
            raise
        sys.exit(f"error: {message}")


def _skip_final_collection() -> None:
    """The collection takes a second. Without it, Triton's bindings print a report of leaked objects."""
    if "triton" not in sys.modules:
        gc.freeze()


def format_user_error(error: Exception) -> str | None:
    """One line for an error that the user can fix; None for a bug."""
    from slotwise.common.errors import SlotwiseError, raise_if_disk_full

    try:
        raise_if_disk_full(error)
    except SlotwiseError as disk_error:
        return str(disk_error)
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}; check the path and its permissions"
    return str(error) if isinstance(error, SlotwiseError | OSError) else None
