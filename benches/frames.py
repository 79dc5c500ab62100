"""The time from a key to the end of its frame, for the real program on an 80x24 pseudo-terminal."""

import os
import select
import statistics
import subprocess
import termios
import time
from pathlib import Path

END_OF_FRAME = b"\x1b[?2026l"
UP, DOWN = b"\x1b[A", b"\x1b[B"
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


def key_to_frame(binary: Path, roll: str, setup: bytes, key: bytes, undo: bytes) -> float:
    """The median, in seconds. Each frame must be the finished one, and the only one."""
    terminal, device = os.openpty()
    termios.tcsetwinsize(device, (24, 80))
    environment = {"TERM": "xterm-256color"}
    with subprocess.Popen([binary, roll], stdin=device, stdout=device, env=environment) as program:
        drain(terminal)
        os.write(terminal, setup)
        drain(terminal)
        times = []
        for _ in range(PRESSES):
            start = time.perf_counter()
            os.write(terminal, key)
            frame = read_frame(terminal)
            times.append(time.perf_counter() - start)
            if key == UP and b"Added" not in frame:
                times[-1] = float("inf")
                drain(terminal)
            os.write(terminal, undo)
            read_frame(terminal)
        program.terminate()
    os.close(terminal)
    os.close(device)
    return statistics.median(times)
