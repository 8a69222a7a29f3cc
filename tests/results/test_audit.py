"""`audit`, on simulated scores."""

import json
import math
import pickle
import re

import docx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import special, stats
from sweep.auditing import Field, ranks_missed

import planner
from planner import InputError, audit, read_results

ROWS = (
    "111111111111111011111011",
    "001111111011110101101101",
    "001111011101100101010100",
    "001111101100001101000000",
    "000111001010110111010000",
    "000001000000010101100000",
)
WITH_DEAD = np.array([list(row) for row in ROWS], int)
LIVE = np.delete(WITH_DEAD, [5, 17], axis=1)


def frame_of(scores, score="score", **by_item):
    system, item = np.indices(scores.shape).reshape(2, -1)
    frame = pd.DataFrame({"model": [f"m{each}" for each in system], "item": [f"q{each}" for each in item]})
    return frame.assign(**{score: scores.ravel()}, **{k: np.asarray(v)[item] for k, v in by_item.items()})


def audited(scores, *arguments, **keywords):
    return audit(read_results(frame_of(scores)), *arguments, **keywords)


def simulated(systems=8, items=300, spread=1.5, hardness=None, seed=0):
    rng = np.random.default_rng(seed)
    hardness = rng.normal(size=items) if hardness is None else hardness
    chance = special.expit(np.linspace(spread, -spread, systems)[:, None] - hardness)
    return 1 * (rng.random(chance.shape) < chance)


def alpha_of(scores):
    count = scores.shape[1]
    return count / (count - 1) * (1 - scores.var(axis=0).sum() / scores.sum(axis=1).var())


def test_reliability_and_discrimination_agree_with_psych():
    # psych 2.6.1: a <- alpha(x, check.keys = FALSE); alpha.ci(a$total$raw_alpha, 6, 22); a$item.stats$r.drop
    found = audited(LIVE)
    assert found.reliability == pytest.approx(0.8850574713)
    assert found.reliability_interval == pytest.approx((0.6908352636, 0.9810854696))
    assert found.item_table["discrimination"][[0, 2, 8, 14, 21]].tolist() == pytest.approx(
        [0.71436, 0.60221, 0.28735, -0.77571, 0.82680], abs=1e-5
    )
    assert found.item_table["difficulty"].tolist() == pytest.approx(1 - LIVE.mean(axis=0))


def test_items_needed_is_spearman_and_browns():
    found = audited(LIVE, 0.95)
    assert found.items_needed == math.ceil(22 * 19 * (1 - 0.8850574713) / 0.8850574713) == 55
    assert found.advice.startswith("Add about 33 items like these, for 55 in all")
    assert found.items_needed_interval == (9, 188)
    assert "it could take 9 to 188 items in all" in found.advice
    assert audited(LIVE, 0.8).advice.startswith("Trust the broad order")


def test_clusters_are_the_unit():
    copies = read_results(frame_of(np.repeat(LIVE, 5, axis=1), cluster=np.arange(110) // 5))
    found = audit(copies, 0.95)
    assert found.reliability == pytest.approx(alpha_of(LIVE))
    assert found.items_needed == 5 * 55


def test_runs_and_graded_scores_count_by_each_items_mean():
    runs = [simulated(items=40, hardness=np.zeros(40), seed=seed) for seed in range(3)]
    repeated = pd.concat(frame_of(scores).assign(run=run) for run, scores in enumerate(runs))
    for found in audit(read_results(repeated)), audited(1 + 3 * sum(runs)):
        assert found.reliability == pytest.approx(alpha_of(sum(runs)))


@pytest.mark.parametrize("scores", [np.tile(LIVE[1], (4, 1)), np.ones((3, 9), int), np.full((2, 9), 2.5)])
def test_systems_that_do_not_differ(scores):
    found = audited(scores)
    assert (found.reliability, found.items_needed) == (0, None)
    assert set(found.ranks.values()) == {(1, len(scores))}
    assert found.item_table["dead"].all()
    assert str(found).startswith("Do not act on this ranking")
    json.dumps(found.to_dict(), allow_nan=False)


def test_two_systems():
    found = audited(LIVE[[0, 5]])
    assert found.reliability == pytest.approx(alpha_of(LIVE[[0, 5]]))
    assert found.ranks == {"m0": (1, 1), "m1": (2, 2)}
    assert found.item_table["discrimination"].isna().all()
    assert "No item was checked" in str(found)


def test_ranks_count_the_pairs_that_compare_tells_apart():
    results = read_results(frame_of(simulated()))
    leads = [
        (pair.candidate, pair.baseline) if pair.gap > 0 else (pair.baseline, pair.candidate)
        for pair in planner.compare(results).pairs
        if pair.significant
    ]
    assert 0 < len(leads) < 28
    assert audit(results).ranks == {
        name: (1 + sum(name == worse for _, worse in leads), 8 - sum(name == better for better, _ in leads))
        for name in results.models
    }


def test_a_lead_that_unseen_clumps_could_explain_is_not_counted():
    scores = np.ones((2, 120), int)
    scores[1, ::10] = 0
    results = read_results(frame_of(scores, cluster=np.arange(120) // 10))
    assert planner.compare(results).pairs[0].significant
    found = audit(results)
    assert found.ranks == {"m0": (1, 2), "m1": (1, 2)}
    assert any("not counted in these ranks" in note for note in found.notes)


@pytest.mark.parametrize("field", [Field(5, 80, step=0.25), Field(5, 25, 8, step=0.3, icc=0.3, uneven=True)])
def test_the_sweep_measures_what_audit_does(field):
    scores, _ = field.draw(np.random.default_rng(0), 3)
    gap, error, p_values = field.analyse(scores)
    for trial, expected in enumerate(np.transpose(field.reliability(gap, error))):
        found = audit(field.results(scores[trial]))
        assert (found.reliability, *found.reliability_interval) == pytest.approx(tuple(expected))
        rows = slice(trial, trial + 1)
        assert ranks_missed(gap[rows], p_values[rows], np.zeros((1, 5))) == (
            set(found.ranks.values()) != {(1, 5)}
        )


@pytest.mark.parametrize(
    "field",
    [
        Field(3, 60, sd=0.3),
        Field(8, 20, graded=True),
        Field(5, 20, 6, icc=0.5, uneven=True),
        Field(4, 12, 10, accuracy=0.9, icc=0.9, mixed=True),
    ],
    ids=str,
)
def test_ranks_and_reliability_hold_as_often_as_stated(field):
    assert [figure.verdict for figure in field.measure(1000)] == ["holds"] * 2


def test_lower_is_better_turns_ranks_and_difficulty_round():
    usual, turned = audited(LIVE), audited(1 - LIVE, lower_is_better=True)
    assert (turned.ranks, turned.reliability) == (usual.ranks, pytest.approx(usual.reliability))
    pd.testing.assert_frame_equal(
        turned.item_table.drop(columns="mean"), usual.item_table.drop(columns="mean")
    )


def test_a_doubtful_direction_calls_nothing_best_or_hard():
    found = audit(read_results(frame_of(simulated(), "toxic"), score_column="toxic"))
    assert "best" not in found.advice
    assert "lower_is_better=True" in str(found)
    assert found.item_table["difficulty"].isna().all()
    assert found.to_dict()["lower_is_better"] is None


def test_missing_items_are_not_fails_but_could_decide():
    frame = frame_of(simulated(4, 600, spread=2.5))
    found = audit(read_results(frame[(frame["model"] != "m0") | (frame.index % 2 == 0)]))
    assert found.ranks["m0"] == (1, 1)
    assert found.item_table["systems"].value_counts().to_dict() == {4: 300, 3: 300}
    assert "Run the missing scores again (50% of m0's)" in found._lead()[1]


def test_planted_wrong_labels_are_flagged_and_few_others():
    scores = simulated(30, 600)
    scores[:, :30] = 1 - scores[:, :30]
    scores[:, 30], scores[:, 31] = 0, 1
    found = audited(scores)
    table = found.item_table
    assert table["suspect"][:30].mean() >= 0.9
    assert table["suspect"][30:].mean() <= 0.01
    assert table["dead"].tolist() == (np.ptp(scores, axis=0) == 0).tolist()
    assert "flatters the systems" in " ".join(str(found).split())


def test_suspects_lead_only_when_there_are_more_than_chance_gives():
    scores = simulated(12, 1000, spread=0.8)
    clean = audited(scores)
    text = " ".join(str(clean).split())
    assert "Check the" not in text
    expected = int(re.search(r"chance alone would flag about (\d+)", text)[1])
    others = [audited(simulated(12, 1000, 0.8, seed=seed)).item_table["suspect"].sum() for seed in range(5)]
    assert expected == pytest.approx(np.mean(others), rel=0.25)
    scores[:, :100] = 1 - scores[:, :100]
    assert "Check the right answers" in str(audited(scores))


def test_a_graded_item_is_suspect_only_if_the_best_do_clearly_worse():
    scores = np.linspace(8, 4, 12)[:, None] + np.random.default_rng(0).normal(size=(12, 200))
    scores[:, 0], scores[:, 1] = [7, 7, 8, 7, 7, 8, 8, 8, 7, 8, 8, 8], np.linspace(4, 8, 12)
    found = audited(scores.round())
    assert found.item_table["discrimination"][0] < -0.5
    assert found.item_table.query("suspect")["item"].tolist() == ["q1"]
    assert "score clearly worse than the worst" in " ".join(str(found).split())


def test_a_race_for_first_place_gets_the_number_that_compare_gives():
    results = read_results(frame_of(simulated(spread=1.0)))
    more = planner.compare(results).decision.more_items
    assert f"About {more:,} more items would tell" in audit(results).advice


@pytest.mark.parametrize(("name", "read"), [("items.csv", pd.read_csv), ("items.xlsx", pd.read_excel)])
def test_the_saved_items_are_a_plain_table(run, tmp_path, name, read):
    frame_of(WITH_DEAD).to_csv(tmp_path / "scores.csv", index=False)
    run("audit", "scores.csv", "--item-table", name, "--report", "audit.md")
    pd.testing.assert_frame_equal(read(tmp_path / name), audited(WITH_DEAD).item_table, check_dtype=False)
    assert f"every item is in {name}" in (tmp_path / "audit.md").read_text()
    assert len(read_results(tmp_path).scores) == WITH_DEAD.size


def test_equal_systems_make_no_item_suspect():
    assert not audited(simulated(spread=0)).item_table["suspect"].any()


def test_each_stratum_has_its_own_figures():
    strong, weak = simulated(items=150), simulated(items=100, spread=0.3, seed=1)
    frame = frame_of(np.hstack([strong, weak]), topic=["sharp"] * 150 + ["blunt"] * 100)
    found = audit(read_results(frame, stratum_column="topic"))
    for part, name, scores in zip(found.strata, ("sharp", "blunt"), (strong, weak), strict=True):
        alone = audited(scores)
        assert (part.name, part.reliability) == (name, pytest.approx(alpha_of(scores)))
        assert (part.items_needed, part.detectable_gap) == (alone.items_needed, alone.detectable_gap)
    weighted = audit(read_results(frame, stratum_column="topic"), weights={"sharp": 1, "blunt": 9})
    assert weighted.reliability < found.reliability
    assert "weighted: sharp 10% and blunt 90%" in weighted.notes[-1]
    assert "Do not rank on blunt alone" in " ".join(found._lead())
    assert found.item_table["stratum"].tolist() == frame["topic"][:250].tolist()


def labelled(labels, hardness, **columns):
    frame = frame_of(simulated(hardness=np.asarray(hardness, float)), level=labels, **columns)
    return read_results(frame, difficulty_column="level", stratum_column=next(iter(columns), None))


def test_difficulty_labels_are_checked_in_each_stratum():
    level = np.arange(360) % 3
    hardness = np.array([[-1, 0, 1], [1, 0, -1], [-2, 1.5, 0.3]])[np.arange(360) // 120, level]
    results = labelled(
        np.array(["green", "amber", "red"])[level], hardness, topic=np.repeat(list("abc"), 120)
    )
    found = audit(results, difficulty=["Green", "amber", "red"])
    assert [each.reading for each in found.difficulty[1:]] == ["agree", "reversed", "partly"]
    assert found.difficulty[3].out_of_order == (("amber", "red"),)
    expected = stats.spearmanr(level, found.item_table["difficulty"]).statistic
    assert found.difficulty[0].correlation == pytest.approx(expected)
    assert "difficulty labels in b: they run against" in " ".join(found._lead())
    unordered = audit(results)
    assert {each.reading for each in unordered.difficulty} == {"unordered"}
    assert "is not known" in " ".join(str(unordered).split())


def test_labels_that_say_nothing_are_called_out():
    found = audit(labelled(("easy", "hard") * 150, np.repeat([-1, 0, 1], 100)))
    assert found.difficulty[0].reading == "inconclusive"
    assert "they say little about the scores" in " ".join(found._lead())


@pytest.mark.parametrize("labels", [("hard", "easy", "medium"), (10, 1, 2)])
def test_an_order_that_the_labels_spell_is_taken_and_said(labels):
    found = audit(labelled(labels * 20, (1, -1, 0) * 20))
    assert [each.label for each in found.difficulty[0].labels] == [str(labels[each]) for each in (1, 2, 0)]
    assert found.difficulty[0].reading == "agree"
    assert "were taken to run from easy to hard" in " ".join(str(found).split())


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"difficulty": "easy,hard"}, "must list the labels"),
        ({"difficulty": ["easy"]}, "leaves out 'hard'"),
        ({"difficulty": ["easy", "hard", "Easy"]}, "'easy' twice"),
        ({"reliability": 1}, "above 0 and below 1"),
        ({"reliability": "high"}, "above 0 and below 1"),
        ({"reliability": math.nan}, "above 0 and below 1"),
        ({"measure": "pass@3"}, "pass@3"),
    ],
)
def test_bad_input(keywords, words):
    with pytest.raises(InputError, match=words):
        audit(labelled(("easy", "hard") * 5, (0, 1) * 5), **keywords)


def test_results_that_cannot_be_audited():
    frame = frame_of(LIVE)
    for results, keywords, words in (
        (read_results(frame[:22]), {}, "only m0"),
        (read_results(frame), {"difficulty": ["easy"]}, "difficulty_column"),
        (read_results(frame.assign(item=range(132))), {}, "run on the same items"),
        (
            read_results(frame.assign(gpt=1), score_column="score", judge_column="gpt"),
            {},
            "judge_column is not",
        ),
        (frame, {}, "read_results"),
    ):
        with pytest.raises(InputError, match=words):
            audit(results, **keywords)


def test_noise_from_prompts_is_not_shrunk_by_items():
    rng = np.random.default_rng(1)
    shapes = (5, 1, 1), (5, 1, 4), (5, 60, 1), (5, 60, 4)
    scores = sum(rng.normal(0, sd, shape) for sd, shape in zip((0.7, 0.6, 1, 1), shapes, strict=True))
    frame = pd.concat(frame_of(scores[..., each]).assign(template=f"p{each}") for each in range(4))
    results = read_results(frame, prompt_column="template")
    # The three-way analysis of variance, on the scale of one system's mean.
    apart = scores - scores.mean(axis=0)
    means = apart.mean(axis=(1, 2), keepdims=True)
    items, prompts = (apart.mean(axis=axis, keepdims=True) - means for axis in (2, 1))
    residual = ((apart - means - items - prompts) ** 2).mean() / 59 / 3
    of_items, lasting = (items**2).mean() / 59, (prompts**2).mean() / 3 - residual
    true = (means**2).mean() - of_items - lasting
    ceiling = true / (true + lasting)
    found = audit(results, ceiling - 0.02)
    assert found.reliability == pytest.approx(true / (means**2).mean(), abs=0.005)
    needed = 60 * of_items / (true / (ceiling - 0.02) - true - lasting)
    assert found.items_needed == pytest.approx(needed, rel=0.15)
    assert audit(results, ceiling + 0.02).items_needed is None


def test_a_classifiers_items_are_scored_by_what_they_got_right():
    rng = np.random.default_rng(0)
    truth = np.arange(80) % 2
    numbers = special.expit(np.array([[3], [2], [1], [0.5]]) * (truth - 0.5) + rng.normal(size=(4, 80)))
    for measure, said in ("auc", numbers), ("f1", 1 * (numbers > 0.5)):
        results = read_results(frame_of(said, "prediction", label=truth), truth_column="label")
        found = audit(results, measure=measure)
        means = [system.mean for system in found.models]
        assert means == [system.mean for system in planner.compare(results, measure=measure).models]
        expected = np.mean(means) if measure == "auc" else (said == truth).mean()
        assert found.item_table["mean"].mean() == pytest.approx(expected)


def test_it_pickles_and_is_plain_data():
    found = audited(WITH_DEAD)
    again = pickle.loads(pickle.dumps(found))
    assert (again, str(again)) == (found, str(found))
    data = found.to_dict()
    assert json.loads(json.dumps(data, allow_nan=False)) == data
    assert data["ranks"]["m0"] == list(found.ranks["m0"])
    assert (data["item_table"][5]["dead"], data["item_table"][5]["discrimination"]) == (True, None)


@pytest.fixture
def scores_file(tmp_path):
    frame = frame_of(WITH_DEAD).replace({"item": {"q0": "=1+1"}, "model": {"m0": "<b>$x$</b>"}})
    frame.to_csv(tmp_path / "scores.csv", index=False)
    return "scores.csv"


def test_it_saves_in_every_format(scores_file, tmp_path):
    found = audit(read_results(tmp_path / scores_file))
    for suffix in ".md", ".tex", ".csv", ".html":
        found.save(tmp_path / f"audit{suffix}")
        assert "Worst rank" in (tmp_path / f"audit{suffix}").read_text()
    page = (tmp_path / "audit.html").read_text()
    assert ("<img" in page, "<b>$x$" in page) == (True, False)
    found.save(tmp_path / "audit.xlsx")
    assert openpyxl.load_workbook(tmp_path / "audit.xlsx").worksheets[-1]["A26"].value == "q23"


def test_the_command_writes_items_as_text_and_never_reads_its_own(run, scores_file, tmp_path):
    words = "audit", scores_file, "--reliability", "95%"
    status, printed, _ = run(
        *words, "--item-table", "items.xlsx", "-o", "audit.csv", "--report", "audit.docx"
    )
    assert (status, printed[:9]) == (0, "Add about")
    assert len(docx.Document(tmp_path / "audit.docx").inline_shapes) == 1
    cell = openpyxl.load_workbook(tmp_path / "items.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    (tmp_path / "audit.json").write_text(run(*words, "--item-table", "items.csv", "--json")[1])
    assert "\n'=1+1," in (tmp_path / "items.csv").read_text()
    (tmp_path / "bare.csv").write_text("\n".join((tmp_path / "items.csv").read_text().splitlines()[:25]))
    assert json.loads((tmp_path / "audit.json").read_text())["target_reliability"] == 0.95
    assert len(read_results(tmp_path).scores) == WITH_DEAD.size


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (("--item-table", "scores.csv"), "scores.csv"),
        (("--item-table", "a.csv", "-o", "a.csv"), "both name"),
        (("--item-table", "a.docx"), ".xlsx"),
        (("--difficulty", "easy,hard"), "--difficulty-column"),
    ],
)
def test_the_command_refuses(run, scores_file, tmp_path, words, error):
    before = (tmp_path / scores_file).read_bytes()
    status, _, said = run("audit", scores_file, *words)
    assert (status, error in said) == (2, True)
    assert (tmp_path / scores_file).read_bytes() == before
