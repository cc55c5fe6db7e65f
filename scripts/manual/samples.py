"""Writes docs/samples: rendered scenes, and free photos from scikit-image's data."""

import importlib
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

import bifovea

FOLDER = Path(__file__).resolve().parents[2] / "docs/samples"
WIDTH, HEIGHT, FOCAL, BASELINE = 450, 375, 400, 0.1

# In metres from the left camera: x to the right, y down, z ahead.
BALLS = [
    ((-0.33, 0.27, 1.25), 0.18, (225, 90, 70)),
    ((0.12, 0.33, 1.1), 0.12, (240, 200, 80)),
    ((0.55, -0.16, 1.95), 0.17, (110, 190, 120)),
]
BLOCKS = [
    ((0.3, 0.01, 1.7), (0.8, 0.45, 2.2), (90, 140, 220)),
    ((-0.65, -0.6, 2.3), (-0.25, 0.45, 2.6), (190, 140, 210)),
    ((-9, 0.45, 0), (9, 9, 9), (200, 185, 160)),  # The floor.
    ((-9, -9, 3.4), (9, 9, 9), (205, 215, 220)),  # The wall.
]

# The frame at which each sets out, from where, its step, and its coat.
WALKERS = [
    (10, (70, -5), (0.35, 2.6), (200, 40, 40)),
    (30, (255, 300), (-0.3, -2.7), (30, 70, 190)),
    (62, (150, -5), (0.1, 2.5), (20, 140, 70)),
    (92, (40, 300), (0.3, -2.6), (230, 150, 20)),
    (104, (290, -5), (-0.5, 2.4), (130, 40, 160)),
    (125, (185, -5), (-0.1, 2.2), (20, 150, 170)),
]
LOBBY_FRAMES = 180


def stereo_view(camera_x: float) -> Any:
    """One ray for each pixel. The grain is fixed in space, so that both views see the same."""
    y, x = np.mgrid[:HEIGHT, :WIDTH] + 1e-3
    rays = np.dstack([(x - WIDTH // 2) / FOCAL, (y - HEIGHT // 2) / FOCAL, np.ones_like(x)])
    eye = np.array([camera_x, 0, 0])
    hits = []
    for centre, radius, colour in BALLS:
        towards = centre - eye
        square, along = (rays**2).sum(2), rays @ towards
        room = along**2 - square * (towards @ towards - radius**2)
        depth = np.where(room > 0, (along - np.sqrt(abs(room))) / square, np.inf)
        hits.append((depth, (rays * depth.clip(0, 9)[..., None] - towards) / radius, colour))
    for low, high, colour in BLOCKS:
        walls = np.sort([(low - eye) / rays, (high - eye) / rays], 0)
        depth = walls[0].max(2)
        normal = -np.sign(rays) * (walls[0] == depth[..., None])
        hits.append(
            (np.where((depth < walls[1].min(2)) & (depth > 0), depth, np.inf), normal, colour)
        )
    depths, normals, colours = (np.array(each) for each in zip(*hits, strict=True))
    nearest = depths.argmin(0)
    normal = np.take_along_axis(normals, nearest[None, ..., None], 0)[0]
    points = eye + rays * depths.min(0)[..., None]
    waves = np.random.default_rng(1).normal(size=(3, 40)) * np.geomspace(15, 110, 40)
    grain = np.sin(points @ waves + np.arange(40)).mean(2)
    light = 0.55 + 0.5 * (normal @ (-0.35, -0.7, -0.62)).clip(0)
    return (colours[nearest] * (light * (1 + 0.6 * grain))[..., None]).clip(0, 255).astype("u1")


def write_camera_info(name: str, shift: float) -> None:
    camera = np.array([[FOCAL, 0, WIDTH // 2], [0, FOCAL, HEIGHT // 2], [0, 0, 1]])
    matrices = {
        "camera_matrix": camera,
        "distortion_coefficients": np.zeros((1, 5)),
        "rectification_matrix": np.eye(3),
        "projection_matrix": np.column_stack([camera, [shift, 0, 0]]),
    }
    lines = [f"image_width: {WIDTH}", f"image_height: {HEIGHT}", "distortion_model: plumb_bob"]
    for key, matrix in matrices.items():
        rows, columns = matrix.shape
        lines.append(f"{key}: {{rows: {rows}, cols: {columns}, data: {matrix.ravel().tolist()}}}")
    (FOLDER / name).write_text("\n".join(lines) + "\n")


def lobby_frame(number: int) -> Any:
    """Drawn at twice its size, for smooth edges."""
    frame = Image.new("RGB", (640, 480))
    pen = ImageDraw.Draw(frame)
    for tile, shade in enumerate(np.random.default_rng(2).integers(-9, 9, 12 * 16)):
        left, top = 40 * (tile % 16), 40 * (tile // 16)
        colour = (196 + shade, 190 + shade, 178 + shade)
        pen.rectangle((left, top, left + 40, top + 40), colour, (165, 160, 150))
    for start, origin, step, coat in WALKERS:
        x, y = 2 * (np.array(origin) + np.array(step) * max(number - start, 0))
        stride = 7 * np.sin((number - start) / 2.2)
        for side in (-1, 1):
            pen.line((x + 6 * side, y - 42, x + 7 * side, y - 4 + stride * side), (40, 42, 60), 11)
        pen.rounded_rectangle((x - 17, y - 82, x + 17, y - 38), 9, coat)
        pen.ellipse((x - 10, y - 101, x + 10, y - 80), (110, 70, 45))
    return np.asarray(frame.reduce(2))


def draw_sign(picture: Image.Image, x: float, y: float, side: float) -> None:
    """A warning triangle, centred on x and y."""
    pen = ImageDraw.Draw(picture)
    for share, colour in ((1, (205, 25, 35)), (0.62, (250, 250, 245))):
        corners = np.array([(0, -0.6), (0.5, 0.3), (-0.5, 0.3)]) * side * share
        pen.polygon([(x + dx, y + dy + 0.15 * side) for dx, dy in corners], colour)
    pen.line((x, y - 0.05 * side, x, y + 0.25 * side), (20, 20, 20), max(round(side / 12), 1))


def sheet_of_signs(backdrop: Any) -> Image.Image:
    sheet = Image.fromarray(backdrop).resize((1440, 1152))
    for tile, (dx, dy, more) in enumerate(np.random.default_rng(3).uniform(-3, 3, (80, 3))):
        draw_sign(sheet, 144 * (tile % 10) + 72 + dx, 144 * (tile // 10) + 72 + dy, 96 + more)
    return sheet.reduce(3)


def write_photos() -> None:
    data = importlib.import_module("skimage.data")
    photos = {"cup": data.coffee(), "photo": data.astronaut()}
    photos |= {"coins": data.coins(), "rocket": data.rocket()}
    for name, photo in photos.items():
        bifovea.write_picture(FOLDER / f"{name}.jpg", photo, quality=85)
    coins = bifovea.fill_holes(bifovea.adaptive_threshold(photos["coins"], 81, -12))
    labels = bifovea.label(bifovea.opening(coins, 5), min_area=300).labels
    bifovea.write_png(FOLDER / "mask.png", np.where(labels > 0, 255, 0).astype("u1"))

    sheet_of_signs(photos["cup"]).save(FOLDER / "signs.jpg", quality=80)
    street = Image.fromarray(photos["rocket"])
    for sign in ((130, 330, 70), (420, 350, 44), (520, 130, 56)):
        draw_sign(street, *sign)
    street.save(FOLDER / "street.jpg", quality=85)

    strokes = Image.new("RGB", (600, 400))
    pen = ImageDraw.Draw(strokes)
    pen.line([(200, 60), (290, 140), (290, 250), (140, 270), (290, 360), (430, 230)], "#ffffcf", 7)
    pen.line([(130, 30), (30, 60), (30, 360), (90, 380)], "#db0000", 7)
    pen.line([(450, 30), (560, 60), (560, 370), (480, 380)], "#db0000", 7)
    strokes.save(FOLDER / "strokes.png", optimize=True)
    cutout = bifovea.Cutout()
    cutout.run(bifovea.read_picture(FOLDER / "cup.jpg"), box=(70, 10, 420, 385))
    cup = cutout.add_stroke([(205, 110), (235, 65), (290, 50), (350, 65), (375, 110)])
    bifovea.write_png(FOLDER / "trimap.png", bifovea.make_trimap(cup))


def main() -> None:
    for side, x in (("left", 0), ("right", BASELINE)):
        Image.fromarray(stereo_view(x)).save(FOLDER / f"{side}.png", optimize=True)
        write_camera_info(f"{side}.yaml", -FOCAL * x)
    with bifovea.VideoWriter(FOLDER / "lobby.mp4") as video:
        for number in range(LOBBY_FRAMES):
            video.write(lobby_frame(number))
    write_photos()


if __name__ == "__main__":
    main()
