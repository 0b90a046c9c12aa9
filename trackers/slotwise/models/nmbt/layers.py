"""Layers with separate weights for each slot, applied to all slots at once.

Axes: S slots, L steps, B sequences, H the hidden size.
"""

import torch
from torch import Tensor, nn


class SlotLinear(nn.Module):
    def __init__(
        self, slot_count: int, inputs: int, outputs: int, bias: bool = True, fan_in: Tensor | None = None
    ) -> None:
        """`fan_in` is each slot's number of inputs without padding, which scales its initial weights."""
        super().__init__()
        bound = inputs**-0.5 if fan_in is None else fan_in.view(-1, 1, 1) ** -0.5
        self.weight = nn.Parameter(torch.empty(slot_count, inputs, outputs).uniform_(-1, 1) * bound)
        self.bias = nn.Parameter(torch.empty(slot_count, 1, outputs).uniform_(-1, 1) * bound) if bias else None

    def forward(self, inputs: Tensor) -> Tensor:
        """Converts S × … × inputs to S × … × outputs."""
        flat = inputs.flatten(1, -2)
        outputs = torch.bmm(flat, self.weight) if self.bias is None else torch.baddbmm(self.bias, flat, self.weight)
        return outputs.view(*inputs.shape[:-1], -1)


class SlotGru(nn.Module):
    """The equations of `nn.GRU`."""

    def __init__(self, slot_count: int, inputs: int, size: int, layer_count: int) -> None:
        super().__init__()
        fan_in, sizes = torch.tensor([size]), [inputs, *[size] * (layer_count - 1)]
        self.input_layers = nn.ModuleList(SlotLinear(slot_count, one, 3 * size, fan_in=fan_in) for one in sizes)
        self.hidden_layers = nn.ModuleList(SlotLinear(slot_count, size, 3 * size) for _ in sizes)
        self.size = size

    def forward(
        self, inputs_SNH: Tensor, step_turns_LB: Tensor, turn_cells_N: Tensor, initial: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Returns each turn's output, and the last hidden state. That and `initial` are S × B × layers·H."""
        finals, size = [], self.size
        layers = zip(self.input_layers, self.hidden_layers, initial.split(size, 2), strict=True)
        for input_layer, hidden_layer, hidden_SBH in layers:
            steps, outputs = input_layer(inputs_SNH).index_select(1, step_turns_LB.flatten()), []
            for from_input in steps.split(step_turns_LB.shape[1], 1):
                input_gates, input_candidate = from_input.split([2 * size, size], 2)
                hidden_gates, hidden_candidate = hidden_layer(hidden_SBH).split([2 * size, size], 2)
                reset, update = (input_gates + hidden_gates).sigmoid().chunk(2, 2)
                candidate = torch.addcmul(input_candidate, reset, hidden_candidate).tanh()
                outputs.append(hidden_SBH := torch.lerp(candidate, hidden_SBH, update))
            finals.append(hidden_SBH)
            inputs_SNH = torch.cat(outputs, 1).index_select(1, turn_cells_N)
        return inputs_SNH, torch.cat(finals, 2)
