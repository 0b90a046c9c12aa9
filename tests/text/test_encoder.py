import numpy as np
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st

from slotwise.common.device import move_to_device
from slotwise.common.errors import SlotwiseError
from slotwise.common.hub import fetch_model_directory
from slotwise.common.serialization import SerializedModule
from slotwise.text.bert_session import BertSession
from slotwise.text.encoder import TextEncoder, load_pretrained_encoder
from slotwise.text.packing import pack_sequences
from slotwise.text.pretrained import ENGLISH_ENCODER
from tests.helpers import write_encoder

TEXTS = ["no thai", "no greek", "somewhere cheap in the north, please", "yes"]


@torch.inference_mode()
def encode_texts(name, create_encoder, texts=TEXTS):
    pretrained = load_pretrained_encoder(str(name))
    token_ids = transformers.AutoTokenizer.from_pretrained(fetch_model_directory(str(name)))(texts)["input_ids"]
    SerializedModule({}, pretrained.tensors).load_into(encoder := create_encoder(pretrained.config).eval())
    layout = move_to_device(pack_sequences([len(ids) for ids in token_ids], pretrained.config), "cpu")
    return encoder(torch.from_numpy(pretrained.token_embeddings[np.concatenate(token_ids)]).float(), layout)


@torch.inference_mode()
def encode_each_alone(directory):
    tokenizer = transformers.AutoTokenizer.from_pretrained(directory)
    model = transformers.AutoModel.from_pretrained(directory).eval()
    return torch.cat([model(torch.tensor([ids])).last_hidden_state[0] for ids in tokenizer(TEXTS)["input_ids"]])


@pytest.mark.parametrize("architecture", ["bert", "distilbert", "roberta", "mpnet", "electra", "modernbert"])
def test_batch_equals_transformers_on_each_text_alone(architecture, tmp_path):
    directory = write_encoder(tmp_path, architecture)
    # The token embeddings are stored in float16.
    torch.testing.assert_close(encode_texts(directory, TextEncoder), encode_each_alone(directory), atol=0.01, rtol=0)


@pytest.mark.integration
def test_session_equals_transformers_on_the_default_encoder():
    directory, pretrained = fetch_model_directory(ENGLISH_ENCODER), load_pretrained_encoder(ENGLISH_ENCODER)
    token_ids = transformers.AutoTokenizer.from_pretrained(directory)(TEXTS)["input_ids"]
    embeddings = pretrained.token_embeddings[np.concatenate(token_ids)].astype(np.float32)
    lengths, expected = np.array([len(ids) for ids in token_ids]), encode_each_alone(directory)
    tensors = {name.removeprefix("model."): tensor for name, tensor in pretrained.tensors.items()}
    sessions = [BertSession(pretrained.config, tensors, int8=int8) for int8 in (False, True)]
    floats, integers = (torch.from_numpy(session.encode_sequences(embeddings, lengths)) for session in sessions)
    torch.testing.assert_close(floats, expected, atol=0.01, rtol=0)
    assert torch.cosine_similarity(integers, expected).mean() > 0.98
    alone = sessions[1].encode_sequences(embeddings[: lengths[0]], lengths[:1])
    np.testing.assert_array_equal(alone, integers[: lengths[0]])


@given(st.lists(st.integers(1, 160), min_size=1, max_size=30))
def test_packing_gives_each_token_its_own_cell(lengths):
    layout = pack_sequences(lengths, {"model_type": "bert", "hidden_act": "gelu"})
    assert layout["row_tokens"].ravel()[layout["token_cells"]].tolist() == list(range(sum(lengths)))
    assert np.bincount(layout["row_sequences"].ravel() + 1)[1:].tolist() == lengths


def test_model_without_tokenizer_is_rejected(backbone):
    with pytest.raises(SlotwiseError, match="not a text encoder"):
        load_pretrained_encoder(str(backbone))
