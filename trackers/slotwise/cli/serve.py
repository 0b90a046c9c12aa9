import logging
import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from slotwise.cli.options import Model, OntologyFile, Overrides

log = logging.getLogger(__name__)
RAYLET_POLL_SECONDS = 0.5


def serve(
    model: Model,
    host: Annotated[str, Option(help="Any but a loopback address needs SLOTWISE_TOKEN and TLS.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 selects a free one.")] = 9000,
    tls_cert: Annotated[Path | None, Option(help="A PEM certificate chain.")] = None,
    tls_key: Annotated[Path | None, Option(help="Its PEM key.")] = None,
    behind_proxy: Annotated[
        bool, Option("--behind-proxy", help="A proxy terminates TLS. Needs SLOTWISE_TOKEN.")
    ] = False,
    http_port: Annotated[int | None, Option(help="Also serve HTTP and JSON on this port.")] = None,
    metrics_port: Annotated[int | None, Option(help="Serve Prometheus metrics on this port.")] = None,
    log_dialogues: Annotated[
        Path | None,
        Option(metavar="DIR", help="Store users' text and images, with the predictions, for `slotwise review`."),
    ] = None,
    ontology: OntologyFile = None,
    overrides: Overrides = None,
) -> None:
    """Serve a tracker over gRPC and HTTP until stopped, and print the address once it is ready. An alias is followed.

    Example: slotwise serve models:/woz-edst@champion --set max_replicas=4
    """
    from slotwise.common.settings import apply_overrides
    from slotwise.serving.settings import parse_serve_settings

    tls = {"tls_cert": tls_cert, "tls_key": tls_key, "behind_proxy": behind_proxy}
    ports = {"port": port, "http_port": http_port, "metrics_port": metrics_port}
    options = {"host": host, "ontology": ontology, "log_dialogues": log_dialogues} | ports | tls
    settings = parse_serve_settings(apply_overrides(options, overrides or ()))
    settings.load_secrets()  # reports errors before the slow imports
    from slotwise.runtime.session import check_raylet
    from slotwise.serving.application import run_server

    with suppress(KeyboardInterrupt), run_server(model, settings) as address:
        target = f"grpcs://{address}" if tls_cert else address
        if settings.http_port:
            scheme = "https" if settings.tls_cert else "http"
            log.info("The HTTP API is at %s://%s/openapi.json", scheme, settings.format_address(settings.http_port))
        log.info("Serving %s until Ctrl-C. Next: slotwise chat --server %s", model, target)
        try:
            print(address, flush=True)
            while True:
                check_raylet()
                time.sleep(RAYLET_POLL_SECONDS)
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a repeated signal must not interrupt the calls in progress
