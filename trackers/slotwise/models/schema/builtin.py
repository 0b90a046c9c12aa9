"""`builtin:base`, the pretrained schema tracker in the package.

Its directory is a bundle with two differences that keep it small. Large matrices are int8, with a scale for each row.
The fixed table of token embeddings and the tokenizer are not stored: they are those of the pretrained encoder.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
from safetensors import safe_open

from slotwise.common.errors import SlotwiseError
from slotwise.common.hub import WEIGHTS_FILE, fetch_model_directory
from slotwise.common.serialization import SerializedModule
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.schema.config import BASE_MODEL

BUILTIN_PREFIX = "builtin:"
BASE_DIRECTORY = Path(__file__).with_name("base")
SCALE_SUFFIX = ":scale"  # no parameter's name has a colon
MIN_QUANTIZED_SIZE = 100_000
TOKEN_EMBEDDINGS = "embeddings.word_embeddings.weight"


def compress_bundle(bundle: Bundle) -> Bundle:
    """Returns a schema tracker in the form that the package stores."""
    model, tensors = bundle.parts[MODEL], dict[str, np.ndarray]()
    for name, tensor in model.tensors.items():
        if tensor.ndim == 2 and tensor.size >= MIN_QUANTIZED_SIZE:
            scales = np.maximum(np.abs(tensor).max(1, keepdims=True), 1e-8) / 127
            tensors |= {name: np.round(tensor / scales).astype(np.int8), name + SCALE_SUFFIX: scales}
        else:
            tensors[name] = tensor.astype(np.float16)
    words = bundle.parts[WORDS]
    own_tensors = {name: tensor for name, tensor in words.tensors.items() if name != "vectors"}
    own_words = SerializedModule({"pretrained": words.assets["pretrained"]}, own_tensors)
    return replace(bundle, parts={}).with_parts({WORDS: own_words, MODEL: model._replace(tensors=tensors)})


def decompress_bundle(bundle: Bundle) -> Bundle:
    """The inverse of `compress_bundle`, up to rounding. It downloads the pretrained encoder if that is not cached."""
    model, words = bundle.parts[MODEL], bundle.parts[WORDS]
    tensors = {
        name: tensor.astype(np.float32) * model.tensors.get(name + SCALE_SUFFIX, 1)
        for name, tensor in model.tensors.items()
        if not name.endswith(SCALE_SUFFIX)
    }
    directory = fetch_model_directory(words.assets["pretrained"])
    with safe_open(directory / WEIGHTS_FILE, "numpy") as file:
        vectors = file.get_tensor(TOKEN_EMBEDDINGS).astype(np.float16)
    assets = words.assets | {"tokenizer": (directory / "tokenizer.json").read_text(encoding="utf-8")}
    parts = {
        WORDS: SerializedModule(assets, words.tensors | {"vectors": vectors}),
        MODEL: model._replace(tensors={name: np.asarray(tensor) for name, tensor in tensors.items()}),
    }
    return replace(bundle, parts=parts)


def is_builtin(model: str | Path) -> bool:
    return str(model).startswith(BUILTIN_PREFIX)


def load_builtin(name: str) -> Bundle:
    if name != BASE_MODEL:
        raise SlotwiseError(f"{name}: no such built-in model; use {BASE_MODEL}")
    return decompress_bundle(Bundle.load(BASE_DIRECTORY))
