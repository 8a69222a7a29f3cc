"""Expected values are the scores that the tools wrote into their own output."""

import json
import shutil
import zipfile

import pytest
import zstandard
from reading.reading_checks import cells, means, notes

from planner._errors import InputError
from planner._reading import read_results

SAY, REPEAT = "[echo] Say {{word}}", "[echo] Repeat {{word}} please"


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("folder", ["inspect_zstd", "inspect_deflate", "inspect_json"])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("match", {}),
        ("rubric", {"scorer": "rubric"}),
        ("brevity", {"scorer": "style"}),
        ("polite", {"metric": "polite"}),
    ],
)
def test_inspect_scores_match_its_own(fixtures, folder, name, options):
    reported = {}
    for log in map(load, (fixtures / "inspect_json").iterdir()):
        [score] = [score for score in log["results"]["scores"] if score["name"] == name]
        reported[log["eval"]["model"]] = next(iter(score["metrics"].values()))["value"]
    results = read_results(fixtures / folder, **options)
    assert means(results) == pytest.approx(reported)
    assert results.scores["runs"].sum() == 21
    assert "3 'error'" in notes(results)


@pytest.mark.parametrize("folder", ["inspect_zstd", "inspect_deflate", "inspect_json"])
def test_inspect_clusters_come_from_metadata(fixtures, folder):
    for field, count in (("topic", 3), ("metadata.source.page", 2)):
        assert read_results(fixtures / folder, cluster_column=field).scores["cluster"].nunique() == count
    with pytest.raises(InputError, match="Choose from 'topic'"):
        read_results(fixtures / folder, cluster_column="subject")


def test_a_crashed_inspect_log_is_read_unless_it_was_retried(fixtures, tmp_path):
    whole = fixtures / "inspect_deflate" / "alpha.eval"
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(tmp_path / "crashed.eval", "w") as crashed:
        for name in ("_journal/start.json", "samples/1_epoch_1.json"):
            crashed.writestr(name, source.read(name))
    alone = read_results(tmp_path)
    assert list(cells(alone)) == [("mockllm/alpha", "1")]
    assert "did not finish" in notes(alone)
    assert cells(read_results([tmp_path, whole])) == cells(read_results(whole))


def test_zstd_entries_may_hold_several_frames(fixtures, tmp_path):
    whole = fixtures / "inspect_deflate" / "alpha.eval"
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(tmp_path / "frames.eval", "w") as framed:
        for name in ("header.json", "summaries.json"):
            data = source.read(name)
            framed.writestr(name, zstandard.compress(data[:100]) + zstandard.compress(data[100:]))
            entry = framed.getinfo(name)
            entry.compress_type, entry.file_size, entry.CRC = 93, len(data), source.getinfo(name).CRC
    assert cells(read_results(tmp_path)) == cells(read_results(whole))


def test_shuffled_inspect_ids_are_flagged(fixtures, write):
    log = load(fixtures / "inspect_json" / "beta.json")
    log["samples"][0]["input"] = "Another question"
    results = read_results([fixtures / "inspect_json" / "alpha.json", write(json.dumps(log), "beta.json")])
    assert "question differs" in results.notes[0]


@pytest.mark.parametrize("folder", ["lm_eval", "lm_eval_old"])
@pytest.mark.parametrize(
    ("task", "metric", "filter"),
    [
        ("pick", "acc", "none"),
        ("pick", "acc_norm", "none"),
        ("say_words", "exact_match", "whole"),
        ("say_words", "exact_match", "first-letter"),
    ],
)
def test_lm_eval_scores_match_its_own(fixtures, folder, task, metric, filter):
    summaries = map(load, (fixtures / folder).glob("*/results_*.json"))
    reported = {
        summary["model_name"]: summary["results"][task][f"{metric},{filter}"] for summary in summaries
    }
    results = read_results(fixtures / folder, task=task, metric=metric, filter=filter)
    assert means(results) == pytest.approx(reported)


@pytest.mark.parametrize("folder", ["lm_eval", "lm_eval_old"])
@pytest.mark.parametrize("filter", [None, "first-letter"])
def test_lm_eval_counts_each_item_once(fixtures, folder, filter):
    results = read_results(sorted((fixtures / folder).glob("*/*")), cluster_column="topic", filter=filter)
    assert results.scores["runs"].tolist() == [1] * 24
    assert (results.scores["item"].nunique(), results.scores["cluster"].nunique()) == (12, 3)


def test_lm_eval_refuses_what_has_no_item_scores(fixtures):
    with pytest.raises(InputError, match="whole set"):
        read_results(fixtures / "lm_eval", metric="f1")
    with pytest.raises(InputError, match="--log_samples"):
        read_results(list((fixtures / "lm_eval").glob("*/results_*")))


def test_lm_eval_names_come_from_folders_without_the_summaries(fixtures, tmp_path):
    shutil.copytree(fixtures / "lm_eval", tmp_path / "run", ignore=shutil.ignore_patterns("results_*"))
    assert read_results(tmp_path).models == ("demo/alpha", "demo/beta")


@pytest.mark.parametrize(
    "file", ["0.58.json", "0.58.csv", "0.117.json", "0.117.csv", "0.126.json", "0.126.jsonl", "0.126.csv"]
)
def test_promptfoo_counts_match_its_own(fixtures, file):
    prompts = load(fixtures / "promptfoo" / "0.126.json")["results"]["prompts"]
    path = fixtures / "promptfoo" / file

    def totals(**options):
        scores = read_results(path, **options).scores
        scores["total"] = scores["mean"] * scores["runs"]
        return scores.groupby("model", observed=True)[["total", "runs"]].sum()

    for system, reported in zip((SAY, REPEAT), (prompt["metrics"] for prompt in prompts), strict=True):
        passes, fails = reported["testPassCount"], reported["testFailCount"]
        assert totals().loc[system].tolist() == [passes, passes + fails]
        assert totals(metric="score").loc[system, "total"] == reported["score"]
        assert totals(metric="manners").loc[system, "total"] == reported["namedScores"]["manners"]
    results = read_results(path, cluster_column="topic")
    # Two tests differ only in their assertions, which CSV does not record.
    assert results.scores["item"].nunique() == (5 if file.endswith("csv") else 6)
    assert results.scores["cluster"].nunique() == 2
    assert "2 'error'" in notes(results)
