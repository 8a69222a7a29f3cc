"""The two errors that a user can meet."""

from __future__ import annotations


class InputError(ValueError):
    """An input cannot be used. The message names it, its value, what is allowed and the likely fix."""


class Unreachable(ValueError):
    """No size will do. The message says what would help instead.

    `best_power` is the ceiling; None for a question about an interval, which has no power.
    """

    def __init__(self, message: str, best_power: float | None) -> None:
        super().__init__(message)
        self.best_power = best_power

    def __reduce__(self) -> tuple[type[Unreachable], tuple[str, float | None]]:
        return Unreachable, (str(self), self.best_power)
