"""Inspect AI logs, as .eval archives and as JSON. Epochs are runs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from planner._wording.numbers import counted

from .archive import Archive
from .column import cell_text
from .json_text import parse_json
from .log import Log, Measure, Sample, wanted_fields
from .options import Options
from .progress import Advance

HEADERS = ("header.json", "_journal/start.json")
SUMMARIES = "summaries.json"
# Correct, partial, incorrect and no answer, with the values that Inspect's own metrics give them.
LETTERS = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}
# Summaries shorten long inputs, so only their start can be compared with a full log's.
FINGERPRINT_LENGTH = 200


def is_inspect_log(document: Any) -> bool:
    return (
        isinstance(document, dict) and isinstance(document.get("eval"), dict) and "task" in document["eval"]
    )


def is_inspect_index(document: Any) -> bool:
    """The listings that Inspect writes beside its logs."""
    if not isinstance(document, dict) or not document:
        return False
    return "eval_set_id" in document or all(name.endswith((".eval", ".json")) for name in document)


def is_inspect_archive(archive: Archive) -> bool:
    return any(name in archive.entries for name in HEADERS)


def read_inspect_archive(archive: Archive, options: Options, advance: Advance) -> Log:
    header = parse_json(archive.read(next(name for name in HEADERS if name in archive.entries)), archive.name)
    # Summaries have the scores without the transcripts, but their metadata is shortened or absent.
    if SUMMARIES in archive.entries and not wanted_fields(options):
        return read_inspect_log(
            header, parse_json(archive.read(SUMMARIES), archive.name), archive.name, options
        )
    return read_inspect_log(header, _full_samples(archive, advance), archive.name, options)


def _full_samples(archive: Archive, advance: Advance) -> Iterator[Any]:
    names = [name for name in archive.entries if name.startswith("samples/") and name.endswith(".json")]
    archive.check_size(names)
    for done, name in enumerate(names):
        advance(done / len(names))
        yield parse_json(archive.read(name), archive.name)


def read_inspect_log(header: dict[str, Any], samples: Iterable[Any], file: str, options: Options) -> Log:
    spec, status = header["eval"], header.get("status", "started")
    log = Log(
        file,
        "Inspect log",
        task=spec["task"],
        attempt_id=spec.get("task_id", ""),
        finished=status == "success",
    )
    headline = (header.get("results") or {}).get("headline") or {}
    first = [headline.get("scorer", ""), *(scorer["name"] for scorer in spec.get("scorers") or ())]
    # A sample that was run again is logged again, and the later record stands.
    latest = {}
    for sample in samples:
        scores = sample.get("scores") or ({"score": sample["score"]} if sample.get("score") else {})
        question = sample.get("input")
        latest[str(sample["id"]), sample.get("epoch", 1)] = Sample(
            model=spec["model"],
            item=cell_text(sample["id"]),
            run=str(sample.get("epoch", 1)),
            scores=_measures({name: scores[name] for name in [*first, *scores] if name in scores}),
            fields=log.pick_fields(options, metadata=sample.get("metadata")),
            problem="error" if sample.get("error") else "unscored",
            fingerprint=" ".join(question.split())[:FINGERPRINT_LENGTH] if isinstance(question, str) else "",
        )
    log.samples = list(latest.values())
    if not log.finished:
        log.notes.append(
            f"The evaluation did not finish ('{status}'), and logged {counted(len(latest), 'sample')}."
        )
    if scored_errors := sum(sample.problem == "error" and bool(sample.scores) for sample in log.samples):
        log.notes.append(f"Kept the scores that Inspect gave to {counted(scored_errors, 'errored sample')}.")
    reducers = (spec.get("config") or {}).get("epochs_reducer") or ["mean"]
    if "mean" not in reducers:
        log.notes.append(f"Epochs are averaged here, so the score differs from the log's '{reducers[0]}'.")
    return log


def _measures(scores: dict[str, Any]) -> dict[Measure, object]:
    measures: dict[Measure, object] = {}
    for scorer, score in scores.items():
        value = score["value"]
        parts = (
            dict(enumerate(value))
            if isinstance(value, list)
            else value
            if isinstance(value, dict)
            else {"": value}
        )
        for key, part in parts.items():
            measures[scorer, str(key)] = LETTERS.get(part, part) if isinstance(part, str) else part
    return measures
