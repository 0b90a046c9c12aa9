"""Loads the tracker and the catalog for the commands that take either a MODEL or --server."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from slotwise.data.search import Catalog
    from slotwise.dialogue.conversation import BaseTracker

CONNECT_TIMEOUT_SECONDS = 4  # a wrong address must fail quickly; later calls keep the client's default timeout


def open_tracker(
    model: str | None, server: str | None, ontology: Path | None = None, catalog: Catalog | None = None
) -> BaseTracker:
    """Without `ontology`, a built-in model tracks the slots of `catalog`."""
    import slotwise
    from slotwise.dialogue.conversation import BaseTracker

    if bool(model) == bool(server):
        raise slotwise.SlotwiseError("give either a MODEL or --server HOST:PORT")
    if server and ontology:
        raise slotwise.SlotwiseError("--ontology cannot change a running server; give it to `slotwise serve`")
    if server:
        return slotwise.connect(server, connect_timeout=CONNECT_TIMEOUT_SECONDS)
    from slotwise.models.schema.builtin import is_builtin

    catalog_ontology = catalog.ontology if catalog is not None and is_builtin(model or "") else None
    if not isinstance(tracker := slotwise.load(model or "", ontology=ontology or catalog_ontology), BaseTracker):
        raise slotwise.SlotwiseError(f"{model}: a concept learner is not a tracker; use `slotwise tag`")
    return tracker


def open_catalog(dataset_directory: Path | None) -> Catalog | None:
    if dataset_directory is None:
        return None
    from slotwise.data.search import Catalog

    return Catalog(dataset_directory)
