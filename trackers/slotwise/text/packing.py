"""Lays out sequences in rows for a text encoder.

Axes: T the tokens of all sequences, B rows, W the width of a row.
"""

import heapq
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

ROW_TOKENS = 96  # short sequences share a row of about this size, so that little of a batch is padding
PADDING = -1
EncoderConfig = Mapping[str, Any]  # the content of a `transformers` config.json


def is_bert(config: EncoderConfig) -> bool:
    """Whether the architecture is the original BERT, for which shared rows and int8 inference are implemented."""
    is_absolute = config.get("position_embedding_type", "absolute") == "absolute"
    return (config["model_type"], config.get("hidden_act")) == ("bert", "gelu") and is_absolute


def pack_sequences(lengths: Sequence[int], config: EncoderConfig) -> dict[str, np.ndarray]:
    """Returns the arrays that a text encoder needs beside the embeddings of sequences of these `lengths`."""
    token_count = sum(lengths)
    row_count = min(len(lengths), -(-token_count // ROW_TOKENS)) if is_bert(config) else len(lengths)
    rows = [(0, row) for row in range(row_count)]  # a heap of (tokens so far, row)
    row_indices, columns = [0] * len(lengths), [0] * len(lengths)
    for sequence in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        columns[sequence], row_indices[sequence] = used, row = rows[0]
        heapq.heapreplace(rows, (used + lengths[sequence], row))
    width = max(rows)[0]
    sequences_T = np.repeat(np.arange(len(lengths)), lengths)
    positions_T = np.arange(token_count) - np.array(list(accumulate(lengths, initial=0)))[sequences_T]
    cells_T = (np.array(row_indices) * width + columns)[sequences_T] + positions_T
    tokens_BW, sequences_BW = np.zeros((row_count, width), np.int64), np.full((row_count, width), PADDING)
    tokens_BW.put(cells_T, np.arange(token_count))
    sequences_BW.put(cells_T, sequences_T)
    return {
        "sequence_lengths": np.array(lengths),
        "token_positions": positions_T,
        "token_cells": cells_T,
        "row_tokens": tokens_BW,
        "row_sequences": sequences_BW,
    }
