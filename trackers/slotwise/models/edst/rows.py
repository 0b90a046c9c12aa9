"""The features f1, f2 and f3 (EDST section 3.2) of one stack of networks.

Entities that a turn does not touch (no match, no act, not in the previous state) all have the same features, so each
network has one background row for each hypothesis that stands for all of them. The result is exact.

Axes: N networks, H hypotheses, R rows of a network, P words with margins, C channels, A rows that have an act.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from slotwise.models.base import Arrays
from slotwise.models.edst.config import EdstConfig
from slotwise.models.edst.layout import ACT_COUNT, ANY_VALUE, CONFIRM_OTHER, DOT, NO_ACT, StackLayout


@dataclass
class StackInputs:
    """The sparse features of a batch. Each entry starts with a hypothesis and an entity."""

    matches: list[tuple[int, int, int, int, float]] = field(default_factory=list)  # word index, channel, strength
    priors: list[tuple[int, int, float, float]] = field(default_factory=list)  # p(like), p(dislike)
    value_acts: list[tuple[int, int, int]] = field(default_factory=list)  # CONFIRM_OTHER marks the only confirmed one
    slot_acts: list[tuple[int, int, int]] = field(default_factory=list)  # for every row of the entity's network


class RowBuilder:
    def __init__(self, stack: StackLayout, config: EdstConfig, is_slot_entity: Sequence[bool]) -> None:
        self.stack, self._config, self._is_slot_entity = stack, config, is_slot_entity
        self._network_of = {entity: index for index, network in enumerate(stack.entities) for entity in network}
        self._span, self._channel_count = max(config.windows), config.channel_count

    def build_rows(
        self, inputs: StackInputs, hypothesis_count: int, length: int, needed_HE: np.ndarray | None = None
    ) -> tuple[Arrays, dict[tuple[int, int], int]]:
        """Returns the arrays, and the row of each (hypothesis, entity) that is not a background row.

        With `needed_HE`, only the rows of those entities are correct.
        """
        network_of, network_count = self._network_of, len(self.stack.entities)
        matches = inputs.matches if needed_HE is None else [one for one in inputs.matches if needed_HE[one[:2]]]
        hypotheses = [list(range(hypothesis_count)) for _ in range(network_count)]
        rows: dict[tuple[int, int], int] = {}
        keys = (
            [one[:2] for one in matches] + [one[:2] for one in inputs.priors] + [one[:2] for one in inputs.value_acts]
        )
        for key in dict.fromkeys(keys):
            network_rows = hypotheses[network_of[key[1]]]
            rows[key] = len(network_rows)
            network_rows.append(key[0])
        row_count = max(map(len, hypotheses))
        hypotheses_NR = np.array([one + [0] * (row_count - len(one)) for one in hypotheses])
        flat_rows = {key: network_of[key[1]] * row_count + row for key, row in rows.items()}

        margin, padded_length, width = (self._span - 1) // 2, length + self._span - 1, self._channel_count
        channels_NRPC = np.zeros((network_count, row_count, padded_length, width), np.float32)
        if matches:
            cells = [(flat_rows[h, e] * padded_length + word + margin) * width + c for h, e, word, c, _ in matches]
            channels_NRPC.put(cells, [match[4] for match in matches])
        if width > ANY_VALUE:
            self._fill_any_value(channels_NRPC, inputs, hypotheses_NR, hypothesis_count)
        arrays: Arrays = {"hypotheses": hypotheses_NR, "channels": channels_NRPC}
        if self.stack.is_recurrent:
            priors_NR3 = np.zeros((network_count * row_count, 3), np.float32)
            priors_NR3[:, 2] = 1
            if inputs.priors:
                probabilities = [(like, dislike, max(1 - like - dislike, 0)) for _, _, like, dislike in inputs.priors]
                priors_NR3[[flat_rows[prior[:2]] for prior in inputs.priors]] = probabilities
            arrays["priors"] = priors_NR3.reshape(network_count, row_count, 3)
        if inputs.slot_acts or inputs.value_acts:
            arrays |= self._build_acts(inputs, hypotheses, rows, row_count)
        return {f"{self.stack.name}_{name}": array for name, array in arrays.items()}, flat_rows

    def _fill_any_value(
        self, channels_NRPC: np.ndarray, inputs: StackInputs, hypotheses_NR: np.ndarray, hypothesis_count: int
    ) -> None:
        """This channel is the strongest string match of any value of the network."""
        margin, padded_length = (self._span - 1) // 2, channels_NRPC.shape[2]
        strengths: dict[int, float] = {}
        for hypothesis, entity, word, channel, strength in inputs.matches:
            if channel != DOT and not self._is_slot_entity[entity]:
                cell = (self._network_of[entity] * hypothesis_count + hypothesis) * padded_length + word + margin
                strengths[cell] = max(strength, strengths.get(cell, 0))
        if strengths:
            strengths_NHP = np.zeros((len(hypotheses_NR), hypothesis_count, padded_length), np.float32)
            strengths_NHP.put(list(strengths), list(strengths.values()))
            channels_NRPC[..., ANY_VALUE] = strengths_NHP[np.arange(len(hypotheses_NR))[:, None], hypotheses_NR]

    def _build_acts(
        self, inputs: StackInputs, hypotheses: list[list[int]], rows: dict[tuple[int, int], int], row_count: int
    ) -> Arrays:
        """Few rows have an act, so only those are listed: `act_rows` N × A, as flat indices, and their `act_gates`."""
        slot_acts: dict[int, dict[int, set[int]]] = {}
        for hypothesis, entity, act in inputs.slot_acts:
            slot_acts.setdefault(self._network_of[entity], {}).setdefault(hypothesis, set()).add(act)
        row_acts: list[dict[int, set[int]]] = [{} for _ in hypotheses]
        for network, acts in slot_acts.items():
            row_acts[network] = {row: acts[h] for row, h in enumerate(hypotheses[network]) if h in acts}
        for hypothesis, entity, act in inputs.value_acts:
            of_network, row = row_acts[self._network_of[entity]], rows[hypothesis, entity]
            of_row = of_network.get(row, set())
            of_network[row] = of_row - {act} if act == CONFIRM_OTHER else of_row | {act}
        width = max(map(len, row_acts))
        rows_NA, gates_NA6 = (
            np.zeros((len(row_acts), width), np.int64),
            np.zeros((len(row_acts), width, ACT_COUNT), "f4"),
        )
        for network, of_network in enumerate(row_acts):
            if of_network:
                rows_NA[network, : len(of_network)] = [network * row_count + row for row in of_network]
                cells = [
                    column * ACT_COUNT + act for column, of_row in enumerate(of_network.values()) for act in of_row
                ]
                gates_NA6[network].put(cells, 1)
        if not self._config.residual_acts:  # the model opens the NO_ACT gate for every row, so these close it again
            gates_NA6[..., NO_ACT] = -gates_NA6.max(2)
        return {"act_rows": rows_NA, "act_gates": gates_NA6}
