"""Tell a file's format from its content, and hand it to that format's reader."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice

from planner._errors import InputError

from . import inspect_ai, lm_eval, promptfoo
from .archive import open_archive
from .delimited import read_delimited
from .excel import read_sheets
from .json_tables import table_of_document, table_of_records
from .json_text import JSON_START, json_values, without_wrapping
from .limits import MAX_JSON_DEPTH
from .log import Log
from .not_results import NotResults
from .options import Options
from .progress import Advance
from .promptfoo_csv import read_promptfoo_table
from .scored_rows import ScoredRows
from .sources import Source, first_bytes, load_bytes
from .table import Table
from .table_scores import table_scores
from .text import as_utf8
from .workbook_scores import workbook_scores

ZIP_START = b"PK\x03\x04"
OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


class Companion(NotResults):
    """A file that a tool writes beside its results. It is expected among others, but not enough alone."""


def read_file(source: Source, options: Options, advance: Advance) -> Sequence[ScoredRows | Log]:
    start = first_bytes(source)
    if start.startswith(ZIP_START):
        return _read_archive(source, options, advance)
    if start.startswith(OLD_EXCEL_START):
        raise InputError(
            f"{source.name} is an old or password-protected Office file. Save it as .xlsx or CSV."
        )
    notes: list[str] = []
    data = without_wrapping(as_utf8(load_bytes(source), source.name, notes))
    if not data or data.isspace():
        raise NotResults(f"{source.name} is empty. Export the results again.")
    content: Table | Log
    if JSON_START.match(data) or (source.name.lower().endswith(JSON_SUFFIXES) and data.lstrip()[:1] in b"[{"):
        with _expecting_layout(source.name):
            content = _read_json(data, source, options, advance)
    else:
        content = read_delimited(data, source.name, advance)
    del data
    content.notes[:0] = notes
    return [content if isinstance(content, Log) else read_table(content, options)]


def read_table(table: Table, options: Options) -> ScoredRows | Log:
    return read_promptfoo_table(table, options) or table_scores(table, options)


def _read_archive(source: Source, options: Options, advance: Advance) -> Sequence[ScoredRows | Log]:
    with _expecting_layout(source.name), open_archive(source) as archive:
        if inspect_ai.is_inspect_archive(archive):
            return [inspect_ai.read_inspect_archive(archive, options, advance)]
        if "xl/workbook.xml" not in archive.entries:
            raise InputError(
                f"{source.name} is a zip archive, but not an Inspect log or an .xlsx workbook. "
                "Unpack it and name the result files, or save it as CSV."
            )
        archive.check_size(list(archive.entries))
    return workbook_scores(read_sheets(source, options.sheet, advance), source.name, options)


def _read_json(data: bytes, source: Source, options: Options, advance: Advance) -> Table | Log:
    file = source.name
    values = json_values(data, file, advance)
    head = list(islice(values, 2))
    document, is_lines = head[0], len(head) > 1
    if not is_lines:
        if inspect_ai.is_inspect_log(document):
            return inspect_ai.read_inspect_log(document, document.get("samples") or (), file, options)
        if summary := promptfoo.promptfoo_summary(document):
            return promptfoo.read_promptfoo(summary, file, options)
        if lm_eval.is_lm_eval_summary(document):
            raise Companion(
                f"{file} has only lm-evaluation-harness's totals. Give the samples_*.jsonl files too, or "
                "their folder. They are written when it is run with --log_samples."
            )
        if inspect_ai.is_inspect_index(document):
            raise Companion(f"{file} only lists Inspect logs. Give the logs themselves, or their folder.")
        head = document if isinstance(document, list) and document else head
    records = chain(head, values)
    if lm_eval.is_lm_eval_sample(head[0]):
        return lm_eval.read_lm_eval(records, source, options)
    if promptfoo.is_promptfoo_result(head[0]):
        return promptfoo.read_promptfoo({"results": records}, file, options)
    return table_of_records(records, file, "JSON Lines") if is_lines else table_of_document(document, file)


@contextmanager
def _expecting_layout(file: str) -> Iterator[None]:
    """The readers index into parsed JSON as the tools lay it out. Anything else ends up here."""
    try:
        yield
    except InputError:
        raise
    except RecursionError:
        raise InputError(
            f"{file} is nested more than {MAX_JSON_DEPTH} deep, which is the limit. Export a flat table "
            "instead."
        ) from None
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(
            f"{file} is damaged, or is not laid out as its tool writes it ({type(error).__name__}: {error}). "
            "Export it again, or save a table with the columns model, item and score."
        ) from error
