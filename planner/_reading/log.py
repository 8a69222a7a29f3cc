"""What the readers of evaluation tools' output hand over, before a scorer, filter or metric is chosen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .json_text import flatten
from .options import FILE_COLUMN, NO_COLUMN, Options, find_name

# The scorer or filter, and the metric within it. Either may be "".
Measure = tuple[str, str]
TASK_FIELD = "task"


@dataclass(slots=True)
class Sample:
    """One run of one system on one item."""

    model: str
    item: str
    run: str
    scores: dict[Measure, object]
    # Only those that an option names.
    fields: dict[str, object]
    # What to call the gap where a score is missing.
    problem: str = "unscored"
    # Differs if two files mean different questions by one id.
    fingerprint: str = ""


@dataclass
class Log:
    file: str
    format: str
    # The option that chooses the first half of a measure.
    group_option: str = "scorer"
    task: str = ""
    # Shared by the files of one evaluation, where there are several.
    origin: str = ""
    # Shared by an unfinished log and its retries.
    attempt_id: str = ""
    finished: bool = True
    samples: list[Sample] = field(default_factory=list)
    field_names: dict[str, None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def pick_fields(self, options: Options, **containers: Any) -> dict[str, object]:
        """The fields that the options name, as 'topic' or in full as 'metadata.topic'."""
        wanted = wanted_fields(options)
        if not wanted:
            return {}
        available: dict[str, object] = {}
        for prefix, container in containers.items():
            for name, value in flatten(container if isinstance(container, Mapping) else {}).items():
                available.setdefault(name, value)
                available[f"{prefix}.{name}"] = value
                self.field_names[name] = None
        available.setdefault(FILE_COLUMN, self.file)
        available.setdefault(TASK_FIELD, self.task)
        return {name: available[key] for name in wanted if (key := find_name(name, list(available)))}


def field_names(option: str | None) -> list[str]:
    return (
        []
        if option is None or option.casefold() == NO_COLUMN
        else [name.strip() for name in option.split("+")]
    )


def wanted_fields(options: Options) -> list[str]:
    named = (options.model_column, options.item_column, options.run_column, options.cluster_column)
    return [name for option in named for name in field_names(option)]
