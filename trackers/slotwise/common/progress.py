"""Progress on standard error: a bar in a terminal, and periodic log lines otherwise."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

log = logging.getLogger(__name__)
console = Console(stderr=True, highlight=False, markup=False, emoji=False, soft_wrap=True)
LOG_INTERVAL_SECONDS = 20


@contextmanager
def track_progress(description: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with each increment of progress."""
    show_bar = console.is_terminal and log.isEnabledFor(logging.INFO)
    with Progress(console=console, disable=not show_bar, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(description), total=total)
        last_log_time, completed = time.monotonic(), 0
        # The rate is measured from the first increment, because a job may start slowly or resume partway.
        first_time: float | None = None
        first_count = 0

        def advance(increment: int) -> None:
            nonlocal completed, last_log_time, first_time, first_count
            completed += increment
            bar.advance(task, increment)
            if first_time is None:
                first_time, first_count = time.monotonic(), completed
            if (
                not show_bar
                and first_count < completed < total
                and time.monotonic() - last_log_time > LOG_INTERVAL_SECONDS
            ):
                last_log_time = time.monotonic()
                remaining_seconds = (last_log_time - first_time) * (total - completed) / (completed - first_count)
                log.info("%s: %d%%, about %.0f s left", description, 100 * completed // total, remaining_seconds)

        yield advance


def iterate_with_progress[Item](description: str, items: Sequence[Item]) -> Iterator[Item]:
    with track_progress(description, len(items)) as advance:
        for item in items:
            yield item
            advance(1)
