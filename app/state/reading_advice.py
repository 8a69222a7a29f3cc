"""What a reading's messages offer: options that they name, and the values that those could take."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from planner._reading import READ_OPTIONS, Choice, Preview
from planner._wording.finding import Finding
from planner._wording.names import Names
from planner._wording.reading import files, logs, options

_TWO_PARTS = re.compile(r"(.+)([ _.-])(.+)")


class _Listener(Names):
    """Stands in for a face's names, and notes which options a sentence asks it for."""

    def __init__(self) -> None:
        self.named: set[str] = set()

    def of(self, name: str) -> str:
        self.named.add(name)
        return name

    def option(self, name: str, value: Any) -> str:
        return self.of(name)


def options_named_in(findings: Iterable[Finding]) -> set[str]:
    """So that each has a control in sight."""
    listener = _Listener()
    for finding in findings:
        finding.text(listener)
    return listener.named & {*READ_OPTIONS, "measure"}


def values_offered(
    findings: Iterable[Finding], previews: Iterable[Preview], choices: Iterable[Choice]
) -> Iterator[tuple[str, str]]:
    """Each is an option, and a value for it that the files hold."""
    for preview in previews:
        takers = [name for name in READ_OPTIONS if name.endswith("_column")]
        takers += ["systems"] * (preview.across == "model")
        yield from ((name, column) for name in takers for column in preview.columns)
        for name in ("score_column", "judge_column"):
            yield from ((name, pattern) for pattern in _patterns(preview.columns))
    for name, used, others in map(_alternatives, findings):
        yield from ((name, value) for value in (*used, *others))
    for choice in choices:
        yield from ((name, value) for name, value in choice.options.items() if isinstance(value, str))


def _patterns(columns: Iterable[str]) -> list[str]:
    """Where each system has a column for people and one for a judge: *_human and *_judge."""
    parted = [found for column in columns if (found := _TWO_PARTS.fullmatch(column))]
    patterns = Counter(
        each for found in parted for each in (f"*{found[2]}{found[3]}", f"{found[1]}{found[2]}*")
    )
    return [pattern for pattern, count in patterns.items() if count > 1]


def values_in_use(option: str, findings: Iterable[Finding], previews: Iterable[Preview]) -> list[str]:
    """What the reader took for an option."""
    role = option.removesuffix("_column")
    columns = (column for preview in previews for column, plays in preview.roles.items() if plays == role)
    said = (value for name, used, _ in map(_alternatives, findings) if name == option for value in used)
    return list(dict.fromkeys(said if role == option else columns))


def _alternatives(finding: Finding) -> tuple[str, Iterable[str], Iterable[str]]:
    """The option that a note is about, the values that were used, and those that were not."""
    finding = finding.values.get("note", finding)
    values = finding.values
    match finding.sentence:
        case options.used_one_of:
            return values["option"], [values["used"]], values["others"]
        case files.used_sheet:
            return "sheet", [values["sheet"]], values["others"]
        case logs.pooled:
            return "task", values["tasks"], []
        case logs.tasks_scored_differently:
            return "task", values["metrics"], []
    return "", [], []
