"""NMBT's settings. tune_configs/recipes has the published ones, the baselines and the ablations."""

from typing import Literal

from pydantic import Field

from slotwise.models.mil.config import SightSettings
from slotwise.models.training_config import TrainingConfig
from slotwise.text.pretrained import VectorSettings


class NmbtConfig(TrainingConfig, VectorSettings, SightSettings):
    budget: int = Field(40_000, ge=1)  # dialogues
    batch_size: int = Field(16, ge=1)  # dialogues
    learning_rate: float = Field(4e-3, gt=0)
    weight_decay: float = Field(0.02, ge=0)
    text_stage: float = Field(0.1, ge=0, lt=1)  # the fraction of epochs that train equation 9 alone (section 4.3)

    # attention: equations 13 to 19. concatenation: w/o Attn. rnn: equation 9, with any images fed to the RNN.
    combine: Literal["attention", "concatenation", "rnn"] = "attention"
    previous_belief: bool = True  # a fourth source of evidence
    pointer: bool = True  # attends over the dialogue's images; false: the mean of this turn's

    projection: int = Field(96, ge=0)  # a learned layer narrows the word vectors to this; 0: none
    rnn_size: int = Field(96, ge=1)  # of both RNNs
    layers: int = Field(1, ge=1)  # of both RNNs
    max_pooling: bool = True  # a text is the RNN's largest output beside its last, so that an early word is not lost
    evidence_size: int = Field(100, ge=1)  # the paper's h
    dropout: float = Field(0.1, ge=0, lt=1)
    word_dropout: float = Field(0.05, ge=0, lt=1)

    @property
    def text_size(self) -> int:
        return self.rnn_size * (1 + self.max_pooling)

    @property
    def source_count(self) -> int:
        """The user's images, the system's images, the user's text, and possibly the previous state."""
        return 4 if self.previous_belief else 3

    def count_pretraining_epochs(self, epochs: int) -> int:
        return 0 if self.combine == "rnn" else min(round(epochs * self.text_stage), epochs - 1)
