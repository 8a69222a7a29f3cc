"""How the answer depends on what was assumed, and how far an input can move before a yes becomes a no."""

from collections.abc import Iterator
from typing import NamedTuple

from .._engine.elementwise import Real
from .._engine.search import smallest_whole
from .._inputs.assumed import assumed_names, fill, resolved_values
from .._inputs.bounds import feasible_range
from .._inputs.request import FAVOURABLE, UNFAVOURABLE, Guide, Request
from .._wording.numbers import show
from .evaluate import power_of
from .phrases import answer_phrase, rounded_down
from .study import ask_again

_STEPS = 2000


class UsualRange(NamedTuple):
    """An assumed input at both ends of its usual range, lower value first, with the answer at each."""

    name: str
    values: tuple[float, float]
    answers: tuple[Request | None, Request | None]

    @property
    def sentence(self) -> str:
        low, high = (
            f"{answer_phrase(answer)} at {show(self.name, value, digits=2)}"
            for value, answer in zip(self.values, self.answers, strict=True)
        )
        return f"Across its usual range, the answer goes from {low} to {high}."


def _leaning(request: Request, name: str, end: Guide) -> Guide:
    setting = {
        "discordance": "independence",
        "icc": "icc_differences" if request.paired else "icc_scores",
    }.get(name, "run_share")
    pinned = {other: value for other, value in request.guide.pinned.items() if other != name}
    return request.guide._replace(pinned=pinned, **{setting: getattr(end, setting)})


def usual_ranges(request: Request) -> Iterator[UsualRange]:
    for name in assumed_names(request):
        if name == "accuracy":
            continue
        ends = []
        for guide in (_leaning(request, name, FAVOURABLE), _leaning(request, name, UNFAVOURABLE)):
            answer = ask_again(request, guide)
            at = answer or request.but(guide=guide)
            ends.append((float(resolved_values(at, fill(at))[name]), answer))
        (low, at_low), (high, at_high) = sorted(ends, key=lambda end: end[0])
        yield UsualRange(name, (low, high), (at_low, at_high))


class BreakingPoint(NamedTuple):
    value: float  # rounded so that it holds as printed
    is_ceiling: bool  # the target is met at every possible value


def breaking_point(request: Request, name: str) -> BreakingPoint | None:
    """The highest discordance, sd_diff, sd or ICC at which the design meets its target; None if none does."""
    filled, run = fill(request), request.run_noise or 0.0
    outside_clusters = max(1 - request.icc if request.clustered and request.icc is not None else 1.0, 1e-12)
    if name == "icc":
        low, high = 0.0, max(1 - run / max(filled.total, 1e-300), 0.0)
        if "discordance" in assumed_names(request):  # or it would rise to make room for the ICC
            request = request.but(discordance=filled.discordance)
    elif name == "discordance":
        low, high = feasible_range(request, name)
        low = min(max(low, request.gap**2 + run / outside_clusters), high)
    else:
        systems = 1 if request.paired else 2
        current = (filled.total / systems) ** 0.5
        low, high = max((run / outside_clusters / systems) ** 0.5, current / 100), 10 * current

    def value_at(step: float) -> float:
        return float(low + (high - low) * (step / _STEPS) ** 2)

    def falls_short(step: float) -> Real:
        trial = {name: value_at(step)}
        return power_of(request.but(given=request.given | trial, **trial)) < request.target_power

    first_no = smallest_whole(falls_short, _STEPS // 2, 0, _STEPS, _STEPS)
    if first_no != first_no:
        return BreakingPoint(high, True)
    if first_no == 0:
        return None
    limit = value_at(first_no - 1)
    now = {"icc": filled.icc, "discordance": filled.discordance}.get(name) or getattr(request, name) or 0.0
    # More digits where two would put it below what is possible, or below the plan's own value.
    roundings = (rounded_down(limit, digits) for digits in (2, 3, 4))
    shown = next((value for value in roundings if value >= low and not value < now <= limit), None)
    return None if shown is None else BreakingPoint(shown, False)
