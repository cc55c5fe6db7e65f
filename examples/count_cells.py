"""Counts and measures the bright cells of a micrograph, such as a 16-bit TIFF, even if they touch.

python count_cells.py nuclei.tif cells.csv --picture cells.png --radius 12
"""

import argparse
import csv
from pathlib import Path

import bifovea

# A blurred distance has one peak in each round cell. A peak near the edge is of a speck or a neck.
is_peak = bifovea.per_pixel("depth >= highest && depth > least ? 255 : 0", "uint8")
negated = bifovea.per_pixel("-a")


def split_cells(photo: bifovea.DeviceArray, radius: int) -> bifovea.DeviceArray:
    """A label for each cell. `radius` is about that of the smallest."""
    # Holes are not filled, since the gap amid three cells would become a fourth.
    mask = bifovea.threshold(bifovea.gaussian_blur(photo, radius / 8), "otsu")
    depth = bifovea.gaussian_blur(bifovea.distance_transform(mask), radius / 8)
    highest = bifovea.dilate(depth, radius | 1)
    peaks = is_peak(depth=depth, highest=highest, least=radius / 2)
    # Equal peaks that nearly touch are one cell's.
    markers = bifovea.label(bifovea.dilate(peaks, radius // 2 | 1)).labels
    labels: bifovea.DeviceArray = bifovea.watershed(negated(a=depth), markers, mask)
    return labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo")
    parser.add_argument("table", help="a CSV file to write, with a row for each cell")
    parser.add_argument("--picture", help="a picture to write, with a colour for each cell")
    parser.add_argument("--radius", type=int, default=10, help="of the smallest cell, in pixels")
    arguments = parser.parse_args()

    pixels = bifovea.read_picture(arguments.photo)
    if pixels.ndim != 2:
        parser.error("the photo must have one channel")
    photo = bifovea.to_device(pixels)
    labels = split_cells(photo, arguments.radius)
    cells = bifovea.measure(labels, photo)

    with Path(arguments.table).open("w", newline="") as file:
        csv.writer(file).writerows([cells.dtype.names or (), *cells.tolist()])
    if arguments.picture:
        bifovea.write_picture(arguments.picture, bifovea.label_preview(labels.numpy()))
    print(len(cells), "cells")


if __name__ == "__main__":
    main()
