import pytest

from tests.serving.helpers import extract_stored_project


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    return extract_stored_project(tmp_path_factory.mktemp("stored"))
