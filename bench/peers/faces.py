#!/usr/bin/env python3
"""Times cv::CascadeClassifier, on the CPU and through OpenCL, beside `bifovea bench` in one run.

It needs NumPy and OpenCV 4 (pip install 'opencv-python-headless<5'); version 5 has no cascades.
"""

import sys
from pathlib import Path

import cv2
from common import median_ms, opencl_gpu, show, time_bifovea

PHOTO = "faces/eval/cmu_class57.jpg"
WORKLOADS = {"faces-haar": "frontalface_default", "faces-haar-trees": "frontalface_alt2"}
SCALE = 1.1
NEIGHBORS = 3


def time_opencv(workload: str, data: Path) -> None:
    load = getattr(cv2, "CascadeClassifier", None)
    if load is None:
        sys.exit(f"OpenCV {cv2.__version__} has no cascades; install version 4")
    photo = cv2.imread(str(data / PHOTO), cv2.IMREAD_GRAYSCALE)
    if photo is None:
        sys.exit(f"cannot read {data / PHOTO}")
    classifier = load(str(data / f"faces/cascades/haarcascade_{WORKLOADS[workload]}.xml"))

    def time_on(who: str, image: object, remark: str) -> None:
        count = len(classifier.detectMultiScale(image, SCALE, NEIGHBORS))
        milliseconds = median_ms(lambda: classifier.detectMultiScale(image, SCALE, NEIGHBORS))
        show(workload, who, milliseconds, f"{count} faces{remark}")

    time_on("OpenCV, CPU", photo, "")
    if gpu := opencl_gpu():
        time_on("OpenCV, OpenCL", cv2.UMat(photo), f", {gpu}")


def main() -> None:
    data = time_bifovea(__doc__, ["faces"])
    for workload in WORKLOADS:
        time_opencv(workload, data)


if __name__ == "__main__":
    main()
