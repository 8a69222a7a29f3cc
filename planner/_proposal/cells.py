"""Numbers as table cells: the text that people read, and the number and format that Excel holds."""

import math
import re
from dataclasses import replace
from typing import Any

from .._catalog import INPUTS
from .._wording.numbers import chance, money, number, rounded_up, show
from .sheet import Cell

_NUMBER = re.compile(r"(\$?)-?[\d,]+(?:\.(\d+))?(%?)")


def numeric_cell(text: str, value: float) -> Cell:
    """With the Excel format that rounds `value` just as `text` does."""
    found = _NUMBER.fullmatch(text)
    if found is None:
        return Cell(text, value)
    currency, decimals, percent_sign = found.groups()
    places = "." + "0" * len(decimals) if decimals else ""
    return Cell(
        text, value, f"0{places}%" if percent_sign else ('"$"' if currency else "") + f"#,##0{places}"
    )


def power_cell(power: float, target: float) -> Cell:
    text = chance(power, target)
    if text == chance(1.0):
        return Cell(">99%", power, '[>=0.995]">99%";0%')
    return Cell("<1%", power, '[<0.005]"<1%";0%') if text == chance(0.0) else numeric_cell(text, power)


def cost_cell(cost: float) -> Cell:
    return numeric_cell(money(cost), cost)


def count_cell(count: float) -> Cell:
    return numeric_cell(f"{count:,.0f}", round(count))


def points_cell(gap: float, graded: bool, smallest: float, upward: bool) -> Cell:
    """All cells of a table get the decimals that its smallest value needs."""
    scale, digits = (1, 3) if graded else (100, 2)
    decimals = max(digits - 1 - math.floor(math.log10(max(scale * smallest, 1e-13))), 0 if graded else 1)
    # Excel only rounds to the nearest, so a cell that is rounded up holds that number.
    value = rounded_up(scale * gap, decimals) if upward else scale * gap
    return replace(numeric_cell(f"{value:,.{decimals}f}", value), unrounded=scale * gap)


def _digits(value: Any) -> int:
    """A typed value keeps its digits; a derived one gets three, as elsewhere in a report."""
    return 4 if isinstance(value, float) and float(f"{value:.4g}") == value else 3


def shown(name: str, value: Any, graded: bool) -> str:
    return show(name, value, graded, _digits(value))


def axis_cells(name: str, values: tuple[Any, ...], graded: bool) -> list[Cell]:
    """With as many digits as it takes to tell the values apart."""
    for extra in range(13):
        cells = [_input_cell(name, value, graded, _digits(value) + extra) for value in values]
        if len({cell.text for cell in cells}) == len(set(values)):
            break
    return cells


def _input_cell(name: str, value: Any, graded: bool, digits: int) -> Cell:
    spec = INPUTS[name]
    if not spec.numeric:
        return Cell(show(name, value))
    if spec.unit == "points" and not graded:
        return numeric_cell(number(100 * value, digits), float(f"{100 * value:.15g}"))
    if spec.unit == "money" and value >= 100 and value % 1:
        return numeric_cell(f"${value:,.2f}", value)
    return numeric_cell(show(name, value, graded, digits), value)
