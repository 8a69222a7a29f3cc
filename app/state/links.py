"""A snapshot as a link's query. link_reading.py is the way back, and docs/app.md has the format."""

import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from planner._catalog import INPUTS, is_share
from planner._inputs.checking import is_graded
from planner._inputs.pilot import Pilot
from planner._inputs.typed import spell
from planner._planning.overriding import DESIGN
from planner._study.study import is_sized

from .boxes import Typo
from .draft import Draft
from .schemes import bound_in, scheme_in
from .slots import is_in_score_units, name_in
from .snapshot import Snapshot, TableSetup
from .strata import rows_as_text, rows_of

Pairs = Iterator[tuple[str, str]]


def query_of(snapshot: Snapshot) -> str:
    draft, view, table = snapshot
    pairs = [("question", draft.command), *_plan(draft), *_rest_of(draft), *_table(table)]
    pairs += [("view", view)] * bool(view)
    # The pilot's numbers are long, and would push what people can read out of sight.
    return urlencode(sorted(pairs, key=lambda pair: "pilot" in pair[0]), errors="replace", safe=",")


def _plan(draft: Draft) -> Pairs:
    """The keys that say what the answer is."""
    for name, value in draft.given.items():
        yield name, _written(draft.slot(name), value)
    for name, value in draft.pinned.items():
        yield f"assumed.{name}", _written(name, value)
    if draft.pinned and not draft.guide.pinned:
        yield "assumed_for", draft.pinned_for


def _rest_of(draft: Draft) -> Pairs:
    if draft.graded_chosen != is_graded(draft.given):
        yield "scores", "graded" if draft.graded_chosen else "pass-fail"
    if draft.scheme_chosen != scheme_in(draft.given):
        yield "with", draft.scheme_chosen or "none"
    if draft.bound_chosen != bound_in(draft.given):
        yield "bound", draft.bound_chosen or "none"
    # With a bound, it is the want of a size that tells the two questions about one score apart.
    lacks_size = draft.question == "interval" and draft.bound and not is_sized(draft.given)
    lists = {
        "ask": list(dict.fromkeys([*draft.missing, *["items"] * bool(lacks_size)])),
        "example": sorted(draft.examples),
        "waived": sorted(f"{reason}.{slot}" for reason, slot in draft.waivers),
        "sizes": list(draft.sizes) * (draft.sizes != DESIGN),
    }
    yield from ((key, ",".join(names)) for key, names in lists.items() if names)
    unused = draft.kept | {draft.slot(name): typo for name, typo in draft.typos.items()}
    unused.pop("strata", None)
    if (rows := draft.entries.get("strata", ())) != rows_of(draft.given.get("strata", {})):
        yield "strata_rows", rows_as_text(rows)
    for slot, value in sorted(unused.items()):
        yield (
            (f"typed.{slot}", value.text)
            if isinstance(value, Typo)
            else (f"kept.{slot}", _written(slot, value))
        )
    yield from (("pilot_warning", warning) for warning in draft.pilot_warnings)


def _table(table: TableSetup) -> Pairs:
    choices = {"cells": table.cells, "rows": table.rows, "columns": table.columns}
    yield from ((f"table.{key}", choice) for key, choice in choices.items() if choice)
    yield from ((f"list.{slot}", text) for slot, texts in sorted(table.lists.items()) for text in texts)


def _written(slot: str, value: Any) -> str:
    if isinstance(value, Pilot):
        numbers = {key: part for key, part in value.to_dict().items() if part is not None}
        return json.dumps(numbers, separators=(",", ":"))
    if not INPUTS[name_in(slot)].numeric:
        return spell(name_in(slot), value)
    if is_share(name_in(slot), is_in_score_units(slot)) and abs(value) == 1:
        return f"{value:.0%}"  # a bare 1 could be read as 1%
    return repr(value).removesuffix(".0")
