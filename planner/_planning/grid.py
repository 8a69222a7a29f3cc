"""One question over one or two inputs, computed as arrays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._catalog import INPUTS, SPREADS
from .._engine.elementwise import Floats, Real
from .._errors import InputError
from .._inputs.checking import check_question, check_value, check_values, is_graded
from .._study.building import build
from .._study.describing import quantity_of, read_off
from .._study.feasibility import faults, require_feasible
from .._study.guide import USUAL, Guide
from .._study.narrowing import by_kind
from .._study.study import Study
from .._wording import tables as say
from .._wording.conflicts import impossible
from .._wording.finding import Finding
from .._wording.out_of_reach import out_of_reach
from .axes import MAX_CELLS, Axis
from .buying import best_buy
from .solvers import has_unknown, unknown_of, with_unknown


@dataclass(frozen=True)
class Grid:
    question: str
    quantity: str  # what the cells hold: power, items, runs, clusters, gap, cost or half_width
    graded: bool
    rows: Axis
    columns: Axis | None
    given: dict[str, Any]  # the inputs that are the same in every cell
    values: Floats  # NaN where there is no answer
    reasons: NDArray[Any]  # a Finding on why not; None where there is one
    solved: tuple[Study, ...]  # the cells that have an answer, in batches that share a test


def compute_grid(
    question: str, rows: Axis, columns: Axis | None, inputs: Mapping[str, Any], guide: Guide = USUAL
) -> Grid:
    axes = [rows] if columns is None else [rows, columns]
    shape = (len(rows.values), len(columns.values) if columns else 1)
    if shape[0] * shape[1] > MAX_CELLS:
        raise InputError(say.too_many_cells(MAX_CELLS))
    if columns is not None and rows.name == columns.name:
        raise InputError(say.on_both_axes(rows.name))
    for axis in axes:
        if inputs.get(axis.name) is not None:
            raise InputError(say.axis_is_fixed(axis.name))
    everything = {**inputs, **{axis.name: axis.values[0] for axis in axes}}
    graded = is_graded(everything)
    # The placeholder only tells the check that scores are graded.
    spreads = {axis.name: 1.0 for axis in axes if axis.name in SPREADS}
    given = {
        name: value
        for name, value in check_values(check_question(question), {**inputs, **spreads}).items()
        if name not in spreads
    }

    values, reasons = np.full(shape, np.nan), np.full(shape, None, object)
    checked = [_checked(axis, graded, reasons if axis is rows else reasons.T) for axis in axes]
    quantity = quantity_of(question, {name for name, value in everything.items() if value is not None})
    solved = []
    for cells, varied in _batches(checked, ~reasons.astype(bool), one_by_one=question == "cheapest"):
        try:
            for part, study in _kinds_in(build(question, given | varied, guide)):
                found, why, answered = _solve_cells(study, cells[part].size, quantity)
                values.flat[cells[part]], reasons.flat[cells[part]] = found, why
                solved += answered
        except InputError as error:
            reasons.flat[cells] = error.finding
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


def _checked(axis: Axis, graded: bool, reasons: NDArray[Any]) -> Axis:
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
            reasons[index] = error.finding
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


def _kinds_in(study: Study) -> list[tuple[Real, Study]]:
    if study.question == "cheapest":  # it is solved a cell at a time
        return [(slice(None), study)]
    if study.question == "power":  # it recommends nothing, and a change of test must not pass for a gain
        study = study.but(given={**study.given, "test": study.test})
    return list(by_kind(study, study.question))


def _solve_cells(study: Study, size: int, quantity: str) -> tuple[Floats, NDArray[Any], list[Study]]:
    values, reasons = np.full(size, np.nan), np.full(size, None, object)
    usable = np.ones(size, bool)
    with np.errstate(all="ignore"):  # a cell that fails one check is still put to the next
        for fault in faults(study):
            if (present := usable & fault.present).any():
                reasons[present] = impossible(fault.cause)
                usable &= ~present
    cells = np.flatnonzero(usable)
    if not cells.size:
        return values, reasons, []
    remaining = study.cells(cells)
    answered: Study | None = remaining
    reasons[cells] = _out_of_reach(study)
    if study.question == "cheapest":
        answered = best_buy(study)
    elif has_unknown(study):
        unknown = np.broadcast_to(unknown_of(remaining), cells.size)
        found = ~np.isnan(unknown)
        cells = cells[found]
        answered = with_unknown(remaining.cells(found), unknown[found]) if cells.size else None
    kinds = [] if answered is None else list(by_kind(answered))
    for part, kind in kinds:
        values[cells[part]], reasons[cells[part]] = read_off(kind, quantity), None
    return values, reasons, [kind for _, kind in kinds]


def is_out_of_reach(reason: Finding | None) -> bool:
    """Whether a cell's inputs are sound, and it is the size that cannot be had."""
    return reason is not None and reason.sentence is out_of_reach


def _out_of_reach(study: Study) -> Finding:
    if study.question in ("gap", "runs", "prompts"):
        return out_of_reach(study.question)
    if study.scheme in ("prompts", "judge") and study.items is None:
        return out_of_reach(f"with {study.scheme}")
    return out_of_reach(
        "items" if study.items is not None else "limit" if study.clusters is None else "clusters"
    )


def _raise_for_first_cell(question: str, inputs: Mapping[str, Any], guide: Guide) -> None:
    """With no cell to show, the full explanation for one is worth more than a table of dashes."""
    study = build(question, check_values(question, inputs), guide)
    require_feasible(study)
    if question == "cheapest":
        best_buy(study)
