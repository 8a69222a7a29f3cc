"""HELM's per_instance_stats.json. A run does not say which metric is its main one.

From crfm-helm 0.5.16: benchmark/metrics/metric.py (PerInstanceStats), metric_name.py and benchmark/runner.py.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from planner._wording.reading import logs as say

from .declaration import Format, JsonFile, Log, Measure, Sample, load

# Stats about the call, which every run has.
BOOKKEEPING = re.compile(
    r"num_|finish_reason|.*(runtime|_cost)|batch_size|prompt_truncated|logprob|max_prob|.*perplexity|bits_per"
)


def _beside(path: Path) -> list[Path]:
    is_helm = path.name.startswith("per_instance_stats")
    return [path.with_name(name) for name in ("run_spec.json", "stats.json")] if is_helm else []


def _measure(stat: dict[str, Any]) -> Measure:
    return str(stat["name"].get("split") or ""), str(stat["name"]["name"])


def _read(file: JsonFile) -> Log:
    spec, totals = [load(path, {}) for path in _beside(file.source.path)] or [{}, {}]
    adapter = spec.get("adapter_spec") or {}
    log = Log(
        "HELM per-instance stats",
        file.source.name,
        adapter.get("model", ""),
        re.sub(r"[,:]?\bmodel(_deployment)?=[^,]*", "", spec.get("name", "")),
        group_option="filter",
        rivals=lambda measure: not BOOKKEEPING.match(measure[1]),
        sparse=True,
        folder=file.source.path.parent if spec else None,
    )
    # Each kind of metric has an entry of its own for the same instance.
    samples: dict[tuple[str, int], Sample] = {}
    perturbed = 0
    for entry in file.records:
        perturbed += bool(entry.get("perturbation"))
        for stat in () if entry.get("perturbation") else entry["stats"]:
            key = entry["instance_id"], entry.get("train_trial_index", entry.get("trial_index", 0))
            sample = samples.setdefault(key, Sample(key[0], {}, key[1]))
            sample.scores[_measure(stat)] = stat.get("mean")
    log.samples = sorted(samples.values(), key=lambda sample: next(iter(sample.scores))[0] != "test")
    for stat in totals:
        if stat["name"].keys() <= {"name", "split"}:
            log.totals[_measure(stat)] = stat.get("mean")
    if perturbed:
        log.notes.append(say.perturbed_left_out(perturbed))
    return log


FORMATS = (
    Format(lambda first: "instance_id" in first and isinstance(first.get("stats"), list), _read, _beside),
)
