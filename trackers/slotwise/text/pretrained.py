"""The table of word vectors that a bundle carries: from a GloVe or word2vec file, or from a hub encoder."""

import hashlib
import heapq
import json
import logging
import re
import uuid
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import numpy as np
from pydantic import Field

from slotwise.common.environment import get_cache_directory
from slotwise.common.errors import SlotwiseError
from slotwise.common.hub import fetch_model_directory, resolve_revision
from slotwise.common.progress import track_progress
from slotwise.common.serialization import SerializedModule
from slotwise.common.settings import Settings
from slotwise.dialogue.ontology import Ontology, normalize_text
from slotwise.text.tokenizer import Tokenizer, list_surface_forms
from slotwise.text.vectors import normalize_rows

log = logging.getLogger(__name__)
ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MAX_PHRASE_TOKENS = 48
FILE_SUFFIXES = (".txt", ".vec")


class VectorSettings(Settings):
    vectors: str | None = None  # a text file of vectors, or a hub encoder; by default, one for the language
    vocabulary: int = Field(20_000, ge=0)  # common words kept beside those of the training data


def get_default_encoder(ontology: Ontology) -> str:
    return ENGLISH_ENCODER if ontology.language == "en" else MULTILINGUAL_ENCODER


def build_word_table(config: VectorSettings, ontology: Ontology, data_words: Iterable[str]) -> SerializedModule:
    """Returns vectors for the ontology's words, `data_words` and common words, in an order that reveals nothing."""
    tokenize = Tokenizer(ontology)
    required = {*(word for form in list_surface_forms(ontology) for word in tokenize(form)), *data_words}
    source = config.vectors or get_default_encoder(ontology)
    if Path(source).is_file() or source.endswith(FILE_SUFFIXES):
        words, vectors = _read_vector_file(Path(source), required, config.vocabulary)
        return SerializedModule({"words": words}, {"vectors": normalize_rows(vectors).astype(np.float16)})
    directory = fetch_model_directory(source)
    common = _list_common_words(directory, tokenize, alphabet=set("".join(required)), count=config.vocabulary)
    words = list(dict.fromkeys([*sorted(required.difference(common)), *common]))
    vectors = embed_phrases(directory, words)
    vectors -= vectors.mean(0)  # an encoder's outputs share one large direction, which makes all words similar
    assets = {"words": words, "pretrained": resolve_revision(source)}
    return SerializedModule(assets, {"vectors": normalize_rows(vectors).astype(np.float16)})


def _read_vector_file(path: Path, required: set[str], common_count: int) -> tuple[list[str], np.ndarray]:
    """Reads GloVe's or word2vec's text format, which is sorted by frequency."""
    table: dict[str, np.ndarray] = {}
    size = line_number = 0
    try:
        with path.open(encoding="utf-8-sig") as file:
            for line_number, line in enumerate(file, 1):  # noqa: B007 - the errors below name it
                first_field = line.split(None, 1)
                if not first_field or (not size and re.fullmatch(r"\d+\s+\d+", line.strip())):
                    continue
                word = normalize_text(first_field[0])
                if word in table or not (word in required or len(table) < max(common_count, 1)):
                    continue
                fields = line.split()
                size = size or len(fields) - 1
                if len(fields) > size + 1 and not re.fullmatch(r"-?\d[\d.e-]*", fields[1]):
                    continue  # GloVe has a few entries of several words
                table[word] = np.array(fields[1:], np.float32).reshape(size)
                if not (size and np.isfinite(table[word]).all()):
                    raise ValueError
    except OSError as error:
        raise SlotwiseError(f"{path}: {error.strerror}; check the `vectors` setting") from error
    except ValueError as error:
        raise SlotwiseError(
            f"{path}:{line_number or 1}: expected a word and {size or 'its'} numbers; "
            "use GloVe's or word2vec's text format"
        ) from error
    if not table:
        raise SlotwiseError(f"{path}: holds no vectors; use GloVe's or word2vec's text format")
    log.info("%s has vectors for %d of the data's %d words", path, len(required & table.keys()), len(required))
    return list(table), np.stack(list(table.values()))


def _list_common_words(directory: Path, tokenize: Tokenizer, alphabet: set[str], count: int) -> list[str]:
    if tokenize.segmenter:
        frequency = tokenize.segmenter.FREQ
        return heapq.nlargest(count, frequency, key=frequency.get)
    if not (directory / "tokenizer.json").exists():
        raise SlotwiseError(
            f"{directory}: no tokenizer.json; set `vectors` to a text encoder or a file of word vectors"
        )
    # A tokenizer lists its tokens roughly by frequency; SentencePiece marks those that start a word.
    vocabulary = json.loads((directory / "tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]
    tokens = vocabulary if isinstance(vocabulary, dict) else (token[1:] for token, _ in vocabulary if token[0] == "▁")
    words = dict.fromkeys(normalize_text(token) for token in tokens if token.isalpha())
    return list(islice((word for word in words if word.isascii() or alphabet.issuperset(word)), count))


def embed_phrases(directory: Path, words: list[str]) -> np.ndarray:
    """Returns each phrase's mean output of the encoder. Results are cached, since most recur in every dataset."""
    weights = (directory / "model.safetensors").resolve()
    identity = hashlib.sha256(f"{weights}:{weights.stat().st_mtime_ns}:{MAX_PHRASE_TOKENS}".encode()).hexdigest()[:16]
    cache = get_cache_directory() / "words" / identity
    cached: dict[str, np.ndarray] = {}
    for file in sorted(cache.glob("*.json")):
        part = SerializedModule.load(cache, file.stem)
        cached |= zip(part.assets["words"], part.tensors["vectors"], strict=True)
    if new := [word for word in words if word not in cached]:
        vectors = _run_encoder(directory, new)
        cache.mkdir(parents=True, exist_ok=True, mode=0o700)  # the words come from users' dialogues
        SerializedModule({"words": new}, {"vectors": vectors}).save(cache, uuid.uuid4().hex)
        cached |= zip(new, vectors, strict=True)
    return normalize_rows(np.stack([cached[word] for word in words]).astype(np.float32))


def _run_encoder(directory: Path, words: list[str]) -> np.ndarray:
    import torch
    import transformers

    from slotwise.text.encoder import load_transformers_model

    tokenizer = transformers.AutoTokenizer.from_pretrained(directory)
    encoder = load_transformers_model(directory)
    tokens = tokenizer(words, truncation=True, max_length=MAX_PHRASE_TOKENS)["input_ids"]
    lengths = np.array([len(ids) for ids in tokens])
    vectors = np.zeros((len(words), encoder.config.hidden_size), np.float16)
    with torch.inference_mode(), track_progress("Deriving word vectors", len(words)) as advance:
        for length in np.unique(lengths):  # equal lengths need no padding
            rows = np.flatnonzero(lengths == length)
            for batch in np.array_split(rows, -(-len(rows) // 256)):
                vectors[batch] = encoder(torch.tensor([tokens[row] for row in batch])).last_hidden_state.mean(1).numpy()
                advance(len(batch))
    return vectors
