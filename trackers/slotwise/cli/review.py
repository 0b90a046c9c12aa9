import logging
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument

from slotwise.cli.options import PagePort
from slotwise.cli.page import require_web_libraries, serve_page

log = logging.getLogger(__name__)


def review(
    log_directory: Annotated[Path, Argument(metavar="DIR", help="What `serve --log-dialogues` wrote.")],
    out: Annotated[Path, Argument(help="A new dataset directory, or one to continue.")],
    port: PagePort = 7861,
) -> None:
    """Accept or correct the least confident logged turns in the browser, and write them as a dataset.

    Example: slotwise review logs reviewed
    """
    require_web_libraries()
    from slotwise.interactive.review.app import build_app
    from slotwise.interactive.review.queue import ReviewQueue

    queue = ReviewQueue(log_directory, out)
    log.info("%d turns are reviewed, and %d remain", queue.count_reviewed(), queue.count_remaining())
    with suppress(KeyboardInterrupt):
        serve_page(build_app(queue), port)
    if queue.count_reviewed():
        command = shlex.join(["slotwise", "check", str(out)])
        log.info("%s has %d reviewed turns. Next: %s", out, queue.count_reviewed(), command)
