"""Peak memory of training a concept learner on 5,000 and on 50,000 images: streaming.py WORK

The features are random, of the default extractor's size. Fails if the larger needs over 1.5 times the memory.
"""

import json
import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from slotwise.common.serialization import SerializedModule
from slotwise.common.storage import StoragePath
from slotwise.dialogue.ontology import Ontology
from slotwise.vision.feature_store import FeatureStore
from slotwise.vision.palette import PALETTE_SIZE
from slotwise.vision.regions import Regions

IMAGE_COUNTS, CHANNELS, IMAGES_PER_FILE = (5_000, 50_000), [384, 768], 32
ONTOLOGY = Ontology(slots={f"slot{s}": {"values": [f"value{v}" for v in range(20)]} for s in range(4)})


def measure_training(store, image_count):
    from slotwise.models.mil.config import MilConfig
    from slotwise.training.loop import fit
    from slotwise.training.tagging import LabeledImage, TaggingData

    images = [LabeledImage(f"{i:032}", dict.fromkeys(ONTOLOGY.slots, f"value{i % 20}")) for i in range(image_count)]
    data = TaggingData(ONTOLOGY, store, train=images[image_count // 10 :], dev=images[: image_count // 10], copies=0)
    start_time = time.perf_counter()
    fit(data, data.initialize(MilConfig(epochs=1)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {"images": image_count, "peak_mb": round(peak / 1024), "seconds": round(time.perf_counter() - start_time)}


def main(work_directory):
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory(dir=work_directory) as directory:
        store = FeatureStore.from_backbone(
            StoragePath.from_uri(directory), SerializedModule({"store": "random", "channels": CHANNELS}, {})
        )
        features = rng.standard_normal((IMAGES_PER_FILE, 81, sum(CHANNELS)), np.float32)
        file_regions = [Regions.from_features(one, np.eye(81, PALETTE_SIZE, dtype=np.uint8)) for one in features]
        for start in range(0, max(IMAGE_COUNTS), IMAGES_PER_FILE):
            store.add({f"{start + i:032}": regions for i, regions in enumerate(file_regions)})
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
            small, large = pool.map(measure_training, [store] * 2, IMAGE_COUNTS)
    ratio = large["peak_mb"] / small["peak_mb"]
    print(json.dumps({"small": small, "large": large, "ratio": round(ratio, 2)}))
    sys.exit(ratio > 1.5)


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
