"""Terminal-Bench's results.json. A trial with no verdict fails, as in its own accuracy.

From terminal-bench 0.2.18: harness/models.py (BenchmarkResults, RunMetadata).
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

from .declaration import Format, JsonFile, Log, Sample, companion, fields_of, having, load

_is_trial = having("task_id", "trial_name", "is_resolved")


def _is_run(run: dict[str, Any]) -> bool:
    trials = run.get("results")
    return isinstance(trials, list) and any(
        isinstance(trial, dict) and _is_trial(trial) for trial in trials[:1]
    )


def _metadata(path: Path) -> list[Path]:
    return [path.with_name("run_metadata.json")] if path.name == "results.json" else []


def _read(file: JsonFile) -> Log:
    about: dict[str, Any] = next((load(path, {}) for path in _metadata(file.source.path)), {})
    samples = [
        Sample(
            trial["task_id"],
            {("", "is_resolved"): "no verdict" if trial["is_resolved"] is None else trial["is_resolved"]},
            trial["trial_name"],
            fields=fields_of(file.options, trial=trial | {"parser_results": None}),
        )
        for trial in file.first["results"]
    ]
    return Log(
        "Terminal-Bench results",
        file.source.name,
        "/".join(filter(None, (about.get("agent_name"), about.get("model_name")))),
        samples=samples,
        totals={("", "is_resolved"): file.first.get("accuracy")},
        words={"no verdict": 0.0},
        folder=file.source.path.parent if about else None,
    )


FORMATS = (
    Format(_is_run, _read, _metadata),
    companion(
        lambda t: _is_trial(t) and "recording_path" in t, "Terminal-Bench", "the whole run's results.json"
    ),
)
