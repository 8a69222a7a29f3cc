"""The values at which each slider stops: round numbers, closer together where a step matters more."""

import math
from functools import lru_cache

from planner._inputs.request import MARGIN_GOALS

from .draft import Draft

Stops = tuple[float, ...]
_DECADE = (*range(10, 20), *range(20, 50, 2), *range(50, 100, 5))


def _even(low: float, high: float, step: float) -> Stops:
    return tuple(round(low + index * step, 10) for index in range(round((high - low) / step) + 1))


@lru_cache(maxsize=64)
def _logarithmic(low: float, high: float) -> Stops:
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)))
    values = (float(f"{digits}e{power}") for power in powers for digits in _DECADE)
    return tuple(value for value in values if low <= value <= high)


def _whole(high: int) -> Stops:
    return tuple(value for value in _logarithmic(1, high) if value.is_integer())


_EFFECTS = _even(0.005, 0.095, 0.005) + _even(0.1, 0.3, 0.01)
_FIXED: dict[str, Stops] = {
    "items": _logarithmic(10, 100_000),
    "gap": _EFFECTS,
    "margin": _EFFECTS,
    "half_width": _even(0.005, 0.15, 0.005),
    "accuracy": _even(0, 1, 0.01),
    "discordance": _even(0, 1, 0.01),
    "runs": _whole(50),
    "cluster_size": _whole(50),
    "icc": _even(0, 1, 0.01),
    "flip_rate": _even(0, 0.5, 0.005),
    "label_error": _even(0, 0.3, 0.005),
    "grader_error": _even(0, 0.3, 0.005),
    "target_power": _even(0.5, 0.99, 0.01),
    "assurance": _even(0.5, 0.99, 0.01),
    "sd": _logarithmic(0.01, 100),
    "sd_diff": _logarithmic(0.01, 100),
}


def stops_of(name: str, draft: Draft) -> Stops:
    """Empty for an input that is only typed. A box takes values past a slider's ends too."""
    stops = _FIXED.get(name, ())
    if draft.graded and name in ("gap", "margin", "half_width", "run_sd"):
        spread = draft.inputs.get("sd_diff") or draft.inputs.get("sd") or getattr(draft.pilot, "sd_diff", 0)
        scale = 10.0 ** round(math.log10(spread or 1))
        stops = _logarithmic(scale / 100, scale * 5)
    if name == "run_sd":
        return (0.0, *stops)
    if name != "gap":
        return stops
    if draft.inputs.get("goal") in MARGIN_GOALS:
        near = stops[::4] if draft.graded else _even(0.005, 0.1, 0.005)
        return (*(-stop for stop in reversed(near)), 0.0, *near)
    return tuple(-stop for stop in reversed(stops)) if draft.inputs.get("gap", 0) < 0 else stops
