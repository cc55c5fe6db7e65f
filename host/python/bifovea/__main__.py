"""The bifovea command: this process becomes the compiled program."""

import os
import signal
import sys
from typing import NoReturn

from ._resources import program


def main() -> NoReturn:
    # Python ignores these, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    try:
        os.execv(program(), ["bifovea", *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"bifovea: cannot start {program()}: {error.strerror}")


if __name__ == "__main__":
    main()
