"""Prompts crossed with items: the gap over all the prompts that one might have written."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import special

from ..._catalog.declaration import Scheme
from ..._catalog.thresholds import FEW_PROMPTS
from ..._engine import prompts
from ..._engine.decision import Decision
from ..._engine.elementwise import Floats, Real
from ..._engine.prompts import Squares, over_prompts
from ..._engine.significance import ClusterSums, jackknife
from ..._errors import InputError
from ..._planning.plan import Plan
from ..._reading import prompt_scores_of
from ..._wording import compared_prompts as say
from ..._wording import comparisons
from ..._wording.decisions import Growth
from ..._wording.finding import Finding
from .. import measuring, pairing, resizing
from ..analysis import Analysis
from ..gaps import Observed, interval_around
from ..missing import Filled, filled_in, unscored_in
from ..pairing import System
from ..resizing import GROWTHS
from .account import Account, Outcome
from .base import Design
from .prompt_tables import Tables, cells_of, tables_of
from .prompts_account import account_of_prompts

_MORE_PROMPTS = np.unique(np.round(1.2 ** np.arange(50)))
_ASSURANCE = 0.7  # a few prompts often understate their variance, so sizes rest on this upper limit of it


@dataclass(frozen=True, eq=False)
class Prompts(Design):
    by_prompt: pd.DataFrame
    tables: Tables

    @property
    def scheme(self) -> Scheme:
        return "prompts"

    @property
    def count(self) -> int:
        return len(self.tables.prompts)

    def check(self, decision: Decision, paired: bool) -> None:
        if not paired:
            raise InputError(comparisons.design_needs_pairs("prompt_column"))

    def departures(self, plan: Plan) -> Iterator[Finding]:
        if self.count < plan.prompts:
            yield say.fewer_prompts(plan.prompts, self.count)

    def runs(self, names: Sequence[str]) -> list[Floats]:
        return [system.runs / self.count for system in self.systems(names)]

    def repeats(self, names: Sequence[str]) -> bool:
        return any(each.max() > 1 for each in self.runs(names))

    def systems(self, names: Sequence[str]) -> list[System]:
        return [self.tables.of[name].system for name in names]

    def runs_per_item(self, system: System) -> float:
        return float(system.runs.mean() / self.count)

    def _scores(self, system: System) -> Floats:
        return self.tables.of[system.name].scores[:, system.item]

    def score_interval(self, system: System, tail: float) -> tuple[float, float] | tuple[None, None]:
        if (clusters := pairing.cluster_count(system)) < 2:
            return super().score_interval(system, tail)
        items = jackknife(pairing.scores_of(system), self.results.graded)
        score = over_prompts(items, _summed(self._scores(system), system), tail)
        low, high = interval_around(score, clusters, tail, min(clusters, self.count))
        return float(low), float(high)

    def differences(self, baseline: System, candidate: System) -> ClusterSums:
        """Under each prompt, on the items that both have."""
        baseline, candidate, _ = pairing.shared_items(baseline, candidate)
        return _summed(self._scores(candidate) - self._scores(baseline), baseline)

    def observe_pairs(self, systems: list[System], analysis: Analysis) -> measuring.Found:
        plain, notes = super().observe_pairs(systems, analysis)
        if not plain:
            return plain, notes
        by_name, level = {system.name: system for system in systems}, analysis.decision.level
        return {
            (first, second): each.under(
                over_prompts(each.means, self.differences(by_name[first], by_name[second]), level)
            )
            for (first, second), each in plain.items()
        }, notes

    def more(
        self,
        pair: tuple[System, System],
        observed: Observed,
        gain: float,
        decision: Decision,
        analysis: Analysis,
    ) -> Growth | None:
        """More items, unless the prompts' noise would more than double them; then the fewest runs in all."""
        means, bare = observed.means, observed.bare or observed.means
        squares = prompts.squares_of(self.differences(*pair), bare.error**2)
        raised = means.error_against(decision.margin) ** 2 - means.error**2

        def tells(growth: Real, count: Real, between: float) -> Real:
            residual = squares.residual * self.count / count / growth
            items = (squares.items - squares.residual + raised) / growth + residual
            grown = Squares(items, between * self.count / count + residual, residual)
            freedom = prompts.freedom(grown, (bare.freedom + 1) * growth, count, decision.level)
            return resizing.would_tell(grown.variance, freedom, gain, decision, analysis)

        how = say.A_ROUGH_SIZE * (self.count < FEW_PROMPTS)
        doubt = special.fdtri(bare.freedom * (self.count - 1), self.count - 1, _ASSURANCE)
        between = float(max(doubt, 1.0) * squares.prompts - squares.residual)
        alone, unhindered = (tells(GROWTHS, self.count, each) for each in (between, 0.0))
        growths, counts = np.meshgrid(np.append(1.0, GROWTHS[::4]), self.count + _MORE_PROMPTS)
        runs = np.where(tells(growths, counts, between), growths * counts / self.count, np.inf)
        if alone.any() and GROWTHS[alone.argmax()] <= max(2 * GROWTHS[unhindered.argmax()], runs.min()):
            return Growth(resizing.first_that_tells(alone, observed.items) or 0, how=how)
        if np.isinf(runs.min()):
            return None
        items = math.ceil(growths.flat[runs.argmin()] * observed.items) - observed.items
        return Growth(items, how=how, prompts=int(counts.flat[runs.argmin()]) - self.count)

    def with_fails(self, systems: list[System], analysis: Analysis) -> tuple[Filled, Design]:
        items, graded = self.by_prompt["item"].cat.categories.size, self.results.graded
        unscored = {
            name: np.where((item < 0) | (prompt < 0), -1, prompt * items + item)
            for name, (item, prompt) in unscored_in(self.results, analysis.systems, "item", "prompt").items()
        }
        shares, cells = filled_in(cells_of(self.by_prompt, analysis.systems), unscored, graded, analysis)
        if not cells:
            return Filled(shares, []), self
        design = replace(self, tables=tables_of(self.by_prompt, cells, graded))
        return Filled(shares, design.systems(analysis.systems)), design

    def account(self, outcome: Outcome, analysis: Analysis) -> Account:
        focus, by_prompt = outcome.focus, None
        if focus is not None:
            baseline, candidate = self.systems([focus.baseline, focus.candidate])
            by_prompt = self.differences(baseline, candidate)
        return account_of_prompts(self.tables, by_prompt, outcome, analysis)


def _summed(table: Floats, system: System) -> ClusterSums:
    sizes, *sums = pairing.cluster_sums(system.cluster, *table)
    return ClusterSums(np.array(sums), sizes)


def prompts_design(plain: Design, names: Sequence[str]) -> Design:
    by_prompt = prompt_scores_of(plain.results)
    assert by_prompt is not None
    tables = tables_of(by_prompt, cells_of(by_prompt, names), plain.results.graded)
    if len(tables.prompts) == 1:
        return replace(plain, notes=(say.one_prompt(tables.prompts[0]),))
    return Prompts(plain.results, plain.measured, by_prompt, tables, notes=tables.notes)
