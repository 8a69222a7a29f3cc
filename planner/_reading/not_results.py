"""The one failure that a folder or a workbook can pass over."""

from __future__ import annotations

from planner._errors import InputError


class NotResults(InputError):
    """The file or sheet is sound, but holds something other than per-item scores."""
