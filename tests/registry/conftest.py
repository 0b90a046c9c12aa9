import pytest

from tests.registry.helpers import extract_release
from tests.training_helpers import train_in_process


@pytest.fixture(scope="session")
def bundle(restaurant_dataset, tmp_path_factory):
    """A template tracker, the fastest kind to train."""
    return train_in_process([restaurant_dataset], "template", tmp_path_factory.getbasetemp() / "unused")


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    return extract_release(tmp_path_factory.mktemp("release"), "bundles")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A SLOTWISE_HOME that does not exist yet."""
    monkeypatch.setenv("SLOTWISE_HOME", str(tmp_path / "project"))
    return tmp_path / "project"
