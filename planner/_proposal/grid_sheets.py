"""A grid of answers, laid out with its caption, headers and footnotes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .._catalog import INPUTS
from .._planning.axes import Axis
from .._planning.grid import Grid, is_out_of_reach
from .._planning.plan import Interval, Plan, study_of
from .._study.evaluate import cost_of, power_of
from .._study.guide import USUAL
from .._study.study import Study
from .._wording import tables as say
from .._wording.finding import Finding
from .._wording.names import Names
from .around import own_value
from .cells import axis_cells, cost_cell, count_cell, points_cell, power_cell, shown
from .footnotes import footnotes_of
from .sheet import DASH, Cell, Sheet


def sheets_of(
    grid: Grid, origin: Plan | Interval | None, notes: tuple[Finding, ...], names: Names
) -> list[Sheet]:
    guide = USUAL if origin is None else study_of(origin).guide
    answers = answer_sheet(grid, origin, (*footnotes_of(grid, guide), *notes), names)
    return [answers, _designs(grid)] if grid.question == "cheapest" and grid.solved else [answers]


def answer_sheet(
    grid: Grid, origin: Plan | Interval | None, footnotes: Sequence[Finding], names: Names
) -> Sheet:
    """`footnotes` follow the reasons for the dashes."""
    reasons = {
        str(reason): reason for reason in grid.reasons.flat if reason
    }  # those that read alike share a letter
    letters = {text: _letter(index) for index, text in enumerate(reasons)}
    cell_of = _cell_maker(grid)
    cells = [
        [
            Cell(f"{DASH} ({letters[str(why)]})") if why else cell_of(value, row, column)
            for column, (value, why) in enumerate(zip(values, whys, strict=True))
        ]
        for row, (values, whys) in enumerate(zip(grid.values.tolist(), grid.reasons.tolist(), strict=True))
    ]
    notes = [say.dash(letters[text], reason, is_out_of_reach(reason)) for text, reason in reasons.items()]
    if origin is not None and (own := _own_cell(grid, origin)):
        row, column = own
        cells[row][column] = replace(cells[row][column], strong=True)
        notes.append(
            say.own_cell({name: shown(name, own_value(origin, name), grid.graded) for name, _ in _axes(grid)})
        )

    quantity = say.quantity_words(
        grid.quantity, grid.graded, bool(_each(grid)), _ranks(grid), grid.question == "cheapest"
    )
    rows = tuple((head, *row) for head, row in zip(axis_cells(*grid.rows, grid.graded), cells, strict=True))
    header, spanner = [quantity], ""
    if grid.columns is not None:
        header = [cell.text for cell in axis_cells(*grid.columns, grid.graded)]
        spanner = _heading(grid, grid.columns.name)
    said = tuple(note.text(names) for note in (*notes, *footnotes))
    return Sheet(_caption(grid, quantity), (_heading(grid, grid.rows.name), *header), rows, said, spanner)


def _designs(grid: Grid) -> Sheet:
    """A cost is no use without the design that it buys."""
    axes, each = _axes(grid), _each(grid)
    heads = [axis_cells(*axis, grid.graded) for axis in axes]
    columns: dict[str, Callable[[Study], Cell]] = {f"Items{each}": lambda mix: count_cell(mix.design.items)}
    if any(mix.clustered for mix in grid.solved):
        columns[f"Clusters{each}"] = lambda mix: count_cell(mix.design.clusters)
    columns["Runs per item"] = lambda mix: count_cell(mix.runs)
    if any(mix.scheme == "prompts" for mix in grid.solved):
        columns["Prompts"] = lambda mix: count_cell(mix.prompts)
    if any(mix.judged for mix in grid.solved):
        columns["Judged items"] = lambda mix: count_cell(mix.judged or 0)
    columns["Cost"] = lambda mix: cost_cell(float(cost_of(mix)))
    columns["Chance" if _ranks(grid) else "Power"] = lambda mix: power_cell(
        float(power_of(mix)), mix.target_power
    )
    names = [_heading(grid, axis.name) for axis in axes]
    columns = {name: cell_of for name, cell_of in columns.items() if name not in names}
    # Each cell was solved alone, row by row.
    rows = tuple(
        (
            *(cells[index] for cells, index in zip(heads, place, strict=False)),
            *(cell_of(mix) for cell_of in columns.values()),
        )
        for place, mix in zip(np.argwhere(~grid.reasons.astype(bool)), grid.solved, strict=True)
    )
    return Sheet(_caption(grid, "The design to buy"), (*names, *columns), rows, (str(say.one_row_each()),))


def _caption(grid: Grid, subject: str) -> str:
    return say.caption(grid.given.get("title", ""), subject, [axis.name for axis in _axes(grid)])


def _axes(grid: Grid) -> list[Axis]:
    return [grid.rows, grid.columns] if grid.columns else [grid.rows]


def _heading(grid: Grid, name: str) -> str:
    spec = INPUTS[name]
    if spec.unit in ("points", "score"):
        return f"{spec.label} ({say.unit_words(grid.graded)})"
    return spec.label + (_each(grid) if name in ("items", "clusters") else "")


def _each(grid: Grid) -> str:
    return " per system" if any(paired is False for paired in _settings(grid, "paired")) else ""


def _settings(grid: Grid, name: str) -> Sequence[Any]:
    """Every value that an input takes in the table."""
    fixed = (grid.given.get(name, INPUTS[name].default),)
    return next((axis.values for axis in _axes(grid) if axis.name == name), fixed)


def _ranks(grid: Grid) -> bool:
    return set(_settings(grid, "goal")) == {"best"}


def _cell_maker(grid: Grid) -> Callable[[float, int, int], Cell]:
    if grid.quantity == "power":
        targets = np.array(_settings(grid, "target_power"), float)
        by_cell = np.broadcast_to(
            targets[:, None] if grid.rows.name == "target_power" else targets, grid.values.shape
        )
        return lambda value, row, column: power_cell(value, float(by_cell[row, column]))
    if grid.quantity in ("gap", "half_width"):
        smallest = float(np.min(np.abs(grid.values), initial=math.inf, where=np.abs(grid.values) > 0))
        smallest = smallest if smallest < math.inf else 1.0
        return lambda value, *_: points_cell(value, grid.graded, smallest, upward=grid.quantity == "gap")
    return lambda value, *_: cost_cell(value) if grid.quantity == "cost" else count_cell(value)


def _own_cell(grid: Grid, origin: Plan | Interval) -> tuple[int, int] | None:
    """The cell that has both the plan's inputs and its answer."""
    place = [0, 0]
    for side, axis in enumerate(_axes(grid)):
        if (own := own_value(origin, axis.name)) not in axis.values:
            return None
        place[side] = axis.values.index(own)
    row, column = place
    agrees = math.isclose(grid.values[row, column], getattr(origin, grid.quantity), rel_tol=1e-4)
    return (row, column) if agrees else None


def _letter(index: int) -> str:
    """a to z, then aa, ab and so on."""
    rounds, place = divmod(index, 26)
    return (_letter(rounds - 1) if rounds else "") + chr(ord("a") + place)
