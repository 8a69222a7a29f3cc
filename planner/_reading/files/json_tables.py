"""The shapes in which people and pandas write a table as JSON."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from planner._wording.reading import files as say

from .. import limits, names
from ..column import Column, cell_text
from ..question import NotResults
from ..score_values import is_score
from ..table import Table
from .json_text import flatten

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
# What a file calls its own overall score.
TOTAL = re.compile(
    r"(overall|mean|avg|average|final)?(accuracy|acc|passrate|successrate)|(mean|avg|average)score"
)


def table_of_lines(records: Iterable[Any], file: str) -> Table:
    totals: list[float] = []

    def items() -> Iterator[Any]:
        """A line that states totals, among lines that are about items, is not one of them."""
        stream = iter(records)
        first, second = next(stream), next(stream)
        if _is_summary(first, second):
            totals.extend(_totals(first))
        else:
            yield first
        previous, last = first, second
        for record in stream:
            yield last
            previous, last = last, record
        if not totals and _is_summary(last, previous):
            totals.extend(_totals(last))
        else:
            yield last

    table = table_of_records(items(), file, "JSON Lines")
    table.totals[file] = totals
    return table


def table_of_document(document: Any, file: str) -> Table:
    records = _records(document, file)
    table = table_of_records(records, file, "JSON")
    if isinstance(document, dict) and len(records) > 1:
        table.totals[file] = _totals({k: v for k, v in document.items() if not _holds_items(v, len(records))})
    return table


def table_of_records(records: Iterable[Any], file: str, format: str) -> Table:
    cells: defaultdict[str, list[Any]] = defaultdict(list)
    count = 0
    for record in records:
        if record is not None and not isinstance(record, dict):
            raise NotResults(say.json_without_results(file))
        for row in _rows_of(record) if record else ():
            for name, value in row.items():
                column = cells[name]
                if len(column) < count:
                    limits.check_rows(file, count, len(cells))
                    column += [None] * (count - len(column))
                column.append(value)
            count += 1
    limits.check_rows(file, count, len(cells))
    merged = _same_names_merged({name: own + [None] * (count - len(own)) for name, own in cells.items()})
    return Table.of(file, format, merged, [Column.of(column) for column in merged.values()])


def _totals(summary: dict[str, Any]) -> list[float]:
    stated = {key: value for key, value in flatten(summary).items() if type(value) in (int, float)}
    return [
        v for k, v in stated.items() if k.count(".") < 2 and TOTAL.fullmatch(names.plain(k.split(".")[-1]))
    ]


def _holds_items(value: Any, count: int) -> bool:
    return isinstance(value, dict) and (len(value) == count or bool(names.matching(value, names.ITEM_ID)))


def _is_summary(record: Any, neighbour: Any) -> bool:
    if not (isinstance(record, dict) and isinstance(neighbour, dict) and _totals(record)):
        return False
    return not _totals(neighbour) and len(record.keys() & neighbour.keys()) <= len(neighbour) / 2


def _rows_of(record: dict[str, Any]) -> list[dict[str, Any]]:
    if not {dict, list} & set(map(type, record.values())):
        return [record]
    flat = flatten(record)
    for key in [key for key, value in flat.items() if _is_list_of(value, dict)]:
        if names.matching(flat, names.ITEM) and (named := _named_scores(flat[key])):
            del flat[key]
            flat |= {f"{key}.{name}.score": value for name, value in named.items()}
    lists = [key for key, value in flat.items() if isinstance(value, list) and value]
    for key in names.matching(lists, ROW_LISTS):
        shared = {name: value for name, value in flat.items() if name not in lists}
        if _is_list_of(flat[key], dict):
            return [shared | row for entry in flat[key] for row in _rows_of(entry)]
        if not names.matching(shared, names.SCORE) and all(
            v is None or is_score(cell_text(v)) for v in flat[key]
        ):
            return [shared | {"run": run, "score": value} for run, value in enumerate(flat[key], 1)]
    return [flat]


def _named_scores(entries: list[dict[str, Any]]) -> dict[str, Any]:
    """An item's metrics, listed as [{"name": "tone", "score": 0.9}, ...]."""
    label = next((key for key in ("metric", "name", "key") if isinstance(entries[0].get(key), str)), None)
    value = next((key for key in ("score", "value") if key in entries[0]), None)
    if label is None or value is None or names.matching(entries[0], names.ITEM + names.MODEL):
        return {}
    return {str(entry.get(label)): entry.get(value) for entry in entries}


def _same_names_merged(cells: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Records typed by hand may say 'score' in one place and 'Score' in another."""
    merged: dict[str, list[Any]] = {}
    first_spelling: dict[str, str] = {}
    for header, column in cells.items():
        first = first_spelling.setdefault(header.strip().casefold(), header)
        pairs = list(zip(merged[first], column, strict=True)) if first != header else []
        if pairs and all(a is None or b is None for a, b in pairs):
            merged[first] = [b if a is None else a for a, b in pairs]
        else:
            merged[header] = column
    return merged


def _records(document: Any, file: str) -> list[Any]:
    if isinstance(document, list):
        return _under_header(document[0], document[1:]) if _is_list_of(document, list) else document
    if not isinstance(document, dict) or not document:
        raise NotResults(say.json_without_results(file))
    if isinstance(document.get("columns"), list) and _is_list_of(document.get("data"), list):
        return _under_header(document["columns"], document["data"])
    values, flat = list(document.values()), flatten(document)
    # A name beside the rows applies to all of them; a total beside them does not.
    texts = {key: value for key, value in flat.items() if isinstance(value, str) and "judge" not in key}
    shared = {key: texts[key] for key in names.matching(texts, names.MODEL)[:1]}
    lists = {key: value for key, value in document.items() if _is_list_of(value, dict)}
    is_one_item = names.matching(document, names.ITEM_ID) and names.matching(document, names.VERDICT)
    if len(lists) == len(document) > 1 and not names.matching(lists, ROW_LISTS):
        key = (
            "item"
            if not names.matching(values[0][0], names.ITEM) and len(values[0]) < len(lists)
            else "model"
        )
        return [{key: name} | record for name, records in lists.items() for record in records]
    if lists and not (is_one_item and not names.matching(lists, ROW_LISTS)):
        return [shared | record for record in _item_list(lists)]
    if all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        return _under_header(list(document), [list(row) for row in zip(*values, strict=True)])
    for key in names.matching(document, ROW_LISTS):
        if isinstance(document[key], dict) and not names.matching(document, names.ITEM):
            return [shared | record for record in _records(document[key], file)]
    deeper = {key: value for key, value in flat.items() if _is_list_of(value, dict) and _are_items(value)}
    if len(deeper) == 1 and not is_one_item:
        return [shared | record for record in _item_list(deeper)]
    if deeper and not is_one_item and len({key.rpartition(".")[2] for key in deeper}) == 1:
        return [{"model": key.rpartition(".")[0]} | row for key, rows in deeper.items() for row in rows]
    if all(isinstance(value, dict) for value in values):
        return _records_of_nested(document)
    if names.matching(document, names.ITEM) and names.matching(flat, names.SCORE):
        return [document]
    all_scores = all(value is None or is_score(cell_text(value)) for value in values)
    is_about_run = any(names.describes(key) or names.last_word(key) in names.METRIC_WORDS for key in document)
    is_plain = not names.matching(document, tuple(names.KNOWN))
    if all_scores and is_plain and len(document) > (20 if is_about_run else 2):
        return [{"item": key, "score": value} for key, value in document.items()]
    raise NotResults(say.json_without_results(file))


def _are_items(records: list[dict[str, Any]]) -> bool:
    return bool(names.matching(flatten(records[0]), names.SCORE))


def _item_list(lists: dict[str, list[Any]]) -> list[Any]:
    """The longest list that has scores. Lists with the same fields, such as of passes and fails, are one."""
    best = max(lists.values(), key=lambda records: (_are_items(records), len(records)))
    alike = [records for records in lists.values() if records[0].keys() == best[0].keys()]
    extra = [record for records in alike if records is not best for record in records]
    return best + ([] if any(record in best for record in extra[:1]) else extra)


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
