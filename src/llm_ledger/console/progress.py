"""How far a run has come: one line that is redrawn on a terminal, and a few lines elsewhere."""

import io
import shutil
import threading
from typing import TextIO

_READING = "Reading files"
_PLAIN_LINES = 4


class Progress(io.TextIOBase):
    """Also stands in for standard error, where the readers report how far they are."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._is_terminal = stream.isatty()
        self._lock = threading.RLock()
        self._total = self._done = self._drawn = 0
        self._unfinished = self._reading = ""

    def start(self, total: int) -> None:
        self._total = total
        self._show_steps()

    def step(self, ends_reading: bool) -> None:
        with self._lock:
            self._done += 1
            if ends_reading:
                self._reading = ""
            self._show_steps()

    def show(self, status: str) -> None:
        with self._lock:
            if self._is_terminal:
                self.clear()
                status = status[: shutil.get_terminal_size().columns - 1]
                self._drawn = len(status)
            print(status, end="" if self._is_terminal else "\n", file=self._stream, flush=True)

    def clear(self) -> None:
        with self._lock:
            if self._drawn:
                print(f"\r{' ' * self._drawn}\r", end="", file=self._stream, flush=True)
            self._drawn = 0

    def write(self, text: str) -> int:
        with self._lock:
            *lines, self._unfinished = (self._unfinished + text).split("\n")
            for line in lines:
                if line.startswith(_READING):
                    self._reading = line
                    self.show(line)
                else:
                    self.clear()
                    print(line, file=self._stream, flush=True)
        return len(text)

    def _show_steps(self) -> None:
        steps = f"Building: {self._done} of {self._total} steps done"
        if self._is_terminal:
            self.show(self._reading or steps)
        elif self._done * _PLAIN_LINES % self._total < _PLAIN_LINES and self._done < self._total:
            self.show(steps)
