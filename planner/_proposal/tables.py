"""Any question over one or two inputs."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from .._catalog import INPUTS
from .._engine.elementwise import Floats
from .._inputs.checking import check_question
from .._planning.axes import Axis, axis_from, default_axes
from .._planning.grid import Grid, compute_grid
from .._planning.plan import Interval, Plan
from .._wording.finding import Finding
from .._wording.names import KEYWORDS, Names
from .exporting import Exportable
from .sheet import Sheet

if TYPE_CHECKING:
    import pandas as pd

AxisValues: TypeAlias = Mapping[str, Iterable[Any]]


class Table(Exportable):
    """What `table` returns. Print it, show it in a notebook, or `save` it."""

    def __init__(
        self, grid: Grid, origin: Plan | Interval | None = None, notes: tuple[Finding, ...] = ()
    ) -> None:
        self._grid, self._origin, self._notes = grid, origin, notes

    @property
    def values(self) -> Floats:
        """The answers by row and column, NaN where there is none. Shares and gaps are fractions."""
        return self._grid.values

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data. A cell with no answer is None in "values", and says why in "reasons"."""
        grid, sheet = self._grid, self._sheets()[0]
        return {
            "question": grid.question,
            "quantity": grid.quantity,
            "caption": sheet.caption,
            "rows": {grid.rows.name: list(grid.rows.values)},
            "columns": {grid.columns.name: list(grid.columns.values)} if grid.columns else None,
            "inputs": {
                name: value.to_dict() if name == "pilot" else value for name, value in grid.given.items()
            },
            "values": [
                [None if math.isnan(value) else value for value in row] for row in grid.values.tolist()
            ],
            "reasons": [[reason and str(reason) for reason in row] for row in grid.reasons.tolist()],
            "footnotes": list(sheet.footnotes),
        }

    def to_dataframe(self) -> pd.DataFrame:
        """`values` as a pandas DataFrame, labelled with the inputs' own values: `frame.loc[0.05, 0.20]`."""
        import pandas as pd

        rows, columns = self._grid.rows, self._grid.columns
        return pd.DataFrame(
            self.values.copy(),
            index=pd.Index(rows.values, name=rows.name),
            columns=pd.Index(columns.values, name=columns.name) if columns else [self._grid.quantity],
        )

    def __repr__(self) -> str:
        return str(self)

    def _sheets(self, names: Names = KEYWORDS) -> list[Sheet]:
        """Wording costs more than the numbers, so it waits until someone reads it."""
        from .grid_sheets import sheets_of

        return sheets_of(self._grid, self._origin, self._notes, names)


def table(
    question: str, *, rows: AxisValues | None = None, columns: AxisValues | None = None, **inputs: Any
) -> Table:
    """One question's answers over one or two inputs.

    question: "power", "items", "runs", "clusters", "gap", "cheapest" or "interval".
    rows, columns: one input each, with its values. With neither, the table picks usual ones.
    inputs: the question's other inputs, which are the same in every cell; `title` leads the caption.

    >>> table("items", rows={"gap": [0.05, 0.10]}, columns={"discordance": [0.10, 0.20]}).values.shape
    (2, 2)
    """
    check_question(question)
    across = None if columns is None else axis_from(question, columns, "columns")
    if rows is not None:
        down = axis_from(question, rows, "rows")
    elif across is None:
        down, across = default_axes(question, inputs)
    else:
        down, across = _with_rows(question, across, inputs)
    return Table(compute_grid(question, down, across, inputs))


def _with_rows(question: str, columns: Axis, inputs: Mapping[str, Any]) -> tuple[Axis, Axis | None]:
    """Usual rows, if the question still lacks an input; otherwise the one axis runs down the page."""
    known = {**inputs, columns.name: columns.values[0], "alpha": None}  # alpha leaves one usual axis open
    rows, _ = default_axes(question, known)
    return (rows, columns) if INPUTS[rows.name].if_missing == "refused" else (columns, None)


def table_for(
    answer: Plan | Interval,
    question: str | None = None,
    rows: AxisValues | str | None = None,
    columns: AxisValues | str | None = None,
) -> Table:
    """A table with a plan's own inputs. An axis that is just a name takes values around the plan's."""
    from .around import grid_around

    grid, notes = grid_around(answer, question, rows, columns)
    return Table(grid, answer, notes)
