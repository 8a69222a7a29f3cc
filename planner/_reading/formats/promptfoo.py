"""promptfoo's JSON output. Each provider and prompt is a system, each test an item, and repeats are runs.

From promptfoo 0.121.20: ResultFailureReason, and the settings PROMPTFOO_STRIP_TEST_VARS and
PROMPTFOO_STRIP_GRADING_RESULT, which empty those fields. Older layouts are as 0.58 and 0.117 wrote them.
"""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from planner._wording.reading import logs as say

from ..files.json_text import flatten
from .declaration import Format, JsonFile, Log, Measure, Sample, having

FAILED_ASSERTION, ERROR = 1, 2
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
    position: object = ""


_is_result = having("success", "prompt", "namedScores")


def _summary(document: dict[str, Any]) -> dict[str, Any] | None:
    """The part of an output file that has the results. The oldest versions wrote it on its own."""
    for part in (document, document.get("results")):
        if isinstance(part, dict) and isinstance(results := part.get("results"), list):
            starts_well = results and isinstance(results[0], dict) and _is_result(results[0])
            if starts_well or {"version", "stats", "table"} <= part.keys():
                return part
    return None


def _read(file: JsonFile) -> Log:
    summary = _summary(file.first) or {"results": file.records}
    # In the older layout only the table says which test a result belongs to.
    outcomes = (
        _table_outcomes(summary["table"]) if summary.get("table") else _result_outcomes(summary["results"])
    )
    log = log_of(list(outcomes), file.source.name, "promptfoo JSON")
    counts = [(summary.get("stats") or {}).get(name, 0) for name in ("successes", "failures", "errors")]
    log.totals["", "pass"] = counts[0] / sum(counts) if any(counts) else None
    return log


def _result_outcomes(results: Iterable[Any]) -> Iterator[Outcome]:
    for result in sorted(results, key=lambda result: (result.get("testIdx", 0), result.get("promptIdx", 0))):
        provider, prompt = result.get("provider") or {}, result["prompt"]
        yield _outcome(
            result,
            result.get("testCase") or {},
            provider=provider.get("label") or provider.get("id", ""),
            prompt=prompt.get("label") or prompt.get("display", ""),
            column=result.get("promptIdx"),
            position=result.get("testIdx", ""),
            variables=result.get("vars") or {},
            passed=bool(result["success"]),
            ungraded=bool(result.get("error")) and not result.get("gradingResult"),
        )


def _table_outcomes(table: dict[str, Any]) -> Iterator[Outcome]:
    head, body = table["head"], table["body"]
    records_grading = any(output and output.get("gradingResult") for row in body for output in row["outputs"])
    for position, row in enumerate(body):
        test = row.get("test") or {}
        for column, (prompt, output) in enumerate(zip(head["prompts"], row["outputs"], strict=False)):
            if output:
                yield _outcome(
                    output,
                    test,
                    provider=prompt.get("provider", ""),
                    prompt=prompt.get("label") or prompt.get("display", ""),
                    column=column,
                    position=position,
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
    reason = result.get("failureReason")
    errored = not passed and (grader_broke or reason == ERROR or (ungraded and reason != FAILED_ASSERTION))
    return Outcome(
        passed=None if errored else passed,
        score=result.get("score"),
        named_scores=result.get("namedScores") or {},
        description=test.get("description") or "",
        checks=json.dumps(test.get("assert") or [], sort_keys=True),
        metadata=test.get("metadata"),
        **known,
    )


def log_of(outcomes: list[Outcome], file: str, format: str) -> Log:
    log = Log(format, file)
    one_prompt = len({outcome.prompt for outcome in outcomes}) == 1
    systems = _numbered((_system_name(o, one_prompt), (o.column, o.prompt)) for o in outcomes)
    described = len({outcome.description for outcome in outcomes}) > 1
    names = [_variables(o) or (o.description if described else "") for o in outcomes]
    if unclear := [at for at, name in enumerate(names) if not name or "[object Object]" in name]:
        log.notes.append(say.tests_by_position())
    for at in unclear:
        names[at] = f"test {outcomes[at].position}"
    items = _numbered((name, (o.description, o.checks)) for name, o in zip(names, outcomes, strict=True))
    runs: Counter[tuple[str, str]] = Counter()
    for outcome, system, item in zip(outcomes, systems, items, strict=True):
        runs[system, item] += 1
        scores: dict[Measure, object] = {}
        if outcome.passed is not None:
            scores = {("", "pass"): outcome.passed, ("", "score"): outcome.score}
            scores |= {
                ("", name): value for name, value in outcome.named_scores.items() if ("", name) not in scores
            }
        test = {"description": outcome.description, "testIdx": outcome.position}
        fields = flatten({"vars": dict(outcome.variables), "metadata": outcome.metadata or {}, "test": test})
        fields |= {"log.provider": outcome.provider or "system", "log.prompt": outcome.prompt}
        problem = "error" if outcome.passed is None else "unscored"
        log.samples.append(Sample(item, scores, runs[system, item], "", fields, problem, system))
    if len(set(runs.values())) > 1:
        log.notes.append(say.tests_repeat_unevenly())
    return log


def _system_name(outcome: Outcome, one_prompt: bool) -> str:
    prompt = " ".join(outcome.prompt.split())
    prompt = prompt if len(prompt) <= LONGEST_PROMPT_NAME else f"{prompt[:LONGEST_PROMPT_NAME]}…"
    if not outcome.provider:
        return prompt or "system"
    return outcome.provider if one_prompt else f"[{outcome.provider}] {prompt}"


def _variables(outcome: Outcome) -> str:
    """An item is named by these, so that it matches across files whatever the order of the tests."""
    texts = {
        name: value
        if isinstance(value, str)
        else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        for name, value in sorted(outcome.variables.items())
        if not name.startswith("_") and name != "sessionId"  # These are set anew on every run.
    }
    return ", ".join(f"{name}={text.strip()}" for name, text in texts.items() if text)


def _numbered(entries: Iterable[tuple[str, Hashable]]) -> list[str]:
    """Add #2, #3 and so on where one name stands for different things."""
    things: defaultdict[str, dict[Hashable, int]] = defaultdict(dict)
    numbers = [(name, things[name].setdefault(thing, len(things[name]) + 1)) for name, thing in entries]
    return [name if number == 1 else f"{name} #{number}" for name, number in numbers]


FORMATS = (Format(lambda first: _is_result(first) or _summary(first), _read),)
