"""lm-evaluation-harness samples: a file for each task, with a line for each item and filter."""

from __future__ import annotations

import glob
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from planner._errors import InputError

from .json_text import parse_json
from .log import Log, Sample
from .options import Options
from .sources import Source, load_bytes
from .text import as_utf8
from .wording import listing

TIME = r"\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d(?:\.\d+)?"
SAMPLES_NAME = re.compile(rf"samples_(?P<task>.+)_(?P<time>{TIME})")
# Before 0.4.6 a line does not list its metrics, so they are whatever else it holds.
NOT_METRICS = frozenset(
    (
        "doc_id",
        "doc",
        "target",
        "arguments",
        "resps",
        "filtered_resps",
        "doc_hash",
        "prompt_hash",
        "target_hash",
    )
)


def is_lm_eval_sample(record: Any) -> bool:
    return (
        isinstance(record, dict)
        and "doc_id" in record
        and ("filtered_resps" in record or "resps" in record or ("metrics" in record and "filter" in record))
    )


def is_lm_eval_summary(document: Any) -> bool:
    return (
        isinstance(document, dict)
        and isinstance(document.get("results"), dict)
        and bool({"configs", "versions", "n-shot"} & document.keys())
    )


def read_lm_eval(records: Iterable[Any], source: Source, options: Options) -> Log:
    named = SAMPLES_NAME.search(source.path.name)
    log = Log(source.name, "lm-evaluation-harness samples", "filter", task=named["task"] if named else "")
    summary = _summary_beside(source, named["time"]) if named else {}
    folder = PurePosixPath(source.name).parent
    log.origin = str(folder / f"{named['time']}.jsonl") if named else ""
    model = summary.get("model_name") or _model_without_summary(source, named["time"] if named else "", log)
    config = (summary.get("configs") or {}).get(log.task) or {}
    filters = [entry["name"] for entry in config.get("filter_list") or ()] or ["none"]
    configured = [entry.get("metric") for entry in config.get("metric_list") or ()]
    samples: dict[tuple[str, int], Sample] = {}
    lines_seen: Counter[tuple[str, object]] = Counter()
    unusable: dict[str, None] = {}
    for record in records:
        item = str(record["doc_id"])
        earlier = lines_seen[item, record.get("filter")]
        lines_seen[item, record.get("filter")] += 1
        # Older versions do not name the filter, but write the filters one after another.
        unnamed = filters[earlier] if earlier < len(filters) else f"filter {earlier + 1}"
        key = (item, earlier if "filter" in record else 0)
        if key not in samples:
            fields = log.pick_fields(options, doc=record.get("doc"))
            samples[key] = Sample(model, item, "1", {}, fields, fingerprint=record.get("doc_hash", ""))
        metrics = record.get("metrics") or [
            name for name in record if name not in NOT_METRICS and name != "filter"
        ]
        for metric in dict.fromkeys(name for name in [*configured, *metrics] if name in metrics):
            if isinstance(record.get(metric), list | dict):
                unusable[metric] = None
            else:
                samples[key].scores[record.get("filter", unnamed), metric] = record.get(metric)
    log.samples = list(samples.values())
    _explain_metrics(log, list(unusable), config, options)
    evaluated = ((summary.get("n-samples") or {}).get(log.task) or {}).get("effective", 0)
    if len(samples) < evaluated:
        log.notes.append(f"Holds only {len(samples):,} of the {evaluated:,} items that were evaluated.")
    return log


def _summary_beside(source: Source, time: str) -> dict[str, Any]:
    """The results file of the same run, which alone names the model."""
    for path in sorted(source.path.parent.glob(f"*{glob.escape(time)}.json")):
        if path != source.path and path.is_file():
            summary = Source(path, path.name, path.stat().st_size, found_in_folder=True)
            document = parse_json(as_utf8(load_bytes(summary), path.name, []), path.name)
            if is_lm_eval_summary(document):
                return dict(document)
    return {}


def _model_without_summary(source: Source, time: str, log: Log) -> str:
    log.notes.append(
        "Its results_*.json, which names the model, is not beside it, so the name is from the path."
    )
    folder = str(PurePosixPath(source.name).parent)
    if folder != ".":
        return folder.replace("__", "/")
    return f"run {time}" if time else source.name


def _explain_metrics(log: Log, unusable: list[str], config: dict[str, Any], options: Options) -> None:
    if options.metric in unusable and not options.task:
        raise InputError(
            f"In {log.file}, '{options.metric}' is computed over the whole set and has no score for each "
            "item. Choose a metric that is a mean over items, such as acc or exact_match."
        )
    if unusable and options.metric is None:
        log.notes.append(f"Left out the metrics that have no score for each item: {listing(unusable)}.")
    usable = {metric for sample in log.samples[:1] for _, metric in sample.scores}
    for entry in config.get("metric_list") or ():
        if entry.get("metric") in usable and entry.get("higher_is_better") is False:
            log.notes.append(
                f"Lower is better for '{entry['metric']}', but comparisons put higher scores first."
            )
