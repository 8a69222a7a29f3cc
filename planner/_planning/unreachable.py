"""Why no size will do, and what would help instead."""

from .._engine.search import smallest_whole
from .._errors import Unreachable
from .._inputs.assumed import assumed_names, fill, resolved_values
from .._inputs.bounds import gap_limits, gap_range
from .._inputs.catalog import MAX_ITEMS, MAX_RUNS
from .._inputs.request import MARGIN_GOALS, Request
from .._wording.numbers import chance, label, listed, percent, points, show
from .buying import mixes
from .evaluate import power_of, score_interval
from .phrases import aim_phrase, design_phrase, gap_phrase
from .solvers import ladder_of
from .study import follow_up

_ENDLESS = 1e12  # items a cluster


def explain_unreachable(request: Request) -> Unreachable:
    best = _best_design(request)
    if request.question == "interval":
        width = points(score_interval(best).half_width, request.graded, 2)
        wanted = points(request.half_width, request.graded)
        fix = "Add clusters" if request.clusters is not None else "Accept a wider interval"
        return Unreachable(
            f"±{wanted} is out of reach: even {design_phrase(best)} give ±{width}. {fix}.", None
        )

    ceiling = float(power_of(best))
    top = (
        f"{ceiling:.1%}"
        if 0.001 < ceiling < request.target_power - 0.001
        else chance(ceiling, request.target_power)
    )
    short = f"{top}, short of the {percent(request.target_power)} target"
    if request.question == "gap":
        message = _no_gap(request, best, short)
    elif request.question == "runs":
        message = (
            f"No number of runs can {aim_phrase(request)} with {design_phrase(best.but(runs=1))}: "
            "even at the limit of "
            f"{MAX_RUNS:,} runs, power stops at {short}. Runs only average away the noise between runs. "
            + _more_items(best.but(runs=1))
        )
    elif request.items is not None:
        message = (
            f"No spread of {request.items:,} items can {aim_phrase(request)}: "
            "even with each item in a cluster of its "
            f"own, power is {short}. {_more_items(best)}"
        )
    elif (
        request.clusters is not None and power_of(_endless(request, request.clusters)) < request.target_power
    ):
        message = (
            f"No number of items in {request.clusters:,} clusters can {aim_phrase(request)}: "
            f"power stops at {short}, "
            f"because more items never average away what a cluster shares. {_more_clusters(request)}"
        )
    else:
        message = (
            f"It would take more than the limit of {MAX_ITEMS:,} items to {aim_phrase(request)}: "
            f"there, power is {short}. {_wider_gap(best) if request.clusters is None else 'Add clusters.'}"
        )
    return Unreachable(message + _assuming(best), ceiling)


def _best_design(request: Request) -> Request:
    if request.question == "gap":
        return request.but(gap=float(gap_range(request)[1]))
    if request.question == "cheapest":
        options = mixes(request)
        request = request.but(cluster_size=float(options.cluster_size[0]), runs=int(options.runs[-1]))
    ladder = ladder_of(request)
    return ladder.rung(int(ladder.high))


def _no_gap(request: Request, best: Request, short: str) -> str:
    name = min(gap_limits(request), key=lambda limit: limit[2], default=("",))[0]
    if name in request.given:
        bound = (
            f"{name} {show(name, request.given[name])} allows a gap "
            f"of at most {points(best.gap, best.graded)}"
        )
        largest = "even a perfect candidate" if name == "accuracy" else "even that"
    else:
        bound, largest = f"the gap can be at most {points(best.gap, best.graded)}", "even that"
    return (
        f"No gap can be resolved with {design_phrase(best)}: {bound}, and {largest} gets a power of {short}. "
        + _more_items(best)
    )


def _more_items(request: Request) -> str:
    enough = follow_up(request, "items", test=request.given.get("test"))
    if enough is None:
        return "Plan for a larger gap."
    once = ", run once each" if request.question == "runs" else ""
    return f"Add items: it takes {design_phrase(enough)}{once}."


def _endless(request: Request, clusters: int) -> Request:
    return request.but(clusters=clusters, items=clusters * _ENDLESS)


def _more_clusters(request: Request) -> str:
    fewest = smallest_whole(
        lambda clusters: power_of(_endless(request, clusters)) >= request.target_power,
        request.clusters,
        2,
        MAX_ITEMS,
    )
    practical = follow_up(request, "items", cluster_size=10.0)
    if practical is None or fewest != fewest:
        return "Add clusters, or plan for a larger gap."
    return (
        f"At least {fewest:,} clusters are needed, however large; "
        f"with 10 items in each, {practical.clusters:,}."
    )


def _wider_gap(best: Request) -> str:
    if best.goal in MARGIN_GOALS:
        return "Widen the margin."
    found = follow_up(best, "gap")
    return f"Plan for a larger gap{f', of {gap_phrase(found)} or more' if found else ''}."


def _assuming(request: Request) -> str:
    values = resolved_values(request, fill(request))
    parts = [
        f"{label(name)} {show(name, values[name], digits=2)}"
        for name in assumed_names(request)
        if name != "accuracy" or request.discordance is None
    ]
    return f" This assumes {listed(parts)}." if parts else ""
