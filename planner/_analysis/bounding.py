"""A gate on one system's score: is it shown to be below a bound, or above one?"""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from .._catalog import INPUTS
from .._catalog.thresholds import FEW_CLUSTERS
from .._engine.decision import significant
from .._engine.intervals import clopper_pearson
from .._engine.significance import jackknife
from .._errors import InputError, Refusal
from .._inputs.checking import check_value
from .._planning.plan import Interval, Plan, ask, study_of
from .._reading import (
    Results,
    item_labels_of,
    judge_scores_of,
    long_rows_of,
    missing_of,
    notes_of,
    prompt_scores_of,
    was_told_of_clusters,
)
from .._wording import bound_gates as say
from .._wording import bounds, comparisons, decisions
from .._wording.finding import Finding
from .._wording.verdict import Verdict
from . import pairing
from .doubts import with_doubts_first
from .gate_result import GateWithBound
from .measures import Measured, measured
from .measures.strays import strays_of, with_strays
from .missing import exceeds
from .pairing import System

_SIDES = ("below", "above")


class _Seen(NamedTuple):
    score: float
    worth: say.Worth

    def p_value(self, side: str, limit: float) -> float:
        """Of the exact binomial test, on counts that need not be whole."""
        rate, limit = (self.score, limit) if side == "below" else (1 - self.score, 1 - limit)
        worth = self.worth.effective
        return float(special.betaincc(rate * worth + 1, (1 - rate) * worth, limit)) if rate < 1 else 1.0

    def end(self, side: str, alpha: float) -> float:
        """What the score is shown to be below, or above."""
        low, high, _ = clopper_pearson(self.score, self.worth.effective, alpha)
        return float(high if side == "below" else low)


def gate_on_bound(
    results: Results,
    plan: Plan | Interval | None,
    candidate: str | None,
    max_missing: float,
    keywords: Mapping[str, Any],
) -> GateWithBound:
    if plan is not None and not (isinstance(plan, Interval) and study_of(plan).has_bound):
        raise InputError(say.plan_has_no_bound())
    given = {name: value for name, value in keywords.items() if value is not None}
    side, limit, alpha = _claim(plan, given)
    name, other = _only_system(results, candidate, side), _SIDES[side == "below"]
    (system,) = pairing.systems_of(results, [name])
    filled = _with_missing(results, system, worst=float(side == "below"))
    notes = (*notes_of(results), *(() if plan is None else _departures(results, filled, plan, given)))
    lost = float(1 - system.runs.sum() / filled.runs.sum())
    shares = with_strays({name: lost}, strays := strays_of(Measured(results), [name]))
    scored = _seen(system, plan)
    wary = _seen(filled, plan) if lost else scored

    p_value = max(each.p_value(side, limit) for each in (scored, wary))
    is_shown, too_many = significant(scored.p_value(side, limit), alpha), exceeds(shares, max_missing)
    if significant(p_value, alpha) and not too_many:
        outcome = "pass"
    else:
        outcome = "fail" if significant(scored.p_value(other, limit), alpha) else "inconclusive"
    facing = (max if side == "below" else min)(each.end(side, alpha) for each in (scored, wary))
    low, high = sorted((facing, scored.end(other, alpha)))

    reasons, more = [], None
    if too_many:
        reasons.append(decisions.too_many_missing(shares, max_missing))
        reasons += [decisions.strays_are_missing(name, each.labels) for each in strays.values()]
    elif lost and outcome != "fail":
        reasons.append(say.missing_count_against(lost, bool(is_shown) and outcome != "pass"))
    if outcome == "inconclusive" and not is_shown:
        more = _more_items(scored, limit, alpha)
        reasons.append(say.would_settle(more, scored.score))
    found = say.Found(name, side, limit, scored.score, system.item.size, low, high, 1 - alpha)
    if filled.runs.sum() > (clusters := pairing.cluster_count(filled)):
        reasons.append(say.worth(wary.worth))
    # Rare outcomes that fill whole clusters may not have turned up, so the results cannot rule them out.
    whole = wary._replace(worth=say.Worth(clusters, clusters))
    if (
        outcome == "pass"
        and wary.worth.source == "guess"
        and not significant(whole.p_value(side, limit), alpha)
    ):
        reasons.append(say.rests_on_guess(results.clustered))
    notes += (comparisons.few_clusters(clusters),) * (results.clustered and clusters < FEW_CLUSTERS)
    verdict = Verdict(
        None if plan is None else plan.title,
        "yes" if outcome == "pass" else "no",
        say.bound_outcome(outcome, bool(is_shown), found),
        say.bound_found(found, outcome == "fail"),
        tuple(reasons),
        (say.about_bound_test(alpha),),
        (),
        notes,
    )
    return GateWithBound(
        outcome=outcome,
        baseline=None,
        candidate=name,
        gap=None,
        low=low,
        high=high,
        margin=None,
        p_value=p_value,
        test="exact",
        items=system.item.size,
        more_items=more,
        missing=shares,
        broke=(),
        fixed=(),
        notes=tuple(map(str, notes)),
        _verdict=with_doubts_first(verdict, results, lower_is_better=side == "below"),
        _design={},
        score=scored.score,
        below=limit if side == "below" else None,
        above=limit if side == "above" else None,
        effective_items=wary.worth.effective,
    )


def _claim(plan: Interval | None, given: Mapping[str, Any]) -> tuple[str, float, float]:
    """The side, the bound and alpha: as given, or else as planned."""
    planned = {} if plan is None else study_of(plan).given
    source = planned if given.keys().isdisjoint(_SIDES) else given
    side, *others = (each for each in _SIDES if each in source)
    if others:
        raise InputError(bounds.one_aim(_SIDES))
    harmless = {"measure": "mean", "lower_is_better": side == "below"}
    for name, value in given.items():
        if name not in (side, "alpha") and value != harmless.get(name):
            raise InputError(say.not_with_bound(side, name))
    alpha = given.get("alpha", planned.get("alpha", INPUTS["alpha"].default))
    return side, check_value(side, source[side]), check_value("alpha", alpha)


def _only_system(results: Results, candidate: str | None, side: str) -> str:
    designs = {
        "stratum_column": item_labels_of(results, "stratum"),
        "prompt_column": prompt_scores_of(results),
        "judge_column": judge_scores_of(results),
    }
    for option, found in designs.items():
        if found is not None:
            raise InputError(say.not_with_bound(side, option))
    if candidate is None and len(results.models) > 1:
        raise InputError(decisions.gate_needs_one_candidate(results.models))
    name = results.models[0] if candidate is None else pairing.find_system(results, candidate, "candidate")
    if measured(results, "mean", [name]).results.graded:
        raise InputError(say.bound_of_graded(side))
    return name


def _departures(
    results: Results, system: System, plan: Interval, given: Mapping[str, Any]
) -> Iterator[Finding]:
    if changed := [name for name in (*_SIDES, "alpha") if given.get(name) not in (None, getattr(plan, name))]:
        yield comparisons.departs(changed)
    if plan.clusters < plan.items and not results.clustered:
        if not was_told_of_clusters(results):
            raise InputError(comparisons.clusters_not_named())
        yield comparisons.clusters_turned_off()
    if plan.runs > (runs := int(system.runs.max())):
        yield comparisons.fewer_runs(plan.runs, runs)
    if plan.items > system.item.size:
        yield comparisons.fewer_items(plan.items, system.item.size)


def _with_missing(results: Results, system: System, worst: float) -> System:
    """Each missing run scores `worst`: also on items that only other systems have, or that none scored."""
    scores = results.scores.astype({"item": object, "cluster": object})
    own = scores[scores["model"] == system.name]
    parts = [own.assign(total=own["runs"] * own["mean"])]
    if missing_of(results)[system.name]:
        rows = long_rows_of(results)[0]
        lost = rows[rows["score"].isna() & (rows["model"] == system.name)].astype(object)
        cluster = lost.get("cluster", lost["item"])
        parts.append(lost[["item"]].assign(cluster=cluster.mask(cluster == "", lost["item"]), runs=1))
    absent = scores[~scores["item"].isin(pd.concat(parts)["item"])].drop_duplicates("item")
    rows = pd.concat([*parts, absent.assign(runs=round(np.median(system.runs)))])
    rows["total"] = rows["total"].fillna(rows["runs"] * worst)
    items = rows.groupby("item", sort=False).agg({"cluster": "first", "runs": "sum", "total": "sum"})
    runs = items["runs"].to_numpy(float)
    mean, clusters = items["total"].to_numpy(float) / runs, pd.factorize(items["cluster"])[0]
    return System(system.name, np.arange(runs.size), clusters, runs, mean, runs * mean * (1 - mean))


def _seen(system: System, plan: Interval | None) -> _Seen:
    """The items are worth what planning says of such a design, unless their own scatter says less."""
    score, items = float(system.mean.mean()), system.item.size
    (sizes,) = pairing.cluster_sums(system.cluster)
    runs, is_clustered = int(1 / (1 / system.runs).mean() + 1e-9), sizes.size < items
    if system.runs.sum() == sizes.size:
        return _Seen(score, say.Worth(items, items))
    planned = {} if plan is None else {**study_of(plan).given, "accuracy": plan.accuracy}
    kept = ["accuracy", "assurance", *["icc", "cluster_kind"] * is_clustered, *["flip_rate"] * (runs > 1)]
    inputs = {"accuracy": score} | {name: planned[name] for name in kept if name in planned}
    # Real clusters can be more uneven than planning allows, so ask of pairs; each further item adds the ICC.
    small = ask("interval", inputs | {"items": 4, "clusters": 2 if is_clustered else None, "runs": runs})
    size, icc = float(sizes @ sizes / items), small.icc if is_clustered else None
    effect = small.design_effect + (size - 2) * (icc or 0.0)
    source = "plan" if plan is not None and (plan.clusters < plan.items or not is_clustered) else "guess"
    if sizes.size == 1:
        effect, source = items, "results"
    elif 0 < score < 1:
        variance = jackknife(pairing.scores_of(system), True).error ** 2 * (1 - 1 / sizes.size)
        if (own := min(float(variance) * items / (score * (1 - score)), size)) > effect * (1 + 1e-9):
            effect, source = own, "results"
    return _Seen(score, say.Worth(items, items / effect, source, icc))


def _more_items(seen: _Seen, limit: float, alpha: float) -> int | None:
    """To show the side that the score is on, if it is truly as seen. None if no eval could."""
    aim = {_SIDES[seen.score > limit]: limit, "accuracy": seen.score, "alpha": alpha}
    try:
        needed = ask("interval", aim).items
    except Refusal:
        return None
    return max(math.ceil((needed / seen.worth.effective - 1) * seen.worth.items - 1e-9), 1)
