"""The table builder's form, and the table that its choices give."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from planner._catalog import INPUTS
from planner._errors import InputError
from planner._planning.plan import Interval, Plan, study_of
from planner._proposal.around import plan_axes, values_around
from planner._proposal.tables import Table, table_for

from ..state.boxes import box_text, read_box, unit_of
from ..state.draft import Draft
from ..widgets.controls import Control, Edit, Section, choice

_CELLS = {
    "power": "Power",
    "items": "Items needed",
    "runs": "Runs needed",
    "clusters": "Clusters needed",
    "gap": "Smallest gap",
    "cheapest": "Best buy",
}
_NOTHING = "nothing"
_VALUE = re.compile(r"[^\s,;]+(?:\s+(?:%|pp|pts?|points?)(?![^\s,;]))?")
_THOUSANDS = re.compile(r"(?<![\d,.])[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)")


@dataclass(frozen=True)
class TableChoices:
    cells: str = ""  # a question
    rows: str = ""  # an input's name
    row_values: str = ""
    columns: str = ""
    column_values: str = ""
    cells_chosen: bool = False  # until then, they follow the plan
    axes_chosen: bool = False

    def edited(self, edit: Edit) -> TableChoices:
        changes: dict[str, Any] = {edit.name: edit.text}
        changes |= {"rows": {"row_values": ""}, "columns": {"column_values": ""}}.get(edit.name, {})
        changes["cells_chosen" if edit.name == "cells" else "axes_chosen"] = True
        return replace(self, **changes)

    def fitted_to(self, answer: Plan | Interval) -> TableChoices:
        """With the usual choice wherever none was made, or this plan does not offer the one that was."""
        cells = self.cells if self.cells_chosen and self.cells in _questions(answer) else answer.question
        offered = _axes(answer, cells)
        if not (self.axes_chosen and self.rows in offered):
            rows, columns = plan_axes(answer, cells, None, None)
            usual = TableChoices(cells, rows.name, "", columns.name if columns else _NOTHING)
            return replace(usual, cells_chosen=self.cells_chosen)
        if self.columns not in offered or self.columns == self.rows:
            return replace(self, cells=cells, columns=_NOTHING, column_values="")
        return replace(self, cells=cells)

    def sections(self, answer: Plan | Interval) -> list[Section]:
        axes = _axes(answer, self.cells)
        others = {name: text for name, text in axes.items() if name != self.rows}
        controls = [
            choice("cells", "Cells", _questions(answer), self.cells),
            choice("rows", "Rows", axes, self.rows),
            _values_box("row_values", "Row values", self.rows, self.row_values, answer),
            choice("columns", "Columns", {_NOTHING: "None"} | others, self.columns),
        ]
        if self.columns != _NOTHING:
            controls.append(
                _values_box("column_values", "Column values", self.columns, self.column_values, answer)
            )
        return [Section("", controls)]

    def table(self, answer: Plan | Interval) -> Table:
        graded = study_of(answer).graded
        columns = None if self.columns == _NOTHING else _axis(self.columns, self.column_values, graded)
        return table_for(answer, self.cells, _axis(self.rows, self.row_values, graded), columns)


def _questions(answer: Plan | Interval) -> dict[str, str]:
    if answer.question != "interval":
        return _CELLS
    return {"interval": "Error bar" if study_of(answer).half_width is None else "Items needed"}


def _axes(answer: Plan | Interval, question: str) -> dict[str, str]:
    names = Draft.of(question, study_of(answer).given).applicable() - {"title", "pilot"}
    return {name: INPUTS[name].label for name in sorted(names, key=lambda name: INPUTS[name].label.lower())}


def _values_box(name: str, label: str, axis: str, text: str, answer: Plan | Interval) -> Control:
    graded, usual = study_of(answer).graded, ""
    unit = unit_of(axis, graded)
    with suppress(InputError):  # the table says why there are none
        usual = ", ".join(
            box_text(axis, value, graded, 3) if INPUTS[axis].numeric else str(value).lower()
            for value in values_around(answer, axis)
        )
    return Control(name, f"{label} ({unit})" if unit else label, "text", text=text, placeholder=usual)


def _axis(name: str, text: str, graded: bool) -> dict[str, list[Any]] | str:
    """The typed values; with none, just the name, which takes values around the plan's."""
    # In "500, 1,000" and in a lone "1,000", one comma is not between values.
    if re.search(r"[,;]\s|\d\s+\d|,0\d\d", text):
        text = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), text)
    values = [read_box(name, typed, graded) for typed in _VALUE.findall(text)]
    return {name: values} if values else name
