"""The tests run on the default device, which BIFOVEA_DEVICE chooses."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of real samples. A test that takes it is skipped where there is none."""
    folder = Path(os.getenv("BIFOVEA_TEST_DATA") or Path(__file__).parents[3] / "shared/data")
    if not folder.is_dir() and not os.getenv("BIFOVEA_TEST_ALL"):
        pytest.skip(f"there are no real samples in {folder}")
    return folder
