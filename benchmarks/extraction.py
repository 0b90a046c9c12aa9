"""Extraction against the paper's 81 fp32 crops and against the bare model: extraction.py DATA [--images N] [--config C]

`--config` is a concept learner's recipe, such as resnet50. Features go to a temporary directory. Fails under 70 times
the paper's rate, or under 85% of the bare model's.
"""

import argparse
import json
import multiprocessing
import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

import timm
import torch
from safetensors.torch import load_file

from slotwise.common.device import get_default_device
from slotwise.common.hub import fetch_model_directory
from slotwise.common.storage import get_storage_root
from slotwise.data.dataset import Dataset
from slotwise.jobs.extract import extract_features, locate_catalog_images
from slotwise.runtime.resources import resolve_gpu_usage
from slotwise.runtime.session import ray_runtime
from slotwise.training.recipes import resolve_config
from slotwise.vision.backbone import Backbone
from slotwise.vision.decode import decode_image
from slotwise.vision.feature_store import FeatureStore

MIN_SPEEDUP, MIN_FRACTION_OF_BARE = 70, 0.85
BARE_IMAGE_COUNT = 100


@torch.inference_mode()
def measure_paper_seconds(paths):
    """NMBT 4.3 as published. Returns seconds per image with 81 crops in one batch, and at the best batch size."""
    resnet = timm.create_model("resnet50", num_classes=0).eval()
    resnet.load_state_dict(
        load_file(fetch_model_directory("timm/resnet50.a1_in1k") / "model.safetensors"), strict=False
    )
    seconds = []
    for path, batch_size in zip(paths, (81, 9, 3), strict=False):
        start_time = time.perf_counter()
        pixels = torch.from_numpy(decode_image(path.read_bytes(), 468, path.name)).permute(2, 0, 1) / 255
        crops = pixels.unfold(1, 224, 30).unfold(2, 224, 30).permute(1, 2, 0, 3, 4).reshape(81, 3, 224, 224)
        for batch in crops.split(batch_size):
            resnet(batch)
        seconds.append(time.perf_counter() - start_time)
    return seconds[0], min(seconds)


def measure_bare_rate(store, paths, threads):
    """Images per second of a warm model, from decoded pixels to features in memory."""
    torch.set_num_threads(threads)
    backbone = Backbone(store.load_backbone(), get_default_device())
    images = [backbone.preprocess(decode_image(path.read_bytes(), backbone.side, path.name)) for path in paths]
    list(backbone(images[:8]))
    start_time = time.perf_counter()
    return len(list(backbone(images))) / (time.perf_counter() - start_time)


def measure_best_bare_rate(store, paths):
    """The better of one process on all cores, and one process per core."""
    cores, rates = os.cpu_count(), []
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn")) as pool:
        for processes in (cores, 1):
            rates.append(
                sum(pool.map(measure_bare_rate, *zip(*[(store, paths, cores // processes)] * processes, strict=True)))
            )
    return max(rates)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("--images", type=int, default=2000)
    parser.add_argument("--config")
    arguments = parser.parse_args()
    config = resolve_config("mil", arguments.config)
    locations = dict(list(locate_catalog_images(Dataset(arguments.data)).items())[: arguments.images])
    single_batch_seconds, paper_seconds = measure_paper_seconds(list(locations))
    with tempfile.TemporaryDirectory() as directory:
        os.environ["SLOTWISE_STORAGE"] = directory
        with ray_runtime():
            # The store is created only once per project, so that is not timed.
            FeatureStore.open(get_storage_root(), config, gpus=resolve_gpu_usage(1, None))
            extraction = extract_features(locations, config)  # includes the workers' start, but not Ray's
            recomputed_count = extract_features(locations, config).computed_count
        store, image_count, seconds = extraction.store, extraction.computed_count, extraction.seconds
        rate, bare_rate = image_count / seconds, measure_best_bare_rate(store, list(locations)[:BARE_IMAGE_COUNT])
        results = {
            "store": store.directory.name,
            "images": image_count,
            "seconds_per_image": round(1 / rate, 4),
            "bare_seconds_per_image": round(1 / bare_rate, 4),
            "fraction_of_bare": round(rate / bare_rate, 3),
            "paper_seconds_per_image": round(paper_seconds, 2),
            "ratio": round(paper_seconds * rate, 1),
            "paper_seconds_in_one_call": round(single_batch_seconds, 2),
            "kb_per_image": round(
                sum(file.size for file in store.directory.list_files(".parquet")) / image_count / 1e3
            ),
            "computed_by_second_run": recomputed_count,
        }
    print(json.dumps(results))
    sys.exit(paper_seconds * rate < MIN_SPEEDUP or rate / bare_rate < MIN_FRACTION_OF_BARE)


if __name__ == "__main__":
    main()
