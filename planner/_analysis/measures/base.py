"""Results whose scores average to a measure, and what an analysis must do otherwise for it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..._engine import estimators
from ..._engine.elementwise import Floats, Ints
from ..._engine.estimators import Estimator
from ..._reading import Results
from ..._wording import measures as say
from ..._wording.finding import Finding
from .. import pairing
from ..pairing import System


def _first(totals: Floats) -> Floats:
    return totals[..., 0]


class Swaps(NamedTuple):
    """Swapping two systems' answers on a cluster turns the sign of its rows of `parts`."""

    cluster: Ints
    parts: Floats
    gap: Callable[[Floats], Floats] = _first  # from the sum of the rows, along the last axis


@dataclass(frozen=True)
class Measured:
    """The plain mean. Each other measure is a subclass."""

    results: Results
    measure: str = "mean"  # as it would be typed
    name: str = "mean"  # as it is shown
    notes: tuple[Finding, ...] = ()
    positive_share: float = 0.0
    step: float = 1.0  # what losing one item costs, where it costs a pass rate 1

    @property
    def of_classes(self) -> bool:
        """If so, an item's score is its pull on the whole, and says nothing of whether it was right."""
        return self.positive_share > 0

    @property
    def fail(self) -> str:
        """What `as_fails` makes of missing scores, in words."""
        return say.fails_of(self.measure, self.results.graded)

    @property
    def has_strays(self) -> bool:
        """Whether `as_fails` changes some predictions even where none is missing."""
        return False

    def estimator(self, paired: bool, has_margin: bool) -> Estimator:
        return estimators.of_gap(self.results.graded, paired)

    def own_interval(self, system: System, tail: float) -> tuple[float, float] | None:
        """Of one system's score; None if it is that of any mean."""
        return None

    def as_fails(self, filled: list[System]) -> list[System]:
        """From the scores as they were read, with each missing one counted as a fail."""
        return filled

    def without(self, systems: list[System], items: Ints) -> list[System]:
        return [each.at(np.flatnonzero(~np.isin(each.item, items))) for each in systems]

    def swaps(self, baseline: System, candidate: System) -> Swaps:
        """The two have the same items."""
        return Swaps(baseline.cluster, pairing.differences(baseline, candidate)[:, None] / baseline.item.size)


def rescored(results: Results, systems: list[System], graded: bool) -> Results:
    """The same results, with only these systems and their scores."""

    def joined(field: str) -> Floats:
        return np.concatenate([getattr(system, field) for system in systems])

    old, names = results.scores, [system.name for system in systems]
    model = np.repeat(
        old["model"].cat.categories.get_indexer(pd.Index(names)), [s.item.size for s in systems]
    )
    codes = {"model": model, "item": joined("item"), "cluster": joined("cluster")}
    scores = pd.DataFrame(
        {
            key: pd.Categorical.from_codes(each.astype(int), old[key].cat.categories)
            for key, each in codes.items()
        }
        | {
            "runs": joined("runs").astype(np.int64),
            "mean": joined("mean"),
            "sum_squares": joined("sum_squares"),
        }
    )
    return replace(results, scores=scores, graded=graded, models=tuple(names))
