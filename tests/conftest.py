import os
import shutil
from importlib import import_module

import pytest
from hypothesis import settings

from slotwise.common import environment
from slotwise.common.storage import StoragePath
from slotwise.simulate.dataset import simulate
from slotwise.simulate.shop import draw_shop
from tests import helpers

pytest_plugins = ["tests.training_helpers"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """Runs before test modules import Ray or MLflow, as the command line's entry point does."""
    for name in ("RAY_ADDRESS", "SLOTWISE_TOKEN", "SLOTWISE_TLS_CA"):
        os.environ.pop(name, None)
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"  # the tests' object store is on loopback
    environment.set_defaults(environment.RAY | environment.MLFLOW)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Under xdist, one process has the Ray that tests share, and the other has the rest."""
    has_gpu = any(item.get_closest_marker("cuda") for item in items) and import_module("torch").cuda.is_available()
    for item in items:
        if item.get_closest_marker("cuda") and not has_gpu:
            item.add_marker(pytest.mark.skip(reason="needs a GPU"))
        if {"ray_session", "page", "bucket"} & set(item.fixturenames):
            item.add_marker(pytest.mark.integration)
        item.add_marker(pytest.mark.xdist_group("ray" if "ray_session" in item.fixturenames else "rest"))


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """No test touches the user's registry, or a cluster or MLflow server of theirs."""
    directory = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SLOTWISE_HOME", str(directory))
        for name in ("SLOTWISE_STORAGE", "MLFLOW_TRACKING_URI", "MLFLOW_REGISTRY_URI", "MLFLOW_EXPERIMENT_NAME"):
            patch.delenv(name, raising=False)
        yield directory


@pytest.fixture
def mlflow():
    from slotwise.registry.client import open_mlflow_client

    with open_mlflow_client() as client:
        yield client


@pytest.fixture
def page():
    """In headless Chromium, which can reach nothing but loopback."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium")
    with sync_playwright() as driver:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield driver.chromium.launch(executable_path=chromium, args=[only_loopback, "--no-proxy-server"]).new_page()


@pytest.fixture(scope="session")
def bucket():
    """The address of a bucket on an S3 server."""
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    options = f"endpoint_override=127.0.0.1:{server.get_host_and_port()[1]}&scheme=http&region=us-east-1"
    StoragePath.from_uri(f"s3://user:password@shop?{options}&allow_bucket_creation=true").filesystem.create_dir("shop")
    yield f"s3://user:password@shop/slotwise?{options}"
    server.stop()


@pytest.fixture(scope="session")
def vectors(tmp_path_factory):
    """A file of word vectors. A tiny text encoder is beside it, in the directory `encoder`."""
    directory = tmp_path_factory.mktemp("vectors")
    helpers.write_encoder(directory / "encoder")
    return helpers.write_vectors(directory / "vectors.txt")


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    return helpers.write_backbone(tmp_path_factory.mktemp("backbone"))


@pytest.fixture(scope="session")
def restaurant_dataset(tmp_path_factory):
    return helpers.write_restaurant_dataset(tmp_path_factory.mktemp("data") / "restaurant_dataset")


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    directory = tmp_path_factory.mktemp("data")
    return simulate(draw_shop(directory / "drawn", image_count=60).directory, directory / "shop", dialogues=500)


@pytest.fixture(scope="session")
def ray_session(home):
    from slotwise.runtime.session import ray_runtime

    with ray_runtime():
        yield
