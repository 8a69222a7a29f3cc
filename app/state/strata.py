"""Strata as a form holds them: a row for each, which may be half filled in."""

import json
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from planner._catalog import BY_STRATUM, INPUTS
from planner._catalog.declaration import MAX_SCORE, MAX_STRATA
from planner._errors import InputError
from planner._inputs.checking import check_value
from planner._inputs.strata import check_weights
from planner._inputs.typed import parse_share
from planner._wording.names import LABELS
from planner._wording.numbers import listed, number

from .boxes import Typo, box_text, entry_of, spelled_out

NAME, WEIGHT = "name", "weight"
ASKING = "Name each kind of item, and give its weight in the overall score."


class Row(NamedTuple):
    name: str
    cells: Mapping[str, Any]  # its weight and its own inputs: each a value, or a Typo


Rows = tuple[Row, ...]


def rows_of(strata: Mapping[str, Any]) -> Rows:
    return tuple(
        Row(name, own if isinstance(own, Mapping) else {WEIGHT: own}) for name, own in strata.items()
    )


def strata_of(rows: Rows, applicable: Collection[str]) -> dict[str, Any] | Typo:
    """As the planner takes them. Rows that are only unfinished give a Typo with no text."""
    rows = tuple(
        Row(
            name,
            {
                key: cells[key]
                for key in (WEIGHT, *BY_STRATUM)
                if key in cells and key in (WEIGHT, *applicable)
            },
        )
        for name, cells in rows
    )
    names = [row.name for row in rows]
    for place, (name, cells) in enumerate(rows):
        if typo := next((cell for cell in cells.values() if isinstance(cell, Typo)), None):
            return Typo(typo.text, f"In {described(rows, place)}: {typo.message}")
        if name and name in names[:place]:
            return Typo(name, f"Two strata are named “{name}”. Rename or remove one.")
    if "" in names:
        return Typo("", f"Give {described(rows, names.index(''))} a name.")
    if weightless := [f"“{name}”" for name, cells in rows if WEIGHT not in cells]:
        return Typo("", f"Give {listed(weightless)} a weight in the overall score.")
    try:
        checked: dict[str, Any] = check_value("strata", dict(rows))
    except InputError as error:
        return Typo(names[-1], error.finding.text(LABELS))
    return checked


def described(rows: Rows, place: int) -> str:
    return f"“{rows[place].name}”" if rows[place].name else f"stratum {place + 1}"


def with_cell(rows: Rows, place: int, key: str, text: str) -> Rows:
    """A place past the last row adds one, and a row with nothing left in it goes."""
    name, cells = rows[place] if place < len(rows) else Row("", {})
    if key == NAME:
        name = text.strip()
    else:
        cells = {each: cell for each, cell in cells.items() if each != key}
        cells |= {key: _cell(key, text)} if text.strip() else {}
    return (*rows[:place], *[Row(name, cells)] * bool(name or cells), *rows[place + 1 :])


def cell_text(key: str, cell: Any) -> str:
    if cell is None or isinstance(cell, Typo):
        return cell.text if cell else ""
    return number(100 * cell, 6) if key == WEIGHT else box_text(key, cell, False)


def weight_in(text: str, zero_allowed: bool = False) -> float | Typo:
    """From a box with % beside it."""
    try:
        weight = parse_share("strata", spelled_out("accuracy", text, False))
    except InputError:
        weight = -1.0
    if 0 < weight <= MAX_SCORE or (zero_allowed and weight == 0):
        return weight
    least = "of 0 or more" if zero_allowed else "above 0"
    return Typo(text, f"Weight is “{text.strip()}”, but must be a number {least}.")


def _cell(key: str, text: str) -> Any:
    return weight_in(text) if key == WEIGHT else entry_of(key, text, False)


def rows_as_text(rows: Rows) -> str:
    """For a link, where the strata in use do not say it all."""
    plain = [
        [name, {key: cell.text if isinstance(cell, Typo) else cell for key, cell in sorted(cells.items())}]
        for name, cells in rows
    ]
    return json.dumps(plain, separators=(",", ":"), ensure_ascii=False)


def rows_in(text: str) -> Rows:
    try:
        rows = tuple(
            Row(name.strip(), {key: _stored(key, cell) for key, cell in cells.items()})
            for name, cells in json.loads(text)
        )
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        rows = ()
    if not 0 < len(rows) <= MAX_STRATA:
        raise InputError("It is cut short or damaged. Copy the whole link again.")
    return rows


def _stored(key: str, cell: Any) -> Any:
    if key != WEIGHT and not INPUTS[key].by_stratum:
        raise KeyError(key)
    if isinstance(cell, str) and cell.strip():
        return _cell(key, cell)
    return check_weights("strata", {key: cell}, False)[key] if key == WEIGHT else check_value(key, cell)
