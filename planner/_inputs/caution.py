"""A pilot's estimates, made cautious enough that the plan holds with chance `assurance`."""

from operator import mul
from typing import NamedTuple

from scipy import special

from .._engine.elementwise import Real, clip, maximum, minimum
from .._engine.model import NO_VARIANCE
from .request import Request


def pilot_values(request: Request) -> dict[str, Real]:
    """Values for the inputs that set the variance. Accuracy does not, so it is not among them."""
    pilot = request.pilot
    total = pilot.sd_diff**2 if request.graded else max(pilot.discordance - pilot.observed_gap**2, 0.0)
    cluster = max(pilot.icc or 0.0, 0.0) * total
    run = 2 * (pilot.run_sd or 0.0) ** 2 if request.graded else pilot.flip_rate or 0.0
    uses_icc = request.clustered and request.measures("icc")
    uses_runs = request.repeats and request.measures(request.run_name)
    discordance = pilot.discordance

    if request.guide.cautious:
        if request.graded or (total > 0 and (uses_icc or uses_runs)):
            total, cluster, run = _upper_bound(request, (total, cluster, run), uses_icc, uses_runs)
            discordance = total + pilot.observed_gap**2
        else:
            discordance = maximum(_discordance_bound(request), discordance)

    values = {"sd_diff": total**0.5} if request.graded else {"discordance": discordance}
    if uses_icc:
        values["icc"] = clip(cluster / maximum(total, NO_VARIANCE), 0.0, 1.0)
    if uses_runs:
        values[request.run_name] = (run / 2) ** 0.5 if request.graded else run
    return values


def _discordance_bound(request: Request) -> Real:
    """Jeffreys' upper limit, on as many independent items as the pilot is worth."""
    pilot = request.pilot
    share, error = pilot.discordance, pilot.covariance[0][0]
    items = pilot.clusters if share in (0, 1) else pilot.items
    if (pilot.runs > 1 or pilot.clusters < pilot.items) and error > 0 and 0 < share < 1:
        items = min(share * (1 - share) / error, pilot.items * pilot.runs)
    return special.betaincinv(share * items + 0.5, (1 - share) * items + 0.5, request.assurance)


class _Uncertainty(NamedTuple):
    variance: Real  # of a design, times its items
    error: Real  # the standard error of that
    pulls: list[Real]  # its covariance with the total, cluster and run variances


def _uncertainty(request: Request, parts: tuple[float, float, float], size: Real, runs: Real) -> _Uncertainty:
    total, cluster, run = parts
    cluster_weight, run_weight = size - 1, 1 / runs - 1
    others = cluster_weight * cluster + run_weight * run
    # With the total given, only the shares of it are in doubt.
    measures_total = request.measures("sd_diff" if request.graded else "discordance")
    weights = (1.0 if measures_total else -others / max(total, NO_VARIANCE), cluster_weight, run_weight)
    pulls = [sum(map(mul, row, weights)) for row in request.pilot.covariance]
    error = maximum(sum(map(mul, pulls, weights)), NO_VARIANCE**2) ** 0.5
    return _Uncertainty(maximum(total + others, total / runs), error, pulls)


def _errors_to_allow(request: Request, own: _Uncertainty) -> Real:
    """How many standard errors up the limit lies.

    It depends on the pilot's own design and not on the plan's, so that a larger design never has less power.
    """
    # An estimated variance is close to a gamma variable, with this shape. A gamma's own upper limit adds 1
    # to it; the further third allows for pilots that miss the rare clusters with most of the variance.
    shape = min(max((own.variance / own.error) ** 2, 1.0), 1e9)
    # The error is itself estimated, from few clusters.
    level = special.ndtr(special.stdtrit(request.pilot.clusters - 1, request.assurance))
    return (special.gammaincinv(shape + 4 / 3, minimum(level, 1 - 1e-9)) - shape) / shape**0.5


def _upper_bound(
    request: Request, parts: tuple[float, float, float], uses_icc: bool, uses_runs: bool
) -> tuple[Real, Real, Real]:
    """The likeliest total, cluster and run variances that put this design's variance at its upper limit."""
    pilot, size = request.pilot, request.design.weighted_cluster_size if uses_icc else 1
    own = _uncertainty(request, parts, 1 if pilot.icc is None else pilot.items / pilot.clusters, pilot.runs)
    planned = _uncertainty(request, parts, size, request.runs if uses_runs else 1)
    steps = _errors_to_allow(request, own) / planned.error
    total, cluster, run = (part + pull * steps for part, pull in zip(parts, planned.pulls, strict=True))
    cluster, run = maximum(cluster, 0.0) * (size > 1), maximum(run, 0.0) * uses_runs
    return maximum(maximum(total, parts[0] / 2), cluster + run), cluster, run
