"""Checks and times the CUDA paths in one run, without Ray or the hub: gpu.py

The text encoder has MiniLM-L6's size and the backbone is ConvNeXt-tiny, both with random weights. Each rate stands
beside that of the bare network on the same inputs, in the same precision.
It fails if a result on the GPU differs from that on the CPU.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import timm
import torch
import transformers
from safetensors.torch import save_file

from slotwise.common.device import get_autocast_dtype, move_to_device
from slotwise.common.storage import StoragePath
from slotwise.data.dataset import write_dataset
from slotwise.dialogue.ontology import Ontology
from slotwise.models.module import build_model
from slotwise.models.registry import build_featurizer
from slotwise.models.tracker import LocalTracker
from slotwise.simulate.dataset import simulate
from slotwise.text.tokenizer import Tokenizer
from slotwise.training.corpus import Corpus
from slotwise.training.loop import TrainerOptions, fit
from slotwise.training.recipes import resolve_config
from slotwise.training.tracking import TrackingData
from slotwise.vision.backbone import Backbone, serialize_backbone
from slotwise.vision.extractor import ExtractorConfig

DEVICE = torch.device("cuda")
STEP_COUNT, IMAGE_COUNT = 40, 512


def measure_seconds(function):
    """Returns the best of three calls, after one that warms up."""
    durations = []
    for _ in range(4):
        torch.cuda.synchronize()
        start = time.perf_counter()
        function()
        torch.cuda.synchronize()
        durations.append(time.perf_counter() - start)
    return min(durations[1:])


def print_result(name, **figures):
    print(json.dumps({"name": name} | {key: round(value, 3) for key, value in figures.items()}), flush=True)


def write_simulated_dataset(directory, slot_count):
    rng = np.random.default_rng(0)
    words = ["".join(rng.choice(list("bdgklmnprst"), 3) + rng.choice(list("aeiou"), 3)) for _ in range(21 * slot_count)]
    slots = {words[21 * index]: {"values": words[21 * index + 1 : 21 * index + 21]} for index in range(slot_count)}
    empty = write_dataset(directory / "ontology", Ontology(slots=slots, requestable=["price", "address"]), {})
    return simulate(empty.directory, directory / "data", dialogues=500)


def write_encoder(directory, dataset):
    """Every word of `dataset` is one token, so that sequences are about as long as with a real vocabulary."""
    turns = [turn for dialogue in dataset.read_split("train") for turn in dialogue.turns]
    text, tokenize = [one for turn in turns for one in (turn.user.text, turn.system.text)], Tokenizer(dataset.ontology)
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted({word for one in text for word in tokenize(one)})]
    transformers.BertTokenizer(vocab={token: index for index, token in enumerate(tokens)}).save_pretrained(directory)
    sizes = {"hidden_size": 384, "intermediate_size": 1536, "num_hidden_layers": 6, "num_attention_heads": 12}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(directory)
    return directory


def measure_training_step(untrained, examples, batch_size):
    """Times featurizing, the transfer, forward and backward, against the encoder's forward and backward alone."""
    model, featurizer = build_model(untrained, DEVICE, trainable=True).train(), build_featurizer(untrained)
    rng = np.random.default_rng(0)
    batches = [[examples[i] for i in rng.integers(len(examples), size=batch_size)] for _ in range(STEP_COUNT)]
    layouts = [move_to_device(featurizer.featurize_examples(items, rng), DEVICE) for items in batches]
    inputs = [
        torch.randn(len(one["window_tokens"]), model.feature_embeddings.shape[1], device=DEVICE) for one in layouts
    ]

    def run_steps():
        for items in batches:
            arrays = featurizer.featurize_examples([featurizer.augment(item, rng) for item in items], rng)
            batch = move_to_device(arrays, DEVICE)
            model.compute_loss(model(batch), batch).backward()

    def run_encoder():
        for embeddings, layout in zip(inputs, layouts, strict=True):
            model.encoder(embeddings, layout).sum().backward()

    rate, bare_rate = (STEP_COUNT * batch_size / measure_seconds(function) for function in (run_steps, run_encoder))
    name = f"fusion training, {len(untrained.ontology.slots)} slots, batches of {batch_size}"
    print_result(name, turns_per_second=rate, bare_turns_per_second=bare_rate, ratio=rate / bare_rate)


def check_tracking(bundle, dialogues):
    """Returns whether the GPU's states are the CPU's, except for the few turns that rounding can decide."""
    on_gpu, on_cpu = LocalTracker(bundle, "cuda"), LocalTracker(bundle)
    pairs = zip(on_gpu.track(dialogues), on_cpu.track(dialogues), strict=True)
    equal = [one == other for states in pairs for one, other in zip(*states, strict=True)]
    rates = [len(equal) / measure_seconds(lambda one=one: one.track(dialogues)) for one in (on_gpu, on_cpu)]
    print_result("fusion tracking", gpu_turns_per_second=rates[0], cpu_turns_per_second=rates[1], equal=np.mean(equal))
    return np.mean(equal) >= 0.99


def check_backbone(directory):
    """Returns whether the GPU's region features are close to the CPU's."""
    network = timm.create_model("convnext_tiny").eval()
    save_file(network.state_dict(), directory / "model.safetensors")
    config = {"architecture": "convnext_tiny", "pretrained_cfg": network.pretrained_cfg}
    (directory / "config.json").write_text(json.dumps(config))
    module = serialize_backbone(ExtractorConfig(backbone=str(directory)), quantize=False)
    on_gpu, on_cpu = Backbone(module, DEVICE), Backbone(module)
    pixels = np.random.default_rng(0).integers(0, 256, (IMAGE_COUNT, 8, 8, 3), np.uint8).repeat(32, 1).repeat(32, 2)
    images = [on_gpu.preprocess(pixels[0])]
    actual, expected = (torch.from_numpy(next(backbone(images)).dequantize()) for backbone in (on_gpu, on_cpu))
    similarity = torch.cosine_similarity(actual, expected).min().item()
    dtype = get_autocast_dtype(DEVICE)
    network = network.to(DEVICE, dtype, memory_format=torch.channels_last)
    batch = torch.from_numpy(pixels[: on_gpu.batch_size]).to(DEVICE, dtype).permute(0, 3, 1, 2)
    with torch.inference_mode():
        bare_rate = IMAGE_COUNT / measure_seconds(
            lambda: [network.forward_features(batch) for _ in range(IMAGE_COUNT // len(batch))]
        )
    rate = IMAGE_COUNT / measure_seconds(lambda: on_gpu.compute_features(pixels))
    figures = {"images_per_second": rate, "bare_images_per_second": bare_rate, "ratio": rate / bare_rate}
    print_result("region features of decoded images", **figures, cosine=similarity)
    return similarity >= 0.98


def main():
    if not torch.cuda.is_available():
        sys.exit("PyTorch finds no GPU")
    transformers.logging.disable_progress_bar()
    torch.manual_seed(0)
    print(f"{torch.cuda.get_device_name()}, torch {torch.__version__}, {torch.get_num_threads()} CPU threads")
    with tempfile.TemporaryDirectory() as temporary:
        checks = [check_backbone(Path(temporary))]
        for slot_count in (3, 200):
            directory = Path(temporary, str(slot_count))
            dataset = write_simulated_dataset(directory, slot_count)
            encoder = write_encoder(directory / "encoder", dataset)
            data = TrackingData.from_corpus(Corpus([dataset]), "fusion", StoragePath.from_uri(directory / "examples"))
            untrained = data.initialize(
                resolve_config("fusion", None, [f"encoder={encoder}", "epochs=2", "precision=float"])
            )
            for batch_size in (24, 256):
                measure_training_step(untrained, data.read_sample(), batch_size)
            if slot_count == 3:
                checks.append(
                    check_tracking(fit(data, untrained, 0, TrainerOptions("cuda")), dataset.read_split("train")[:200])
                )
    sys.exit(not all(checks))


if __name__ == "__main__":
    main()
