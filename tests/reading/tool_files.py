"""Simulated output of evaluation tools, laid out as each tool's source writes it.

Each function gives {path: content}, for the `folder` fixture to write.
"""

import io
import json
import zipfile

import openpyxl


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def inspect_log(model, values, name=None, *, asked=None, spec=None, extra=None, **header):
    """An .eval archive. A value of None is unscored, and `extra` adds to the samples at some positions."""
    samples = [
        {
            "id": at + 1,
            "epoch": 1,
            "input": asked[at] if asked else f"Question {at}",
            "scores": {"judge": {"value": value}} if value is not None else {},
        }
        | (extra or {}).get(at, {})
        for at, value in enumerate(values)
    ]
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        about = {"model": model, "task": "quiz"} | (spec or {})
        archive.writestr("header.json", json.dumps({"status": "success", "eval": about} | header))
        summaries = [{key: sample[key] for key in ("id", "epoch", "input", "scores")} for sample in samples]
        archive.writestr("summaries.json", json.dumps(summaries))
        for sample in samples:
            archive.writestr(f"samples/{sample['id']}_epoch_1.json", json.dumps(sample))
    return {f"{name or model}.eval": data.getvalue()}


def lm_eval_run(model, day, tasks, arguments="", **summary):
    """`tasks` maps each task to {metric: a value for each item}."""
    time = f"2026-03-0{day}T10-00-00.000001"
    about = {"results": {}, "configs": {}, "model_name": model, "config": {"model_args": arguments}}
    files = {f"{model}/results_{time}.json": json.dumps(about | summary)}
    for task, metrics in tasks.items():
        files[f"{model}/samples_{task}_{time}.jsonl"] = lines(
            {"doc_id": at, "doc": {}, "filter": "none", "metrics": list(metrics), "doc_hash": f"{task}{at}"}
            | dict(zip(metrics, values, strict=True))
            for at, values in enumerate(zip(*metrics.values(), strict=True))
        )
    return files


def promptfoo_json(systems, variables=True):
    """With the grading stripped. An outcome of None is an error."""
    results = [
        {
            "provider": {"id": provider},
            "prompt": {"label": "Answer"},
            "promptIdx": column,
            "testIdx": at,
            "vars": {"q": f"Question {at}"} if variables else {},
            "success": bool(passed),
            "score": int(bool(passed)),
            "namedScores": {},
            "gradingResult": None,
            "failureReason": {1: 0, 0: 1, None: 2}[passed],
        }
        | ({} if passed else {"error": "It did not pass"})
        for column, (provider, outcomes) in enumerate(systems.items())
        for at, passed in enumerate(outcomes)
    ]
    return {"out.json": json.dumps({"results": {"version": 3, "results": results}})}


def terminal_bench_run(agent, verdicts):
    trials = [
        {
            "task_id": f"task{at}",
            "trial_name": f"task{at}.1-of-1",
            "is_resolved": verdict,
            "parser_results": {f"test_{at}": "passed" if verdict else "failed"},
            "recording_path": None,
        }
        for at, verdict in enumerate(verdicts)
    ]
    accuracy = sum(map(bool, verdicts)) / len(verdicts)
    return {
        f"{agent}/results.json": json.dumps({"results": trials, "accuracy": accuracy}),
        f"{agent}/run_metadata.json": json.dumps({"agent_name": agent, "model_name": "m"}),
        f"{agent}/task0/task0.1-of-1/results.json": json.dumps(trials[0]),
        f"{agent}/task0/task0.1-of-1/agent-logs/debug.json": json.dumps([{"id": 1, "score": 0}] * 3),
    }


def harbor_job(agent, rewards):
    mean = sum(filter(None, rewards)) / len(rewards)
    stats = {"evals": {f"{agent}__m__bench": {"metrics": [{"mean": mean}]}}}
    files = {f"{agent}/result.json": json.dumps({"n_total_trials": len(rewards), "stats": stats})}
    for at, reward in enumerate(rewards):
        files[f"{agent}/task{at}__x/config.json"] = json.dumps({"timeout_multiplier": 1})
        files[f"{agent}/task{at}__x/result.json"] = json.dumps(
            {
                "task_name": f"task{at}",
                "trial_name": f"task{at}__x",
                "source": "bench",
                "agent_info": {"name": agent, "model_info": {"name": "m"}},
                "verifier_result": None if reward is None else {"rewards": {"reward": reward}},
            }
        )
    return files


def swe_bench_report(agent, **ids):
    lists = {f"{outcome}_ids": list(each) for outcome, each in ids.items()}
    return {f"{agent}.json": json.dumps({"total_instances": sum(map(len, ids.values()))} | lists)}


def helm_run(model, **metrics):
    def stat(name, mean):
        return {"name": {"name": name, "split": "test"}, "count": 1, "mean": mean}

    entries = [
        {
            "instance_id": f"id{at}",
            "train_trial_index": 0,
            "stats": [stat("num_references", 4), stat(name, value)],
        }
        for name, values in metrics.items()
        for at, value in enumerate(values)
    ]
    spec = {"name": f"quiz:model={model}", "adapter_spec": {"model": model}}
    totals = [stat(name, sum(values) / len(values)) for name, values in metrics.items()]
    contents = {"per_instance_stats": entries, "run_spec": spec, "stats": totals}
    return {f"{model}/{name}.json": json.dumps(content) for name, content in contents.items()}


def openai_evals_log(model, kind, events, **report):
    records = [{"spec": {"completion_fns": [model], "eval_name": "quiz.dev.v0"}}, {"final_report": report}]
    for at, data in enumerate(events):
        event = {"run_id": "r", "sample_id": f"quiz.dev.{at}"}
        records += [
            event | {"type": "sampling", "data": {"sampled": "x"}},
            event | {"type": kind, "data": data},
        ]
    return {f"{model}.jsonl": lines(records)}


def deepeval_run(name, tone, bias):
    """Tone passes at 0.5 or more, and Bias at 0.5 or less."""
    cases = [
        {
            "name": f"test_case_{at}",
            "input": f"Question {at}",
            "success": good >= 0.5 >= bad,
            "metricsData": [
                {"name": "Tone", "threshold": 0.5, "success": good >= 0.5, "score": good},
                {"name": "Bias", "threshold": 0.5, "success": bad <= 0.5, "score": bad},
            ],
        }
        for at, (good, bad) in enumerate(zip(tone, bias, strict=True))
    ]
    passed = sum(case["success"] for case in cases)
    run = {"testCases": cases, "testPassed": passed, "testFailed": len(cases) - passed}
    return {f"{name}.json": json.dumps({"testRunData": run})}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return {"book.xlsx": data.getvalue()}
