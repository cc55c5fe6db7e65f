"""The bifovea command: this process becomes the compiled program."""

import os
import signal
import subprocess
import sys
from typing import NoReturn

from ._resources import program


def main() -> NoReturn:
    os.environ.setdefault("BIFOVEA_PYTHON", sys.executable)  # Where `bench --peers` finds them.
    try:
        if sys.platform == "win32":  # It has no exec. Ctrl-C is for the program to answer.
            for interrupt in (signal.SIGINT, signal.SIGBREAK):
                signal.signal(interrupt, signal.SIG_IGN)
            sys.exit(subprocess.call([program(), *sys.argv[1:]]))
        # Python ignores these, and the program would inherit that.
        for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored, signal.SIG_DFL)
        os.execv(program(), ["bifovea", *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"bifovea: cannot start {program()}: {error.strerror}")


if __name__ == "__main__":
    main()
