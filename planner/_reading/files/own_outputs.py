"""Recognise what this program saves, also after a spreadsheet has saved it again in another form."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..column import cell_text

CREATOR = "eval-planner"
# Anywhere: a CSV's caption row. Near the top: a comparison's or a backtest's header, or a plan file's start.
CAPTION = re.compile(rb'^"?#"?[,;|\t ]*"?Table: ', re.MULTILINE)
TOP = re.compile(
    rb"^\W*(System\W+Tier\W+(Score|Mean)|Candidate\W+Baseline\W+Gap\b.*\blow\b.*\bhigh\b"
    rb"|Cases\W+Count\W+Mean error|Assumed input\W+Pairs\W+Inside)"
    rb"|^# An eval-planner plan|^format_version = \d+\s+question = ",
    re.MULTILINE,
)
# Near the end: the footnote of every planning table.
FOOTNOTE = re.compile(rb"^\W*Design: (pass/fail|graded) scores", re.MULTILINE)
TOP_BYTES, END_BYTES = 2000, 100_000
JSON_KEYS = (
    {"models", "pairs", "notes"},
    {"question", "quantity", "caption", "footnotes"},
    {"question", "effective_items", "half_width"},
    {"baseline", "candidate", "observed_gap"},
    {"trials", "groups", "coverage", "cases"},
)


def is_own_text(data: bytes) -> bool:
    end = data[-END_BYTES:].replace(b"\r", b"\n")
    has_notes = (b"Table: " in end and CAPTION.search(end)) or (b"Design: " in end and FOOTNOTE.search(end))
    return bool(has_notes or TOP.search(data[:TOP_BYTES].replace(b"\r", b"\n")))


def is_own_json(document: Any) -> bool:
    return isinstance(document, dict) and any(keys <= document.keys() for keys in JSON_KEYS)


def is_own_sheet(title: str, grid: Sequence[Sequence[object]], creator: str | None) -> bool:
    """Sheet by sheet, since results may have been pasted into a workbook of ours."""
    if creator == CREATOR and re.fullmatch(r"Table \d+", title):
        return True
    return is_own_text("\n".join(",".join(map(cell_text, row)) for row in [*grid[:4], *grid[-50:]]).encode())
