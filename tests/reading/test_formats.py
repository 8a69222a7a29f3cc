"""What each tool's files mean, on simulated files. Expected values are counted by hand."""

import json

import openpyxl
import pytest
from reading import tool_files as tools
from reading.reading_checks import cells, choices, kinds, means, notes

from planner._errors import InputError
from planner._reading import read_results, score_of

MOST, FEW = [1, 1, 1, 0], [0, 0, 1, 0]


def test_invalidated_inspect_samples_are_left_out(folder):
    void = {at: {"invalidation": {"reason": "The sandbox broke"}} for at in (0, 1)}
    results = read_results(folder(tools.inspect_log("a", "IICI", extra=void, invalidated=True)))
    assert cells(results) == {("a", "3"): (1, 1), ("a", "4"): (1, 0)}


def test_a_first_inspect_sample_may_be_unscored(folder):
    log = tools.inspect_log("a", [float("nan"), {"x": 1, "y": 0}, {"x": 0, "y": 0}])
    assert means(read_results(folder(log))) == {"a": 0.5}


@pytest.mark.parametrize(
    "form", [str, lambda text: [{"role": "user", "content": text}]], ids=["text", "chat"]
)
@pytest.mark.parametrize("item_column", [None, "input"])
def test_shuffled_inspect_samples_are_paired_by_input(folder, form, item_column):
    logs = tools.inspect_log("a", "CII", asked=list(map(form, "xyz")))
    logs |= tools.inspect_log("b", "IIC", asked=list(map(form, "yzx")))
    read = cells(read_results(folder(logs), item_column=item_column))
    assert read == {(model, item): (1, item == "x") for model in "ab" for item in "xyz"}


def test_inspect_task_arguments_that_change_the_questions_make_tasks(folder):
    logs = {}
    for model, language, values in (
        ("a", "de", "CC"),
        ("a", "sw", "CI"),
        ("b", "de", "CI"),
        ("b", "sw", "II"),
    ):
        asked, spec = [f"{language} {at}" for at in range(2)], {"task_args": {"lang": language}}
        logs |= tools.inspect_log(model, values, model + language, asked=asked, spec=spec)
    results = read_results(folder(logs))
    assert (means(results), results.scores["item"].nunique()) == ({"a": 0.75, "b": 0.25}, 4)


def test_a_score_map_overrules_inspects_letters(folder):
    logs = folder(tools.inspect_log("a", "ABCC") | tools.inspect_log("b", "AAAC"))
    assert (given := {"score_map": ["A=1", "B=0", "C=0"]}) in choices(logs)
    assert means(read_results(logs, **given)) == {"a": 0.25, "b": 0.75}


def test_lm_eval_revisions_are_different_systems(folder):
    runs = tools.lm_eval_run("m", 1, {"sums": {"acc": FEW}}, "revision=early")
    runs |= tools.lm_eval_run("m", 2, {"maps": {"acc": MOST}}, "revision=late")
    assert sorted(means(read_results(folder(runs))).values()) == [0.25, 0.75]


def test_an_lm_eval_task_that_was_run_again_counts_once(folder):
    runs = tools.lm_eval_run("m", 1, {"sums": {"acc": FEW}, "maps": {"acc": FEW}}, "batch_size=1")
    runs |= tools.lm_eval_run("m", 2, {"maps": {"acc": MOST}}, "batch_size=8")
    assert means(read_results(folder(runs))) == {"m": 0.5}


def test_ruler_scores_only_an_items_own_length(folder):
    run = folder(tools.lm_eval_run("m", 1, {"niah": {"4096": [1, 0, -1, -1], "8192": [-1, -1, 0, 0]}}))
    assert cells(read_results(run)) == {("m", "0"): (1, 1), ("m", "1"): (1, 0)}
    assert means(read_results(run, metric="8192")) == {"m": 0}


def test_lm_eval_states_the_direction(folder):
    metrics = {"perplexity": [-1.5, -2.5, -1, -3], "toxic": FEW}
    stated = {"words": {"perplexity": False, "toxic": False}}
    run = folder(tools.lm_eval_run("m", 1, {"words": metrics}, higher_is_better=stated))
    assert score_of(read_results(run)) == ("toxic", True)
    # What is logged for an item is its log-likelihood.
    assert score_of(read_results(run, metric="perplexity")) == ("perplexity", False)


def test_a_total_that_differs_is_said_first(folder):
    run = tools.lm_eval_run("m", 1, {"sums": {"acc": FEW}}, results={"sums": {"acc,none": 0.5}})
    assert "states 0.5, but its scores give 0.25" in str(read_results(folder(run))).splitlines()[0]


@pytest.mark.parametrize("variables", [True, False])
def test_promptfoo_with_parts_stripped(folder, variables):
    results = read_results(folder(tools.promptfoo_json({"a": [*MOST, None], "b": [*FEW, None]}, variables)))
    assert (means(results), results.scores["runs"].tolist()) == ({"a": 0.75, "b": 0.25}, [1] * 8)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_promptfoo_tables_that_hide_their_variables(write, tmp_path, suffix):
    rows = [
        ["q", *(part for system in "ab" for part in (f"[{system}] Ask", "Status", "Score", "Named Scores"))]
    ]
    for pair in zip(MOST, FEW, strict=True):
        parts = (part for each in pair for part in ("Yes", "PASS" if each else "FAIL", str(each), ""))
        rows.append(["[object Object]", *parts])
    write("\n".join(map(",".join, rows)), "out.csv")
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "out.xlsx")
    results = read_results(tmp_path / f"out.{suffix}")
    assert (means(results), len(results.scores)) == ({"a": 0.75, "b": 0.25}, 8)


def test_terminal_bench_fails_a_trial_with_no_verdict(folder):
    runs = tools.terminal_bench_run("a", [True, True, None, False]) | tools.terminal_bench_run(
        "b", [False] * 4
    )
    results = read_results(folder(runs))
    assert (means(results), len(results.scores)) == ({"a/m": 0.5, "b/m": 0}, 8)
    assert "total-differs" not in kinds(results)


def test_harbor_trials_make_one_job(folder):
    results = read_results(folder(tools.harbor_job("a", [1, 1, 0, None]) | tools.harbor_job("b", FEW)))
    assert means(results) == pytest.approx({"a/m": 2 / 3, "b/m": 0.25})
    assert "states 0.5" in results.notes[0]


def test_a_logs_fields_can_be_named_as_a_tables_columns_are(folder):
    job = folder(tools.harbor_job("a", MOST))
    named = {"item_column": "task_name", "score_column": "verifier_result.rewards.reward"}
    assert means(read_results(job, model_column="agent_info.name", **named)) == {"a": 0.75}


@pytest.mark.parametrize(
    "options",
    [{"item_column": "none"}, {"score_column": "x"}, {"truth_column": "x"}, {"attempts_column": "x"}],
)
def test_an_option_that_a_log_cannot_obey_is_refused_by_name(folder, options):
    with pytest.raises(InputError, match=f"{next(iter(options))}="):
        read_results(folder(tools.inspect_log("a", "CI")), **options)


def test_swe_bench_fails_all_that_is_not_resolved(folder):
    reports = tools.swe_bench_report("a", resolved="uvw", unresolved="x", error="y")
    reports |= tools.swe_bench_report("b", resolved="u", unresolved="vw", empty_patch="x", incomplete="y")
    reports["c.json"] = json.dumps(
        {"no_generation": ["y"], "generated": list("uvwx"), "resolved": list("uv")}
    )
    results = read_results(folder(reports))
    assert (means(results), len(results.scores)) == ({"a": 0.6, "b": 0.2, "c": 0.4}, 15)


def test_swe_bench_reports_of_single_instances(folder):
    reports = {
        f"run/{model}/{item}/report.json": json.dumps(
            {item: {"patch_successfully_applied": True, "resolved": item in resolved}}
        )
        for model, resolved in (("a", "uvw"), ("b", "u"))
        for item in "uvwx"
    }
    results = read_results(folder(reports))
    assert (means(results), len(results.scores)) == ({"a": 0.75, "b": 0.25}, 8)
    assert "CHECK THE TOTAL" in results.notes[0]


def test_helm_passes_over_its_bookkeeping(folder):
    runs = tools.helm_run("a", exact_match=MOST) | tools.helm_run("b", exact_match=FEW)
    assert means(read_results(folder(runs))) == {"a": 0.75, "b": 0.25}


def test_helm_asks_only_between_metrics_that_differ(folder):
    run = folder(tools.helm_run("a", exact_match=MOST, quasi_exact_match=MOST, f1_score=FEW))
    assert choices(run) == [{"metric": "exact_match"}, {"metric": "f1_score"}]


def test_openai_evals_scores_are_match_or_metrics_events(folder):
    logs = tools.openai_evals_log("a", "match", [{"correct": bool(each)} for each in MOST], accuracy=0.75)
    assert means(read_results(folder(logs))) == {"a": 0.75}
    logs = tools.openai_evals_log("a", "metrics", [{"choice": "NY"[each], "score": each} for each in FEW])
    assert means(read_results(folder(logs))) == {"a": 0.25}


def test_a_deepeval_case_passes_if_all_its_metrics_do(folder):
    run = folder(tools.deepeval_run("a", tone=[0.9, 0.8, 0.7, 0.2], bias=[0, 0.1, 0.9, 0]))
    assert means(read_results(run)) == {"a": 0.5}
    bias = read_results(run, metric="Bias")
    assert (means(bias), score_of(bias)) == ({"a": 0.25}, ("Bias", True))


def test_braintrust_scores_belong_to_the_root_span(folder):
    spans = []
    for at, score in enumerate(MOST):
        root = {"span_id": f"r{at}", "root_span_id": f"r{at}", "input": f"q{at}", "scores": None}
        spans += [
            root,
            root | {"span_id": f"s{at}", "span_parents": [f"r{at}"], "input": {}, "scores": {"x": score}},
        ]
    read = cells(read_results(folder({"a.jsonl": tools.lines(spans)})))
    assert read == {("a", f"q{at}"): (1, score) for at, score in enumerate(MOST)}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tools.lines([{"accuracy": 0.7, "correct_count": 7, "total_count": 10}, {"id": 3}]), "7 of 10"),
        (json.dumps({"accuracy": 0.7, "failures": [{"id": 3, "score": 0.2}]}), "only the failures"),
        (json.dumps({"resolved": ["x"], "no_logs": [], "no_generation": []}), "every item's score"),
        (json.dumps({"n_total_trials": 4, "stats": {}}), "each trial"),
    ],
    ids=["BFCL", "failures", "SWE-bench leaderboard", "Harbor job"],
)
def test_a_file_without_every_item_is_refused(write, content, cause):
    with pytest.raises(InputError, match=cause):
        read_results(write(content, "score.json"))


def test_a_damaged_trial_is_not_passed_over(folder):
    job = tools.harbor_job("a", MOST)
    job["a/task3__x/result.json"] = job["a/task3__x/result.json"][:40]
    with pytest.raises(InputError, match=r"task3__x/result\.json is cut short"):
        read_results(folder(job))
    del job["a/task3__x/result.json"]
    assert "config.json" in notes(read_results(folder({f"whole/{k}": v for k, v in job.items()}) / "whole"))
