"""The table builder's form, and the table that its choices give."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from planner._catalog import INPUTS
from planner._errors import InputError
from planner._proposal.around import plan_axes, values_around
from planner._proposal.tables import Table, table_for

from ..state.boxes import Typo, box_text, entry_of, read_box, unit_of
from ..state.outcome import Outcome
from ..state.snapshot import NO_COLUMNS, TableSetup
from ..widgets.controls import Control, Edit, Section, choice

_CELLS = {
    "power": "Power",
    "items": "Items needed",
    "runs": "Runs needed",
    "clusters": "Clusters needed",
    "prompts": "Prompts needed",
    "gap": "Smallest gap",
    "cheapest": "Best buy",
}


class TableForm:
    """A set-up fitted to a plan, with the usual choice wherever the user's is missing or not on offer."""

    def __init__(self, setup: TableSetup, outcome: Outcome) -> None:
        self._setup, self._draft, self._centre = setup, outcome.draft, outcome.centre
        self._questions = _questions_for(outcome)
        self.cells = setup.cells if setup.cells in self._questions else self._draft.command
        asked = self._draft if self.cells == self._draft.command else self._draft.with_question(self.cells)
        names = (name for name in asked.applicable if INPUTS[name].varies)
        self._axes = {
            name: INPUTS[name].label for name in sorted(names, key=lambda n: INPUTS[n].label.lower())
        }
        self.rows, self.columns = setup.rows, setup.columns
        if self.rows not in self._axes or not self.columns:
            usual = [axis.name for axis in plan_axes(self._centre, self.cells, None, None) if axis]
            self.rows = self.rows if self.rows in self._axes else usual[0]
            self.columns = self.columns or usual[-1]
        if self.columns not in self._axes or self.columns == self.rows:
            self.columns = NO_COLUMNS

    def sections(self) -> list[Section]:
        others = {name: text for name, text in self._axes.items() if name != self.rows}
        pickers = [
            choice("cells", "Cells", self._questions, self.cells),
            choice("rows", "Rows", self._axes, self.rows),
            choice("columns", "Columns", {NO_COLUMNS: "None"} | others, self.columns),
        ]
        return [Section("", pickers), *map(self._list, self._shown_axes())]

    def table(self) -> Table:
        return table_for(self._centre, self.cells, *map(self._axis, self._shown_axes()))

    def edited(self, edit: Edit) -> TableSetup:
        if edit.name == "cells":
            return replace(self._setup, cells=edit.text)
        # Once either is touched, the axes on show stay.
        setup = replace(self._setup, rows=self.rows, columns=self.columns)
        if edit.name in ("rows", "columns"):
            return (
                replace(setup, rows=edit.text) if edit.name == "rows" else replace(setup, columns=edit.text)
            )
        name, _, place = edit.name.partition("-")
        if name not in self._shown_axes():
            return self._setup  # its box was on the way out
        texts = list(self._texts(name))
        if INPUTS[name].numeric:
            texts[int(place) : int(place) + 1] = [edit.text.strip()] * bool(edit.text.strip())
        else:
            texts = [
                each for each in _options(name) if (edit.text == "true" if each == place else each in texts)
            ]
        lists = {**setup.lists, self._draft.slot(name): tuple(texts)}
        return replace(setup, lists={slot: listed for slot, listed in lists.items() if listed})

    def _shown_axes(self) -> list[str]:
        return [name for name in (self.rows, self.columns) if name != NO_COLUMNS]

    def _typed(self, name: str) -> tuple[str, ...]:
        return self._setup.lists.get(self._draft.slot(name), ())

    def _texts(self, name: str) -> tuple[str, ...]:
        """As typed; until then, values around the plan's."""
        with suppress(InputError):  # the table says why there are none
            return self._typed(name) or tuple(
                box_text(name, value, self._draft.graded, 3) if INPUTS[name].numeric else str(value).lower()
                for value in values_around(self._centre, name)
            )
        return ()

    def _list(self, name: str) -> Section:
        """A box for each value, so that no comma has to be told from another."""
        label, texts, graded = INPUTS[name].label, self._texts(name), self._draft.graded
        if not INPUTS[name].numeric:
            ticks = [
                Control(f"{name}-{option}", words, "flag", text=str(option in texts).lower())
                for option, words in _options(name).items()
            ]
            return Section(label, ticks, css="ticks")
        boxes = [
            Control(
                f"{name}-{place}",
                f"{label}, value {place + 1}",
                "text",
                text=text,
                error=entry.message if isinstance(entry := entry_of(name, text, graded), Typo) else "",
                placeholder="Add",
            )
            for place, text in enumerate((*texts, ""))
        ]
        title = f"{label} ({unit})" if (unit := unit_of(name, graded)) else label
        return Section(title, boxes, badge="" if self._typed(name) else "around your plan", css="values")

    def _axis(self, name: str) -> dict[str, list[Any]] | str:
        values = [read_box(name, text, self._draft.graded) for text in self._typed(name)]
        return {name: values} if values else name


def _questions_for(outcome: Outcome) -> dict[str, str]:
    question = outcome.draft.question
    if question not in _CELLS:
        reached = "Power" if outcome.draft.bound else "Error bar"
        return {"interval": reached if question == "interval" else "Items needed"}
    # Out of reach, there is no design to put another question about.
    if outcome.answer is None:
        return {question: _CELLS[question]}
    return {
        name: words for name, words in _CELLS.items() if name != "prompts" or name in outcome.draft.schemes
    }


def _options(name: str) -> dict[str, str]:
    choices = INPUTS[name].choices or {True: "Yes", False: "No"}
    return {str(option).lower(): words for option, words in choices.items()}
