"""Makes JPEG thumbnails of a folder at three sizes, framed round its faces, which are blurred.

python thumbnails.py photos/ thumbnails/
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import bifovea

SIZES = (640, 360), (256, 256), (96, 128)
WEIGHTS = bifovea.ChannelWeights(faces=1)


def blur_face(photo: bifovea.DeviceArray, x: int, y: int, width: int, height: int) -> None:
    """In place, with a margin for the hair and the chin. A box may reach past the photo's edge."""
    margin = max(width, height) // 5
    left, right = max(x - margin, 0), min(x + width + margin, photo.shape[1])
    top, bottom = max(y - margin, 0), min(y + height + margin, photo.shape[0])
    if left >= right or top >= bottom:
        return
    face = photo[top:bottom, left:right]
    # Only 4x4 means are kept, however large the face, so no sharpening brings it back.
    means = bifovea.resize(face, (4, 4), "area")
    bifovea.resize(means, (right - left, bottom - top), "cubic", out=face)


def thumbnails_of(picture: NDArray[np.uint8]) -> tuple[list[bifovea.DeviceArray], int]:
    """One for each size, and the number of faces."""
    photo = bifovea.to_device(picture)
    faces = bifovea.detect_faces(photo)
    interest = bifovea.saliency(photo, faces=faces, weights=WEIGHTS).numpy()
    for face in faces[["x", "y", "w", "h"]].tolist():
        blur_face(photo, *face)
    made = []
    for size in SIZES:
        x, y, width, height = bifovea.salient_crop(interest, size, faces=faces)
        crop = photo[y : y + height, x : x + width]
        made.append(bifovea.resize(crop, size, "lanczos", antialias=True))
    return made, len(faces)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of pictures of any format and size")
    parser.add_argument("thumbnails", type=Path, help="a folder to write to")
    arguments = parser.parse_args()

    paths = sorted(path for path in arguments.photos.iterdir() if path.is_file())
    arguments.thumbnails.mkdir(parents=True, exist_ok=True)
    status = 0
    for path in paths:
        try:
            picture = bifovea.read_picture(path, "colour", backdrop=255)
        except bifovea.FileError as error:
            print(error, file=sys.stderr)
            status = 1
            continue
        made, faces = thumbnails_of(picture)
        for (width, height), thumbnail in zip(SIZES, made, strict=True):
            name = f"{path.name}.{width}x{height}.jpg"
            bifovea.write_picture(arguments.thumbnails / name, thumbnail.numpy(), quality=88)
        print(f"{path.name}: {faces} blurred")
    return status


if __name__ == "__main__":
    sys.exit(main())
