"""Small pieces of the sentences in notes and errors."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from planner._wording.numbers import listed

LONGEST_QUOTE = 80
# Opens the notes that could change an answer the most. They are shown first.
WARNING = "CHECK THE ITEMS"


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= LONGEST_QUOTE else f"'{text[:LONGEST_QUOTE]}…'"


def joined(parts: Iterable[str], most: int = 6) -> str:
    shown = list(parts)
    if len(shown) > most:
        shown = [*shown[:most], f"{len(shown) - most:,} more"]
    return listed(shown) if shown else ""


def listing(names: Iterable[str], most: int = 6) -> str:
    return joined(map(quoted, names), most)


def tally(counts: Mapping[str, int]) -> str:
    """For example: 3 'pending' and 1 blank."""
    commonest = sorted(counts.items(), key=lambda pair: -pair[1])
    return joined(f"{count:,} {quoted(text) if text else 'blank'}" for text, count in commonest)
