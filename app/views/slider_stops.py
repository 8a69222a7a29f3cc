"""The values at which each slider stops: round numbers, closer together where a step matters more."""

import math
from functools import cache, lru_cache
from itertools import chain

from planner._catalog import INPUTS

from ..state.draft import Draft

Stops = tuple[float, ...]
_DECADE = (*range(10, 20), *range(20, 50, 2), *range(50, 100, 5))


def _even(low: float, high: float, step: float) -> Stops:
    return tuple(round(low + index * step, 10) for index in range(round((high - low) / step) + 1))


@lru_cache(maxsize=64)
def _logarithmic(low: float, high: float) -> Stops:
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)))
    values = (float(f"{digits}e{power}") for power in powers for digits in _DECADE)
    return tuple(value for value in values if low <= value <= high)


@cache
def _declared(name: str) -> Stops:
    spec = INPUTS[name]
    spans = (
        _logarithmic(low, high) if step is None else _even(low, high, step) for low, high, step in spec.slider
    )
    stops = tuple(chain.from_iterable(spans))
    return tuple(stop for stop in stops if stop == round(stop)) if spec.role == "size" else stops


def _inside(bound: float, is_below: bool) -> Stops:
    """The true scores that could be shown to be on that side of a bound."""
    shares = _even(0, 0.95, 0.05)
    return tuple(
        sorted(round(bound * share if is_below else 1 - (1 - bound) * share, 12) for share in shares)
    )


def stops_of(name: str, draft: Draft) -> Stops:
    """Empty for an input that is only typed. A box takes values past a slider's ends too."""
    stops = _declared(name)
    if name == "accuracy" and (bound := draft.given.get(draft.bound)):
        return _inside(bound, draft.bound == "below")
    if name == "run_sd" or (draft.graded and INPUTS[name].unit == "points"):
        spread = draft.given.get("sd_diff") or draft.given.get("sd") or getattr(draft.pilot, "sd_diff", 0)
        scale = 10.0 ** round(math.log10(spread or 1))
        stops = _logarithmic(scale / 100, scale * 5)
    if name == "run_sd":
        return (0.0, *stops)
    if name != "gap":
        return stops
    if "margin" in draft.traits:
        near = stops[::4] if draft.graded else _even(0.005, 0.1, 0.005)
        return (*(-stop for stop in reversed(near)), 0.0, *near)
    return tuple(-stop for stop in reversed(stops)) if draft.given.get("gap", 0) < 0 else stops
