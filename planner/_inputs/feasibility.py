"""Values that cannot hold together, such as a gap of 10 points on top of 95% accuracy."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._engine.elementwise import Real, maximum, round_up
from .._errors import InputError
from .._wording.numbers import listed, number, percent, points, show
from .bounds import ROUNDING, feasible_range, gap_range, rooms
from .catalog import MAX_ITEMS, SMALLEST
from .request import MARGIN_GOALS, Request


class Fault(NamedTuple):
    present: Real
    brief: str  # for a table's footnote
    explain: Callable[[], str]  # for a single question


def require_feasible(request: Request) -> None:
    for fault in faults(request):
        if fault.present:
            raise InputError(fault.explain())


def faults(request: Request) -> Iterator[Fault]:
    """Every check in order. Each may rely on those before it having passed."""
    if request.items is not None and request.clusters is not None:
        yield from _design_faults(request)
    if request.question != "interval":
        yield from _decision_faults(request)
    if request.gap is None:
        low, high = gap_range(request)
        yield Fault(
            high <= maximum(low - ROUNDING, SMALLEST), "no gap fits these inputs", lambda: _no_gap(request)
        )
    else:
        for name, room in rooms(request):
            yield Fault(room < -ROUNDING, _BRIEFS[name], lambda name=name: _explain(request, name))  # type: ignore[misc]


def _design_faults(request: Request) -> Iterator[Fault]:
    items, clusters, size = request.items, request.clusters, request.cluster_size
    yield Fault(
        items > MAX_ITEMS,
        f"more than {MAX_ITEMS:,} items",
        lambda: f"clusters × cluster_size is {items:,} items, past the limit of {MAX_ITEMS:,}. Use fewer.",
    )
    yield Fault(
        clusters > items,
        "more clusters than items",
        lambda: (
            f"clusters is {clusters:,}, but {items:,} items fill at most {items:,}. Lower it, or add items."
        ),
    )
    yield Fault(
        clusters < 2,
        "fewer than 2 clusters",
        lambda: (
            f"{items:,} items with cluster_size {number(size)} make one cluster, "
            "and an error bar needs at least 2. "
            "Add items, or lower cluster_size."
        ),
    )
    if size is not None:
        yield Fault(
            (round_up(items / size) != clusters) & (round_up(clusters * size) != items),
            "items, clusters and cluster size disagree",
            lambda: (
                f"{clusters:,} clusters with cluster_size {number(size)} "
                f"are {round_up(clusters * size):,} items, "
                f"not {items:,}. Give just two of the three."
            ),
        )


def _decision_faults(request: Request) -> Iterator[Fault]:
    gap, goal, graded = request.gap, request.goal, request.graded
    by_luck = 1 / request.models if goal == "best" else request.alpha
    yield Fault(
        request.target_power <= by_luck,
        "the target power is no more than luck gives",
        lambda: (
            f"target_power is {percent(request.target_power)}, "
            f"no more than the {percent(by_luck)} that luck alone "
            "gives. It must be above that and below 100%; the usual target is 0.80."
        ),
    )
    if goal in MARGIN_GOALS:
        margin = request.margin
        span = "between -{0} and {0}" if goal == "equivalence" else "above -{0}"
        yield Fault(
            (abs(gap) if goal == "equivalence" else -gap) >= margin * (1 - ROUNDING),
            "the gap is outside the margin",
            lambda: (
                f"gap is {points(gap, graded)}, which is not inside the margin, "
                f"so no eval could show {goal}. "
                f"It must be {span.format(points(margin, graded))}: "
                "widen the margin, or give the gap that you expect."
            ),
        )
    elif gap is not None:
        yield Fault(
            abs(gap) < SMALLEST,
            "a gap of 0 cannot be detected",
            lambda: (
                f"gap is {gap:g}, and no eval can detect a gap of 0. "
                "Give the smallest difference that you care about; "
                "to show that two systems are alike, use goal 'equivalence' with a margin."
            ),
        )
        if goal == "best":
            yield Fault(
                gap < 0,
                "the best system's lead must be positive",
                lambda: (
                    f"gap is {points(gap, graded)}, but for goal 'best' it is the leader's lead. "
                    "Make it positive."
                ),
            )


_BRIEFS = {
    "accuracy": "accuracy plus the gap is outside 0 to 100%",
    "pilot": "the pilot's accuracy leaves no room for the gap",
    "discordance": "this discordance is impossible at this gap and accuracy",
    "flip_rate": "this flip rate is too high for the other inputs",
    "run_sd": "this SD across runs is too high for the other inputs",
}


def _stated(request: Request, names: tuple[str, ...]) -> str:
    skipped = {"icc"} if not request.clustered else set()
    skipped |= {"gap"} if request.question == "interval" else set()
    values = {name: getattr(request, name) for name in names if name not in skipped}
    stated = [
        f"{name} {show(name, value, request.graded)}" for name, value in values.items() if value is not None
    ]
    return listed(stated or ["the other inputs"])


def _explain(request: Request, name: str) -> str:
    gap = request.gap
    if name == "pilot":
        return (
            f"gap is {points(gap)}, but the pilot's baseline passes "
            f"{percent(request.pilot.accuracy)}, which leaves no "
            "room for it. Lower the gap, use harder items, or give accuracy."
        )
    if name == "accuracy":
        accuracy = request.accuracy
        return (
            f"accuracy {percent(accuracy)} with gap {points(gap)} puts "
            f"the candidate at {percent(accuracy + gap)}. "
            f"At this accuracy the gap must be from {points(-accuracy)} to {points(1 - accuracy)}; "
            f"for this gap, accuracy must be from {percent(max(0, -gap))} to {percent(min(1, 1 - gap))}."
        )
    low, high = feasible_range(request, name)
    others: tuple[str, ...]
    if name == "discordance":
        others = ("gap", "accuracy")
        why = (
            "the systems must disagree on at least as many items as the gap"
            if request.discordance < low
            else "they can disagree only on items that one of them fails and one passes"
        )
    else:
        others = (
            ("gap", "accuracy", "discordance", "icc") if name == "flip_rate" else ("sd_diff", "sd", "icc")
        )
        why = "noise between runs is only a part of the variance"
    return (
        f"{name} is {show(name, getattr(request, name))}, "
        f"but with {_stated(request, others)} it must be from "
        f"{show(name, low)} to {show(name, high)}: {why}. Move it into that range, or leave it out."
    )


def _no_gap(request: Request) -> str:
    names = ("accuracy", "discordance", "flip_rate", "sd_diff", "sd", "run_sd", "icc")
    name, _ = min(rooms(request.but(gap=2 * ROUNDING)), key=lambda room: room[1])
    if name in ("flip_rate", "run_sd") and request.graded:
        return _explain(request, name)
    return (
        f"No improvement is possible with {_stated(request, names)}: "
        f"{_BRIEFS[name]}. Change {name}, or leave it out."
    )
