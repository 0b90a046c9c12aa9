import subprocess
import sys

import pytest

from slotwise.common.hub import PINNED_REVISIONS
from slotwise.text.pretrained import ENGLISH_ENCODER


@pytest.mark.integration
def test_default_encoder_is_fetched_at_its_pinned_revision():
    """A new process, in which nothing has imported the hub's client yet."""
    program = f"from slotwise.common.hub import resolve_revision; print(resolve_revision({ENGLISH_ENCODER!r}))"
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.strip() == f"{ENGLISH_ENCODER}@{PINNED_REVISIONS[ENGLISH_ENCODER]}"
