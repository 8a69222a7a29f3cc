"""Choose among the tasks, scorers, filters and metrics that a file offers."""

from __future__ import annotations

from collections.abc import Sequence
from fnmatch import fnmatchcase

from .options import flag, require_name
from .wording import listing


def choose_one(option: str, wanted: str | None, offered: Sequence[str], place: str, notes: list[str]) -> str:
    if wanted is not None:
        return require_name(option, wanted, [name for name in offered if name], f"the {option}s of {place}")
    if others := [name for name in offered[1:] if name]:
        notes.append(f"Used the {option} '{offered[0]}', not {listing(others)}. Choose with {flag(option)}.")
    return offered[0]


def choose_tasks(patterns: Sequence[str], offered: Sequence[str], place: str, notes: list[str]) -> set[str]:
    kept: set[str] = set()
    for pattern in patterns:
        matches = [task for task in offered if fnmatchcase(task.casefold(), pattern.casefold())]
        kept.update(matches or [require_name("task", pattern, offered, f"the tasks of {place}")])
    if patterns and (others := [task for task in offered if task not in kept]):
        notes.append(f"Left out the tasks that were not asked for: {listing(others)}.")
    return kept or set(offered)
