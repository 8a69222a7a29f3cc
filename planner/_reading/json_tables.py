"""The shapes in which people and pandas write a table as JSON."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any

import pandas as pd

from . import column_names as names
from .column import cell_text
from .json_text import flatten
from .not_results import NotResults
from .score_values import is_score
from .table import Table, with_headers

CHUNK_RECORDS = 20_000
# Fields whose list holds further rows, as in {"model": "a", "results": [...]}.
ROW_LISTS = (
    "results",
    "items",
    "samples",
    "runs",
    "trials",
    "attempts",
    "data",
    "rows",
    "records",
    *names.SCORE,
)


def table_of_records(records: Iterable[Any], file: str, format: str) -> Table:
    stream, chunks = iter(records), []
    while chunk := list(islice(stream, CHUNK_RECORDS)):
        chunk = [record for record in chunk if record is not None]
        if not all(isinstance(record, dict) for record in chunk):
            raise _not_a_table(file)
        frame = pd.DataFrame(chunk, dtype=object)
        if any({dict, list} & set(map(type, frame[header].tolist())) for header in frame):
            frame = pd.DataFrame([row for record in chunk for row in _rows_of(record)], dtype=object)
        chunks.append(frame)
    cells = pd.concat(chunks, ignore_index=True) if chunks else pd.DataFrame()
    return Table(file, format, with_headers(_same_names_merged(cells), None, 1))


def table_of_document(document: Any, file: str) -> Table:
    return table_of_records(_records(document, file), file, "JSON")


def _rows_of(record: dict[str, Any]) -> list[dict[str, Any]]:
    flat = flatten(record)
    lists = [key for key, value in flat.items() if isinstance(value, list) and value]
    for key in names.matching(lists, ROW_LISTS):
        shared = {name: value for name, value in flat.items() if name not in lists}
        if all(isinstance(entry, dict) for entry in flat[key]):
            return [shared | row for entry in flat[key] for row in _rows_of(entry)]
        if not names.matching(shared, names.SCORE) and all(
            is_score(cell_text(v)) or v is None for v in flat[key]
        ):
            return [shared | {"run": run, "score": value} for run, value in enumerate(flat[key], 1)]
    return [flat]


def _same_names_merged(cells: pd.DataFrame) -> pd.DataFrame:
    """Records typed by hand may say 'score' in one place and 'Score' in another."""
    merged: dict[str, pd.Series[Any]] = {}
    first_spelling: dict[str, str] = {}
    for header in cells.columns:
        first = first_spelling.setdefault(header.strip().casefold(), header)
        if first != header and not (merged[first].notna() & cells[header].notna()).any():
            merged[first] = merged[first].where(merged[first].notna(), cells[header])
        else:
            merged[header] = cells[header]
    return pd.DataFrame(merged, dtype=object, copy=False)


def _records(document: Any, file: str) -> list[Any]:
    if isinstance(document, list):
        if document and all(isinstance(row, list) for row in document):
            return _under_header(document[0], document[1:])
        return document
    if not isinstance(document, dict) or not document:
        raise _not_a_table(file)
    if isinstance(document.get("columns"), list) and _is_list_of(document.get("data"), list):
        return _under_header(document["columns"], document["data"])
    values = list(document.values())
    # A name beside the rows applies to all of them; a total beside them does not.
    scalars = {key: value for key, value in flatten(document).items() if isinstance(value, str)}
    shared = {key: scalars[key] for key in names.matching(scalars, names.MODEL)[:1]}
    lists = {key: value for key, value in document.items() if _is_list_of(value, dict)}
    if len(lists) == len(document) > 1 and not names.matching(lists, ROW_LISTS):
        return [{"model": key} | record for key, records in lists.items() for record in records]
    if lists:
        return [shared | record for record in max(lists.values(), key=len)]
    if all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        return _under_header(list(document), [list(row) for row in zip(*values, strict=True)])
    for key in names.matching(document, ROW_LISTS):
        if isinstance(document[key], dict) and not names.matching(document, names.ITEM):
            return [shared | record for record in _records(document[key], file)]
    if all(isinstance(value, dict) for value in values):
        return _records_of_nested(document)
    if names.matching(document, names.ITEM) and names.matching(flatten(document), names.SCORE):
        return [document]
    all_scores = all(value is None or is_score(cell_text(value)) for value in values)
    if all_scores and len(document) > 2 and not names.matching(document, tuple(names.KNOWN)):
        return [{"item": key, "score": value} for key, value in document.items()]
    raise _not_a_table(file)


def _records_of_nested(document: dict[str, dict[str, Any]]) -> list[Any]:
    """An object of objects: the outer keys are either columns or rows, and a table has more rows."""
    inner_keys = dict.fromkeys(key for inner in document.values() for key in inner)
    cells = [cell for inner in document.values() for cell in inner.values()]
    if all(isinstance(cell, dict) for cell in cells) and not names.matching(inner_keys, names.SCORE):
        outer, inner = ("model", "item") if len(document) <= len(inner_keys) else ("item", "model")
        return [{outer: a, inner: b} | cell for a, row in document.items() for b, cell in row.items()]
    outer_is_named = bool(names.matching(document, names.SCORE + names.ITEM))
    if not outer_is_named and (names.matching(inner_keys, names.SCORE) or len(document) > len(inner_keys)):
        return [{"": key} | inner for key, inner in document.items()]
    return [{"": key} | {column: inner.get(key) for column, inner in document.items()} for key in inner_keys]


def _under_header(header: list[Any], rows: list[list[Any]]) -> list[Any]:
    return [dict(zip(map(cell_text, header), row, strict=False)) for row in rows]


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(entry, kind) for entry in value)


def _not_a_table(file: str) -> NotResults:
    return NotResults(
        f"{file} is JSON, but holds no per-item results. A list of records such as "
        '{"model": "a", "item": "q1", "score": 1} is needed, or the output of Inspect, lm-evaluation-harness '
        "or promptfoo."
    )
