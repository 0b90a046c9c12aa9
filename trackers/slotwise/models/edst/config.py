"""EDST's settings. tune_configs/recipes/edst-paper.yaml has the published ones."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from slotwise.dialogue.ontology import Ontology
from slotwise.models.training_config import TrainingConfig
from slotwise.text.pretrained import VectorSettings


class EdstConfig(TrainingConfig, VectorSettings):
    budget: int = Field(140_000, ge=1)
    max_epochs: ClassVar[int] = 20
    batch_size: int = Field(64, ge=1)
    learning_rate: float = Field(1e-2, gt=0)
    weight_decay: float = Field(0.1, ge=0)

    # recurrent: predicts the whole state from the last one. turn: predicts what changed, and rules accumulate it.
    mode: Literal["auto", "recurrent", "turn"] = "auto"
    # What a turn builds on: the last labels, or their probabilities. auto: the probabilities in turn mode.
    carry: Literal["auto", "state", "belief"] = "auto"

    # The inputs of equation 3
    value_specific: bool = True  # false: the paper's -spec ablation
    dictionary: bool = True  # whether the ontology's synonyms are matched
    near_matches: bool = (
        True  # two more channels: partial or misspelled matches, and matches of the slot's other values
    )
    similarity_floor: float = Field(0.4, ge=-1, le=1)  # a lower dot product counts as 0
    neighbours: int | None = Field(3, ge=1)  # values of one slot that a word may be similar to
    most_linked: int | None = Field(48, ge=1)  # entities that one utterance may match or resemble
    projection: int = Field(64, ge=0)  # a learned layer narrows the word vectors to this; 0: none

    # The network of equations 4 and 5
    windows: list[Annotated[int, Field(ge=1, le=31)]] = Field([5], min_length=1)
    filters: int = Field(128, ge=1)  # for each window
    hidden: int = Field(96, ge=0)  # 0: as wide as the layer's input
    tied: bool = True  # one network for a slot and its values, and one for all requestable slots
    shared_filters: bool = True  # one convolution over the words serves all slots
    context: int | None = Field(None, ge=0)  # size of an LSTM over the sentence; by default 64 if recurrent, else 0
    shared_slots: bool = True  # slots share most weights, so that each learns from the others' examples
    own_weights: int = Field(8, ge=0)  # a slot's most frequent values get output weights of their own
    residual_acts: bool = True  # the sixth gate is always open, so that rare acts need learn only a difference

    dropout: float = Field(0.1, ge=0, lt=1)
    word_dropout: float = Field(0.03, ge=0, lt=1)
    match_dropout: float = Field(0.1, ge=0, lt=1)  # fraction of utterances whose string matches are weakened
    sampling: bool = False  # footnote 6's fixed label ratios, in place of every pair of turn and value

    @property
    def channel_count(self) -> int:
        return 4 if self.near_matches else 2

    def carries_belief(self, ontology: Ontology) -> bool:
        return self.carry == "belief" or (self.carry == "auto" and not self.is_recurrent(ontology))

    def is_recurrent(self, ontology: Ontology) -> bool:
        """Rules cannot tell adding a like from replacing one, so `multi` slots need the recurrence."""
        return self.mode == "recurrent" or (self.mode == "auto" and any(slot.multi for slot in ontology.slots.values()))

    def get_context_size(self, ontology: Ontology) -> int:
        """The LSTM feeds the shared filters, so there is none without them."""
        default = 64 if self.is_recurrent(ontology) else 0
        return (default if self.context is None else self.context) if self.shared_filters else 0
