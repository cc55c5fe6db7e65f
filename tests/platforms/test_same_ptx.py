"""No card is at hand for Windows, so what its NVRTC makes is compared with what Linux's does."""

import os
import re
from collections import Counter
from pathlib import Path


def wide_instructions(file):
    """The two optimisers may order and name things differently, but must agree on the widths."""
    return Counter(re.findall(r"^\s*([a-z][\w.]*64[\w.]*)\s", file.read_text(), re.MULTILINE))


def test_both_compute_in_64_bits_at_the_same_places():
    folder = Path(os.environ["BIFOVEA_PTX"])
    files = list(folder.glob("linux/*.ptx"))
    assert len(files) == len(list(folder.glob("sources/*.source"))) > 0
    for file in files:
        assert wide_instructions(folder / "windows" / file.name) == wide_instructions(file), file
