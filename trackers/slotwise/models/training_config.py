"""The settings that the training loop reads. Each model's config adds its own to them."""

from typing import ClassVar, Self

from pydantic import Field

from slotwise.common.settings import Settings, declare_optional


class TrainingConfig(Settings):
    epochs: int | None = Field(None, ge=1)  # by default, as many as `budget` allows
    budget: int = Field(50_000, ge=1)  # examples to train on in all, so that the time does not grow with the data
    min_epochs: ClassVar[int] = 2
    max_epochs: ClassVar[int] = 20
    patience: int = Field(10, ge=1)  # epochs without a better dev score before stopping
    batch_size: int = Field(32, ge=1)  # over all workers together
    learning_rate: float = Field(1e-3, gt=0)
    decay: bool = True  # lowers the rate linearly to zero
    weight_decay: float = Field(0.0, ge=0)
    clip: float = Field(5.0, gt=0)  # the largest global norm of a gradient
    holdout: float = Field(0.0, ge=0, lt=1)  # selects on this fraction of train in place of dev
    threads: int | None = Field(1, ge=1)  # for each worker; null: its share of the cores. Small models gain nothing.
    checkpoint_seconds: float = Field(60, ge=0)  # the most training that a failure can cost
    # These are omitted from a dump at their defaults, so that a job of 0.2.0, which lacks them, keeps its name.
    loader_workers: int = declare_optional(0, ge=0)  # processes that featurize ahead of each worker's training step
    accumulation_steps: int = declare_optional(1, ge=1)  # forward passes that a worker splits its part of a batch into
    dev_turns: int | None = declare_optional(None, ge=1)  # the most that are scored after an epoch; by default, all

    def count_pretraining_epochs(self, epochs: int) -> int:
        """Returns how many of `epochs` pretrain the model, or a part of it."""
        return 0

    def count_ineligible_epochs(self, epochs: int) -> int:
        """Returns the number of initial epochs that model selection skips."""
        return min(self.count_pretraining_epochs(epochs), epochs - 1)

    def resolve_epochs(self, example_count: int) -> Self:
        """Returns a copy with `epochs` set, by default to what `budget` allows for `example_count`."""
        default_epochs = max(self.min_epochs, min(self.max_epochs, round(self.budget / example_count)))
        return self.model_copy(update={"epochs": self.epochs or default_epochs})
