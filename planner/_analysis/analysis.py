"""What a comparison tests, and how."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._engine.decision import Decision
from .._engine.estimators import Estimator
from .._planning.plan import Plan
from .._wording.finding import Finding
from .._wording.terms import Test
from .direction import Direction

if TYPE_CHECKING:
    from .designs.base import Design


@dataclass(frozen=True)
class Analysis:
    systems: tuple[str, ...]  # the baseline first
    decision: Decision
    estimator: Estimator
    design: Design
    direction: Direction
    plan: Plan | None
    guessed_direction: bool  # the test has a direction, and nobody named the baseline
    score_alpha: float  # for each system's own interval
    target_power: float
    clustered: bool
    repeats: bool
    title: str | None
    notes: tuple[Finding, ...]

    @property
    def graded(self) -> bool:
        return self.estimator.graded

    @property
    def test(self) -> Test:
        decision, design = self.decision, self.design
        name, paired = design.own_test or decision.test, self.estimator.paired
        return Test(name, decision.goal, paired, self.clustered, self.repeats, design.scheme)
