"""Parse JSON and JSON Lines, with errors that say where."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from planner._errors import InputError

from .limits import MAX_JSON_DEPTH
from .progress import Advance

CHUNK_BYTES = 1 << 20
# What follows the bracket tells JSON from a CSV header such as "[echo] prompt".
JSON_START = re.compile(rb'\s*(\{\s*["}]|\[\s*([\[{\]"]|-?[\d.]+\s*,|\Z))')
COMMENT_LINES = re.compile(rb"((//|#).*\n)+")
CODE_FENCE = re.compile(rb"\s*```\w*[\r\n]+(.*)```\s*", re.DOTALL)


def without_wrapping(data: bytes) -> bytes:
    """Drop a code fence, or blank out the comments above JSON."""
    data = fenced[1] if (fenced := CODE_FENCE.fullmatch(data)) else data
    if (comments := COMMENT_LINES.match(data)) and JSON_START.match(data, comments.end()):
        return b"\n" * comments[0].count(b"\n") + data[comments.end() :]
    return data


def json_values(data: bytes, file: str, advance: Advance) -> Iterator[Any]:
    """The one value of a JSON file, or each line of JSON Lines."""
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    stream = io.BytesIO(data)
    first_line = next((line for line in stream if line.strip()), b"")
    try:
        first = json.loads(first_line)
    except ValueError:
        yield parse_json(data, file)
        return
    yield first
    number = data.count(b"\n", 0, stream.tell()) + 1
    while lines := stream.readlines(CHUNK_BYTES):
        try:  # Many lines in one call are parsed about three times as fast.
            yield from json.loads(b"[" + b",".join(line for line in lines if not line.isspace()) + b"]")
        except ValueError:
            yield from [
                parse_json(line.rstrip(), file, at) for at, line in enumerate(lines, number) if line.strip()
            ]
        number += len(lines)
        advance(stream.tell() / len(data))


def parse_json(data: bytes, file: str, first_line: int = 1) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        is_cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "is cut short" if is_cut else f"is cut short or is not valid JSON ({error.msg})"
        raise InputError(
            f"{file} {cause} at line {first_line + error.lineno - 1}, column {error.colno}. "
            "Correct it, or export it again once the run has ended."
        ) from None
    except ValueError:
        raise InputError(f"{file} is not valid JSON. Export it again.") from None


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
