"""Writes docs/pictures. Each shows what the Python in its guide really computes.

With the names of guides, it writes only theirs.
"""

import contextlib
import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

import bifovea

DOCS = Path(__file__).resolve().parents[2] / "docs"
WIDTH, GAP, TALLEST = 840, 6, 260
TUTORIALS = {"first-kernel"}  # Their result comes at the end, so all their blocks run.

Panels = list[Any]


def run_guide(name: str) -> SimpleNamespace:
    """Its variables."""
    text = (DOCS / f"guide/{name}.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    variables: dict[str, Any] = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec("\n".join(blocks if name in TUTORIALS else blocks[:1]), variables)
    return SimpleNamespace(**variables)


def as_bytes(array: Any) -> Any:
    return np.asarray(array).clip(0, 255).astype("u1")


def with_box(photo: Any, x: int, y: int, w: int, h: int) -> Any:
    picture = Image.fromarray(np.asarray(photo)).convert("RGB")
    ImageDraw.Draw(picture).rectangle((x, y, x + w, y + h), outline=(0, 255, 0), width=3)
    return picture


def over(colour: tuple[int, int, int], rgba: Any) -> Any:
    front = Image.fromarray(rgba)
    return Image.alpha_composite(Image.new("RGBA", front.size, colour), front)


def depth(it: SimpleNamespace) -> Panels:
    x, y, z = (it.points[axis] for axis in "xyz")
    colours = np.column_stack([it.points[name] for name in ("red", "green", "blue")])
    across, ahead = 0.82 * x + 0.57 * (z - 2), 0.82 * (z - 2) - 0.57 * x
    column, row = (215 + 150 * across).astype(int), (205 + 150 * (y - 0.35 * ahead)).astype(int)
    order = np.argsort(-ahead)
    order = order[((column >= 0) & (column < 449) & (row >= 0) & (row < 374))[order]]
    cloud = np.full_like(it.left, 25)
    cloud[row[order], column[order]] = colours[order]
    return [it.left, as_bytes(330 - 85 * it.metres), cloud]


def cutout(it: SimpleNamespace) -> Panels:
    return [
        with_box(it.photo, *it.box),
        it.first,
        over((70, 130, 180), np.dstack([it.photo, it.mask])),
    ]


def faces(it: SimpleNamespace) -> Panels:
    upright = it.photo[:280, 80:380]
    tilted = np.asarray(Image.fromarray(it.photo).rotate(-35, center=(225, 130)))[:280, 80:380]
    return [upright, *(bifovea.draw_faces(p, bifovea.detect_faces(p)) for p in (upright, tilted))]


def colour_and_geometry(it: SimpleNamespace) -> Panels:
    turned = bifovea.warp(
        it.photo, [[0.96, 0.29, -50], [-0.29, 0.96, 95]], (600, 400), border="mirror"
    )
    lab = np.asarray(bifovea.convert_colour(it.photo, "rgb", "lab"))
    return [it.photo, it.framed, turned, as_bytes(4 * (lab[..., 1] - 128.0))]


def volumes(it: SimpleNamespace) -> Panels:
    return [*as_bytes(1.6 * it.scan[[6, 15]]), *it.cut.labels[[6, 15]]]


GUIDES: dict[str, Callable[[SimpleNamespace], Panels]] = {
    "python": lambda it: [it.photo, it.soft, it.edges, it.marked],
    "first-kernel": lambda it: [it.grey, it.dark, it.mask],
    "stereo": lambda it: [it.left, it.right, it.preview],
    "depth": depth,
    "motion": lambda it: [it.frame.image, it.mask, it.marked],
    "tracking": lambda it: [it.frame.image, it.marked],
    "labeling": lambda it: [it.grey, it.mask, bifovea.label_preview(it.labels)],
    "graphcut": lambda it: [as_bytes(it.noisy), as_bytes(255 * (it.noisy > 127)), it.cut.labels],
    "many-labels": lambda it: [as_bytes(it.noisy), as_bytes(it.clean)],
    "volumes": volumes,
    "cutout": cutout,
    "matting": lambda it: [
        *(it.photo, it.trimap, as_bytes(255 * it.alpha)),
        over((30, 90, 160), it.rgba),
    ],
    "faces": faces,
    "training": lambda it: [it.sheet, bifovea.draw_faces(it.street, it.found)],
    "saliency": lambda it: [it.photo, it.marked, it.photo[it.y : it.y + it.h, it.x : it.x + it.w]],
    "filters": lambda it: [it.photo, it.small, as_bytes(128 + it.slope)],
    "colour-and-geometry": colour_and_geometry,
    "measuring": lambda it: [
        *(it.grey, it.edges),
        with_box(it.grey, *(it.largest[key] for key in "xywh")),
    ],
}
OVERVIEW = ("stereo", "tracking", "cutout", "faces")


def write_row(name: str, panels: Panels) -> None:
    pictures = [Image.fromarray(np.asarray(panel)).convert("RGB") for panel in panels]
    shapes = [picture.width / picture.height for picture in pictures]
    height = min(TALLEST, int((WIDTH - GAP * (len(panels) - 1)) / sum(shapes)))
    widths = [round(shape * height) for shape in shapes]
    row = Image.new("RGB", (sum(widths) + GAP * (len(panels) - 1), height), "white")
    for i, picture in enumerate(pictures):
        row.paste(picture.resize((widths[i], height)), (sum(widths[:i]) + GAP * i, 0))
    row.save(DOCS / f"pictures/{name}.jpg", quality=80, optimize=True)


def photograph_report() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=0.75)
        page.goto((DOCS / "reference/bench-report.html").as_uri())
        page.screenshot(path=DOCS / "pictures/bench.jpg", quality=70)


def main() -> None:
    names = sys.argv[1:] or [*GUIDES, "bench"]
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(shutil.copytree(DOCS / "samples", folder, dirs_exist_ok=True))
        for name in (name for name in names if name != "bench"):
            results[name] = GUIDES[name](run_guide(name))
            write_row(name, results[name])
        os.chdir(DOCS)
    if results.keys() >= set(OVERVIEW):
        write_row("overview", [results[name][-1] for name in OVERVIEW])
    if "bench" in names:
        photograph_report()


if __name__ == "__main__":
    main()
