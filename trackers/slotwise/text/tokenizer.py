"""Splits text into normalized words."""

import logging
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from slotwise.common.environment import get_cache_directory
from slotwise.dialogue.inputs import normalize_utterance
from slotwise.dialogue.ontology import Ontology, normalize_text

# A negative number, a decimal or a time is one word, so that no part of it matches another number.
NUMBER = r"(?<![\w-])-\d+(?:[.:]\d+)*|\d+(?:[.:]\d+)+"
WORD = re.compile(rf"{NUMBER}|\w+(?:'\w+)?|[^\w\s]")


def list_surface_forms(ontology: Ontology) -> Iterable[str]:
    """Yields every name, value and synonym of the ontology."""
    for name, slot in ontology.slots.items():
        yield from (name, *slot.values, *(form for forms in slot.synonyms.values() for form in forms))
    yield from (*ontology.requestable, *ontology.dont_care_synonyms)
    yield from (form for forms in ontology.slot_synonyms.values() for form in forms)


class Tokenizer:
    def __init__(self, ontology: Ontology) -> None:
        self.segmenter = _build_chinese_segmenter(list_surface_forms(ontology)) if ontology.language == "zh" else None

    def __call__(self, text: str) -> list[str]:
        normalized = normalize_utterance(text)
        if self.segmenter is None:
            return WORD.findall(normalized)
        words: list[str] = []
        for index, part in enumerate(re.split(f"({NUMBER})", normalized, flags=re.ASCII)):
            # Without the HMM an unknown word is split into characters, which all have vectors.
            words += [part] if index % 2 else self.segmenter.cut(part, HMM=False)
        return [word for word in words if not word.isspace()]


def _build_chinese_segmenter(user_dictionary: Iterable[str]) -> Any:
    with warnings.catch_warnings(action="ignore"):  # its source has invalid escape sequences
        import jieba

    jieba.setLogLevel(logging.CRITICAL)
    segmenter = jieba.Tokenizer()
    segmenter.tmp_dir = str(get_cache_directory())  # by default it would unmarshal a file from the shared /tmp
    with suppress(OSError):  # it works without its cache
        get_cache_directory().mkdir(parents=True, exist_ok=True)
    for form in user_dictionary:
        segmenter.add_word(normalize_text(form))
    return segmenter
