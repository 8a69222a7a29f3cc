"""A grid of answers, laid out with its caption, headers and footnotes."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from .._inputs.catalog import INPUTS
from .._inputs.display import counted, label, listed, number, show
from .._inputs.request import Request
from .._planning.answers import Answer
from .._planning.grid import Axis, Grid
from .around import own_value
from .cells import axis_cells, cost_cell, count_cell, points_cell, power_cell
from .footnotes import footnotes_of
from .sheet import DASH, Cell, Sheet


def sheets_of(grid: Grid, origin: Answer | None, notes: tuple[str, ...]) -> list[Sheet]:
    reasons = dict.fromkeys(reason for reason in grid.reasons.flat if reason)
    letters = {reason: _letter(index) for index, reason in enumerate(reasons)}
    cell_of = _cell_maker(grid)
    cells = [
        [
            Cell(f"{DASH} ({letters[why]})") if why else cell_of(value, row, column)
            for column, (value, why) in enumerate(zip(values, whys, strict=True))
        ]
        for row, (values, whys) in enumerate(zip(grid.values.tolist(), grid.reasons.tolist(), strict=True))
    ]
    if origin is not None and (own := _own_cell(grid, origin)):
        row, column = own
        cells[row][column] = replace(cells[row][column], strong=True)
        place = (
            f"{label(axis.name)} {show(axis.name, own_value(origin, axis.name), grid.graded)}"
            for axis in _axes(grid)
        )
        notes = (f"The plan itself is at {listed(place)}.", *notes)
    dashes = tuple(f"({letter}) {_sentence(reason)}" for reason, letter in letters.items())

    by = listed(label(axis.name) for axis in _axes(grid))
    caption = f"{_quantity(grid)}, by {by}"
    if title := grid.given.get("title"):
        caption = f"{title}: {caption[0].lower()}{caption[1:]}"
    sheets = [_sheet(grid, caption, _quantity(grid), cells, (*dashes, *footnotes_of(grid), *notes))]
    if grid.question == "cheapest" and grid.solved:
        # A cost is no use without the design that it buys. Each cell was solved alone, in this order.
        designs = iter(grid.solved)
        cells = [
            [cell if cell.is_dash else Cell(_mix(next(designs)), strong=cell.strong) for cell in row]
            for row in cells
        ]
        sheets.append(_sheet(grid, f"The design to buy, by {by}", "Design", cells, dashes))
    return sheets


def _axes(grid: Grid) -> list[Axis]:
    return [grid.rows, grid.columns] if grid.columns else [grid.rows]


def _sheet(
    grid: Grid, caption: str, quantity: str, cells: list[list[Cell]], footnotes: tuple[str, ...]
) -> Sheet:
    rows = tuple((head, *row) for head, row in zip(axis_cells(*grid.rows, grid.graded), cells, strict=True))
    corner = _heading(grid, grid.rows.name)
    if grid.columns is None:
        return Sheet(caption, (corner, quantity), rows, footnotes)
    header = (corner, *(cell.text for cell in axis_cells(*grid.columns, grid.graded)))
    return Sheet(caption, header, rows, footnotes, spanner=_heading(grid, grid.columns.name))


def _heading(grid: Grid, name: str) -> str:
    spec = INPUTS[name]
    if spec.unit in ("points", "score"):
        return f"{spec.label} ({_unit(grid)})"
    return spec.label + (_each(grid) if name in ("items", "clusters") else "")


def _unit(grid: Grid) -> str:
    return "score units" if grid.graded else "points"


def _each(grid: Grid) -> str:
    return " per system" if any(paired is False for paired in _settings(grid, "paired")) else ""


def _settings(grid: Grid, name: str) -> Iterator[Any]:
    """Every value that an input takes in the table."""
    fixed = [grid.given.get(name, INPUTS[name].default)]
    return iter(next((axis.values for axis in _axes(grid) if axis.name == name), fixed))


def _quantity(grid: Grid) -> str:
    ranks = set(_settings(grid, "goal")) == {"best"}
    power = "Chance that the best system ranks first" if ranks else "Power"
    return {
        "power": f"{power} within the budget" if grid.question == "cheapest" else power,
        "items": f"Items needed{_each(grid)}",
        "runs": "Runs needed per item",
        "clusters": f"Clusters needed{_each(grid)}",
        "gap": f"Smallest detectable gap ({_unit(grid)})",
        "cost": "Least cost",
        "half_width": f"Error bar (± {_unit(grid)})",
    }[grid.quantity]


def _cell_maker(grid: Grid) -> Callable[[float, int, int], Cell]:
    if grid.quantity == "power":
        targets = np.array(list(_settings(grid, "target_power")), float)
        by_cell = np.broadcast_to(
            targets[:, None] if grid.rows.name == "target_power" else targets, grid.values.shape
        )
        return lambda value, row, column: power_cell(value, float(by_cell[row, column]))
    if grid.quantity in ("gap", "half_width"):
        smallest = float(np.min(grid.values, initial=math.inf, where=grid.values > 0))
        return lambda value, *_: points_cell(value, grid.graded, smallest if smallest < math.inf else 1.0)
    return lambda value, *_: cost_cell(value) if grid.quantity == "cost" else count_cell(value)


def _own_cell(grid: Grid, origin: Answer) -> tuple[int, int] | None:
    """The cell that has both the plan's inputs and its answer."""
    place = [0, 0]
    for side, axis in enumerate(_axes(grid)):
        if (own := own_value(origin, axis.name)) not in axis.values:
            return None
        place[side] = axis.values.index(own)
    row, column = place
    agrees = math.isclose(grid.values[row, column], getattr(origin, grid.quantity), rel_tol=1e-4)
    return (row, column) if agrees else None


def _mix(design: Request) -> str:
    text = counted(design.items, "item")
    if design.clusters < design.items:
        text = f"{design.clusters:,} clusters of {number(design.items / design.clusters)}"
    return f"{text}, {counted(design.runs, 'run')}" if design.repeats else text


def _letter(index: int) -> str:
    """a to z, then aa, ab and so on."""
    rounds, place = divmod(index, 26)
    return (_letter(rounds - 1) if rounds else "") + chr(ord("a") + place)


def _sentence(reason: str) -> str:
    if reason.startswith("out of reach"):
        return f"O{reason[1:]}."
    return f"No answer: {reason.rstrip('.')}."
