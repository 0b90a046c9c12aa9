"""`FusionModel` on ONNX Runtime."""

from pathlib import Path

import numpy as np

from slotwise.models.base import Arrays
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.graph_model import GraphModel

POINTER_OUTPUTS = {"image_log_probabilities", "reference_counts", "slot_images"}


class FusionGraph(GraphModel):
    graph_path = Path(__file__).with_name("model.onnx")

    def __init__(self, bundle: Bundle) -> None:
        ontology, has_pointer = bundle.ontology, bundle.parts[MODEL].assets["has_pointer"]
        counts_S = np.array([len(slot.values) for slot in ontology.slots.values()])
        buffers = {
            "token_embeddings": bundle.parts[WORDS].tensors["vectors"],
            "slots.value_slots": np.arange(len(counts_S)).repeat(counts_S),
            "slots.slot_offsets": counts_S.cumsum() - counts_S,
        }
        modules = {"requests.": bool(ontology.requestable), "pointer.": has_pointer}
        super().__init__(bundle, buffers, tuple(prefix for prefix, is_present in modules.items() if not is_present))
        outputs = self.output_names if ontology.requestable else self.output_names - {"requested"}
        self._text_heads = self.create_stage(outputs - POINTER_OUTPUTS)
        self._image_heads = self.create_stage(outputs) if has_pointer else self._text_heads

    def run_heads(self, batch: Arrays) -> Arrays:
        heads = self._image_heads if "image_mask" in batch else self._text_heads
        return {"requested": np.zeros((len(batch["mixture"]), 0), np.float32)} | heads(batch)
