"""One question over one or two inputs, computed as arrays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._engine.elementwise import Floats, Real
from .._errors import InputError
from .._inputs.building import build
from .._inputs.catalog import INPUTS, MAX_ITEMS, MAX_RUNS
from .._inputs.checking import check_question, check_value, check_values, is_graded
from .._inputs.feasibility import faults, require_feasible
from .._inputs.request import USUAL, Guide, Request
from .axes import MAX_CELLS, Axis
from .buying import best_buy
from .evaluate import cost_of, power_of, score_interval
from .solvers import has_unknown, unknown_of, with_unknown

_MIX_INPUTS = ("runs", "cluster_size", "max_runs", "max_cluster_size")


@dataclass(frozen=True)
class Grid:
    question: str
    quantity: str  # what the cells hold: power, items, runs, clusters, gap, cost or half_width
    graded: bool
    rows: Axis
    columns: Axis | None
    given: dict[str, Any]  # the inputs that are the same in every cell
    values: Floats  # NaN where there is no answer
    reasons: NDArray[np.object_]  # why not; "" where there is one
    solved: tuple[Request, ...]  # the cells that have an answer, in batches that share a test


def compute_grid(
    question: str, rows: Axis, columns: Axis | None, inputs: Mapping[str, Any], guide: Guide = USUAL
) -> Grid:
    axes = [rows] if columns is None else [rows, columns]
    shape = (len(rows.values), len(columns.values) if columns else 1)
    if shape[0] * shape[1] > MAX_CELLS:
        raise InputError(
            f"The table would have more than the limit of {MAX_CELLS:,} cells. Use fewer values."
        )
    if columns is not None and rows.name == columns.name:
        raise InputError(f"{rows.name} is on both the rows and the columns. Choose two different inputs.")
    for axis in axes:
        if inputs.get(axis.name) is not None:
            raise InputError(f"{axis.name} is both an axis of the table and a fixed input. Give it once.")
    everything = {**inputs, **{axis.name: axis.values[0] for axis in axes}}
    graded = is_graded(everything)
    # The placeholder only tells the check that scores are graded.
    spreads = {axis.name: 1.0 for axis in axes if axis.name in ("sd", "sd_diff")}
    given = {
        name: value
        for name, value in check_values(check_question(question), {**inputs, **spreads}).items()
        if name not in spreads
    }

    values, reasons = np.full(shape, np.nan), np.full(shape, "", object)
    checked = [_checked(axis, graded, reasons if axis is rows else reasons.T) for axis in axes]
    quantity, solved = _quantity(question, everything), []
    for cells, varied in _batches(checked, reasons == "", one_by_one=question == "cheapest"):
        try:
            request = build(question, given | varied, guide)
            if question == "cheapest":
                request.test = _shared_test(request, checked)
            found, why, answered = _solve_cells(request, cells.size, quantity)
        except InputError as error:
            reasons.flat[cells] = str(error)
            continue
        values.flat[cells], reasons.flat[cells] = found, why
        solved += [answered] if answered is not None else []
    if not solved and not any(is_out_of_reach(reason) for reason in reasons.flat):
        _raise_for_first_cell(question, everything, guide)
    values.flags.writeable = False
    return Grid(
        question,
        quantity,
        graded,
        checked[0],
        checked[1] if columns else None,
        given,
        values,
        reasons,
        tuple(solved),
    )


def _checked(axis: Axis, graded: bool, reasons: NDArray[np.object_]) -> Axis:
    """A number out of range costs its own row; anything that is not a value at all stops the table."""
    values = []
    for index, value in enumerate(axis.values):
        try:
            values.append(check_value(axis.name, value, graded))
        except InputError as error:
            is_number = isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300
            if not (is_number and INPUTS[axis.name].numeric):
                raise
            values.append(value)
            reasons[index] = str(error)
    return Axis(axis.name, tuple(values))


def _batches(
    axes: list[Axis], usable: NDArray[np.bool_], one_by_one: bool
) -> Iterator[tuple[Real, dict[str, Any]]]:
    """Cells to compute together, with the axes' values: arrays for numbers, one value for a choice."""
    positions = np.indices(usable.shape).reshape(2, -1)
    spans = [
        [None] if INPUTS[axis.name].numeric and not one_by_one else range(len(axis.values)) for axis in axes
    ]
    for picks in product(*spans):
        chosen = usable.ravel().copy()
        for position, pick in zip(positions, picks, strict=False):
            if pick is not None:
                chosen &= position == pick
        if (cells := np.flatnonzero(chosen)).size:
            yield (
                cells,
                {
                    axis.name: np.array(axis.values, float)[position[cells]]
                    if pick is None
                    else axis.values[pick]
                    for axis, position, pick in zip(axes, positions, picks, strict=False)
                },
            )


def _shared_test(request: Request, axes: list[Axis]) -> str:
    """Cells that are solved one by one still use one test: a change of test must never pass for a gain."""
    spans = {axis.name: np.array(axis.values, float) for axis in axes if axis.name in _MIX_INPUTS}
    return str(build(request.question, request.given | spans, request.guide).test)


def _solve_cells(
    request: Request, size: int, quantity: str
) -> tuple[Floats, NDArray[np.object_], Request | None]:
    values, reasons = np.full(size, np.nan), np.full(size, "", object)
    usable = np.ones(size, bool)
    with np.errstate(all="ignore"):  # a cell that fails one check is still put to the next
        for fault in faults(request):
            if (present := usable & fault.present).any():
                reasons[present] = fault.brief
                usable &= ~present
    cells = np.flatnonzero(usable)
    if not cells.size:
        return values, reasons, None
    remaining = request.cells(cells)
    answered: Request | None = remaining
    reasons[cells] = _out_of_reach(request)
    if request.question == "cheapest":
        answered = best_buy(request)
    elif has_unknown(request):
        unknown = np.broadcast_to(unknown_of(remaining), cells.size)
        found = ~np.isnan(unknown)
        cells = cells[found]
        answered = with_unknown(remaining.cells(found), unknown[found]) if cells.size else None
    if answered is not None:
        values[cells], reasons[cells] = _read_off(answered, quantity), ""
    return values, reasons, answered


def _quantity(question: str, inputs: Mapping[str, Any]) -> str:
    if question == "cheapest":
        return "cost" if inputs.get("budget") is None else "power"
    if question == "interval":
        return "half_width" if inputs.get("half_width") is None else "items"
    return question


def _read_off(answered: Request, quantity: str) -> Real:
    if quantity == "half_width":
        return score_interval(answered).half_width
    return (
        power_of(answered)
        if quantity == "power"
        else cost_of(answered)
        if quantity == "cost"
        else getattr(answered, quantity)
    )


def is_out_of_reach(reason: str) -> bool:
    """Whether a cell's inputs are sound, and it is the size that cannot be had."""
    return reason.startswith("out of reach")


def _out_of_reach(request: Request) -> str:
    if request.question == "gap":
        return "out of reach: no gap that these inputs allow is resolved"
    if request.question == "runs":
        return f"out of reach: even {MAX_RUNS:,} runs fall short, so more items are needed"
    if request.items is not None:
        return "out of reach: too few items, however they are spread"
    if request.clusters is not None:
        return "out of reach: too few clusters, however many items they hold"
    return f"out of reach: it takes more than {MAX_ITEMS:,} items"


def _raise_for_first_cell(question: str, inputs: Mapping[str, Any], guide: Guide) -> None:
    """With no cell to show, the full explanation for one is worth more than a table of dashes."""
    request = build(question, check_values(question, inputs), guide)
    require_feasible(request)
    if question == "cheapest":
        best_buy(request)
