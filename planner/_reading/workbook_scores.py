"""Choose the sheets of a workbook that hold the results."""

from __future__ import annotations

from dataclasses import replace

from planner._errors import InputError

from .excel import Rows, sheet_table
from .not_results import NotResults
from .options import Options, flag
from .scored_rows import ScoredRows
from .table_scores import table_scores
from .wording import listing


def workbook_scores(sheets: dict[str, Rows], file: str, options: Options) -> list[ScoredRows]:
    """The longest sheet of results, and any others with the same header, such as one for each system."""
    tables, failures = {}, []
    for title in sorted(sheets, key=lambda title: -sum(map(bool, sheets[title]))):
        try:
            tables[title] = sheet_table(sheets[title], file, title)
        except InputError as error:
            failures.append(error)
    for title, table in tables.items():
        alike = [other for other in sheets if other in tables and tables[other].headers == table.headers]
        if len(alike) > 1:
            chosen = [replace(tables[other], file=f"{file} [{other}]", system=other) for other in alike]
        else:
            chosen = [table]
        try:
            parts = [table_scores(each, options) for each in chosen]
        except NotResults as error:
            failures.append(error)
            continue
        if others := [other for other in sheets if other not in alike]:
            parts[0].notes.append(
                f"Used the sheet '{title}', not {listing(others)}. Choose with {flag('sheet')}."
            )
        return parts
    raise failures[0] if failures else NotResults(f"{file} is empty. Export the results again.")
