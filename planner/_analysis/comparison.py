"""What `compare` returns."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from .._proposal.blocks import Block, Chart
from .._proposal.exporting import Exportable
from .._proposal.sheet import Sheet
from .._wording import comparisons as say
from .._wording import decisions
from .._wording.finding import Finding, verbatim
from .._wording.names import KEYWORDS, Names
from .analysis import Analysis
from .comparison_sheets import gaps_sheet, scores_sheet
from .designs.account import NOTHING, Account, design_data, has_many_baselines, turned_to
from .designs.rows import BetweenStrata, JudgeCheck, PromptNoise, StratumResult
from .resolution import Resolution
from .rows import PairResult, Recommendation, SystemResult, as_data

_ALL_UP_TO = 6  # pairs


class Context(NamedTuple):
    """What the words and pictures need beyond the public fields."""

    analysis: Analysis
    sentences: tuple[Finding, ...]  # of the decision
    all_pairs: bool
    clusters: int
    account: Account = NOTHING


@dataclass(frozen=True)
class Comparison(Exportable):
    """The decision, the systems from best to worst, and the gaps between them. It saves like a table."""

    models: tuple[SystemResult, ...]
    pairs: tuple[PairResult, ...]
    differing_neighbours: tuple[tuple[str, str], ...]  # (better, next below) that differ significantly
    resolution: Resolution | None
    notes: tuple[str, ...]
    decision: Recommendation
    _context: Context = field(repr=False, compare=False)
    # Only for results with such a design:
    strata: tuple[StratumResult, ...] = field(default=(), kw_only=True, repr=False)
    between_strata: BetweenStrata | None = field(default=None, kw_only=True, repr=False)
    prompts: PromptNoise | None = field(default=None, kw_only=True, repr=False)
    judge: JudgeCheck | None = field(default=None, kw_only=True, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, as `planner compare --json` prints it."""
        analysis = self._context.analysis
        direction = analysis.direction
        return {
            "decision": asdict(self.decision),
            "lower_is_better": None if direction.in_doubt else direction.lower_is_better,
            "models": [dict(vars(system)) for system in self.models],
            "pairs": [dict(vars(pair)) for pair in self.pairs],
            "differing_neighbours": [list(pair) for pair in self.differing_neighbours],
            "resolution": as_data(self.resolution),
            "notes": list(self.notes),
            "strata": [],
        } | design_data(self._context.account, analysis)

    def _lead(self, names: Names = KEYWORDS, advise: bool = True) -> list[str]:
        direction = self._context.analysis.direction
        lines = [" ".join(sentence.text(names) for sentence in self._context.sentences)]
        if summary := self._context.account.summary:
            lines.append(" ".join(sentence.text(names) for sentence in summary))
        if self.pairs and not direction.in_doubt:
            lines.append(
                decisions.direction_taken(direction.lower_is_better, direction.source, advise).text(names)
            )
        return lines

    def _sheets(self, names: Names = KEYWORDS) -> list[Sheet]:
        account = self._context.account
        own = account.all_sheets if self._context.all_pairs else account.sheets
        return [*self._tables(names, pairs_that_matter(self)), *own]

    def _data_sheets(self, names: Names = KEYWORDS) -> list[Sheet]:
        return [*self._tables(names, self.pairs), *self._context.account.all_sheets]

    def _tables(self, names: Names, pairs: tuple[PairResult, ...]) -> list[Sheet]:
        analysis, notes = self._context.analysis, notes_in(self)
        if not self.pairs:
            return [scores_sheet(self.models, analysis, notes, names)]
        tiers = say.about_tiers(), say.neighbours(self.differing_neighbours, analysis.direction.in_doubt)
        return [
            scores_sheet(self.models, analysis, tiers, names),
            gaps_sheet(pairs, len(self.pairs), self.resolution, analysis, notes, names),
        ]

    def _charts(self) -> list[Chart]:
        from .pictures import charts_of  # Matplotlib is slow to load

        analysis, breakdown = self._context.analysis, self._context.account.breakdown
        return charts_of(self.models, _facing_one_way(self), self.decision.choice, analysis, breakdown)

    def _report(self, names: Names = KEYWORDS) -> list[Block]:
        from .memo import leak_that_explains, memo_of

        context = self._context
        opening = self._lead(names, advise=False), self._charts()
        return memo_of(
            *opening,
            self.models,
            _facing_one_way(self),
            self.pairs,
            context.analysis,
            context.clusters,
            (*notes_in(self), *leak_that_explains(self.models, self.pairs, self.decision, context.analysis)),
            names,
            context.account,
            context.all_pairs,
        )


def context_of(comparison: Comparison) -> Context:
    context: Context = vars(comparison)["_context"]
    return context


def notes_in(comparison: Comparison) -> tuple[Finding, ...]:
    found = context_of(comparison).analysis.notes
    as_found = tuple(map(str, found)) == comparison.notes  # `dataclasses.replace` may have set others
    return found if as_found else tuple(map(verbatim, comparison.notes))


def pairs_that_matter(comparison: Comparison) -> tuple[PairResult, ...]:
    """Of many, those that hold the best system or the chosen one, and in the order of the other's score."""
    context, pairs = context_of(comparison), comparison.pairs
    if context.all_pairs or len(pairs) <= _ALL_UP_TO or context.analysis.decision.with_baseline_only:
        return pairs
    order = [system.name for system in comparison.models]
    tied = {system.name for system in comparison.models if system.tier == 1}
    held = [
        pair
        for pair in pairs
        for both in [{pair.baseline, pair.candidate}]
        if order[0] in both or (comparison.decision.choice in both and both <= tied)
    ]
    return tuple(sorted(held, key=lambda pair: sorted(map(order.index, (pair.baseline, pair.candidate)))))


def _facing_one_way(comparison: Comparison) -> tuple[PairResult, ...]:
    """The pairs that matter, closest to the choice first. With no common baseline, each gap is a lead."""
    order = [comparison.decision.choice, *(system.name for system in comparison.models)]
    pairs = sorted(
        pairs_that_matter(comparison),
        key=lambda pair: sorted(map(order.index, (pair.baseline, pair.candidate))),
    )
    if not has_many_baselines(comparison.pairs):
        return tuple(pairs)
    return tuple(turned_to(min(pair.baseline, pair.candidate, key=order.index), pair) for pair in pairs)
