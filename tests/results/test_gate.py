"""The release gate, on simulated results."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from worlds import World, frame_of

import planner
from planner import InputError


def release(both, fixed, broke, neither, errors=0):
    counts = [both, fixed, broke, neither, errors]
    old, new = np.repeat([1, 0, 1, 0, 1], counts), np.repeat(["1", "1", "0", "0", "error"], counts)
    return pd.DataFrame({"item": [f"q{index}" for index in range(old.size)], "main": old, "next": new})


def gated(frame, **given):
    return planner.gate(planner.read_results(frame), **{"baseline": "main", "margin": 0.03} | given)


@pytest.mark.parametrize(
    ("counts", "outcome", "status"),
    [
        ((700, 20, 20, 260), "pass", 0),
        ((7000, 100, 200, 2700), "pass", 0),  # worse, but within the margin
        ((140, 3, 27, 30), "fail", 1),
        ((70, 5, 6, 19), "inconclusive", 3),
        ((2000, 200, 0, 260, 100), "inconclusive", 3),  # it would pass even so, but 4% are missing
        ((700, 20, 20, 260, 19), "inconclusive", 3),  # under 2% are missing, but they could decide
        ((140, 3, 27, 30, 50), "fail", 1),
    ],
)
def test_outcomes_and_exit_status(run, tmp_path, counts, outcome, status):
    release(*counts).to_csv(tmp_path / "results.csv", index=False)
    result = gated(tmp_path / "results.csv")
    assert (result.outcome, bool(result), str(result).startswith(outcome.capitalize())) == (
        outcome,
        not status,
        True,
    )
    assert (len(result.fixed), len(result.broke)) == counts[1:3]
    assert pickle.loads(pickle.dumps(result)) == result
    words = ("gate", "results.csv", "--baseline", "main", "--margin", "3%")
    ended, output, _ = run(*words, "--json")
    assert (ended, json.loads(output)) == (status, result.to_dict())
    ended, output, _ = run(*words, "--markdown")
    assert (ended, output.startswith(f"### Release gate\n\n**{outcome.capitalize()}")) == (status, True)


def test_the_limit_on_missing_scores_can_be_raised():
    assert gated(release(2000, 200, 0, 260, 100), max_missing=0.05).outcome == "pass"


def test_the_items_that_would_settle_it_do():
    result = gated(release(140, 10, 10, 40))
    assert result.outcome == "inconclusive"
    power = planner.power(
        goal="non-inferiority", margin=0.03, discordance=0.1, items=200 + result.more_items
    ).power
    assert 0.8 < power < 0.9


def test_it_takes_its_margin_and_direction_from_a_plan():
    plan = planner.items_needed(goal="non-inferiority", margin=0.05, lower_is_better=True)
    result = gated(release(30, 27, 3, 140), margin=None, plan=plan)
    assert (result.outcome, result.margin, len(result.broke), result.gap) == ("fail", 0.05, 27, 0.12)
    (unchanged,) = (each["values"] for each in plan.findings if each["kind"] == "unchanged-fails")
    assert unchanged["share"] == pytest.approx(1 - plan.power)


def test_an_unchanged_system_in_clusters_seldom_fails():
    world, rng = World(lead=0, cluster_sd=1.5), np.random.default_rng(0)
    runs = (planner.read_results(frame_of(world.draw(rng, 30, 10, 1))) for _ in range(200))
    outcomes = [planner.gate(results, baseline="a", margin=0.01).outcome for results in runs]
    assert outcomes.count("fail") <= 10


@pytest.mark.parametrize(
    ("frame", "given", "words"),
    [
        (release(7, 2, 2, 2), {"baseline": None}, "in use now"),
        (release(7, 2, 2, 2), {"margin": None}, "largest loss"),
        (release(7, 2, 2, 2), {"max_missing": 2}, "share from 0 to 1"),
        (release(7, 2, 2, 2).assign(other=[0, 1] * 6 + [0]), {}, "one release"),
        (release(7, 2, 2, 2).melt("item", var_name="model", value_name="toxic"), {}, "which way is good"),
    ],
)
def test_it_asks_rather_than_guesses(frame, given, words):
    with pytest.raises(InputError, match=words):
        gated(frame, **given)


@pytest.mark.parametrize(("clusters", "warns"), [(40, True), (80, False)])
def test_a_pass_on_too_few_clusters_to_rule_out_lost_ones_says_so(clusters, warns):
    """All of 40 clusters miss a lost 5% of them 13% of the time; of 80, under 2.5%."""
    rng = np.random.default_rng(0)
    old = rng.random(clusters * 20) < 0.7
    new = old | (rng.random(old.size) < 0.2)
    frame = pd.DataFrame(
        {"item": range(old.size), "cluster": np.arange(old.size) // 20, "old": old, "new": new}
    )
    result = planner.gate(planner.read_results(frame, cluster_column="cluster"), baseline="old", margin=0.05)
    assert result.outcome == "pass"
    assert ("About 72 equal clusters" in str(result)) == warns


def test_a_fail_says_whether_the_loss_is_past_the_margin():
    assert "may reach past the margin" in str(gated(release(700, 10, 35, 255)))
    assert "is past the margin" in str(gated(release(700, 10, 100, 190)))


@pytest.mark.parametrize(("expected", "asks"), [(0.003, True), (0.3, True), (0.48, False), (0.95, False)])
def test_scores_grossly_unlike_the_plans_stop_it(expected, asks):
    results = planner.read_results(release(600, 10, 100, 290))
    aim = {"goal": "non-inferiority", "margin": 0.03, "accuracy": expected, "lower_is_better": True}
    plan = planner.items_needed(**aim)
    assert str(planner.compare(results, plan, "main")).startswith("Check the plan") == asks
    assert planner.gate(results, "main", plan=plan, lower_is_better=False).outcome == "fail"
    if asks:
        with pytest.raises(InputError, match="main has 70%"):
            planner.gate(results, "main", plan=plan)
        with pytest.raises(InputError, match="main has 70%"):
            planner.next_batch(results, planner.items_needed(**aim, looks=2), "main")


def predicted(main, release, truth):
    frames = (
        pd.DataFrame({"model": name, "item": range(truth.size), "label": truth, "prediction": said})
        for name, said in (("main", main), ("next", release))
    )
    return planner.read_results(pd.concat(frames), truth_column="label")


TRUTH = np.where(np.arange(2000) % 5, "ham", "spam")


def test_aucs_under_chance_stop_it():
    noise = np.random.default_rng(0).random((2, TRUTH.size))
    results = predicted(*(noise + np.outer([0.6, 0.3], TRUTH == "spam")) / 2, TRUTH)
    assert planner.gate(results, "main", 0.01, measure="auc:spam").outcome == "fail"
    assert str(planner.compare(results, measure="auc:ham")).startswith("Check the positive class")
    with pytest.raises(InputError, match="Check the positive class"):
        planner.gate(results, "main", 0.01, measure="auc:ham")


def erring(count, label, said="ERROR: rate limit"):
    answers = TRUTH.astype(object)
    answers[np.flatnonzero(label == TRUTH)[:count]] = said
    return answers


@pytest.mark.parametrize("measure", ["mean", "f1:spam", "macro-f1"])
def test_predictions_of_no_class_are_missing(measure):
    result = planner.gate(predicted(TRUTH, erring(60, "ham"), TRUTH), "main", 0.2, measure=measure)
    assert (result.outcome, result.missing) == ("inconclusive", {"main": 0, "next": pytest.approx(0.03)})
    assert "'ERROR: rate limit'" in str(result)


@pytest.mark.parametrize("measure", ["mean", "f1:spam", "macro-f1"])
def test_they_help_no_release_to_pass(measure):
    own = predicted(TRUTH, erring(38, "ham"), TRUTH)
    assert not planner.gate(own, "main", 0.02, measure=measure)
    baselines = predicted(erring(38, "spam"), erring(38, "ham", "spam"), TRUTH)
    assert "no proper answer" in str(planner.gate(baselines, "main", 0.025, measure=measure))


def test_wrong_answers_to_open_questions_are_not_missing():
    truth = np.array([f"answer {index}" for index in range(300)])
    said = np.where(np.arange(300) % 4, truth, "something else")
    assert planner.gate(predicted(said, said, truth), "main", 0.05).outcome == "pass"


def test_an_item_left_short_of_runs_by_errors_is_missing():
    frame = frame_of(np.ones((2, 200, 1, 5)))
    lost = frame.index[(frame.model == "b") & (frame["item"] == frame["item"].iloc[0])][:3]
    errored = planner.read_results(frame.assign(score=frame.score.mask(frame.index.isin(lost))))
    result = planner.gate(errored, "a", 0.05, measure="pass^3")
    assert (result.outcome, result.items, result.missing["b"]) == ("pass", 199, 0.003)
    assert "count as fails" in str(planner.gate(errored, "a", 0.022, measure="pass^3"))
    with pytest.raises(InputError, match="at least 3 runs"):
        planner.gate(planner.read_results(frame.drop(lost)), "a", 0.05, measure="pass^3")


def test_a_plan_for_pass_k_called_for_the_pilots_runs_rounded():
    frame = frame_of((np.random.default_rng(0).random((2, 60, 1, 5)) < 0.8).astype(float))
    pilot = planner.estimate(planner.read_results(frame[1:]), "a", "b", measure="pass^3")
    plan = planner.items_needed(goal="non-inferiority", margin=0.1, pilot=pilot)
    fewer = planner.read_results(frame[frame.run < 3])
    assert "called for 5 runs" in str(planner.gate(fewer, "a", plan=plan))


def test_the_best_of_three_beats_both_others():
    results = planner.read_results(release(100, 60, 0, 40).assign(third=lambda frame: frame.main))
    assert "better than both others" in planner.compare(results).decision.text
