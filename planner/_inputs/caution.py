"""A pilot's estimates, made cautious enough that the plan holds with chance `assurance`."""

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
            discordance = _discordance_bound(request)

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


def _upper_bound(
    request: Request, parts: tuple[float, float, float], uses_icc: bool, uses_runs: bool
) -> tuple[Real, Real, Real]:
    """The likeliest total, cluster and run variances that put this design's variance at its upper limit."""
    total, cluster, run = parts
    cluster_weight = request.design.weighted_cluster_size - 1 if uses_icc else 0.0
    run_weight = 1 / request.runs - 1 if uses_runs else 0.0
    others = cluster_weight * cluster + run_weight * run
    # With the total given, only the shares of it are in doubt.
    measures_total = request.measures("sd_diff" if request.graded else "discordance")
    weights = (1.0 if measures_total else -others / max(total, NO_VARIANCE), cluster_weight, run_weight)
    pulls = [
        sum(entry * weight for entry, weight in zip(row, weights, strict=True))
        for row in request.pilot.covariance
    ]
    error = maximum(sum(pull * weight for pull, weight in zip(pulls, weights, strict=True)), NO_VARIANCE**2)
    variance = maximum(total + others, total / request.runs)
    # An estimated variance is close to a gamma variable; this is its shape.
    shape = clip(variance**2 / error, 0.25, 1e12)
    # The error is itself estimated, from few clusters. A gamma's own upper limit adds 1 to the shape; the
    # further third allows for pilots that happen to miss the rare clusters with most of the variance.
    level = special.ndtr(special.stdtrit(request.pilot.clusters - 1, request.assurance))
    rise = variance * (special.gammaincinv(shape + 4 / 3, minimum(level, 1 - 1e-9)) / shape - 1)
    rise = minimum(rise, 10 * error**0.5)
    moved = [part + pull * rise / error for part, pull in zip(parts, pulls, strict=True)]
    moved_cluster, moved_run = maximum(moved[1], 0.0) * uses_icc, maximum(moved[2], 0.0) * uses_runs
    return maximum(maximum(moved[0], total / 2), moved_cluster + moved_run), moved_cluster, moved_run
