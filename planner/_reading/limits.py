"""How much is read before giving up. docs/result-files.md states the same numbers."""

from __future__ import annotations

from planner._errors import InputError

MEGABYTE = 1_000_000
MAX_UPLOAD_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 1000 * MEGABYTE
MAX_FOLDER_DEPTH = 8
MAX_FILES = 5000
MAX_JSON_DEPTH = 100
MAX_SHEET_CELLS = 20_000_000


def check_size(name: str, size: int) -> None:
    """Refuse a file, or what has been unpacked of it so far, that is past the limit."""
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{name} holds more than {MAX_UNPACKED_BYTES / MEGABYTE:,.0f} MB, the limit for one file once "
            "unpacked. Save only the model, item and score columns, or split it into several files."
        )
