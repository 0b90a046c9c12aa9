from contextlib import suppress

from slotwise.cli.opening import open_catalog, open_tracker
from slotwise.cli.options import Catalog, LocalModel, OntologyFile, PagePort, Server
from slotwise.cli.page import require_web_libraries, serve_page


def playground(
    model: LocalModel = None,
    server: Server = None,
    catalog: Catalog = None,
    ontology: OntologyFile = None,
    port: PagePort = 7860,
) -> None:
    """Try a tracker in the browser, as a shop assistant if there is a catalog, and print the page's address.

    Example: slotwise playground models:/shop@champion --catalog shop
    """
    require_web_libraries()
    from slotwise.interactive.playground import build_app

    products = open_catalog(catalog)
    with suppress(KeyboardInterrupt):
        tracker = open_tracker(model, server, ontology, products)
        serve_page(build_app(tracker, model or server or "", products), port)
