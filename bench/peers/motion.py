#!/usr/bin/env python3
"""Times our background models and motion detection beside those of the peers that are installed."""

from families import time_family

if __name__ == "__main__":
    time_family(__doc__, "mog2", "motion")
