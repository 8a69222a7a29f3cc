"""The two errors that a user can meet."""

from __future__ import annotations

from typing import Any

from ._wording.finding import Finding, verbatim


class Refusal(ValueError):
    """`str()` names inputs by their keywords. Another face words `finding` with its own names."""

    def __init__(self, message: Finding | str = "") -> None:
        self.finding = message if isinstance(message, Finding) else verbatim(message)
        super().__init__(str(message))


class InputError(Refusal):
    """An input cannot be used. The message names it, its value, what is allowed and the likely fix."""


class Unreachable(Refusal):
    """No size will do. The message says what would help instead.

    `best_power` is the ceiling; None for a question about an interval, which has no power.
    """

    def __init__(self, message: Finding | str, best_power: float | None) -> None:
        super().__init__(message)
        self.best_power = best_power

    def __reduce__(self) -> tuple[Any, ...]:
        return Unreachable, (self.finding, self.best_power)
