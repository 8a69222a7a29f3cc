"""SWE-bench's report of a run: lists of ids. All that is not resolved fails, as in its own total.

From swebench 5.0.2: harness/reporting.py, make_run_report.
"""

from __future__ import annotations

from .declaration import Format, JsonFile, Log, Sample, companion, having

OUTCOMES = {
    "incomplete_ids": "not submitted",
    "empty_patch_ids": "empty patch",
    "error_ids": "error",
    "unresolved_ids": "unresolved",
    "resolved_ids": "resolved",
}
FAILS = {"not submitted": 0.0, "empty patch": 0.0, "error": 0.0}


def _read(file: JsonFile) -> Log:
    report = file.first
    outcomes = {item: word for key, word in OUTCOMES.items() for item in report.get(key) or ()}
    samples = [Sample(item, {("", "resolved"): word}) for item, word in sorted(outcomes.items())]
    total = report.get("total_instances")
    totals = {("", "resolved"): len(report["resolved_ids"]) / total if total else None}
    return Log("SWE-bench report", file.source.name, samples=samples, totals=totals, words=FAILS)


FORMATS = (
    Format(
        lambda report: {"resolved_ids", "unresolved_ids"} <= report.keys() and "results" not in report, _read
    ),
    # The leaderboard's results.json does not list the instances that failed.
    companion(having("resolved", "no_logs"), "SWE-bench", "the report that its harness writes"),
)
