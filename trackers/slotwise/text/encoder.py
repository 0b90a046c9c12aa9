"""Text encoders from `transformers`, applied to sequences that are concatenated along one axis.

The table of token embeddings is fixed and stored separately, so an encoder takes embeddings and not token ids.

Axes: T the tokens of all sequences, H the width, B rows, W the width of a row.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from slotwise.common.device import Dropout, create_autocast
from slotwise.common.errors import SlotwiseError
from slotwise.common.hub import fetch_model_directory
from slotwise.text.packing import PADDING, EncoderConfig, is_bert

# A stored config may not choose code to run, and does not record local paths.
IGNORED_SETTINGS = ("_", "auto_map", "attn_implementation", "experts_implementation", "quantization_config", "dtype")


@dataclass(frozen=True)
class PretrainedEncoder:
    config: EncoderConfig
    tokenizer_json: str
    token_embeddings: np.ndarray
    tensors: dict[str, np.ndarray]  # the state of a `TextEncoder`


def load_transformers_model(directory: Path) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return transformers.AutoModel.from_pretrained(directory, dtype=torch.float32, trust_remote_code=False).eval()
    except (OSError, ValueError, KeyError) as error:
        raise SlotwiseError(f"{directory}: `transformers` cannot load this model ({type(error).__name__})") from error


def load_pretrained_encoder(name: str) -> PretrainedEncoder:
    """`name` is a model on the hub, or a directory."""
    directory = fetch_model_directory(name)
    unsupported = SlotwiseError(
        f"{name}: not a text encoder with a tokenizer.json; use one such as BERT, RoBERTa or ModernBERT"
    )
    if not (directory / "tokenizer.json").exists():
        raise unsupported
    tokenizer_json = (directory / "tokenizer.json").read_text(encoding="utf-8")
    tokenizer = tokenizers.Tokenizer.from_str(tokenizer_json)
    tokenizer.no_padding()
    if len(tokenizer.encode("").ids) != 2:  # decoders and encoder-decoders lack a start or an end token
        raise unsupported
    model = load_transformers_model(directory)
    if model.config.is_encoder_decoder:
        raise unsupported
    token_embeddings = model.get_input_embeddings().weight.detach().numpy().astype(np.float16)
    tensors = {f"model.{key}": tensor.numpy() for key, tensor in _remove_unused_layers(model).state_dict().items()}
    return PretrainedEncoder(_filter_config(model.config.to_dict()), tokenizer_json, token_embeddings, tensors)


def _filter_config(config: EncoderConfig) -> dict[str, Any]:
    return {key: value for key, value in config.items() if not key.startswith(IGNORED_SETTINGS)}


def _remove_unused_layers(model: Any) -> Any:
    model.set_input_embeddings(nn.Identity())
    if getattr(model, "pooler", None) is not None:
        model.pooler = None
    return model


def get_hidden_size(config: EncoderConfig) -> int:
    return config["hidden_size"] if "hidden_size" in config else config["dim"]


class TextEncoder(nn.Module):
    def __init__(self, config: EncoderConfig, dropout: float = 0) -> None:
        import transformers

        super().__init__()
        settings = _filter_config(config)
        # Dropout on attention weights would rule out the fused kernel on a CPU.
        settings |= {key: 0.0 for key in settings if "dropout" in key and "attention" in key}
        settings |= {key: dropout for key in ("hidden_dropout_prob", "dropout", "mlp_dropout") if key in settings}
        self.model = _remove_unused_layers(
            transformers.AutoModel.from_config(transformers.AutoConfig.for_model(**settings))
        )
        self._has_shared_rows = is_bert(config)
        for name, module in list(self.model.named_modules()):
            if type(module) is nn.Dropout and module.p:
                self.model.set_submodule(name, Dropout(module.p))

    def forward(self, embeddings_TH: Tensor, layout: Mapping[str, Tensor]) -> Tensor:
        """`layout` has the arrays of `pack_sequences`."""
        tokens_BW, sequences_BW = layout["row_tokens"], layout["row_sequences"]
        inputs = {"inputs_embeds": F.embedding(tokens_BW, embeddings_TH)}
        if self._has_shared_rows:
            inputs["attention_mask"] = sequences_BW[:, None, :, None] == sequences_BW[:, None, None, :]
            inputs["position_ids"] = layout["token_positions"][tokens_BW]
        else:
            inputs["attention_mask"] = (sequences_BW != PADDING).long()
        with create_autocast(embeddings_TH.device, self.training):
            outputs_BWH = self.model(**inputs).last_hidden_state
        return F.embedding(layout["token_cells"], outputs_BWH.flatten(0, 1)).float()
