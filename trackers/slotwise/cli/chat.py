from slotwise.cli.opening import open_catalog, open_tracker
from slotwise.cli.options import Catalog, LocalModel, OntologyFile, Server


def chat(
    model: LocalModel = None, server: Server = None, catalog: Catalog = None, ontology: OntologyFile = None
) -> None:
    """Talk to a tracker in the terminal, and watch its state, probabilities and evidence.

    Example: slotwise chat models:/shop@champion --catalog shop
    """
    from slotwise.interactive.chat import run_chat

    products = open_catalog(catalog)
    run_chat(open_tracker(model, server, ontology, products), products)
