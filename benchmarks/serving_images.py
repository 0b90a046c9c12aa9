"""Latency of a served turn with one image, against the backbone alone: serving_images.py MODEL DATA

Fails if a turn with a new image takes over 40 ms longer than the backbone. Also measures a cached image, and text while
images keep the backbone busy.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

from serving_load import measure_median_seconds, measure_replica_megabytes, start_server

import slotwise
from slotwise.data.dataset import Dataset
from slotwise.vision.decode import decode_image

SAMPLE_SIZE = 100
MAX_OVERHEAD_MS = 40


def measure_median_ms(function, arguments):
    return round(1e3 * measure_median_seconds(function, arguments), 1)


def main(model, dataset_directory):
    images = [product.path.read_bytes() for product in Dataset(dataset_directory).catalog[: 4 * SAMPLE_SIZE]]
    sample, background_images = images[:SAMPLE_SIZE], images[SAMPLE_SIZE:]
    backbone = slotwise.load(model).tagger.backbone
    inputs = [backbone.preprocess(decode_image(image, backbone.side, "")) for image in sample]
    results = {"backbone_ms": measure_median_ms(lambda image: next(backbone([image])), inputs)}
    with start_server(model, "--port=0") as (address, process), slotwise.connect(address) as tracker:

        def send_turn(image):
            tracker.dialogue().turn("I want something like this, but in blue", images=[image] if image else [])

        results["text_ms"] = measure_median_ms(send_turn, [None] * SAMPLE_SIZE)
        results["new_image_ms"] = measure_median_ms(send_turn, sample)
        results["cached_image_ms"] = measure_median_ms(send_turn, sample)
        with ThreadPoolExecutor(8) as pool:
            pool.map(send_turn, background_images)
            results["text_under_image_load_ms"] = measure_median_ms(send_turn, [None] * SAMPLE_SIZE)
        results["megabytes"] = measure_replica_megabytes(process)
    print(json.dumps(results))
    sys.exit(results["new_image_ms"] > results["backbone_ms"] + MAX_OVERHEAD_MS)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
