"""The time from a key to the end of its frame, for the real program on an 80x24 pseudo-terminal."""

import contextlib
import os
import select
import statistics
import subprocess
import tempfile
import termios
import time
from collections.abc import Iterator
from pathlib import Path

END_OF_FRAME = b"\x1b[?2026l"
UP, DOWN = b"\x1b[A", b"\x1b[B"
PAGE_UP, PAGE_DOWN = b"\x1b[5~", b"\x1b[6~"
PRESSES = 300


def read_frame(terminal: int) -> bytes:
    frame = b""
    while not frame.endswith(END_OF_FRAME):
        if not select.select([terminal], [], [], 30)[0]:
            raise TimeoutError("no frame")
        frame += os.read(terminal, 1 << 16)
    return frame


def drain(terminal: int) -> None:
    while select.select([terminal], [], [], 0.7)[0]:
        os.read(terminal, 1 << 16)


@contextlib.contextmanager
def opened(binary: Path, argument: str) -> Iterator[int]:
    """The terminal of the program, once that has drawn its first screen."""
    terminal, device = os.openpty()
    termios.tcsetwinsize(device, (24, 80))
    # A program that is ended rescues its rolls, which must not land in the user's own state folder.
    state_folder = tempfile.TemporaryDirectory()
    environment = {"TERM": "xterm-256color", "XDG_STATE_HOME": state_folder.name}
    with state_folder, subprocess.Popen([binary, argument], stdin=device, stdout=device, env=environment) as program:
        drain(terminal)
        try:
            yield terminal
        finally:
            program.terminate()
    os.close(terminal)
    os.close(device)


def timed_frame(terminal: int, key: bytes) -> tuple[float, bytes]:
    start = time.perf_counter()
    os.write(terminal, key)
    frame = read_frame(terminal)
    return time.perf_counter() - start, frame


def key_to_frame(binary: Path, roll: str, setup: bytes, key: bytes, undo: bytes, after_up: bytes = b"Added") -> float:
    """The median, in seconds. Each frame must be the only one, and after `↑` the finished one, which says `after_up`."""
    times = []
    with opened(binary, roll) as terminal:
        os.write(terminal, setup)
        drain(terminal)
        for _ in range(PRESSES):
            seconds, frame = timed_frame(terminal, key)
            if key == UP and after_up not in frame:
                seconds = float("inf")
                drain(terminal)
            times.append(seconds)
            timed_frame(terminal, undo)
    return statistics.median(times)


def knob_to_frame(binary: Path, sheet: str, presses: int, runs: int) -> float:
    """The median, in seconds. The knob only goes up, so that no value of it has been computed before."""
    times = []
    for _ in range(runs):
        with opened(binary, sheet) as terminal:
            run = [timed_frame(terminal, UP)[0] for _ in range(presses)]
            # A frame that is left over shows that some earlier one was drawn before its result.
            has_late_frame = select.select([terminal], [], [], 0.2)[0]
            times += [float("inf")] * presses if has_late_frame else run
    return statistics.median(times)


def first_frame(binary: Path, argument: str, key: bytes, expected: bytes, runs: int) -> float:
    """The median time in seconds to the first frame that holds `expected`, each in a fresh process."""
    times = []
    for _ in range(runs):
        with opened(binary, argument) as terminal:
            start = time.perf_counter()
            os.write(terminal, key)
            while expected not in read_frame(terminal):
                pass
            times.append(time.perf_counter() - start)
    return statistics.median(times)
