"""What the user can say about a file, and how messages refer to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from planner._errors import InputError
from planner._wording.names import flag_of

from .wording import listing

READ_OPTIONS: dict[str, str] = {
    "model_column": "The column that names the system. Join several with +; 'file' is the file's name.",
    "item_column": "The column or log field that names the item. Join several with +; 'none' uses row order.",
    "score_column": "The column of scores, or of passes in a table of counts.",
    "run_column": "The column that numbers an item's runs. 'file' makes each file a run; 'none' ignores it.",
    "cluster_column": "The column, or a log's metadata, doc or vars field, that groups items; or 'none'.",
    "attempts_column": "In a table of counts, the column that says how many runs the passes are out of.",
    "scorer": "Which scorer of an Inspect log to use.",
    "metric": "Which metric to use, where a log or table has several.",
    "filter": "Which filter of lm-evaluation-harness samples to use.",
    "task": "Which tasks to keep; * matches any text.",
    "sheet": "Which sheet of an Excel workbook to read.",
    "systems": "Which systems to keep, or which columns of a wide table are systems.",
    "run_separator": "What parts an item id from its run number: '.' reads 7, 7.1 and 7.2 as one item.",
    "score_map": "What words in the scores mean, such as good=1, timeout=0, blank=0 or unsure=missing.",
}
LIST_OPTIONS: tuple[str, ...] = ("task", "systems", "score_map")

NO_COLUMN = "none"
FILE_COLUMN = "file"


@dataclass(frozen=True)
class Options:
    model_column: str | None = None
    item_column: str | None = None
    score_column: str | None = None
    run_column: str | None = None
    cluster_column: str | None = None
    attempts_column: str | None = None
    scorer: str | None = None
    metric: str | None = None
    filter: str | None = None
    task: tuple[str, ...] = ()
    sheet: str | None = None
    systems: tuple[str, ...] = ()
    run_separator: str | None = None
    score_map: tuple[str, ...] = ()


def checked_options(given: Mapping[str, object]) -> Options:
    """Empty values count as not given, which is what an untouched form field sends."""
    kept: dict[str, Any] = {}
    for name, value in given.items():
        if value is None:
            continue
        is_list = name in LIST_OPTIONS
        texts = (
            list(value) if is_list and isinstance(value, Iterable) and not isinstance(value, str) else [value]
        )
        if not all(isinstance(text, str) for text in texts):
            raise InputError(
                f"{flag(name)} must be {'text or a list of texts' if is_list else 'text'}, not {value!r}."
            )
        if filled := tuple(filter(None, (str(text).strip() for text in texts))):
            kept[name] = filled if is_list else filled[0]
    return Options(**kept)


def flag(option: str, value: str | None = None) -> str:
    """The option as it is typed on the command line and in Python."""
    name = flag_of(option)
    if value is None:
        return f"{name} ({option}= in Python)"
    typed = value if value.replace("+", "").replace("=", "").replace("_", "").isalnum() else f'"{value}"'
    return f'{name} {typed} ({option}="{value}" in Python)'


def find_name(wanted: str, names: Sequence[str]) -> str | None:
    """The name as it is spelled among `names`; letter case matters only where it tells two apart."""
    if wanted in names:
        return wanted
    return next((name for name in names if name.casefold() == wanted.casefold()), None)


def require_name(option: str, wanted: str, names: Sequence[str], place: str) -> str:
    found = find_name(wanted, names)
    if found is None:
        choices = f"Choose from {listing(names, 30)}." if names else "There are none, so leave it out."
        raise InputError(f"{flag(option)} is '{wanted}', which is not in {place}. {choices}")
    return found
