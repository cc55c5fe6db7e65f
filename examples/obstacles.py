"""Finds the ground in a calibrated stereo pair, and maps what stands on it, as seen from above.

python obstacles.py left.png right.png --calib left.yaml --calib right.yaml -o map.png

In the map the camera is at the middle of the bottom edge. Obstacles are black, clear ground is
white, and what was not seen is grey.
"""

import argparse
import math

import numpy as np
from numpy.typing import NDArray

import bifovea

Points = NDArray[np.float64]  # A row for each: metres to the right, down and ahead.

ON_THE_GROUND = 0.03  # Metres.
STEEPEST_LOOK = math.radians(60)


def believed_points(arguments: argparse.Namespace) -> Points:
    left, right = bifovea.read_picture(arguments.left), bifovea.read_picture(arguments.right)
    calibration = bifovea.read_calibration(*arguments.calib)
    rig = calibration.rig((left.shape[1], left.shape[0]))
    method = bifovea.SemiGlobalParameters(disparities=calibration.disparities or 128)
    pipeline = bifovea.StereoPipeline(method, rig=rig, min_confidence=arguments.confidence)
    metres = pipeline.depth(left, right, max_depth=arguments.range)
    cloud = bifovea.point_cloud(metres, np.zeros((*metres.shape, 3), np.uint8), rig)
    return np.stack([cloud["x"], cloud["y"], cloud["z"]], axis=1, dtype=np.float64)


def find_ground(points: Points) -> tuple[Points, float]:
    """The way down and the camera's height, by RANSAC. Points under a plane count against it."""
    random = np.random.default_rng(0)
    sample = random.choice(points, 2000)
    a, b, c = random.choice(sample, (3, 1000))
    downs = np.cross(b - a, c - a)
    downs *= np.sign(downs[:, 1:2]) / (np.linalg.norm(downs, axis=1, keepdims=True) + 1e-12)
    levels = np.sum(downs * a, axis=1)
    heights = levels - sample @ downs.T
    is_near = np.abs(heights) < ON_THE_GROUND
    support = is_near.sum(axis=0) - (heights < -3 * ON_THE_GROUND).sum(axis=0)
    support[(downs[:, 1] < math.cos(STEEPEST_LOOK)) | (levels <= 0)] = 0
    if support.max() < len(sample) / 20:
        raise SystemExit("no ground was found")

    ground = sample[is_near[:, support.argmax()]]
    down = np.linalg.svd(ground - ground.mean(axis=0), full_matrices=False)[2][-1]
    down *= np.sign(down[1])
    return down, float(ground.mean(axis=0) @ down)


def draw_map(
    points: Points, down: Points, level: float, arguments: argparse.Namespace
) -> NDArray[np.uint8]:
    right = np.cross(down, [0, 0, 1])
    right /= np.linalg.norm(right)
    ahead = np.cross(right, down)
    heights = level - points @ down
    reach, cells = arguments.range, round(arguments.range / arguments.cell)

    def count(chosen: NDArray[np.bool_]) -> Points:
        places = -points[chosen] @ ahead, points[chosen] @ right
        return np.histogram2d(*places, cells, [(-reach, 0), (-reach / 2, reach / 2)])[0]

    picture = np.full((cells, cells), 128, np.uint8)
    picture[count(np.abs(heights) < arguments.step) > 0] = 255
    # A stray point or two is no obstacle.
    picture[count((heights >= arguments.step) & (heights < arguments.headroom)) >= 5] = 0
    return picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("left")
    parser.add_argument("right")
    parser.add_argument("--calib", action="append", required=True, help="once for each file")
    parser.add_argument("-o", "--output", required=True, help="the map, as a picture")
    parser.add_argument("--confidence", type=float, default=0.8, help="the least that is believed")
    parser.add_argument("--range", type=float, default=6, help="the map's side, in metres")
    parser.add_argument("--cell", type=float, default=0.05, help="a pixel's side, in metres")
    parser.add_argument("--step", type=float, default=0.1, help="the lowest obstacle, in metres")
    parser.add_argument(
        "--headroom", type=float, default=2, help="what is higher is not in the way"
    )
    arguments = parser.parse_args()

    points = believed_points(arguments)
    if len(points) == 0:
        raise SystemExit("nothing was seen within the range")
    down, level = find_ground(points)
    bifovea.write_picture(arguments.output, draw_map(points, down, level, arguments))
    pitch = math.degrees(math.asin(down[2]))
    print(f"the camera is {level:.2f} m above the ground, and looks down by {pitch:.1f} degrees")


if __name__ == "__main__":
    main()
