"""The table builder's form, and the table that its choices give."""

import re
from dataclasses import dataclass, replace
from typing import Any

from planner._inputs.catalog import ACCEPTED, INPUTS
from planner._planning.answers import Answer
from planner._proposal.tables import Table, table_for

from .controls import Control, Edit, Section, choice
from .draft import Draft
from .entry import read_box, unit_of

_CELLS = {
    "power": "Power",
    "items": "Items needed",
    "runs": "Runs needed",
    "clusters": "Clusters needed",
    "gap": "Smallest gap",
    "cheapest": "Least cost",
}
_AUTOMATIC, _NOTHING = "", "nothing"
# Any comma parts two values, but for the thousands in a list whose values have spaces between them.
_VALUE = re.compile(r"[^\s,;]+(?:\s+(?:%|pp|pts?|points?)(?![^\s,;]))?")
_THOUSANDS = re.compile(r"(?<![\d,.])[1-9]\d{0,2}(?:,\d{3})+(?![\d]|,\d)")


@dataclass(frozen=True)
class TableChoices:
    cells: str = _AUTOMATIC  # a question
    rows: str = _AUTOMATIC  # an input's name
    row_values: str = ""
    columns: str = _AUTOMATIC
    column_values: str = ""

    def edited(self, edit: Edit) -> "TableChoices":
        cleared = {"rows": {"row_values": ""}, "columns": {"column_values": ""}}.get(edit.name, {})
        return replace(self, **cleared, **{edit.name: edit.text})

    def fitted_to(self, draft: Draft) -> "TableChoices":
        """Without the choices that this plan does not offer."""
        choices = replace(self, cells=_AUTOMATIC) if draft.command == "interval" else self
        offered = choices._axes(draft)
        if choices.rows not in offered:
            return TableChoices(choices.cells)
        if choices.columns not in offered or choices.columns == choices.rows:
            return replace(choices, columns=_NOTHING, column_values="")
        return choices

    def sections(self, draft: Draft) -> list[Section]:
        axes = self._axes(draft)
        cells = {_AUTOMATIC: "The answer to your question"} | ({} if draft.command == "interval" else _CELLS)
        controls = [
            choice("cells", "Each cell shows", cells, self.cells),
            choice("rows", "Down the rows", {_AUTOMATIC: "The usual rows and columns"} | axes, self.rows),
        ]
        if self.rows:
            others = {name: text for name, text in axes.items() if name != self.rows}
            controls.append(_values_box("row_values", "Row values", self.rows, self.row_values, draft))
            controls.append(
                choice("columns", "Across the columns", {_NOTHING: "Nothing"} | others, self.columns)
            )
        if self.columns in axes:
            controls.append(
                _values_box("column_values", "Column values", self.columns, self.column_values, draft)
            )
        return [Section("", controls)]

    def table(self, answer: Answer) -> Table:
        graded = answer._request.graded
        rows, columns = (
            _axis(self.rows, self.row_values, graded),
            _axis(self.columns, self.column_values, graded),
        )
        return table_for(answer, self.cells or None, rows, columns)

    def _axes(self, draft: Draft) -> dict[str, str]:
        applicable = replace(draft, question=self.cells or draft.question).applicable()
        names = sorted(ACCEPTED[self.cells or draft.command], key=lambda name: INPUTS[name].label.lower())
        return {
            name: INPUTS[name].label
            for name in names
            if name in applicable and INPUTS[name].unit not in ("text", "pilot")
        }


def _values_box(name: str, label: str, axis: str, text: str, draft: Draft) -> Control:
    unit = unit_of(axis, draft.graded)
    return Control(
        name,
        f"{label} ({unit})" if unit else label,
        "text",
        text=text,
        placeholder="Around the plan's; or 1, 2, 5",
    )


def _axis(name: str, text: str, graded: bool) -> dict[str, list[Any]] | str | None:
    if name in (_AUTOMATIC, _NOTHING):
        return None
    if re.search(r"[,;]\s|\d\s+\d", text):
        text = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), text)
    values = [read_box(name, typed, graded) for typed in _VALUE.findall(text)]
    return {name: values} if values else name
