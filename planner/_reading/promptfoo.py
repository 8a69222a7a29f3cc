"""promptfoo's JSON output. Each provider and prompt is a system, each test an item, and repeats are runs."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from .log import Log, Measure, Sample
from .options import Options

ERROR_REASON = 2
LONGEST_PROMPT_NAME = 60


@dataclass
class Outcome:
    """One output. `column` tells apart systems, and `checks` tests, that are otherwise alike."""

    provider: str
    prompt: str
    column: Hashable
    variables: Mapping[str, Any]
    # None if it ended in an error, which promptfoo records as a score of 0.
    passed: bool | None
    score: object = None
    named_scores: Mapping[str, Any] = field(default_factory=dict)
    description: str = ""
    checks: str = ""
    metadata: Any = None


def is_promptfoo_result(record: Any) -> bool:
    return (
        isinstance(record, dict)
        and {"success", "prompt", "vars"} <= record.keys()
        and "namedScores" in record
    )


def promptfoo_summary(document: Any) -> dict[str, Any] | None:
    """The part of an output file that has the results. The oldest versions wrote it on its own."""
    for part in (document, document.get("results")) if isinstance(document, dict) else ():
        if not isinstance(part, dict) or not isinstance(part.get("results"), list):
            continue
        if {"version", "stats", "table"} <= part.keys() or any(map(is_promptfoo_result, part["results"][:1])):
            return part
    return None


def read_promptfoo(summary: dict[str, Any], file: str, options: Options) -> Log:
    # In the older layout only the table says which test a result belongs to.
    outcomes = (
        _table_outcomes(summary["table"]) if summary.get("table") else _result_outcomes(summary["results"])
    )
    return promptfoo_log(list(outcomes), file, "promptfoo JSON", options)


def _result_outcomes(results: Iterable[Any]) -> Iterator[Outcome]:
    for result in sorted(results, key=lambda result: (result.get("testIdx", 0), result.get("promptIdx", 0))):
        provider, prompt = result.get("provider") or {}, result["prompt"]
        yield _outcome(
            result,
            result.get("testCase") or {},
            provider=provider.get("label") or provider.get("id", ""),
            prompt=prompt.get("label") or prompt.get("display", ""),
            column=result.get("promptIdx"),
            variables=result.get("vars") or {},
            passed=bool(result["success"]),
            ungraded=bool(result.get("error")) and not result.get("gradingResult"),
        )


def _table_outcomes(table: dict[str, Any]) -> Iterator[Outcome]:
    head, body = table["head"], table["body"]
    records_grading = any(output and output.get("gradingResult") for row in body for output in row["outputs"])
    for row in body:
        test = row.get("test") or {}
        for column, (prompt, output) in enumerate(zip(head["prompts"], row["outputs"], strict=False)):
            if output:
                yield _outcome(
                    output,
                    test,
                    provider=prompt.get("provider", ""),
                    prompt=prompt.get("label") or prompt.get("display", ""),
                    column=column,
                    variables=test.get("vars") or dict(zip(head["vars"], row["vars"], strict=False)),
                    passed=bool(output["pass"]),
                    ungraded=records_grading and not output["pass"] and not output.get("gradingResult"),
                )


def _outcome(
    result: dict[str, Any], test: dict[str, Any], *, passed: bool, ungraded: bool, **known: Any
) -> Outcome:
    components = (result.get("gradingResult") or {}).get("componentResults") or ()
    failed = [component for component in components if component and not component.get("pass")]
    grader_broke = bool(failed) and all((part.get("metadata") or {}).get("graderError") for part in failed)
    errored = not passed and (ungraded or grader_broke or result.get("failureReason") == ERROR_REASON)
    return Outcome(
        passed=None if errored else passed,
        score=result.get("score"),
        named_scores=result.get("namedScores") or {},
        description=test.get("description") or "",
        checks=json.dumps(test.get("assert") or [], sort_keys=True),
        metadata=test.get("metadata"),
        **known,
    )


def promptfoo_log(outcomes: list[Outcome], file: str, format: str, options: Options) -> Log:
    log = Log(file, format)
    one_prompt = len({outcome.prompt for outcome in outcomes}) == 1
    systems = _numbered((_system_name(o, one_prompt), (o.column, o.prompt)) for o in outcomes)
    items = _numbered((_item_name(o), (o.description, o.checks)) for o in outcomes)
    runs: Counter[tuple[str, str]] = Counter()
    for outcome, system, item in zip(outcomes, systems, items, strict=True):
        runs[system, item] += 1
        scores: dict[Measure, object] = {}
        if outcome.passed is not None:
            scores = {("", "pass"): outcome.passed, ("", "score"): outcome.score}
            scores |= {
                ("", name): value for name, value in outcome.named_scores.items() if ("", name) not in scores
            }
        test = {"description": outcome.description}
        fields = log.pick_fields(options, vars=outcome.variables, metadata=outcome.metadata, test=test)
        problem = "error" if outcome.passed is None else "unscored"
        log.samples.append(Sample(system, item, str(runs[system, item]), scores, fields, problem))
    if len(set(runs.values())) > 1:
        log.notes.append(
            "Some tests occur more often than others. Tests that cannot be told apart count as runs of one "
            "item; give them different descriptions if they are different items."
        )
    return log


def _system_name(outcome: Outcome, one_prompt: bool) -> str:
    prompt = " ".join(outcome.prompt.split())
    prompt = prompt if len(prompt) <= LONGEST_PROMPT_NAME else f"{prompt[:LONGEST_PROMPT_NAME]}…"
    if not outcome.provider:
        return prompt or "system"
    return outcome.provider if one_prompt else f"[{outcome.provider}] {prompt}"


def _item_name(outcome: Outcome) -> str:
    """From the test's variables, so that it matches across files whatever the order of the tests."""
    texts = {
        name: value
        if isinstance(value, str)
        else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        for name, value in sorted(outcome.variables.items())
        if not name.startswith("_") and name != "sessionId"  # These are set anew on every run.
    }
    return (
        ", ".join(f"{name}={text.strip()}" for name, text in texts.items() if text)
        or outcome.description
        or "test"
    )


def _numbered(entries: Iterable[tuple[str, Hashable]]) -> list[str]:
    """Add #2, #3 and so on where one name stands for different things."""
    things: defaultdict[str, dict[Hashable, int]] = defaultdict(dict)
    numbers = [(name, things[name].setdefault(thing, len(things[name]) + 1)) for name, thing in entries]
    return [name if number == 1 else f"{name} #{number}" for name, number in numbers]
