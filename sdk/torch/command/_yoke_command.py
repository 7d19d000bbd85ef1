"""The yoke command of the package torch_yoke. It lives outside, so that it imports no PyTorch."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).parent / "torch_yoke/bin/yoke"
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, ["yoke", *sys.argv[1:]])
