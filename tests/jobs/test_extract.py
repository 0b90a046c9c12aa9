import json
import os
import subprocess

import numpy as np
import pyarrow.parquet as pq
import pytest
import ray
from typer.testing import CliRunner

import slotwise
from slotwise.cli.main import app
from slotwise.common.errors import SlotwiseError
from slotwise.common.storage import StoragePath
from slotwise.jobs import extract
from slotwise.jobs.extract import PoolConfig, configure_pool, extract_features, locate_catalog_images
from slotwise.jobs.prepare import TrainingJob
from slotwise.jobs.train import train_model
from slotwise.simulate.shop import draw_garment, draw_shop
from slotwise.training.recipes import resolve_config
from slotwise.vision.backbone import Backbone
from slotwise.vision.decode import decode_image
from slotwise.vision.extractor import ExtractorConfig
from tests.helpers import build_command, wait_until


def invoke_command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_invalid_image_is_reported_and_other_features_are_reused(ray_session, backbone, tmp_path, monkeypatch):
    monkeypatch.setenv("SLOTWISE_STORAGE", str(tmp_path))
    config = ExtractorConfig(backbone=str(backbone), side=64)
    locations = {tmp_path / f"{index}.png": f"catalog.csv:{index + 2}" for index in range(5)}
    for seed, path in enumerate(locations):
        draw_garment("skirt", "red", "dotted", seed).save(path)
    (tmp_path / "3.png").write_text("not an image")
    with pytest.raises(SlotwiseError, match=r"^catalog\.csv:5: .*3\.png: not a readable"):
        extract_features(locations, config)

    (tmp_path / "3.png").write_bytes((tmp_path / "0.png").read_bytes())
    extraction = extract_features(locations, config)
    assert (extraction.computed_count, len(set(extraction.keys.values()))) == (0, 4)
    store = extraction.store
    [(_, stored)] = store.read(store.find_shards([extraction.keys[tmp_path / "1.png"]]))
    network = Backbone(store.load_backbone())
    [expected] = network([network.preprocess(decode_image((tmp_path / "1.png").read_bytes(), network.side, ""))])
    assert np.allclose(stored.dequantize(), expected.dequantize(), atol=0.03)


def test_killed_extraction_resumes_without_missing_or_duplicate_images(ray_session, backbone, tmp_path, monkeypatch):
    monkeypatch.setenv("SLOTWISE_STORAGE", str(tmp_path))
    image_count, config = 200, ExtractorConfig(backbone=str(backbone), side=256)
    shop = draw_shop(tmp_path / "shop", image_count)
    free_cpus = ray.available_resources().get("CPU", 0)
    arguments = build_command("extract", shop.directory, "--backbone", backbone, "--side", config.side, "--no-gpus")
    with subprocess.Popen(arguments, env=os.environ | {"RAY_ADDRESS": ray.get_runtime_context().gcs_address}) as job:
        wait_until(lambda: job.poll() is not None or any(tmp_path.glob("features/*/*.parquet")), 300)
        job.kill()
    wait_until(lambda: ray.available_resources().get("CPU", 0) >= free_cpus)  # the job's workers have exited
    extraction = extract_features(locate_catalog_images(shop), config)
    files = tmp_path.glob("features/*/*.parquet")
    stored_keys = [key for file in files for key in pq.read_table(file)["key"].to_pylist()]
    assert 0 < extraction.computed_count < image_count
    assert sorted(stored_keys) == sorted(set(extraction.keys.values()))


def test_gpus_option_selects_the_store_and_the_pool(ray_session, shop, backbone, tmp_path, monkeypatch):
    monkeypatch.setenv("SLOTWISE_STORAGE", str(tmp_path))
    calls = []
    monkeypatch.setattr(extract, "_run_pipeline", lambda paths, store, use_gpus: calls.append(use_gpus) or set(paths))
    arguments = ["extract", shop.directory, "--backbone", backbone, "--side", 64]
    monkeypatch.setattr(ray, "cluster_resources", lambda: {"CPU": 2, "GPU": 1})
    precisions = [
        invoke_command(*arguments, *option).stdout.strip().rsplit("-", 1)[-1]
        for option in ([], ["--gpus"], ["--no-gpus"])
    ]
    assert (calls, precisions) == ([True, True, False], ["float", "float", "int8"])


def test_learner_trains_from_an_object_store_and_tags_images(
    ray_session, shop, backbone, bucket, tmp_path, monkeypatch
):
    monkeypatch.setenv("SLOTWISE_STORAGE", bucket)
    config = resolve_config("mil", None, [f"backbone={backbone}", "side=64", "epochs=8", "batch_size=8", "abstain=0"])
    version = train_model(TrainingJob([shop], "mil", config, "from-bucket", workers=2), tmp_path / "model")
    assert version.scores["photos"] == 9 and version.scores["slot/colour"] >= 60
    assert (StoragePath.from_uri(bucket) / "features" / config.compute_store_name(int8=True)).list_files(".parquet")

    image, missing = shop.catalog[0].path, tmp_path / "missing.jpg"
    result = invoke_command("tag", tmp_path / "model", missing, image, "--heatmaps", tmp_path / "maps")
    assert str(result.exception).startswith(f"{missing}: cannot read")
    output = json.loads(result.stdout)
    assert output["attributes"] == slotwise.load(version.uri).tag(image)["attributes"]
    assert output["attributes"]["colour"] == shop.catalog[0].attributes["colour"]
    assert sum(output["probabilities"]["colour"].values()) == pytest.approx(1, abs=1e-3)
    assert output["regions"].keys() == shop.ontology.slots.keys()
    assert {region["heatmap"] for region in output["regions"].values()} == set(map(str, tmp_path.glob("maps/*")))
    error = invoke_command("tag", tmp_path / "model", shop.catalog_file).exception
    assert "catalog.csv: not a readable" in str(error)


@pytest.mark.parametrize(
    ("image_count", "side", "cpus", "gpus", "expected"),
    [
        (10_000, 256, 64, 4, PoolConfig(4, max_worker_count=4, thread_count=1, batch_size=125)),
        (10_000, 256, 64, None, PoolConfig(16, max_worker_count=16, thread_count=4, batch_size=32)),
        (3, 256, 2, None, PoolConfig(1, max_worker_count=1, thread_count=1, batch_size=3)),
        (1_000_000, 256, 0, 0, PoolConfig(1, max_worker_count=50, thread_count=1, batch_size=512)),
        (1_000_000, 512, 64, None, PoolConfig(16, max_worker_count=50, thread_count=4, batch_size=128)),
    ],
)
def test_pool_has_one_worker_per_gpu_or_else_uses_all_cpus(image_count, side, cpus, gpus, expected):
    assert configure_pool(image_count, side, cpus, gpus) == expected
