"""Concept learners on distorted images, and on images of no product: uploads.py DATA UNRELATED MODEL...

UNRELATED is a directory of images that show no product. They are also used as backgrounds, which training never saw.
The models must share one extractor.
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

import slotwise
from slotwise.data.dataset import Dataset
from slotwise.evaluation.metrics import TaggingMetrics
from slotwise.vision import transforms
from slotwise.vision.decode import decode_image


def main(data_directory, unrelated_directory, *models):
    taggers = [slotwise.load(model) for model in models]
    backbone, rng = taggers[0].backbone, np.random.default_rng(0)
    products = [product for product in Dataset(data_directory).catalog if product.split == "test"]

    def load_images(paths):
        return [Image.fromarray(decode_image(path.read_bytes(), backbone.side, str(path))) for path in paths]

    def classify_images(images):
        """For each model, each image's value probabilities."""
        features = backbone(backbone.preprocess(np.array(image)) for image in images)
        return zip(
            *([tagger.predict_probabilities([regions])[0] for tagger in taggers] for regions in features), strict=True
        )

    images = load_images(product.path for product in products)
    unrelated = load_images(sorted(Path(unrelated_directory).iterdir()))
    conditions = {
        "original": lambda image: image,
        "tilted": lambda image: transforms.rotate_randomly(image, rng),
        "cropped": lambda image: transforms.crop_randomly(image, rng),
        "dim": lambda image: transforms.underexpose(image, rng),
        "cluttered": lambda image: transforms.add_clutter(image, rng, unrelated[rng.integers(len(unrelated))]),
    }
    for name, transform in conditions.items():
        for model, probabilities in zip(models, classify_images(map(transform, images)), strict=True):
            pairs = zip((product.attributes for product in products), probabilities, strict=True)
            scores = TaggingMetrics.from_probabilities(taggers[0].ontology, pairs).compute_scores()
            print(name, model, {key: scores[key] for key in ("mean_accuracy", "abstained", "calibration_error")})
    for model, probabilities in zip(models, classify_images(unrelated), strict=True):
        print("no product", model, f"abstains on {sum(not row.any() for row in probabilities)} of {len(unrelated)}")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) >= 4 else sys.exit(__doc__)
