"""Pretrained models from the Hugging Face hub. A cached one is used without any network traffic."""

from pathlib import Path

from slotwise.common.errors import SlotwiseError

WEIGHTS_FILE = "model.safetensors"
METADATA_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"]
# The models that Slotwise's defaults and recipes name. Any other is pinned as NAME@REVISION.
PINNED_REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "timm/convnext_tiny.fb_in22k": "342f2588bb2ea79d793d0712c9be16ec6ae0149a",
    "timm/resnet50.a1_in1k": "767268603ca0cb0bfe326fa87277f19c419566ef",
}


def fetch_model_directory(name: str) -> Path:
    """Returns a model's directory, and downloads it if necessary. `name` is a directory, NAME or NAME@REVISION."""
    if Path(name).is_dir():
        return Path(name)
    import huggingface_hub as hub
    from huggingface_hub import constants

    constants.HF_HUB_DISABLE_TELEMETRY = True
    repository, _, requested = name.partition("@")
    revision = requested or PINNED_REVISIONS.get(repository)
    try:
        weights, config = (
            hub.try_to_load_from_cache(repository, file, revision=revision) for file in (WEIGHTS_FILE, "config.json")
        )
        if not (isinstance(weights, str) and isinstance(config, str)):
            # The weights are downloaded last, so cached weights imply a complete download.
            hub.snapshot_download(repository, revision=revision, allow_patterns=METADATA_FILES)
            weights = hub.hf_hub_download(repository, WEIGHTS_FILE, revision=revision)
    except Exception as error:  # the hub's client raises its HTTP library's errors as well as its own
        raise SlotwiseError(
            f"cannot get the model {name!r} from huggingface.co ({type(error).__name__}); "
            "check its name and your connection, or give the path of a directory that holds it"
        ) from error
    return Path(weights).parent


def resolve_revision(name: str) -> str:
    """Returns NAME@COMMIT for a model on the hub. A directory is returned unchanged."""
    return name if Path(name).is_dir() else f"{name.partition('@')[0]}@{fetch_model_directory(name).name}"
