"""What the user can say about the files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from planner._errors import InputError
from planner._wording.finding import Finding
from planner._wording.reading import options as say

from .file_names import PATH_COLUMNS
from .score_values import meanings_in

READ_OPTIONS: dict[str, str] = {
    "model_column": "The column that names the system. Join several with +; 'file' is the file's name.",
    "item_column": "The column or log field that names the item. Join several with +; 'none' uses row order.",
    "score_column": "The column of scores, or of passes in a table of counts.",
    "run_column": "The column that numbers an item's runs. 'file' makes each file a run; 'none' ignores it.",
    "cluster_column": "The column, or a log's metadata, doc or vars field, that groups items; or 'none'.",
    "attempts_column": "In a table of counts, the column that says how many runs the passes are out of.",
    "scorer": "Which scorer of an Inspect log to use.",
    "metric": "Which metric to use, where a log or table has several.",
    "filter": "Which filter of lm-evaluation-harness samples, or which split of a HELM run, to use.",
    "task": "Which tasks to keep; * matches any text.",
    "sheet": "Which sheet of an Excel workbook to read.",
    "systems": "Which systems to keep, or which columns of a wide table are systems.",
    "run_separator": "What parts an item id from its run number: '.' reads 7, 7.1 and 7.2 as one item.",
    "score_map": "What words in the scores mean, such as good=1, timeout=0, blank=0 or -1=missing.",
    "truth_column": "The column of right answers. The systems' cells are then predictions.",
    "cost_column": "The column or log field that holds what each run cost.",
    "stratum_column": "The column or log field that holds each item's stratum; or 'task', or 'file'.",
    "prompt_column": "The column or log field that names the prompt template, or the judge, of each score.",
    "difficulty_column": "The column or log field that says how hard each item was meant to be.",
    "judge_column": "The column of a judge's scores. The scores are then people's, blank if they gave none.",
}
LIST_OPTIONS: tuple[str, ...] = ("task", "systems", "score_map")
# These suit only some files. Whatever acts on one adds it to `Options.obeyed`.
CONDITIONAL = ("scorer", "metric", "filter", "task", "sheet", "attempts_column", "truth_column")
NO_COLUMN = "none"
# In place of a column's name: each column of scores is an item, or a prompt.
COLUMNS = "columns"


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
    truth_column: str | None = None
    cost_column: str | None = None
    stratum_column: str | None = None
    prompt_column: str | None = None
    difficulty_column: str | None = None
    judge_column: str | None = None
    obeyed: set[str] = field(default_factory=set)

    @cached_property
    def meanings(self) -> dict[str, float]:
        return meanings_in(self.score_map)

    @cached_property
    def fields(self) -> list[str]:
        """Every column or log field that an option names."""
        return [part for name in READ_OPTIONS if name.endswith("_column") for part in self.parts(name)]

    @cached_property
    def files_are_runs(self) -> bool:
        return "file" in self.parts("run_column")

    @cached_property
    def named_by_paths(self) -> list[str]:
        """The roles, other than a system's, that tell the files apart."""
        return [
            role for role in ("stratum", "prompt") if set(self.parts(f"{role}_column")) & set(PATH_COLUMNS)
        ]

    def parts(self, option: str) -> list[str]:
        wanted = getattr(self, option) or NO_COLUMN
        return [] if wanted.casefold() == NO_COLUMN else [part.strip() for part in wanted.split("+")]

    def refuse_unused(self) -> None:
        for name in CONDITIONAL:
            if getattr(self, name) and name not in self.obeyed:
                raise InputError(say.option_does_not_apply(name, getattr(self, name)))

    def tasks_among(self, offered: Sequence[str], notes: list[Finding]) -> set[str]:
        kept: set[str] = set()
        for pattern in self.task:
            matches = [task for task in offered if fnmatchcase(task.casefold(), pattern.casefold())]
            kept.update(matches or [require_name("task", pattern, offered)])
            self.obeyed.add("task")
        if kept and (others := [task for task in offered if task not in kept]):
            notes.append(say.not_asked_for("tasks", others))
        return kept or set(offered)


def checked_options(given: Mapping[str, object]) -> Options:
    """Empty values count as not given, which is what an untouched form field sends."""
    kept: dict[str, Any] = {}
    for name, value in given.items():
        if name == "score_map" and isinstance(value, Mapping):
            value = [f"{'blank' if k == '' else k}={'missing' if v is None else v}" for k, v in value.items()]
        is_list = name in LIST_OPTIONS
        several = is_list and isinstance(value, Iterable) and not isinstance(value, str)
        texts = list(value) if several and isinstance(value, Iterable) else [] if value is None else [value]
        if not all(isinstance(text, str) for text in texts):
            raise InputError(say.option_is_not_text(name, value, is_list))
        if filled := tuple(filter(None, (str(text).strip() for text in texts))):
            kept[name] = filled if is_list else filled[0]
    meanings_in(kept.get("score_map", ()))  # A mistake in it should not wait for the files.
    return Options(**kept)


def find_name(wanted: str, names: Iterable[str]) -> str | None:
    """The name as it is spelled among `names`; letter case matters only where it tells two apart."""
    alike = [name for name in names if name.casefold() == wanted.casefold()]
    return wanted if wanted in alike else next(iter(alike), None)


def require_name(option: str, wanted: str, names: Sequence[str], file: str = "") -> str:
    if (found := find_name(wanted, names)) is None:
        raise InputError(say.not_among(option, wanted, [name for name in names if name], file))
    return found
