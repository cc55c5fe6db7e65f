#!/usr/bin/env python3
"""Scores `bifovea matte` by the sum of absolute errors over the unknown pixels, in thousands.

Each folder in DATA/matting has image.png, alpha.png, trimap1.png and trimap2.png. It needs NumPy
and OpenCV (pip install opencv-python-headless).
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from cutout_score import MIXED, ROOT, load, print_row


def error_of(program: Path, case: Path, trimap: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "alpha.npy")
        subprocess.check_output([program, "matte", case / "image.png", case / trimap, "-o", output])
        errors = abs(np.load(output) - load(case / "alpha.png") / 255)
    return float(errors[load(case / trimap) == MIXED].sum()) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds the folders in matting/")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/bifovea")
    arguments = parser.parse_args()

    cases = sorted(file.parent for file in arguments.data.glob("matting/*/alpha.png"))
    if not cases:
        sys.exit(f"there is no photo in {arguments.data / 'matting'}")
    print(f"{'SAD':16}", *(f"{name:>8}" for name in [*(case.name for case in cases), "mean"]))
    for trimap in ("trimap1.png", "trimap2.png"):
        print_row(trimap, [error_of(arguments.program, case, trimap) for case in cases])


if __name__ == "__main__":
    main()
