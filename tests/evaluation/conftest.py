import pytest

from tests.registry.helpers import extract_release


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    return extract_release(tmp_path_factory.mktemp("release"), "bundles", "stores")
