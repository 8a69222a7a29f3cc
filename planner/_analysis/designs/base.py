"""The plain design: a mean over items. Every other design overrides what it does otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from ..._catalog.declaration import Scheme
from ..._engine import estimators
from ..._engine.decision import Decision
from ..._engine.elementwise import Floats
from ..._planning.plan import Plan
from ..._reading import Results
from ..._wording.decisions import Growth
from ..._wording.finding import Finding
from .. import gaps, measuring, pairing, resizing
from ..analysis import Analysis
from ..gaps import Observed
from ..measures import Measured
from ..missing import Filled, filled_in, unscored_in
from ..pairing import System
from .account import NOTHING, Account, Outcome


@dataclass(frozen=True, eq=False)
class Design:
    own_test: ClassVar[str | None] = None  # in place of the decision's

    results: Results  # as they were read
    measured: Measured
    notes: tuple[Finding, ...] = field(default=(), kw_only=True)

    # Before any score is looked at

    @property
    def scheme(self) -> Scheme:
        return "plain"

    def check(self, decision: Decision, paired: bool) -> None:
        """Raises InputError for what it does not support."""

    def departures(self, plan: Plan) -> Iterator[Finding]:
        yield from ()

    def runs(self, names: Sequence[str]) -> list[Floats]:
        """For each system, those that were made of each item."""
        return [system.runs for system in pairing.systems_of(self.results, names)]

    def repeats(self, names: Sequence[str]) -> bool:
        """Whether an item's score is a mean over runs."""
        scores = self.measured.results.scores
        return bool((scores["runs"][scores["model"].isin(names)] > 1).any())

    # One system

    def systems(self, names: Sequence[str]) -> list[System]:
        return pairing.systems_of(self.measured.results, names)

    def score(self, system: System) -> float:
        return float(system.mean.mean())

    def score_interval(self, system: System, tail: float) -> tuple[float, float] | tuple[None, None]:
        own = self.measured.own_interval(system, tail)
        return own or gaps.score_interval(system, self.measured.results.graded, tail)

    def runs_per_item(self, system: System) -> float:
        return float((system.runs if self.measured.measure == "mean" else self.runs([system.name])[0]).mean())

    # Pairs

    def observe_pairs(self, systems: list[System], analysis: Analysis) -> measuring.Found:
        return measuring.observe_pairs(systems, analysis)

    def more(
        self,
        pair: tuple[System, System],
        observed: Observed,
        gain: float,
        decision: Decision,
        analysis: Analysis,
    ) -> Growth | None:
        """What would show the decision's claim, if this is the true gain. None if nothing would."""
        if self.measured.measure == "mean" or decision.enumerates:
            count = resizing.more_items(pair, observed, gain, decision, analysis)
        else:
            count = resizing.more_alike(observed, gain, decision, analysis)
        return Growth(count) if count else None

    def with_fails(self, systems: list[System], analysis: Analysis) -> tuple[Filled, "Design"]:
        """The systems with each missing score counted as a fail, and the design that observes them."""
        results, names = self.results, analysis.systems
        unscored = {name: items for name, (items,) in unscored_in(results, names, "item").items()}
        as_read = systems if self.measured.measure == "mean" else pairing.systems_of(results, names)
        shares, filled = filled_in(as_read, unscored, results.graded, analysis)
        return Filled(shares, filled and self.measured.as_fails(filled)), self

    def account(self, outcome: Outcome, analysis: Analysis) -> Account:
        return NOTHING

    def plainly(self, analysis: Analysis, systems: list[System], graded: bool) -> Analysis:
        """For these scores as one plain pile, with the test that suits them."""
        decision, estimator = analysis.decision, estimators.of_gap(graded, analysis.estimator.paired)
        is_counted = not (analysis.clustered or graded or any(each.runs.max() > 1 for each in systems))
        tests = estimator.enumerated_tests(decision.has_margin) if is_counted else ()
        if not decision.enumerates or decision.test not in tests:
            decision = decision._replace(test=tests[0] if tests else "t")
        measured = replace(self.measured, results=replace(self.measured.results, graded=graded))
        return replace(
            analysis, decision=decision, estimator=estimator, design=Design(self.results, measured)
        )
