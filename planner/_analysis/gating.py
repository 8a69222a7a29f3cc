"""A release gate: pass, fail or inconclusive."""

import numbers
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from .._errors import InputError
from .._planning.plan import Plan
from .._proposal.blocks import Block, Bullets, Heading, Paragraph
from .._proposal.exporting import written
from .._reading import Results, systems_with_numbers, votes_of
from .._wording import comparisons
from .._wording import decisions as say
from .._wording.names import KEYWORDS, Names
from .._wording.verdict import Verdict
from . import pairing
from .analysis import Analysis
from .comparison_sheets import about_test
from .deciding import to_settle
from .designs.account import Outcome, design_data
from .examining import examine
from .missing import surviving

_ITEMS_SHOWN = 10


@dataclass(frozen=True, repr=False)
class Gate:
    """`outcome` is "pass", "fail" or "inconclusive". `str(gate)` says why.

    more_items: about how many would settle an inconclusive gate, if items are what it lacks.
    missing: for each of the two systems, the share of its runs that have no score.
    broke, fixed: the items on which the candidate does worse, and better, the largest change first.
    """

    outcome: str
    baseline: str
    candidate: str
    gap: float
    low: float | None
    high: float | None
    margin: float
    p_value: float
    test: str
    items: int
    more_items: int | None
    missing: dict[str, float] = field(hash=False)
    broke: tuple[str, ...]
    fixed: tuple[str, ...]
    notes: tuple[str, ...]
    _verdict: Verdict = field(compare=False)
    _design: dict[str, Any] = field(compare=False)  # as JSON

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, as `planner gate --json` prints it."""
        values = ((each.name, getattr(self, each.name)) for each in fields(self) if each.name[0] != "_")
        data = {name: list(value) if isinstance(value, tuple) else value for name, value in values}
        return data | {"text": f"{self._verdict.headline} {self._verdict.meaning}"} | deepcopy(self._design)

    def to_markdown(self) -> str:
        """A summary for a pull request."""
        return markdown_of(self._verdict, KEYWORDS)

    def __str__(self) -> str:
        return self._verdict.text()

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return self._verdict.html()

    def __bool__(self) -> bool:
        """So that `assert gate(…)` cannot pass a release that did not."""
        return self.outcome == "pass"


def markdown_of(verdict: Verdict, names: Names) -> str:
    lines = (*verdict.details, *verdict.inputs, *verdict.assumptions, *verdict.notes)
    blocks: list[Block] = [
        Heading(verdict.title or "Release gate", 3),
        Paragraph(verdict.meaning.text(names) if verdict.meaning else "", lead=verdict.headline.text(names)),
        Bullets(tuple(line.text(names) for line in lines)),
    ]
    return written(blocks, ".md").decode()


def gate(
    results: Results,
    baseline: str | None = None,
    margin: float | None = None,
    max_missing: float = 0.02,
    *,
    plan: Plan | None = None,
    candidate: str | None = None,
    lower_is_better: bool | None = None,
    alpha: float | None = None,
    weights: Mapping[str, float] | None = None,
    measure: str | None = None,
) -> Gate:
    """Pass a release that is shown to be within `margin` of the baseline, and fail one shown to be worse.

    The margin and the test come from `plan` unless given here. With more than `max_missing` of either
    system's runs unscored, it never passes. `weights` and `measure` are as for `compare`.
    """
    if (
        isinstance(max_missing, bool)
        or not isinstance(max_missing, numbers.Real)
        or not 0 <= float(max_missing) <= 1
    ):
        raise InputError(say.bad_max_missing(max_missing))
    if votes_of(pairing.require_results(results)) is not None:
        raise InputError(comparisons.not_of_votes("gate"))
    if margin is None and getattr(plan, "margin", None) is None:
        raise InputError(say.gate_needs_margin())
    baseline, candidate = _pair(results, plan, baseline, candidate)
    keywords: dict[str, Any] = {
        "goal": "non-inferiority",
        "margin": margin,
        "lower_is_better": lower_is_better,
        "alpha": alpha,
        "weights": weights,
        "measure": measure,
    }
    analysis, look, judged, missing, notes = examine(results, plan, baseline, candidate, keywords)
    (scored,), (pair,), sign = judged.pairs, surviving(judged, missing.as_fails), analysis.direction.sign
    account = analysis.design.account(Outcome(judged, missing, candidate), analysis)
    notes += account.notes

    too_many = max(missing.shares.values()) > max_missing + 1e-12
    outcome = (
        "pass" if pair.significant and not too_many else "fail" if pair.reading == "worse" else "inconclusive"
    )
    ends = (
        (None, None) if pair.low is None or pair.high is None else sorted((sign * pair.low, sign * pair.high))
    )
    gap = say.Gap(sign * pair.gap, ends[0], ends[1], analysis.graded)
    reasons, more = [], None
    if too_many:
        reasons.append(say.too_many_missing(missing.shares, float(max_missing)))
    elif scored.significant and not pair.significant:
        reasons.append(say.missing_could_fail_it(missing.shares))
    if outcome == "inconclusive" and not scored.significant:
        if look is not None and look.action == "continue":
            reasons.append(say.not_finished(more := look.items - look.labelled))
        elif look is None and (settling := to_settle(judged, candidate, gap.gain, analysis)):
            more = settling.items
            reasons.append(say.would_tell(settling))

    has_items = analysis.estimator.paired and not systems_with_numbers(results)
    broke, fixed = _changes(analysis) if has_items else ((), ())
    changes = [
        say.items_changed(is_broken, items, _ITEMS_SHOWN)
        for is_broken, items in ((True, broke), (False, fixed))
    ]
    used, direction = float(analysis.decision.margin), analysis.direction
    headline = say.gate_outcome(outcome, scored.significant, candidate, baseline, used, gap)
    taken = say.direction_taken(direction.lower_is_better, direction.source)
    meaning, *details = *account.warnings, *reasons, *account.summary, taken
    details += changes * has_items
    return Gate(
        outcome,
        baseline,
        candidate,
        pair.gap,
        pair.low,
        pair.high,
        used,
        pair.p_value,
        pair.test,
        pair.items,
        more,
        missing.shares,
        broke,
        fixed,
        tuple(map(str, notes)),
        Verdict(
            analysis.title,
            "yes" if outcome == "pass" else "no",
            headline,
            meaning,
            tuple(details),
            (about_test(analysis),),
            (),
            notes,
        ),
        design_data(account, analysis),
    )


def _pair(
    results: Results, plan: Plan | None, baseline: str | None, candidate: str | None
) -> tuple[str, str]:
    """A gate never guesses its baseline: the wrong one would pass every regression."""
    if baseline is None and isinstance(plan, Plan) and plan.looks_taken:
        baseline, candidate = plan.looks_taken[-1]["baseline"], candidate or plan.looks_taken[-1]["candidate"]
    baseline, candidate = pairing.named_pair(results, baseline, candidate)
    if baseline is None:
        raise InputError(say.gate_needs_baseline(results.models))
    others = [name for name in results.models if name != baseline]
    if candidate is None and len(others) != 1:
        raise InputError(say.gate_needs_one_candidate(others))
    return baseline, candidate or others[0]


def _changes(analysis: Analysis) -> tuple[tuple[str, ...], tuple[str, ...]]:
    design, names = analysis.design, analysis.systems
    results = design.results
    systems = pairing.systems_of(results, names) if design.measured.of_classes else design.systems(names)
    first, second, _ = pairing.shared_items(*systems)
    gains = analysis.direction.sign * pairing.differences(first, second)
    order = np.argsort(-np.abs(gains), kind="stable")
    broke, fixed = (
        tuple(pairing.item_names(results, first.item[order[side * gains[order] > 0]])) for side in (-1, 1)
    )
    return broke, fixed
