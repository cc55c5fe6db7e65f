#!/usr/bin/env python3
"""Times the whole of `bifovea motion` on H.264 files, beside the decoders alone.

NVDEC's own rate needs PyNvVideoCodec (pip install PyNvVideoCodec), and libavcodec's needs the
target bifovea_libavcodec to be built. Either is left out if it is missing.
"""

import argparse
import importlib
import importlib.util
import json
import statistics
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FRAMES = 2000


def make_clip(source: Path, clip: Path) -> None:
    """1080p at 4 Mbit/s, with x264's defaults."""
    reading = ["ffmpeg", "-v", "error", "-nostdin", "-stream_loop", "-1", "-i", str(source)]
    encoding = f"-frames:v {FRAMES} -vf scale=1920:1080,setpts=N/30/TB -r 30 -c:v libx264 -b:v 4M"
    subprocess.run([*reading, *encoding.split(), "-pix_fmt", "yuv420p", clip], check=True)


def nvdec_rate(clip: Path, files: int) -> float | None:
    """Into device memory. The clock starts once every decoder has given its first frames."""
    if not importlib.util.find_spec("PyNvVideoCodec"):
        return None
    codec = importlib.import_module("PyNvVideoCodec")
    started: list[float] = []
    all_are_ready = threading.Barrier(
        files, lambda: started.append(time.perf_counter()), timeout=60
    )

    def decode(_: int) -> tuple[int, float]:
        demuxer = codec.CreateDemuxer(filename=str(clip))
        decoder = codec.CreateDecoder(gpuid=0, codec=demuxer.GetNvCodecId(), usedevicememory=True)
        frames, is_timed = 0, False
        for packet in demuxer:
            count = len(decoder.Decode(packet))
            frames += count * is_timed
            if count and not is_timed:
                all_are_ready.wait()
                is_timed = True
        return frames, time.perf_counter()

    with ThreadPoolExecutor(files) as threads:
        counts, ends = zip(*threads.map(decode, range(files)), strict=True)
    return float(sum(counts) / (max(ends) - started[0]))


def libavcodec_rate(program: Path, clip: Path, files: int) -> float | None:
    if not program.exists():
        return None
    frames, seconds = subprocess.check_output([program, *[clip] * files]).split()
    return int(frames) / float(seconds)


def command_rates(words: list[str]) -> tuple[float, float]:
    """Frames a second from the start of the process to its end, and while frames flow."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--model", "mog2", "--objects", f"{folder}/objects.csv", "--json"]
        start = time.perf_counter()
        report = json.loads(subprocess.check_output([*words, *options]))
        return report["frames"] / (time.perf_counter() - start), report["frames_per_second"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clip", type=Path, help="the video; it is made if it is not there")
    parser.add_argument("--source", type=Path, help="what to make it from, such as vtest.avi")
    parser.add_argument("--programs", type=Path, default=Path(__file__).parents[1] / "build/bin")
    parser.add_argument("--device", nargs="+", default=["auto"])
    parser.add_argument("--decode", nargs="+", default=["hardware", "software"])
    parser.add_argument("--files", nargs="+", type=int, default=[1, 16])
    parser.add_argument("--runs", type=int, default=3, help="whose median counts")
    parser.add_argument("--warm", action="store_true", help="the kernels are already in the cache")
    given = parser.parse_args()
    if not given.clip.exists():
        if not given.source:
            parser.error(f"there is no {given.clip}; give --source to make it")
        make_clip(given.source, given.clip)

    print("files decode   device    decoder alone  whole command  once started")
    for files in given.files:
        for decode in given.decode:
            alone = (
                nvdec_rate(given.clip, files)
                if decode == "hardware"
                else libavcodec_rate(given.programs / "bifovea_libavcodec", given.clip, files)
            )
            for device in given.device:
                words = [str(given.programs / "bifovea"), "motion", *[str(given.clip)] * files]
                words += ["--device", device, "--decode", decode]
                runs = [command_rates(words) for _ in range(given.runs + (not given.warm))]
                rates = [statistics.median(rate) for rate in zip(*runs[-given.runs :], strict=True)]
                cells = [
                    f"{rate:7.0f} {f'({rate / alone:.0%})' if alone else '':6}" for rate in rates
                ]
                ceiling = f"{alone:.0f}" if alone else "-"
                print(f"{files:5} {decode:8} {device:9} {ceiling:>13}", *cells, flush=True)


if __name__ == "__main__":
    main()
