"""Strata, difficulty, prompts, a judge and predictions, in small simulated files worked out by hand."""

import pickle

import numpy as np
import pandas as pd
import pytest
from reading import tool_files as tools
from reading.reading_checks import cells, choices, kinds, means

from planner._errors import InputError
from planner._reading import (
    item_labels_of,
    judge_scores_of,
    missing_of,
    predictions_of,
    prompt_scores_of,
    read_results,
    systems_with_numbers,
    votes_of,
)

PROMPTS = "model,item,prompt,score\n" + "".join(
    f"{model},{item},{prompt},{int(prompt == 'p' or (model, item) == ('a', 1))}\n"
    for model in "ab"
    for item in (1, 2)
    for prompt in "pq"
)
JUDGED = "model,item,human,judge\na,1,1,1\na,2,,0\na,3,0,1\nb,1,0,0\nb,2,,1\nb,3,1,1\n"


def labels(results, role="stratum"):
    return dict(zip(results.scores["item"].cat.categories, item_labels_of(results, role), strict=True))


def by_system(frame):
    return frame.groupby("model", observed=True)["mean"].agg(list).to_dict()


def test_nothing_is_there_unless_it_is_named(write):
    results = read_results(write("item,stratum,difficulty,score\n1,x,easy,1\n2,y,hard,0\n"))
    assert item_labels_of(results, "stratum") is item_labels_of(results, "difficulty") is None
    assert all(get(results) is None for get in (prompt_scores_of, judge_scores_of, predictions_of, votes_of))


@pytest.mark.parametrize(
    "table",
    [
        "model,item,kind,level,score\na,1,tax,hard,1\na,2,law,,0\nb,1,Tax,hard,1\nb,2,,,1\n",
        "item,kind,level,a,b\n1,tax,hard,1,1\n2,law,,0,1\n",
        "model,item,kind,level,passes,runs\na,1,tax,hard,2,2\na,2,law,,0,2\nb,1,tax,hard,2,2\nb,2,law,,2,2\n",
    ],
    ids=["long", "wide", "counts"],
)
@pytest.mark.parametrize("load", [str, pd.read_csv])
def test_each_item_has_a_stratum_and_perhaps_a_difficulty(write, table, load):
    results = read_results(load(write(table)), stratum_column="kind", difficulty_column="level")
    results = pickle.loads(pickle.dumps(results))
    assert means(results) == {"a": 0.5, "b": 1}
    assert labels(results) == {"1": "tax", "2": "law"}
    assert list(item_labels_of(results, "stratum").categories) == ["tax", "law"]
    assert item_labels_of(results, "difficulty").codes.tolist() == [0, -1]
    assert "stratum from 'kind'" in str(results)
    assert "by stratum: 'tax' (1) and 'law' (1)" in str(results)


def test_ids_that_restart_in_each_stratum_are_kept_apart(write):
    results = read_results(write("id,kind,score\n1,x,1\n2,x,1\n1,y,0\n2,y,1\n"), stratum_column="kind")
    assert labels(results) == {"x/1": "x", "x/2": "x", "y/1": "y", "y/2": "y"}
    assert "ids-restart-in-strata" in kinds(results)


@pytest.mark.parametrize(
    "table",
    [
        "id,kind,score\n1,x,1\n2,x,1\n3,y,0\n4,y,1\n1,y,0\n",
        "id,kind,run,score\n1,x,1,1\n1,y,2,1\n",
        "model,id,kind,score\na,1,x,1\nb,1,y,1\n",
    ],
)
def test_a_stray_second_stratum_is_not_a_restart(write, table):
    with pytest.raises(InputError, match="'1' has two strata"):
        read_results(write(table), stratum_column="kind")


@pytest.mark.parametrize(
    ("name", "part"),
    [("{0}/{1}", "file"), ("{0}/{1}", "filename"), ("{1}/{0}", "folder"), ("{0}_{1}", "fileend")],
)
def test_files_as_strata(folder, name, part):
    rows = {("old", "tax"): "1,1", ("old", "law"): "1,0", ("new", "tax"): "1,1", ("new", "law"): "1,1"}
    files = {f"{name.format(*key)}.csv": f"id,score\n{row}\n2,1\n" for key, row in rows.items()}
    results = read_results(folder(files), stratum_column=part)
    assert means(results) == {"old": 0.75, "new": 1}
    assert labels(results) == {f"{kind}/{n}": kind for kind in ("tax", "law") for n in (1, 2)}


@pytest.mark.parametrize("name", ["{}.csv", "{}/results.csv"])
def test_a_wide_file_for_each_stratum(folder, name):
    files = {name.format("tax"): "id,a,b\n1,1,0\n2,1,1\n", name.format("law"): "id,a,b\n1,0,0\n2,1,1\n"}
    results = read_results(folder(files), stratum_column="file")
    assert (means(results), sorted(labels(results).values())) == (
        {"a": 0.75, "b": 0.5},
        ["law", "law", "tax", "tax"],
    )


def test_tasks_and_fields_of_logs_as_strata(folder, tmp_path):
    source = folder(tools.lm_eval_run("m", 1, {"sums": {"acc": [1, 1]}, "maps": {"acc": [0]}}))
    results = read_results(source, stratum_column="task")
    assert labels(results) == {"sums/0": "sums", "sums/1": "sums", "maps/0": "maps"}
    assert "pooled" not in kinds(results)
    extra = {at: {"metadata": {"kind": kind, "level": at}} for at, kind in enumerate(["tax", "law"])}
    source = folder(tools.inspect_log("n", "CI", extra=extra)) / "n.eval"
    results = read_results(source, stratum_column="kind", difficulty_column="level")
    assert (labels(results), labels(results, "difficulty")) == (
        {"1": "tax", "2": "law"},
        {"1": "0", "2": "1"},
    )


def test_items_with_no_cluster_stay_alone_when_clusters_are_split_by_stratum(write):
    path = write("id,kind,doc,score\n1,x,d,1\n2,x,d,1\n3,y,d,0\n4,y,,1\n5,y,,1\n")
    results = read_results(path, stratum_column="kind", cluster_column="kind+doc")
    assert results.scores["cluster"].cat.codes.tolist() == [0, 0, 1, 2, 3]


def test_each_prompt_weighs_the_same(write):
    results = read_results(
        write("item,template,score\n1,p,1\n1,p,1\n1,p,1\n1,q,0\n"), prompt_column="template"
    )
    assert prompt_scores_of(results)[["prompt", "runs", "mean"]].to_numpy().tolist() == [
        ["p", 3, 1],
        ["q", 1, 0],
    ]
    assert results.scores[["runs", "mean", "sum_squares"]].to_numpy().tolist() == [[4, 0.5, 1]]


@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({"t.csv": PROMPTS}, {"prompt_column": "prompt"}),
        ({"t.csv": "item,judge,a,b\n1,p,1,1\n1,q,1,0\n2,p,1,1\n2,q,0,0\n"}, {"prompt_column": "judge"}),
        ({"t.csv": "model,item,p,q\na,1,1,1\na,2,1,0\nb,1,1,0\nb,2,1,0\n"}, {"prompt_column": "columns"}),
        (
            {"t.csv": "model,item,p,q,r\na,1,1,1,0\na,2,1,0,0\nb,1,1,0,1\nb,2,1,0,1\n"},
            {"prompt_column": "columns", "score_column": "p+q"},
        ),
        (
            {"p.csv": "item,a,b\n1,1,1\n2,1,1\n", "q.csv": "item,a,b\n1,1,0\n2,0,0\n"},
            {"prompt_column": "file"},
        ),
        (
            {
                "t.csv": PROMPTS.replace("score", "passes,runs")
                .replace("1\n", "2,2\n")
                .replace("0\n", "0,2\n")
            },
            {"prompt_column": "prompt"},
        ),
        (
            tools.lm_eval_run("a", 1, {"p": {"acc": [1, 1]}, "q": {"acc": [1, 0]}})
            | tools.lm_eval_run("b", 1, {"p": {"acc": [1, 1]}, "q": {"acc": [0, 0]}}),
            {"prompt_column": "task"},
        ),
        (
            {
                name: log
                for key, values in {"ap": "CC", "aq": "CI", "bp": "CC", "bq": "II"}.items()
                for name, log in tools.inspect_log(
                    key[0], values, key, spec={"task_args": {"style": key[1]}}
                ).items()
            },
            {"prompt_column": "style"},
        ),
    ],
    ids=["long", "wide", "columns", "named columns", "files", "counts", "tasks", "a task's argument"],
)
def test_prompts_in_every_shape(folder, files, options):
    results = read_results(folder(files), **options)
    assert by_system(results.scores) == {"a": [1, 0.5], "b": [0.5, 0.5]}
    assert by_system(prompt_scores_of(results)) == {"a": [1, 1, 1, 0], "b": [1, 0, 1, 0]}
    assert prompt_scores_of(results).dtypes.drop("prompt").equals(results.scores.dtypes)
    assert "2 prompts: 'p' and 'q'" in str(results)


def test_promptfoo_keeps_its_providers_as_the_systems(fixtures):
    apart = read_results(path := next((fixtures / "promptfoo").glob("*.json")))
    results = read_results(path, prompt_column="prompt")
    assert len(prompt_scores_of(results)) == len(apart.scores)
    assert len(results.models) * prompt_scores_of(results)["prompt"].nunique() == len(apart.models)


@pytest.mark.parametrize("header", ["prompt", "template", "prompt_id", "judge"])
def test_prompts_are_never_offered_as_runs(write, header):
    offered = choices(write(PROMPTS.replace("prompt", header)))
    assert offered[0] == {"prompt_column": header}
    assert not any("run_column" in each for each in offered)


@pytest.mark.parametrize("run_column", ["prompt", "none"])
def test_prompts_taken_as_runs_get_a_warning(write, run_column):
    assert kinds(read_results(write(PROMPTS), run_column=run_column))[0] == "prompts-read-as-runs"
    assert "prompts-read-as-runs" not in kinds(
        read_results(write(PROMPTS), run_column=run_column, prompt_column="none")
    )


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (JUDGED, {"score_column": "human", "judge_column": "judge"}),
        (JUDGED, {"judge_column": "judge"}),
        ("item,a,b,a_llm,b_llm\n1,1,0,1,0\n2,,,0,1\n3,0,1,1,1\n", {"judge_column": "*_llm"}),
        (
            "item,h.a,j.a,h.b,j.b\n1,1,1,0,0\n2,,0,,1\n3,0,1,1,1\n",
            {"judge_column": "j.*", "score_column": "h.*"},
        ),
    ],
)
def test_people_score_a_sample_of_what_the_judge_does(write, table, options):
    results = read_results(write(table), **options)
    judged = judge_scores_of(results)
    assert by_system(results.scores) == {"a": [1, 0], "b": [0, 1]}
    assert by_system(judged) == {"a": [1, 0, 1], "b": [0, 1, 1]}
    assert judged.dtypes.equals(results.scores.dtypes)
    assert missing_of(results) == {"a": 0, "b": 0}
    assert set(kinds(results)) <= {"took-as"}
    assert "a: people scored 2 items, mean 0.5; the judge scored 3, mean 0.6667" in str(results)


def test_gaps_in_the_judge_and_a_system_that_people_did_not_score(write):
    path = write(JUDGED.replace("a,3,0,1", "a,3,0,") + "c,1,,1\nc,4,,1\n")
    results = read_results(path, judge_column="judge", score_map="blank=missing")
    assert by_system(judge_scores_of(results)) == {"a": [1, 0], "b": [0, 1, 1]}
    assert (results.models, list(results.scores["item"].cat.categories)) == (("a", "b"), ["1", "2", "3"])
    assert {"systems-without-people", "some-not-judged"} <= set(kinds(results))


def test_blanks_of_people_are_never_fails(write):
    assert means(read_results(write(JUDGED), judge_column="judge", score_map="blank=0")) == {
        "a": 0.5,
        "b": 0.5,
    }


@pytest.mark.parametrize(
    "labelled",
    [{"metadata": {"human": "I"}}, {"scores": {"judge": {"value": "C"}, "human": {"value": "I"}}}],
    ids=["a field", "a scorer"],
)
def test_a_judge_beside_people_in_a_log(folder, labelled):
    source = folder(tools.inspect_log("m", "CCI", extra={1: labelled}))
    results = read_results(source, judge_column="judge", score_column="human")
    assert (cells(results), by_system(judge_scores_of(results))) == ({("m", "2"): (1, 0)}, {"m": [1, 1, 0]})


def test_predictions_match_as_accuracy_does(write):
    path = write("id,doc,gold,a,b\n1,d,Spam,spam,ham\n2,d,ham,,ham\n3,e,ham,eggs,error\n")
    results = read_results(path, truth_column="gold", cluster_column="doc")
    found = predictions_of(results)
    assert found.drop(columns="number").to_numpy().tolist() == [
        ["a", "1", "d", "Spam", "Spam"],
        ["a", "3", "e", "ham", "eggs"],
        ["b", "1", "d", "Spam", "ham"],
        ["b", "2", "d", "ham", "ham"],
    ]
    assert (found["truth"] == found["prediction"]).tolist() == results.scores["mean"].tolist()
    assert (systems_with_numbers(results), found["number"].isna().all()) == ((), True)


@pytest.mark.parametrize("classes", [(1, 0), ("spam", "ham"), (True, False)])
@pytest.mark.parametrize("numbers", [[0.9, 0.25, 1, 0], [2.5, -3, 0.5, -1], [5, 2, 4, 1]])
@pytest.mark.parametrize("header", ["net", "probability"])
def test_numbers_are_kept_and_never_pass_for_accuracy(classes, numbers, header):
    frame = pd.DataFrame({"id": [*"wxyz"], "gold": classes * 2, header: numbers})
    results = read_results(frame, truth_column="gold")
    assert systems_with_numbers(results) == results.models
    assert predictions_of(results)["number"].tolist() == results.scores["mean"].tolist() == numbers
    assert "% pass" not in str(results)


def test_one_system_may_give_labels_and_another_numbers(write):
    path = write("model,id,gold,pred\na,1,1,1\na,2,0,-1\nb,1,1,0.75\nb,2,0,0.5\nb,3,0,refused\n")
    results = read_results(path, truth_column="gold")
    assert (systems_with_numbers(results), by_system(results.scores)) == (
        ("b",),
        {"a": [1, 0], "b": [0.75, 0.5]},
    )
    assert np.array_equal(predictions_of(results)["number"], [1, -1, 0.75, 0.5])


def test_free_answers_that_are_numbers_are_still_right_or_wrong():
    frame = pd.DataFrame({"id": range(4), "gold": [1.5, 7, 12, 40], "pred": [1.5, 6.5, 11.5, 0.25]})
    assert means(read_results(frame, truth_column="gold")) == {"system": 0.25}


def test_labels_that_never_match_get_a_warning(write):
    results = read_results(
        write("id,gold,pred\n1,spam,junk\n2,ham,fine\n"), truth_column="gold", score_column="pred"
    )
    assert kinds(results)[0] == "nothing-matches"


def test_probabilities_with_no_option_are_offered_as_predictions(write):
    assert {"truth_column": "label"} in choices(write("id,label,prob\n1,1,0.9\n2,0,0.2\n3,0,0.4\n"))


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("judge_b", {"prompt_column": "columns", "score_column": "judge_a+judge_b"}),
        ("human_a", {"score_column": "human_a", "judge_column": "judge_a"}),
    ],
)
def test_columns_of_judges_are_offered_as_such(write, other, expected):
    path = write(f"model,item,judge_a,{other}\nm,1,1,1\nm,2,0,1\nm,3,1,0\n")
    assert expected in choices(path)
    assert means(read_results(path, **expected)) == pytest.approx({"m": 2 / 3})
