#!/usr/bin/env python3
"""Times bifovea on the CPU and its peers on the same cores, and gives the ratios.

The exit status is 1 if block matching or MOG2 takes more than 3 times OpenCV's time.
"""

import sys

from families import ask, bench, parser_for, peer_results

MOST_RATIO = 3
HELD_TO_IT = ("stereo-bm-aloe", "stereo-bm-cones", "mog2-1080p")
WORKLOADS = (
    *HELD_TO_IT,
    *("stereo-tile-aloe", "stereo-sgm-aloe", "stereo-sgm-cones", "motion-1080p"),
    *("label-2048", "label-8192", "maxflow-colour", "maxflow-seeds", "cutout-flower"),
    *("faces-haar", "faces-haar-trees", "faces-sparse", "saliency-1024"),
)


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--only", nargs="+", default=[""], help="parts of the workloads' names")
    arguments = parser.parse_args()
    for part in arguments.only:
        if not any(part in name for name in WORKLOADS):
            parser.error(f"no workload is named {part}; there are: {' '.join(WORKLOADS)}")
    cpus = [one for one in ask(arguments.program, "devices")["devices"] if one["kind"] == "cpu"]
    if not cpus:
        sys.exit("bifovea finds no CPU device; install pocl-opencl-icd")

    chosen = [name for name in WORKLOADS if any(part in name for part in arguments.only)]
    run = bench(arguments, cpus[0]["id"], chosen)
    print(f"{'workload':18}{'our ms':>9}{'peer ms':>9}{'ratio':>7}  peer")
    is_slow = False
    for ours in run["results"]:
        name, our_ms = ours["workload"], ours["median_ms"]
        peers = list(peer_results(run, name))
        if not peers:
            print(f"{name:18}{our_ms:9.2f}  no peer")
        for who, theirs in peers:
            ratio = our_ms / theirs["median_ms"]
            print(f"{name:18}{our_ms:9.2f}{theirs['median_ms']:9.2f}{ratio:7.2f}  {who}")
            is_slow |= name in HELD_TO_IT and ratio > MOST_RATIO
    return int(is_slow)


if __name__ == "__main__":
    sys.exit(main())
