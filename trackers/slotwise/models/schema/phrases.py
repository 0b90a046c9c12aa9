"""Embeds an ontology's phrases for a schema tracker. Cached phrases need no torch."""

from dataclasses import replace

import numpy as np

from slotwise.common.hub import fetch_model_directory
from slotwise.common.serialization import SerializedModule
from slotwise.dialogue.ontology import Ontology
from slotwise.models.bundle import MODEL, WORDS, Bundle
from slotwise.models.schema.index import PHRASES, list_phrases
from slotwise.text.pretrained import embed_phrases


def add_phrase_vectors(words: SerializedModule, phrases: list[str]) -> SerializedModule:
    """The first of `phrases` is empty, and its vector is zero."""
    vectors = embed_phrases(fetch_model_directory(words.assets["pretrained"]), phrases[1:])
    return words._replace(tensors=words.tensors | {PHRASES: np.pad(vectors, ((1, 0), (0, 0))).astype(np.float16)})


def set_ontology(bundle: Bundle, ontology: Ontology) -> Bundle:
    """No trained weight depends on the ontology, so only its phrases are embedded again."""
    words = add_phrase_vectors(bundle.parts[WORDS], list_phrases(ontology))
    return replace(bundle, ontology=ontology).with_parts({WORDS: words, MODEL: bundle.parts[MODEL]})
