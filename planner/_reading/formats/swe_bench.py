"""SWE-bench's report of a run: lists of ids. All that is not resolved fails, as in its own total.

From swebench 5.0.2: harness/reporting.py, make_run_report; and get_model_report of its earlier versions,
which wrote the leaderboard's results.json. Each instance's report.json is get_eval_report's.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from planner._wording.reading import logs as say

from .declaration import Format, JsonFile, Log, Sample, companion

# A later list overrules an earlier one.
OUTCOMES = {
    "no_generation": "not submitted",
    "generated": "unresolved",
    "resolved": "resolved",
    "incomplete_ids": "not submitted",
    "empty_patch_ids": "empty patch",
    "error_ids": "error",
    "unresolved_ids": "unresolved",
    "resolved_ids": "resolved",
}
FAILS = {"not submitted": 0.0, "empty patch": 0.0, "error": 0.0}


def _read(file: JsonFile) -> Log:
    report = file.first
    outcomes = {item: word for key, word in OUTCOMES.items() for item in _ids(report.get(key))}
    samples = [Sample(item, {("", "resolved"): word}) for item, word in sorted(outcomes.items())]
    total = report.get("total_instances")
    totals = {("", "resolved"): len(report["resolved_ids"]) / total if total else None}
    return Log("SWE-bench report", file.source.name, samples=samples, totals=totals, words=FAILS)


def _is_instance(report: dict[str, Any]) -> bool:
    own = next(iter(report.values())) if len(report) == 1 else None
    return isinstance(own, dict) and {"patch_successfully_applied", "resolved"} <= own.keys()


def _read_instance(file: JsonFile) -> Log:
    """The harness saves it as <run>/<model>/<instance>/report.json."""
    ((item, report),) = file.first.items()
    folder, name = file.source.path.absolute().parent, PurePosixPath(file.source.name).parent
    if folder.name == item:
        folder, name = folder.parent, name.parent
    log = Log("SWE-bench instance reports", file.source.name, folder.name, origin=str(name / "report.json"))
    log.samples.append(Sample(item, {("", "resolved"): report["resolved"]}))
    log.notes.append(say.only_finished_instances())
    return log


def _ids(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _lists(*keys: str) -> Callable[[dict[str, Any]], bool]:
    return lambda report: all(isinstance(report.get(key), list) for key in keys) and "results" not in report


FORMATS = (
    Format(_lists("resolved_ids", "unresolved_ids"), _read),
    Format(_lists("generated", "resolved"), _read),
    Format(_is_instance, _read_instance),
    # Its later results.json does not list the instances that failed.
    companion(_lists("resolved", "no_logs"), "SWE-bench", "the report that its harness writes"),
)
