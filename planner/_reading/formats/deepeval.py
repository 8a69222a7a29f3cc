"""deepeval's test runs. A case passes if all its metrics do; a metric's own score can be chosen instead.

From deepeval 4.3.7: test_run/test_run.py and test_run/api.py. A case with no name is named by its position.
Which way Bias, Toxicity and Hallucination point depends on the version, so the threshold has to say.
"""

from __future__ import annotations

from .declaration import Format, JsonFile, Log, Measure, Sample, fields_of

OWN_KEYS = {"conversationalTestCases", "metricsScores"}


def _read(file: JsonFile) -> Log:
    run = file.first.get("testRunData") or file.first
    log = Log("deepeval test run", file.source.name)
    cases = [*(run.get("testCases") or ()), *(run.get("conversationalTestCases") or ())]
    questions = {(case["name"], case.get("input")): None for case in cases}
    # Under pytest, cases that one test function asserts share its name.
    names_differ = len({name for name, _ in questions}) == len(questions)
    for case in cases:
        metrics = case.get("metricsData") or case.get("metricsMetadata") or ()
        failed = [metric for metric in metrics if not metric.get("success")]
        errored = bool(failed) and all(metric.get("error") for metric in failed)
        scores: dict[Measure, object] = {("", "success"): "error" if errored else case.get("success")}
        for metric in metrics:
            name = metric.get("name") or metric["metric"]
            score, threshold = metric.get("score"), metric.get("threshold")
            scores["", name] = score
            if None not in (score, threshold, metric.get("success")) and score != threshold:
                log.lower_is_better["", name] = metric["success"] == (score < threshold)
        item = case["name"] if names_differ else f"{case['name']}/{case.get('input')}"
        metadata = case.get("metadata") or case.get("additionalMetadata")
        fields = fields_of(
            file.options, metadata=metadata, case={"name": case["name"], "order": case.get("order")}
        )
        log.samples.append(Sample(item, scores, "", case.get("input") or "", fields))
    if judged := (run.get("testPassed") or 0) + (run.get("testFailed") or 0):
        log.totals["", "success"] = run["testPassed"] / judged
    return log


FORMATS = (Format(lambda run: "testRunData" in run or ("testCases" in run and run.keys() & OWN_KEYS), _read),)
