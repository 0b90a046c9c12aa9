"""`SchemaModel` on ONNX Runtime."""

from pathlib import Path

from slotwise.models.base import Arrays
from slotwise.models.bundle import WORDS, Bundle
from slotwise.models.graph_model import GraphModel
from slotwise.models.schema.index import PHRASES


class SchemaGraph(GraphModel):
    graph_path = Path(__file__).with_name("model.onnx")

    def __init__(self, bundle: Bundle) -> None:
        tables = bundle.parts[WORDS].tensors
        super().__init__(bundle, {"token_embeddings": tables["vectors"], "phrase_embeddings": tables[PHRASES]})
        self._heads = self.create_stage(self.output_names)

    def run_heads(self, batch: Arrays) -> Arrays:
        return self._heads(batch)
