"""AdamW with the learning rate schedule, gradient clipping and loss scaling."""

import torch
from torch import Tensor, nn

from slotwise.common.device import get_autocast_dtype
from slotwise.models.module import Model

WARM_UP_FRACTION = 0.03  # of all examples


class ScheduledOptimizer:
    def __init__(self, model: Model, total_examples: int) -> None:
        """`total_examples` counts all epochs."""
        self._config, self._total_examples = model.config, total_examples
        self._parameters = list(model.parameters())
        self.adamw = torch.optim.AdamW(model.list_parameter_groups(), fused=True)
        self._peak_rates = [group["lr"] for group in self.adamw.param_groups]
        device = self._parameters[0].device
        self.scaler = torch.amp.GradScaler(device.type, enabled=get_autocast_dtype(device) == torch.float16)

    def accumulate_gradient(self, loss: Tensor) -> None:
        self.scaler.scale(loss).backward()

    def step(self, start: int, end: int) -> None:
        """Applies the accumulated gradient, which belongs to the examples from `start` to `end` of `total_examples`."""
        warm_up, remaining = end / (WARM_UP_FRACTION * self._total_examples), 1 - start / self._total_examples
        for group, peak_rate in zip(self.adamw.param_groups, self._peak_rates, strict=True):
            group["lr"] = peak_rate * min(warm_up, remaining) if self._config.decay else peak_rate
        self.scaler.unscale_(self.adamw)
        nn.utils.clip_grad_norm_(self._parameters, self._config.clip, foreach=True)
        self.scaler.step(self.adamw)
        self.scaler.update()
        self.adamw.zero_grad()
