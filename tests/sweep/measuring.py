"""Each design's real error rates, beside what is stated."""

from typing import NamedTuple

import numpy as np

import planner

from .adapter import Evals, says_rough

ALPHAS = (0.1, 0.05, 0.01)
ALARM_FACTOR, MOST_MISSES, MOST_OVERSTATED = 1.4, 0.07, 0.03
ALLOWANCE = 3  # Monte Carlo standard errors, since the sweep has thousands of figures
MARGIN_GOALS = ("non-inferiority", "equivalence")
KINDS = ("false alarms", "false claims", "coverage", "power")  # a claim is "no worse" or "equivalent"


class Figure(NamedTuple):
    kind: str
    name: str
    stated: float
    real: float
    error: float  # the share of evals that erred; for power, by how much it was overstated
    unwarned: float  # the same, where the answer did not say that it was rough
    warned: float  # the share of answers that said so
    bar: float
    trials: int

    @property
    def verdict(self):
        share = self.real if self.kind == "power" else self.bar
        limit = self.bar + ALLOWANCE * (share * (1 - share) / self.trials) ** 0.5
        return "holds" if self.error <= limit else "warned" if self.unwarned <= limit else "fails"


def draw(design, rng, gap, trials):
    def once():
        return design.source.draw(rng, gap, design.owners, design.run_counts, trials)

    return Evals(design, once() if design.paired else [once()[0], once()[1]])


def measure(design, trials, seed=0):
    """From evals of equal systems, and of a candidate that is worse by just the margin."""
    rng = np.random.default_rng(seed)
    level, worse = (draw(design, rng, gap, trials) for gap in (0.0, -design.margin))
    figures = [*_false_alarms(level, worse), *_coverage(level, worse)]
    if design.runs[0] == design.runs[1]:  # a plan has one count of runs
        figures += [*_power(level, worse), *_planned_coverage(level)]
    return figures


def _margin_goals(design):
    return () if design.test == "exact" else MARGIN_GOALS


def _errors(kind, name, stated, wrong, warned):
    bar, real = (
        (MOST_MISSES, 1 - wrong.mean()) if kind == "coverage" else (ALARM_FACTOR * stated, wrong.mean())
    )
    return Figure(
        kind, name, stated, real, wrong.mean(), (wrong & ~warned).mean(), np.mean(warned), bar, wrong.size
    )


def _false_alarms(level, worse):
    for name, sides, direction in (("two-sided", 2, 1), ("better", 1, 1), ("worse", 1, -1)):
        decision = level.decision(sides=sides, direction=direction)
        p_values, warned = level.p_value(decision), level.gap_warned(decision)
        for alpha in ALPHAS if sides == 2 else (0.05,):
            yield _errors("false alarms", name, alpha, p_values <= alpha, warned)
    for goal in _margin_goals(worse.design):
        for alpha in ALPHAS:
            decision = worse.decision(goal, alpha=alpha, margin=worse.design.margin)
            shown = worse.p_value(decision) <= alpha
            yield _errors("false claims", goal, alpha / 2, shown, worse.gap_warned(decision))


def _missed(name, limits, truth, warned):
    return _errors("coverage", name, 0.95, (limits[0] > truth + 1e-12) | (limits[1] < truth - 1e-12), warned)


def _coverage(level, worse):
    design = level.design
    for name, evals, gap in (("equal", level, 0.0), ("worse", worse, -design.margin)):
        for goal in ("difference", *_margin_goals(design)[:1]):
            decision = evals.decision(goal, margin=design.margin * (goal != "difference"))
            yield _missed(
                f"gap, {name}, {goal}", evals.gap_interval(decision), gap, evals.gap_warned(decision)
            )
        yield _missed(
            f"score, {name}", evals.score_interval(1), design.source.mean() + gap, evals.score_warned(1)
        )


def _layout(design):
    sizes = design.sizes
    cv = sizes.std() / sizes.mean()
    return {"items": int(sizes.sum()), "clusters": design.clusters, "cluster_cv": cv, "runs": design.runs[0]}


def _overstated(name, plan, met):
    excess, rough = plan.power - met.mean(), says_rough(plan)
    return Figure(
        "power", name, plan.power, met.mean(), excess, excess * (not rough), rough, MOST_OVERSTATED, met.size
    )


def _power(level, worse):
    design, margin, gaps = level.design, level.design.margin, worse.observed.means.gap.round(12)

    def planned(name, met, **inputs):
        plan = planner.power(paired=design.paired, **_layout(design), **inputs)
        return _overstated(name, plan, met)

    equal, apart = (design.source.inputs(gap, design.paired) for gap in (0.0, -margin))
    for sides in (1, 2):
        met = (worse.p_value(worse.decision(sides=sides, direction=-1)) <= 0.05) & (gaps < 0)
        yield planned(f"{sides}-sided", met, gap=-margin, sides=sides, test=design.test, **apart)
    for goal in _margin_goals(design):
        met = level.p_value(level.decision(goal, margin=margin)) <= 0.05
        yield planned(goal, met, goal=goal, margin=margin, test=design.test, **equal)
    if design.test == "auto":  # the baseline leads here, so the plan is asked with the two swapped
        swapped = apart | ({"accuracy": apart["accuracy"] - margin} if "accuracy" in apart else {})
        yield planned("best", 0.5 - np.sign(gaps) / 2, goal="best", gap=margin, **swapped)


def _planned_coverage(level):
    """Of `interval` at each observed score, given the true ICC."""
    design = level.design
    if design.source.graded or design.test != "auto":
        return
    known = design.source.inputs(0.0, False)
    flips = known["flip_rate"] / (known["accuracy"] * (1 - known["accuracy"]))
    scores, place = np.unique(level.scores[0].mean(axis=1).round(12), return_inverse=True)
    rows = []
    for score in scores.tolist():
        inputs = {
            "accuracy": score,
            "icc": known["icc"],
            "flip_rate": flips * score * (1 - score) * (1 - 1e-9),
        }
        found = planner.interval(**inputs, **_layout(design))
        rows.append((found.low, found.high, says_rough(found)))
    low, high, rough = np.array(rows)[place].T
    yield _missed("planned score", (low, high), design.source.mean(), rough > 0)
