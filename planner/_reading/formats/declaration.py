"""What a known format declares, and the log that it hands over."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from planner._wording.finding import Finding
from planner._wording.reading import logs as say

from ..files.contents import open_text, opening
from ..files.json_text import flatten, parse_json
from ..files.sources import Source
from ..options import Options
from ..question import NotResults
from ..table import Table

# The scorer, filter or split, and the metric within it. Either may be "".
Measure = tuple[str, str]
# Longer text is kept only if an option names its field.
LONGEST_FIELD = 200


class Sample(NamedTuple):
    """One run of one system on one item."""

    item: object
    scores: dict[Measure, object]
    run: object = 1
    question: str = ""
    fields: Mapping[str, object] = {}
    # What to call the gap where a score is missing.
    problem: str = "unscored"
    model: str = ""


@dataclass
class Log:
    format: str
    file: str
    # Empty if the samples name their systems, or nothing does.
    model: str = ""
    task: str = ""
    samples: list[Sample] = field(default_factory=list)
    # The overall scores that the tool states, and their directions.
    totals: dict[Measure, Any] = field(default_factory=dict)
    lower_is_better: dict[Measure, bool] = field(default_factory=dict)
    # What the tool's own words for a score mean.
    words: Mapping[str, float] = field(default_factory=dict)
    # The option that chooses the first half of a measure.
    group_option: str = "scorer"
    # If the tool has no main measure, those to ask about. Otherwise the first is taken.
    rivals: Callable[[Measure], object] | None = None
    # True if a sample without a measure is not meant to have it.
    sparse: bool = False
    # Settings that make it another system, and those that may instead make it another task.
    setup: Mapping[str, object] = field(default_factory=dict)
    task_setup: Mapping[str, object] = field(default_factory=dict)
    # Tells apart tasks of one name.
    variant: str = ""
    # What the files of one evaluation share, and when it was.
    origin: str = ""
    time: str = ""
    # Shared by an unfinished log and its retries.
    attempt_id: str = ""
    finished: bool = True
    # A folder that the tool fills with other JSON.
    folder: Path | None = None
    notes: list[Finding] = field(default_factory=list)


class JsonFile(NamedTuple):
    """`first` is the document; or the first of its `records`, if it is a list or has one on each line."""

    source: Source
    first: dict[str, Any]
    records: Iterable[Any]
    options: Options


class Format(NamedTuple):
    signature: Callable[[dict[str, Any]], object]
    read: Callable[[JsonFile], Log | Table]
    # The files that say more about one with this path.
    beside: Callable[[Path], list[Path]] = lambda path: []


class Companion(NotResults):
    """A file that a tool writes beside its results. It is expected among others, but not enough alone."""


def having(*keys: str) -> Callable[[dict[str, Any]], bool]:
    return lambda record: all(key in record for key in keys)


def companion(signature: Callable[[dict[str, Any]], object], tool: str, needed: str) -> Format:
    def refuse(file: JsonFile) -> Log:
        raise Companion(say.only_totals(file.source.name, tool, needed))

    return Format(signature, refuse)


def load(path: Path, absent: Any) -> Any:
    if not path.is_file():
        return absent
    with opening(Source(path, path.name)) as stream:
        return parse_json(open_text(stream, path.name, []).stream.read(), path.name)


def fields_of(options: Options, **containers: Any) -> dict[str, object]:
    """Named by their path, as in 'metadata.topic'."""
    flat = flatten({name: each for name, each in containers.items() if isinstance(each, dict)})
    wanted = tuple(name.casefold() for name in options.fields)
    return {
        name: value
        for name, value in flat.items()
        if (len(value) <= LONGEST_FIELD if isinstance(value, str) else not isinstance(value, list))
        or name.casefold().endswith(wanted)
    }
