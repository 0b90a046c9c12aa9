import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotwise.common.errors import SlotwiseError
from slotwise.common.serialization import SerializedModule
from slotwise.text.pretrained import VectorSettings, build_word_table
from slotwise.text.vectors import WordVectors
from tests.helpers import build_restaurant_ontology

VECTORS = WordVectors(
    SerializedModule({"words": ["restaurant", "sea", "food"]}, {"vectors": np.eye(3, 8, dtype=np.float16)})
)


def read_table(path, text, **settings):
    path.write_text(text)
    return build_word_table(VectorSettings(vectors=str(path), **settings), build_restaurant_ontology(), ["zebra"])


@pytest.mark.parametrize("header", ["", "5 2\n"])
def test_vector_file_gives_common_and_required_words(tmp_path, header):
    part = read_table(tmp_path / "v.txt", header + "The 3 4\nthe 1 0\n\nrare 1 1\nzebra 0 2 \nThai 1 0\n", vocabulary=1)
    assert part.assets["words"] == ["the", "zebra", "thai"]
    assert np.allclose(part.tensors["vectors"], [[0.6, 0.8], [0, 1], [1, 0]], atol=1e-3)


@pytest.mark.parametrize("row", ["b 1", "b 1 2 3", "b 1,5 2", "b nan 1"])
def test_invalid_row_is_reported_with_its_line(tmp_path, row):
    with pytest.raises(SlotwiseError, match=r"v\.txt:2: expected a word and 2 numbers"):
        read_table(tmp_path / "v.txt", f"a 1 2\n{row}\n")


def test_unknown_word_uses_similar_spelling_or_subwords():
    assert VECTORS("resturant") @ VECTORS("restaurant") == pytest.approx(1)
    assert VECTORS("seafood") @ VECTORS("food") > VECTORS("seafood") @ VECTORS("sea") > 0


@given(st.text(min_size=1, max_size=60))
def test_any_word_gets_a_unit_vector(word):
    assert np.linalg.norm(VECTORS(word)) == pytest.approx(1, abs=1e-3)


@pytest.mark.integration
def test_unknown_word_gets_the_same_vector_in_every_process():
    program = (
        "import numpy as np; from slotwise.common.serialization import SerializedModule as M;"
        "from slotwise.text.vectors import WordVectors as W;"
        "print(W(M({'words': ['a']}, {'vectors': np.eye(1, 8)}))('zzz').tolist())"
    )
    for seed in ("1", "2"):
        output = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed})
        assert output.decode().strip() == str(VECTORS("zzz").tolist())


@pytest.mark.integration
def test_default_encoder_gives_synonyms_similar_vectors():
    vector = WordVectors(
        build_word_table(VectorSettings(vocabulary=300), build_restaurant_ontology(), ["cheap", "inexpensive"])
    )
    assert vector("cheap") @ vector("inexpensive") > 0.6 > vector("cheap") @ vector("north")
