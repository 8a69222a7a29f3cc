"""Parse JSON and JSON Lines, with errors that say where."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from planner._errors import InputError
from planner._wording.reading import files as say

from ..limits import MAX_JSON_DEPTH
from ..progress import Advance

# What follows the bracket tells JSON from a CSV header such as "[echo] prompt".
JSON_START = re.compile(rb'\s*(\{\s*["}]|\[\s*([\[{\]"]|-?[\d.]+\s*,|\Z))')
COMMENT_LINES = re.compile(rb"((//|#).*\n)+")
CODE_FENCE = re.compile(rb"\s*```\w*[\r\n]+(.*)```\s*", re.DOTALL)
LINES_PER_REPORT = 1000


def without_wrapping(data: bytes) -> bytes:
    """Drop a code fence, or blank out the comments above JSON."""
    data = fenced[1] if (fenced := CODE_FENCE.fullmatch(data)) else data
    if (comments := COMMENT_LINES.match(data)) and JSON_START.match(data, comments.end()):
        return b"\n" * comments[0].count(b"\n") + data[comments.end() :]
    return data


def json_values(data: bytes, file: str, advance: Advance) -> Iterator[Any]:
    """The one value of a JSON file, or each line of JSON Lines."""
    stream = io.BytesIO(data if b"\n" in data else data.replace(b"\r", b"\n"))
    lines = ((number, line) for number, line in enumerate(stream, 1) if not line.isspace())
    try:
        first = json.loads(next(lines)[1])
    except ValueError:
        yield parse_json(data, file)
        return
    yield first
    for number, line in lines:
        yield parse_json(line.rstrip(), file, number)
        if number % LINES_PER_REPORT == 0:
            advance(stream.tell() / len(data))


def parse_json(data: bytes, file: str, first_line: int = 1) -> Any:
    try:
        return json.loads(data.decode(errors="replace"))
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        line = first_line + error.lineno - 1
        raise InputError(say.bad_json(file, line, error.colno, "" if is_cut else error.msg)) from None


def json_object(cell: str) -> dict[str, Any]:
    """Empty if the cell holds anything else."""
    try:
        value = json.loads(cell)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def flatten(record: Mapping[str, Any], prefix: str = "", depth: int = 1) -> dict[str, Any]:
    """{"a": {"b": 1}} becomes {"a.b": 1}."""
    if depth > MAX_JSON_DEPTH:
        raise RecursionError
    flat = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat.update(flatten(value, f"{prefix}{key}.", depth + 1))
        else:
            flat[f"{prefix}{key}"] = value
    return flat
