"""Numbers as people read them, with their units."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .._catalog import INPUTS, given_weights

_HAIR = 2e-4  # of a gap: worth under 0.02 points of power, so 8.7009 is not rounded up to 8.8


def number(value: float, digits: int = 3) -> str:
    """About this many significant digits, with thousands separators and no exponent."""
    if value == 0:
        return "0"
    decimals = min(max(digits - 1 - math.floor(math.log10(abs(value))), 0), 15)
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def percent(share: float, digits: int = 3) -> str:
    return f"{number(100 * share, digits)}%"


def points(gap: float, graded: bool = False, digits: int = 3) -> str:
    if graded:
        return number(gap, max(digits, 3))
    text = number(100 * gap, digits)
    return f"{text} point" if text in ("1", "-1") else f"{text} points"


def is_even(score: float | None, low: float, high: float) -> bool:
    """Whether "±" describes an interval. Near 0% and 100%, one side is over twice the other."""
    return score is None or bool(max(score - low, high - score) <= 2 * min(score - low, high - score))


def error_bar(half_width: float, graded: bool, even: bool, digits: int = 2) -> str:
    if even or graded:
        return f"an error bar of ±{points(half_width, graded, digits)}"
    return f"an interval that is {points(2 * half_width, graded, digits)} wide"


def chance(power: float, target: float | None = None, unit: str = "%") -> str:
    """A power in whole percent, never rounded to certainty, nor up to a target that it misses."""
    if power < 0.005:
        return f"under 1{unit}"
    if target is not None and power < target:
        for decimals in range(7):
            if round(100 * power, decimals) < round(100 * target, 9) and round(100 * power, decimals) > 0:
                return f"{100 * power:.{decimals}f}{unit}"
    if power >= 0.995:
        return f"over 99{unit}"
    below_target = target is not None and round(100 * power) < 100 * target - 1e-9 and power >= target
    return f"{100 * power:.{1 if below_target else 0}f}{unit}"


def money(amount: float) -> str:
    if amount >= 100 or amount == round(amount):
        return f"${amount:,.0f}"
    return f"${amount:,.2f}" if amount >= 1 or amount == round(amount, 2) else f"${number(amount)}"


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def listed(parts: Iterable[str], joiner: str = "and") -> str:
    *rest, last = parts
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def some_of(names: Sequence[str], most: int = 40) -> str:
    """Quoted, and cut short if there are many."""
    return listed([*map(repr, names[:most]), *[f"{len(names) - most} more"] * (len(names) > most)])


def show(name: str, value: Any, graded: bool = False, digits: int = 4) -> str:
    """An input's value with its unit."""
    match INPUTS[name].unit:
        case "percent":
            return percent(value, max(digits, 6) if value > 0.99 else digits)
        case "points":
            return points(value, graded, digits)
        case "money":
            return money(value)
        case "flag":
            return "yes" if value else "no"
        case "pilot" if value.systems > 2:
            return f"the history of {value.systems} systems on {counted(value.items, 'item')}"
        case "pilot":
            return f"{value.candidate} against {value.baseline}, {counted(value.items, 'item')}"
        case "strata":
            weights = given_weights(value)
            return ", ".join(
                f"{name} {percent(each / sum(weights.values()))}" for name, each in weights.items()
            )
        case "choice" | "text":
            return str(value)
    return number(value, digits)


def label(name: str) -> str:
    """An input's label inside a sentence."""
    text = INPUTS[name].label
    return text if text[:2].isupper() else text[0].lower() + text[1:]


def rounded_down(value: float, digits: int) -> float:
    """For a limit that must still hold as printed."""
    return _rounded(value * (1 + 1e-12), digits, math.floor)


def rounded_up(value: float, decimals: int) -> float:
    """For a gap that must still be resolved as printed."""
    steps = 10.0**decimals
    return math.copysign(math.ceil(abs(value) * steps * (1 - _HAIR)) / steps, value)


def smallest_gap(gap: float, graded: bool) -> str:
    """Rounded up, so that it is still resolved as printed."""
    digits = 2 if abs(gap) < 0.1 and not graded else 3
    return points(math.copysign(_rounded(abs(gap) * (1 - _HAIR), digits, math.ceil), gap), graded, digits)


def _rounded(value: float, digits: int, to_whole: Callable[[float], int]) -> float:
    if value <= 0:
        return 0.0
    step = 10.0 ** (math.floor(math.log10(value)) - digits + 1)
    return to_whole(value / step) * step
