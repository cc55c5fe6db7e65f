"""Cuts a list of boxes out of a video, as normalised tensors for a network.

python video_to_tensor.py lobby.mp4 boxes.csv [--save crops.npy]

Each row of the list is frame, x, y, width, height, with frames from 0. The frames are decoded onto
the device, and their pixels never come back to the host unless --save asks for them.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import bifovea

SIZE = 224
# Of ImageNet, which most pretrained networks expect.
MEAN, STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
FRAMES_IN_A_BATCH = 8

Boxes = list[list[float]]


def read_boxes(path: str) -> dict[int, Boxes]:
    boxes = defaultdict(list)
    with Path(path).open(newline="") as file:
        for frame, *box in filter(None, csv.reader(file)):
            boxes[int(frame)].append([float(number) for number in box])
    return dict(boxes)


def tensors_of(source: str, boxes: dict[int, Boxes]) -> Iterator[bifovea.DeviceTensor]:
    """Each is (boxes, 3, SIZE, SIZE), for the boxes of a few frames, in the video's order."""
    frames: list[bifovea.DeviceArray] = []
    lists: list[Boxes] = []

    def batch() -> bifovea.DeviceTensor:
        tensor: bifovea.DeviceTensor = bifovea.to_tensor(
            frames, SIZE, lists, letterbox=True, mean=MEAN, std=STD, border_value=114
        )
        frames.clear()
        lists.clear()
        return tensor

    with bifovea.open_video(source, device="auto") as video:
        for number, (image, _) in enumerate(video):
            if number not in boxes:
                continue
            is_grey = image.ndim == 2
            frames.append(bifovea.convert_colour(image, "grey", "rgb") if is_grey else image)
            lists.append(boxes[number])
            if len(frames) == FRAMES_IN_A_BATCH:
                yield batch()
    if frames:
        yield batch()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", help="of 8 bits")
    parser.add_argument("boxes")
    parser.add_argument("--save", help="an NPY file for all the crops")
    arguments = parser.parse_args()

    saved = [np.empty((0, 3, SIZE, SIZE), np.float32)]
    for tensor in tensors_of(arguments.video, read_boxes(arguments.boxes)):
        # Under CUDA, call network(torch.from_dlpack(tensor)), with no copy.
        print(tensor)
        if arguments.save:
            saved.append(tensor.numpy())
    if arguments.save:
        np.save(arguments.save, np.concatenate(saved))


if __name__ == "__main__":
    main()
