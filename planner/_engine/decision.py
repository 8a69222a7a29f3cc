"""How a result is judged. Planning, `simulate` and `compare` all take it from here, so they cannot differ."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple, Protocol, Self

import numpy as np
from scipy import special

from .elementwise import Real, minimum

MARGIN_GOALS = ("non-inferiority", "equivalence")
ENUMERATED_TESTS = ("mid-p", "exact", "score")


class Sample(Protocol):
    """What an estimator makes of one eval's scores, or of many simulated evals' at once."""

    @property
    def gap(self) -> Real: ...

    def mirrored(self) -> Self:
        """With the two systems swapped."""

    def p_above(self, null_gap: float, test: str) -> Real:
        """One-sided, against the hypothesis that the true gap is at most `null_gap`."""


class Decision(NamedTuple):
    goal: str = "difference"
    test: str = "t"
    alpha: Real = 0.05
    sides: int = 2
    margin: Real = 0.0  # as the grader will see it
    direction: Real = 1  # the sign of the gap that is looked for
    systems: Real = 2
    against_baseline: bool = False  # as asked for

    @property
    def has_margin(self) -> bool:
        return self.goal in MARGIN_GOALS

    @property
    def only_ranks(self) -> bool:
        """Whether topping the table is enough, with no test."""
        return self.goal == "best"

    @property
    def seeks_difference(self) -> bool:
        return self.goal == "difference"

    @property
    def is_directed(self) -> bool:
        """Whether it matters which system is the baseline."""
        return self.goal == "non-inferiority" or (self.seeks_difference and self.sides == 1)

    @property
    def enumerates(self) -> bool:
        """Whether the test is on counts, so that its power is summed over them."""
        return self.test in ENUMERATED_TESTS

    @property
    def with_baseline_only(self) -> bool:
        """A directed test has no meaning between two candidates."""
        return self.against_baseline or self.is_directed

    @property
    def comparisons(self) -> Real:
        return self.systems - 1 if self.with_baseline_only else self.systems * (self.systems - 1) / 2

    def pairs(self, systems: Sequence[str]) -> tuple[tuple[str, str], ...]:
        """Each baseline and candidate that `comparisons` counts. The first system is the baseline."""
        if self.with_baseline_only:
            return tuple((systems[0], other) for other in systems[1:])
        return tuple(combinations(systems, 2))

    @property
    def tail(self) -> Real:
        """What an interval leaves out on each side."""
        return self.alpha / self.sides

    @property
    def confidence(self) -> Real:
        return 1 - 2 * self.tail

    @property
    def level(self) -> Real:
        """Of each one-sided test, by Bonferroni's rule."""
        return self.tail / self.comparisons

    @property
    def luck(self) -> Real:
        """The chance of success between equal systems."""
        return 1 / self.systems if self.only_ranks else self.alpha

    def critical_value(self, freedom: Real, tail: Real) -> Real:
        """In standard errors: Student's for the t test, and otherwise the normal's."""
        return -(special.stdtrit(freedom, tail) if self.test == "t" else special.ndtri(tail))

    def errors_needed(self, power: Real) -> Real:
        """About how many standard errors from the null a gap must lie. It only starts a search."""
        return special.ndtri(power) - special.ndtri(0.5 if self.only_ranks else self.level)

    def distances(self, gap: Real) -> tuple[Real, ...]:
        """How far a true gap lies from each hypothesis that must be rejected."""
        if self.goal == "non-inferiority":
            return (self.margin + gap,)
        if self.goal == "equivalence":
            return self.margin + gap, self.margin - gap
        return (abs(gap),)

    def nearest(self, gap: Real) -> Real:
        spans = self.distances(gap)
        return minimum(spans[0], spans[-1])

    def p_value(self, sample: Sample) -> Real:
        """To be held against alpha."""
        test, margin = self.test, self.margin
        if self.goal == "non-inferiority":
            tail = sample.p_above(-margin, test)
        elif self.goal == "equivalence":
            tail = np.maximum(sample.p_above(-margin, test), sample.mirrored().p_above(-margin, test))
        elif self.sides == 2:
            tail = np.minimum(sample.p_above(0, test), sample.mirrored().p_above(0, test))
        else:
            tail = (sample if self.direction > 0 else sample.mirrored()).p_above(0, test)
        return np.minimum(self.sides * tail, 1.0)

    def succeeds(self, sample: Sample) -> Real:
        """Whether one comparison is significant at Bonferroni's level, and in the right direction."""
        found = significant(self.p_value(sample), self.alpha / self.comparisons)
        return found & (sample.gap * self.direction > 0) if self.seeks_difference else found

    def z_toward(self, sample: Sample) -> Real:
        """The z with the test's own p-value in the planned direction, so that bounds serve any test."""
        oriented = sample if self.has_margin or self.direction > 0 else sample.mirrored()
        return -special.ndtri(np.clip(oriented.p_above(-self.margin, self.test), 1e-300, 1 - 1e-16))

    def about_a_difference(self) -> "Decision":
        """The same kind of test, asking only whether two systems differ."""
        test = "mid-p" if self.has_margin and self.test == "score" else self.test
        return self._replace(goal="difference", test=test, margin=0.0)


def significant(p_value: Real, level: Real) -> Real:
    """p ≤ level, where a p-value such as 1/32 that equals the level exactly still counts."""
    return p_value <= level * (1 + 1e-10)
