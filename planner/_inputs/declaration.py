"""The form in which an input is declared."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Unit: TypeAlias = Literal[
    "count",  # a whole number
    "number",
    "percent",  # a share, held as a fraction
    "points",  # a difference of shares, held as a fraction; with graded scores, in the score's units
    "correlation",
    "score",  # in a graded score's own units
    "money",
    "choice",
    "flag",
    "text",
    "pilot",
]


@dataclass(frozen=True)
class Input:
    label: str
    unit: Unit
    help: str
    low: float = 0.0
    high: float = 1.0
    default: Any = None
    choices: tuple[Any, ...] = ()
    open_low: bool = False  # the bound itself is not allowed
    open_high: bool = False

    @property
    def numeric(self) -> bool:
        return self.unit not in ("choice", "flag", "text", "pilot")
