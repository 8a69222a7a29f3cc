"""A question with its inputs, on its way to the engine."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._engine.elementwise import Real
from .._engine.model import Design
from .catalog import INPUTS

MARGIN_GOALS = ("non-inferiority", "equivalence")


class Guide(NamedTuple):
    """Where values come from that the user did not give. docs/inputs.md has the evidence for these."""

    independence: float = 0.45  # discordance, from its minimum (0) to that of independent systems (1)
    run_share: float = 0.45  # of the variance of a paired difference
    icc_differences: float = 0.2
    icc_scores: float = 0.6
    pinned: Mapping[str, float] = MappingProxyType({})  # assumed values kept from a plan file
    cautious: bool = True  # allow for a pilot's own noise


USUAL = Guide()
# The ends of the usual ranges (10th and 90th percentiles), by what they do to power.
FAVOURABLE = Guide(0.25, 0.7, 0.01, 0.04)
UNFAVOURABLE = Guide(0.65, 0.2, 0.3, 0.62)


class Request:
    """Each input is an attribute: its value, its default, or None. In a table, values may be arrays."""

    question: str
    given: dict[str, Any]  # just what the user gave
    guide: Guide
    graded: bool
    clustered: bool  # some design of this request has clusters
    repeats: bool  # some design of this request has several runs

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def but(self, **changes: Any) -> Request:
        """A copy with other values, unchecked."""
        copy = Request()
        copy.__dict__ = self.__dict__ | changes
        return copy

    def cells(self, index: Any) -> Request:
        """Some cells of a table, or with a whole number, one of them."""
        arrays = {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        one = isinstance(index, int)
        return self.but(
            **{name: array.item(index) if one else array[index] for name, array in arrays.items()}
        )

    @property
    def size(self) -> int | None:
        """The number of cells; None for a single question."""
        return next((value.size for value in vars(self).values() if isinstance(value, np.ndarray)), None)

    @property
    def design(self) -> Design:
        return Design(self.items, self.clusters, self.runs, self.cluster_cv, self.paired)

    @property
    def run_noise(self) -> Real | None:
        """The given run variance of a difference."""
        return self.flip_rate if self.run_sd is None else 2 * self.run_sd**2

    @property
    def run_name(self) -> str:
        return "run_sd" if self.graded else "flip_rate"

    @property
    def knows_run_noise(self) -> bool:
        """Given or measured, not assumed."""
        return self.run_noise is not None or self.measures(self.run_name)

    @property
    def comparison_count(self) -> Real:
        return self.models * (self.models - 1) / 2 if self.comparisons == "all-pairs" else self.models - 1

    def measures(self, name: str) -> bool:
        """Whether a pilot supplies this input."""
        return self.pilot is not None and name not in self.given and getattr(self.pilot, name) is not None


for _name, _spec in INPUTS.items():
    setattr(Request, _name, _spec.default)
