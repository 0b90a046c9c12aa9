"""The template baseline has no weights: its featurizer's arrays are already its outputs."""

from collections.abc import Sequence

from torch import Tensor

from slotwise.common.serialization import SerializedModule
from slotwise.data.examples import ExampleSequence
from slotwise.models.bundle import MODEL, Bundle
from slotwise.models.module import Batch, Model
from slotwise.models.template.featurizer import learn_templates


class TemplateModel(Model):
    @classmethod
    def initialize(cls, bundle: Bundle, sample: Sequence[ExampleSequence]) -> Bundle:
        examples = [example for item in sample for example in item]
        templates = learn_templates(bundle.ontology, examples, bundle.config["dictionary"])
        return bundle.with_parts({MODEL: SerializedModule({"templates": templates}, {})})

    def forward(self, batch: Batch) -> Batch:
        return batch

    def compute_loss(self, outputs: Batch, batch: Batch) -> Tensor:
        return outputs["requested"].new_zeros(())
