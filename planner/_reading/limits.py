"""How much is read before giving up. docs/result-files.md states the same numbers."""

from planner._errors import InputError
from planner._wording.reading import files as say

MAX_UPLOAD_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_FOLDER_DEPTH = 12
MAX_FILES = 50_000
MAX_JSON_DEPTH = 100
MAX_ROWS = 10_000_000
MAX_CELLS = 50_000_000
MAX_SHEET_CELLS = 20_000_000


def check_size(file: str, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(say.too_large(file, MAX_UNPACKED_BYTES))


def check_rows(file: str, rows: int, columns: int = 1) -> None:
    if rows > MAX_ROWS:
        raise InputError(say.too_many(file, MAX_ROWS, "rows"))
    if rows * columns > MAX_CELLS:
        raise InputError(say.too_many(file, MAX_CELLS, "cells"))
