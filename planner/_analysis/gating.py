"""A release gate: pass, fail or inconclusive."""

import numbers
from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from .._errors import InputError
from .._planning.plan import Interval, Plan
from .._reading import Results, systems_with_numbers, votes_of
from .._wording import comparisons
from .._wording import decisions as say
from .._wording.verdict import Verdict
from . import pairing
from .analysis import Analysis
from .bounding import gate_on_bound
from .comparison_sheets import about_test
from .deciding import to_settle
from .designs.account import Outcome, design_data
from .doubts import with_doubts_first
from .examining import examine
from .gate_result import Gate
from .judging import judge
from .measures.strays import Strays, strays_of, with_strays
from .missing import exceeds, surviving

_ITEMS_SHOWN = 10


def gate(
    results: Results,
    baseline: str | None = None,
    margin: float | None = None,
    max_missing: float = 0.02,
    *,
    plan: Plan | Interval | None = None,
    candidate: str | None = None,
    lower_is_better: bool | None = None,
    alpha: float | None = None,
    weights: Mapping[str, float] | None = None,
    measure: str | None = None,
    below: float | None = None,
    above: float | None = None,
) -> Gate:
    """Pass a release that is shown to be within `margin` of the baseline, and fail one shown to be worse.

    The margin and the test come from `plan` unless given here. With more than `max_missing` of either
    system's runs unscored, it never passes. `weights` and `measure` are as for `compare`.

    With `below` or `above`, or a plan that has one, it judges one system's pass/fail score against that
    bound instead. The system is the only one, or `candidate`.
    """
    if (
        isinstance(max_missing, bool)
        or not isinstance(max_missing, numbers.Real)
        or not 0 <= float(max_missing) <= 1
    ):
        raise InputError(say.bad_max_missing(max_missing))
    if votes_of(pairing.require_results(results)) is not None:
        raise InputError(comparisons.not_of_votes("gate"))
    if isinstance(plan, Interval) or below is not None or above is not None:
        aim = {"below": below, "above": above, "alpha": alpha, "lower_is_better": lower_is_better}
        unused = {"baseline": baseline, "margin": margin, "weights": weights, "measure": measure}
        return gate_on_bound(results, plan, candidate, float(max_missing), aim | unused)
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
    analysis, look, judged, missing, notes, oddity = examine(results, plan, baseline, candidate, keywords)
    if oddity is not None:
        raise InputError(oddity)
    (scored,), (pair,), sign = judged.pairs, surviving(judged, missing.as_fails), analysis.direction.sign
    account = analysis.design.account(Outcome(judged, missing, candidate), analysis)
    notes += account.notes

    strays = strays_of(analysis.design.measured, analysis.systems)
    shares = with_strays(missing.shares, strays)
    too_many = exceeds(shares, max_missing)
    is_propped = pair.significant and baseline in strays and not _holds_without(strays[baseline], analysis)
    outcome = (
        "pass"
        if pair.significant and not (too_many or is_propped)
        else "fail"
        if pair.reading == "worse"
        else "inconclusive"
    )
    ends = (
        (None, None) if pair.low is None or pair.high is None else sorted((sign * pair.low, sign * pair.high))
    )
    gap = say.Gap(sign * pair.gap, ends[0], ends[1], analysis.graded)
    reasons, more = [], None
    if too_many:
        reasons.append(say.too_many_missing(shares, float(max_missing)))
    elif scored.significant and not pair.significant:
        reasons.append(say.missing_could_fail_it(shares, analysis.design.measured.fail))
    elif is_propped:
        reasons.append(say.strays_prop_it_up(baseline))
    if outcome == "inconclusive":
        reasons += [say.strays_are_missing(name, each.labels) for name, each in strays.items()]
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
    answer: Literal["yes", "no"] = "yes" if outcome == "pass" else "no"
    verdict = Verdict(
        analysis.title, answer, headline, meaning, tuple(details), (about_test(analysis),), (), notes
    )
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
        shares,
        broke,
        fixed,
        tuple(map(str, notes)),
        with_doubts_first(verdict, results, direction.lower_is_better),
        design_data(account, analysis),
    )


def _holds_without(strays: Strays, analysis: Analysis) -> bool:
    """The baseline's stray predictions lower its score, which must not be what lets a release pass."""
    design = analysis.design
    systems = design.measured.without(design.systems(analysis.systems), strays.items)
    if min(map(pairing.cluster_count, systems)) < 2:
        return False
    if design.scheme != "plain":
        analysis = design.plainly(analysis, systems, analysis.graded)
    return judge(systems, analysis).pairs[0].significant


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
