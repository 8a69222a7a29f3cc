"""A pilot's estimates, made cautious enough that the plan holds with chance `assurance`."""

from functools import partial
from operator import mul
from typing import NamedTuple

from scipy import special

from .._catalog.estimates import Estimates
from .._engine.clumps import SEEN_SHARE
from .._engine.elementwise import Real, clip, maximum, minimum
from .._engine.model import NO_VARIANCE
from .bounds import discordance_at
from .guessing import leaning
from .guide import Range
from .study import Study


def pilot_values(study: Study, pilot: Estimates) -> dict[str, Real]:
    """Values for the inputs that set the variance. Accuracy does not, so it is not among them."""
    values = _history_values(study, pilot) if pilot.is_history else _pair_values(study, pilot)
    if study.graded and pilot.measure != "mean" and study.margin is not None:
        # Such a measure moves in steps, so its test against a margin raises the error, as clumps.py says.
        total = values["sd_diff"] ** 2
        values["sd_diff"] = (
            maximum(total, ((study.margin * pilot.step) ** 2 + SEEN_SHARE * total**2) ** 0.5) ** 0.5
        )
    return values


def _pair_values(study: Study, pilot: Estimates) -> dict[str, Real]:
    discordance = pilot.discordance or 0.0
    total = max(discordance - pilot.observed_gap**2, 0.0) if pilot.sd_diff is None else pilot.sd_diff**2
    cluster = max(pilot.icc or 0.0, 0.0) * total
    run = 2 * (pilot.run_sd or 0.0) ** 2 if study.graded else pilot.flip_rate or 0.0
    uses_icc = study.clustered and study.measures("icc")
    uses_runs = study.repeats and study.measures(study.estimator.run_input)

    if study.guide.cautious:
        if study.graded or (total > 0 and (uses_icc or uses_runs)):
            total, cluster, run = _upper_bound(study, pilot, (total, cluster, run), uses_icc, uses_runs)
            discordance = total + pilot.observed_gap**2
        else:
            discordance = maximum(_discordance_bound(pilot, study.assurance), discordance)

    values = {"sd_diff": total**0.5} if study.graded else {"discordance": discordance}
    if uses_icc:
        values["icc"] = clip(cluster / maximum(total, NO_VARIANCE), 0.0, 1.0)
    if uses_runs:
        values[study.estimator.run_input] = (run / 2) ** 0.5 if study.graded else run
    return values


def history_value(study: Study, pilot: Estimates, name: str, is_second: bool = False, sign: int = 1) -> Real:
    """On the costly side, as a guess is, but from the range of the user's own pairs."""
    sds = leaning(study.assurance, is_second) if study.guide.cautious else 0.0
    return Range(*pilot.ranges[name]).at(sign * sds)


def _history_values(study: Study, pilot: Estimates) -> dict[str, Real]:
    costly = partial(history_value, study, pilot)
    gap, spread = study.known_gap, study.estimator.spread_input
    if study.graded:
        values = {spread: costly("variance") ** 0.5}
        total = (values[spread] if study.sd_diff is None else study.sd_diff) ** 2
    else:
        values = {spread: abs(gap) + costly("excess")}
        if study.accuracy is not None:
            values[spread] = discordance_at(costly("independence"), study.accuracy, gap)
        total = maximum((values[spread] if study.discordance is None else study.discordance) - gap**2, 0.0)
    run_input = study.estimator.run_input
    if study.clustered and study.measures("icc") and "icc" in pilot.ranges:
        values["icc"] = minimum(costly("icc", is_second=True), 1.0)
    if study.repeats and study.measures(run_input) and "run_share" in pilot.ranges:
        run = minimum(costly("run_share", is_second=True, sign=-1), 1.0) * total
        values[run_input] = (run / 2) ** 0.5 if study.graded else run
    return values


def _discordance_bound(pilot: Estimates, assurance: Real) -> Real:
    """Jeffreys' upper limit, on as many independent items as the pilot is worth."""
    share, error = pilot.discordance or 0.0, pilot.covariance[0][0]
    items: float = pilot.clusters if share in (0, 1) else pilot.items
    if (pilot.runs > 1 or pilot.clusters < pilot.items) and error > 0 and 0 < share < 1:
        items = min(share * (1 - share) / error, pilot.items * pilot.runs)
    return special.betaincinv(share * items + 0.5, (1 - share) * items + 0.5, assurance)


class _Uncertainty(NamedTuple):
    variance: Real  # of a design, times its items
    error: Real  # the standard error of that
    pulls: list[Real]  # its covariance with the total, cluster and run variances


def _uncertainty(
    study: Study, pilot: Estimates, parts: tuple[float, float, float], size: Real, runs: Real
) -> _Uncertainty:
    total, cluster, run = parts
    cluster_weight, run_weight = size - 1, 1 / runs - 1
    others = cluster_weight * cluster + run_weight * run
    # With the total given, only the shares of it are in doubt.
    measures_total = study.measures(study.estimator.spread_input)
    weights = (1.0 if measures_total else -others / max(total, NO_VARIANCE), cluster_weight, run_weight)
    pulls = [sum(map(mul, row, weights)) for row in pilot.covariance]
    error = maximum(sum(map(mul, pulls, weights)), NO_VARIANCE**2) ** 0.5
    return _Uncertainty(maximum(total + others, total / runs), error, pulls)


def _errors_to_allow(pilot: Estimates, assurance: Real, own: _Uncertainty) -> Real:
    """How many standard errors up the limit lies.

    It depends on the pilot's own design and not on the plan's, so that a larger design never has less power.
    """
    # An estimated variance is close to a gamma variable, with this shape. A gamma's own upper limit adds 1
    # to it; the further third allows for pilots that miss the rare clusters with most of the variance.
    shape = min(max((own.variance / own.error) ** 2, 1.0), 1e9)
    # The error is itself estimated, from few clusters.
    level = special.ndtr(special.stdtrit(pilot.clusters - 1, assurance))
    return (special.gammaincinv(shape + 4 / 3, minimum(level, 1 - 1e-9)) - shape) / shape**0.5


def _upper_bound(
    study: Study, pilot: Estimates, parts: tuple[float, float, float], uses_icc: bool, uses_runs: bool
) -> tuple[Real, Real, Real]:
    """The likeliest total, cluster and run variances that put this design's variance at its upper limit."""
    size = study.design.weighted_cluster_size if uses_icc else 1
    own = _uncertainty(
        study, pilot, parts, 1 if pilot.icc is None else pilot.items / pilot.clusters, pilot.runs
    )
    planned = _uncertainty(study, pilot, parts, size, study.runs if uses_runs else 1)
    steps = _errors_to_allow(pilot, study.assurance, own) / planned.error
    total, cluster, run = (part + pull * steps for part, pull in zip(parts, planned.pulls, strict=True))
    cluster, run = maximum(cluster, 0.0) * (size > 1), maximum(run, 0.0) * uses_runs
    return maximum(maximum(total, parts[0] / 2), cluster + run), cluster, run
