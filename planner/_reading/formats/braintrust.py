"""Braintrust's experiment events. Each is a span: the root has the case's input, and any may have scores.

From braintrust 0.48.1: framework.py (a span for each scorer) and _generated_types.py (ExperimentEvent).
"""

from __future__ import annotations

import json

from .declaration import Format, JsonFile, Log, Measure, Sample, fields_of, having


def _read(file: JsonFile) -> Log:
    spans = list(file.records)
    scores: dict[str, dict[Measure, object]] = {span["root_span_id"]: {} for span in spans}
    for span in spans:
        scores[span["root_span_id"]] |= {
            ("", name): value for name, value in (span.get("scores") or {}).items()
        }
    samples = [
        Sample(
            asked if isinstance(asked := root.get("input"), str) else json.dumps(asked, sort_keys=True),
            scores[root["root_span_id"]],
            root["root_span_id"],
            fields=fields_of(file.options, span=root | {"scores": None}),
            problem="error" if root.get("error") else "unscored",
        )
        for root in spans
        if root.get("is_root", not root.get("span_parents"))
    ]
    return Log("Braintrust events", file.source.name, samples=samples, rivals=lambda measure: True)


FORMATS = (Format(having("span_id", "root_span_id", "input", "scores"), _read),)
