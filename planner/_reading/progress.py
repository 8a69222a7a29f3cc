"""Progress through the files, and through the bytes of one."""

from __future__ import annotations

from collections.abc import Callable

Progress = Callable[[float, str], object]
# Takes the fraction of one file that has been read.
Advance = Callable[[float], None]

SMALLEST_STEP = 0.005
# The share of the bar that goes to reading the files. The rest is for matching their rows.
READING_SHARE = 0.9


class Meter:
    """Reports one rising fraction for many files, without flooding the listener."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self._reported = -1.0

    def report(self, fraction: float, what: str) -> None:
        if self._progress is not None and fraction > self._reported:
            self._reported = fraction
            self._progress(fraction, what)

    def span(self, start: float, share: float, what: str) -> Advance:
        def advance(fraction: float) -> None:
            overall = start + share * min(fraction, 1.0)
            if overall >= self._reported + SMALLEST_STEP:
                self.report(overall, what)

        return advance
