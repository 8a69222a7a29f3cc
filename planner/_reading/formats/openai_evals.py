"""openai/evals' event logs: a spec, a final report, and events. A match or metrics event is a score.

From openai/evals at 0041458: evals/record.py (LocalRecorder, record_match, record_metrics).
"""

from __future__ import annotations

from collections import Counter, defaultdict

from .declaration import Format, JsonFile, Log, Sample


def _read(file: JsonFile) -> Log:
    spec = file.first["spec"]
    model = "+".join(spec.get("completion_fns") or [spec.get("model_name", "")])
    log = Log("openai/evals log", file.source.name, model, spec["eval_name"], time=spec.get("created_at", ""))
    runs: defaultdict[str, list[Sample]] = defaultdict(list)
    seen: Counter[tuple[str, str]] = Counter()
    for event in file.records:
        if report := event.get("final_report"):
            log.totals = {("", name): total for name, total in report.items()}
            log.totals["", "correct"] = report.get("accuracy")
        if (item := event.get("sample_id")) is None:
            continue
        own, data = runs[item], event["data"]
        own += [] if own else [Sample(item, {})]
        scores = {"correct": data["correct"]} if event["type"] == "match" else {}
        if event["type"] == "metrics":
            scores = {name: data[name] for name in sorted(data, key=lambda name: isinstance(data[name], str))}
        for name, score in ((name, score) for name, score in scores.items() if score is not None):
            seen[item, name] += 1
            own += [Sample(item, {}, len(own) + 1)] if seen[item, name] > len(own) else []
            own[seen[item, name] - 1].scores["", name] = score
    log.samples = [sample for own in runs.values() for sample in own]
    return log


FORMATS = (Format(lambda first: isinstance(first.get("spec"), dict) and "eval_name" in first["spec"], _read),)
