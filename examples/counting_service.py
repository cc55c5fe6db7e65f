"""Watches several cameras: prints who crosses a line as JSON lines, and saves clips of all motion.

python counting_service.py rtsp://gate/live rtsp://yard/live door.mp4 /dev/video0 \\
    --line 320,0,320,360 --ignore trees.png --clips clips/

Every camera is scaled to the size of the mask, so one line and one mask suit them all. Ctrl-C ends
it, with every clip complete.
"""

import argparse
import json
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import bifovea

stopping = threading.Event()
printing = threading.Lock()


def report(**fields: object) -> None:
    with printing:
        print(
            json.dumps({name: value for name, value in fields.items() if value is not None}),
            flush=True,
        )


def watch(camera: int, source: str, options: argparse.Namespace) -> bool:
    """Returns whether all went well. One camera's fault does not stop the others."""
    try:
        count(camera, source, options)
    except bifovea.Error as error:
        print(f"camera {camera}: {error}", file=sys.stderr)
        return False
    return True


def count(camera: int, source: str, options: argparse.Namespace) -> None:
    ignore = bifovea.read_picture(options.ignore, "grey") > 127
    size = ignore.shape[1], ignore.shape[0]
    detector = bifovea.MotionDetector(min_area=bifovea.usual_min_area(size), ignore=ignore)
    tracker, counter = bifovea.Tracker(), bifovea.TrackCounter([options.line])
    times: dict[int, float] = {}  # Of the frames that the tracker still holds back.

    def report_events(frames: list[bifovea.TrackedFrame]) -> None:
        for tracked in frames:
            time = times.pop(tracked.number)
            for event in counter.count(tracked):
                report(camera=camera, time=time, **event._asdict())

    def report_clip(clip: Path | None) -> None:
        if clip:
            report(camera=camera, event="clip", file=str(clip))

    with bifovea.open_video(
        source, size=size, reconnect="://" in source, attempts=10 if "://" in source else None
    ) as video:
        clips = bifovea.ClipRecorder(
            options.clips / f"camera-{camera}", video.fps, is_live=video.is_live
        )
        try:
            for number, frame in enumerate(video):
                times[number] = frame.time
                seen = detector.observe(frame.image)
                report_events(tracker.update(seen))
                report_clip(clips.add(frame.image, frame.time, len(seen.objects) > 0))
                if stopping.is_set():
                    break
        finally:
            report_events(tracker.flush())
            report_clip(clips.close())
            report(camera=camera, event="totals", **counter.line_counts[0])


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("cameras", nargs="+", help="URLs, devices or video files")
    parser.add_argument(
        "--line",
        required=True,
        type=lambda text: list(map(float, text.split(","))),
        metavar="X1,Y1,X2,Y2",
    )
    parser.add_argument(
        "--ignore", required=True, help="a picture that is white where nothing counts"
    )
    parser.add_argument("--clips", required=True, type=Path, help="a folder to write to")
    options = parser.parse_args()

    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: stopping.set())
    with ThreadPoolExecutor(len(options.cameras)) as pool:
        watches = [pool.submit(watch, *camera, options) for camera in enumerate(options.cameras)]
    return 0 if all(one.result() for one in watches) else 1


if __name__ == "__main__":
    sys.exit(main())
