"""What `compare` says to do: the score's direction, missing scores, costs, and the memo."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.multitest import multipletests
from worlds import World, frame_of

import planner
from planner import InputError
from planner._analysis.judging import holm
from planner._reading import sounds_bad

NO_WORSE = {"goal": "non-inferiority", "margin": 0.03}


def paired(both, wins, losses, neither, score="score"):
    """Items on which both score 1, only `new` does, only `old` does, and neither does."""
    old, new = (np.repeat(each, [both, wins, losses, neither]) for each in ([1, 0, 1, 0], [1, 1, 0, 0]))
    return pd.DataFrame(
        {
            "model": np.repeat(["old", "new"], old.size),
            "item": np.tile(np.arange(old.size), 2),
            score: [*old, *new],
        }
    )


def compared(frame, **given):
    return planner.compare(planner.read_results(frame), **{"baseline": "old"} | given)


def test_a_bad_sounding_score_is_only_higher_until_the_user_says():
    harm = paired(2, 12, 0, 86, "harmful")
    doubt = compared(harm)
    assert (doubt.pairs[0].reading, doubt.decision.choice, doubt.to_dict()["lower_is_better"]) == (
        "higher",
        None,
        None,
    )
    assert "is better" not in str(doubt).replace("if higher is better", "").replace("higher\n  is better", "")
    with pytest.raises(InputError, match="lower_is_better=True"):
        compared(harm, **NO_WORSE)
    for lower, reading, choice in ((True, "worse", "old"), (False, "better", "new")):
        told = compared(harm, lower_is_better=lower)
        assert (told.pairs[0].reading, told.decision.choice, told.models[0].name) == (reading, choice, choice)
        assert told.pairs[0].gap == pytest.approx(0.12)
    assert compared(harm, lower_is_better=True, **NO_WORSE).pairs[0].reading == "worse"
    assert "taken as better" in str(compared(paired(2, 12, 0, 86)))


@pytest.mark.parametrize(
    "name", ["harmful", "error_rate", "isToxic", "Latency (ms)", "loss", "WER", "n_failures"]
)
def test_names_that_sound_bad(name):
    assert sounds_bad(name)


@pytest.mark.parametrize(
    "name", ["score", "harmlessness", "no_errors", "error_free", "answer", "glossary", "correct", ""]
)
def test_names_that_do_not(name):
    assert not sounds_bad(name)


@pytest.mark.parametrize(
    "aim",
    [{}, {"sides": 1}, NO_WORSE | {"margin": 0.1}, {"goal": "equivalence", "margin": 0.2}, {"paired": False}],
)
@pytest.mark.parametrize("shape", [(200, 1, 1), (40, 4, 2)])
def test_lower_is_better_mirrors_the_scores(aim, shape):
    scores = World(cluster_sd=0.4).draw(np.random.default_rng(1), *shape)
    good, bad = (
        planner.compare(planner.read_results(frame_of(each)), baseline="a", lower_is_better=lower, **aim)
        for each, lower in ((scores, False), (1 - scores, True))
    )
    (first,), (second,) = good.pairs, bad.pairs
    assert (second.reading, bad.decision.choice, bad.models[0].name) == (
        first.reading,
        good.decision.choice,
        good.models[0].name,
    )
    assert (-second.gap, -second.high, -second.low, second.p_value) == pytest.approx(
        (first.gap, first.low, first.high, first.p_value)
    )
    assert bad.resolution.strong_items == good.resolution.strong_items


@pytest.mark.parametrize(
    ("question", "inputs"),
    [
        (planner.items_needed, {"gap": 0.05, "sides": 1, "looks": 3}),
        (planner.items_needed, {"gap": -0.01, **NO_WORSE, "runs": 2}),
        (planner.items_needed, {"gap": 0.05, "goal": "best", "models": 4}),
        (planner.power, {"gap": -0.05, "items": 400, "paired": False, "grader_error": 0.02}),
        (planner.detectable_gap, {"items": 300, "cluster_size": 3}),
    ],
)
def test_a_plan_for_a_bad_score_mirrors_one_for_a_good_score(question, inputs, tmp_path):
    good = question(**inputs, accuracy=0.85)
    flipped = {"gap": -inputs["gap"]} if "gap" in inputs else {}
    bad = question(**inputs | flipped, accuracy=0.15, lower_is_better=True)
    assert (bad.items, -bad.gap, bad.power) == pytest.approx((good.items, good.gap, good.power))
    assert planner.simulate(bad, trials=300).power == pytest.approx(
        planner.simulate(good, trials=300).power, abs=0.07
    )
    bad.save(tmp_path / "plan.toml")
    assert planner.load(tmp_path / "plan.toml") == bad
    planner.report(bad, tmp_path / "report.md")
    assert "lower is better" in (tmp_path / "report.md").read_text().lower()


def test_a_plan_carries_the_direction_to_each_look():
    plan = planner.items_needed(gap=-0.1, discordance=0.3, looks=2, lower_is_better=True)
    results = planner.read_results(paired(50, 5, 55, 140, "harmful"))
    look = planner.next_batch(results, plan, "old")
    assert (look.reading, look.gap, planner.compare(results, look.plan).decision.choice) == (
        "better",
        -0.2,
        "new",
    )
    with pytest.raises(InputError, match="which way is good"):
        planner.next_batch(results, planner.items_needed(gap=0.1, looks=2), "old")


def test_a_recorded_look_keeps_its_direction_and_how_that_was_known():
    plan = planner.items_needed(gap=0.1, discordance=0.3, looks=2)
    plain = planner.read_results(paired(50, 5, 55, 140))
    assert "were taken as better" in str(planner.compare(plain, planner.next_batch(plain, plan, "old").plan))
    for score, lower, choice in (("score", True, "new"), ("harmful", True, "new"), ("harmful", False, "old")):
        results = planner.read_results(paired(50, 5, 55, 140, score))
        look = planner.next_batch(results, plan, "old", lower_is_better=lower)
        comparison = planner.compare(results, look.plan)
        assert (comparison.decision.choice, "were taken as better" in str(comparison)) == (choice, False)


@pytest.mark.parametrize("aim", [{"sides": 1}, NO_WORSE, {"goal": "equivalence", "margin": 0.03}])
def test_a_clear_loss_reads_as_a_loss(aim):
    comparison = compared(paired(140, 3, 27, 30), **aim)
    assert (comparison.pairs[0].reading, comparison.pairs[0].significant) == ("worse", False)
    assert (comparison.decision.choice, "candidate is worse" in str(comparison)) == ("old", True)


@pytest.mark.parametrize("how", ["error", "absent"])
def test_missing_scores_can_decide(how):
    frame = paired(360, 0, 0, 90).astype({"score": object})
    lost = (frame["model"] == "new") & (frame["item"] % 3 == 0)
    frame = frame[~lost] if how == "absent" else frame.assign(score=frame["score"].mask(lost, "error"))
    comparison = compared(frame, **NO_WORSE)
    assert (comparison.pairs[0].reading, comparison.pairs[0].significant, comparison.decision.choice) == (
        "inconclusive",
        False,
        None,
    )
    assert comparison.decision.text.startswith("Missing scores could decide this: 33% of new")
    assert {system.name: system.missing for system in comparison.models} == pytest.approx(
        {"old": 0, "new": 1 / 3}
    )


def test_a_few_missing_scores_do_not():
    frame = paired(300, 60, 10, 90).astype({"score": float})
    frame.loc[frame.index[-3:], "score"] = np.nan
    assert compared(frame).decision.text.startswith("Choose new")


def test_a_tie_goes_to_the_cheapest_with_what_that_may_lose():
    frame = paired(700, 45, 55, 200)
    assert (compared(frame).decision.choice, compared(frame).decision.basis) == (None, None)
    comparison = compared(frame, costs={"old": 0.02, "new": 0.004})
    decision, (pair,) = comparison.decision, comparison.pairs
    assert (decision.choice, decision.basis, decision.most_lost) == ("new", "cost", pytest.approx(-pair.low))
    assert f"at most {math.ceil(-1000 * pair.low) / 10:g} points" in decision.text
    assert [system.cost_per_resolved for system in comparison.models] == pytest.approx(
        [0.02 / 0.755, 0.004 / 0.745]
    )
    assert str(comparison).startswith("old and new cannot be told apart")
    priced = frame.assign(usd=np.where(frame["model"] == "old", "$0.02", "0.004"))
    assert (
        planner.compare(planner.read_results(priced, cost_column="usd"), baseline="old").decision == decision
    )
    dearer = compared(paired(700, 90, 10, 200), costs={"old": 0.004, "new": 0.02}).decision
    assert (dearer.choice, dearer.basis, "$0.02 a run" in dearer.text) == ("new", "score", True)


@pytest.mark.parametrize(
    ("costs", "words"),
    [
        ({"old": 1}, "no cost for 'new'"),
        ({"old": 1, "nwe": 1}, "not one of"),
        ({"old": -1, "new": 1}, "0 or more"),
        ([1, 2], "must map"),
    ],
)
def test_bad_costs(costs, words):
    with pytest.raises(InputError, match=words):
        compared(paired(7, 4, 5, 2), costs=costs)


def test_too_early_says_how_many_more():
    plan = planner.items_needed(gap=0.05, discordance=0.2)
    decision = compared(paired(60, 11, 9, 20), plan=plan, costs={"old": 2, "new": 1}).decision
    assert (decision.choice, decision.text.startswith("It is too early")) == (None, True)
    assert plan.items <= 100 + decision.more_items <= 1.25 * plan.items


def test_many_systems_show_the_pairs_that_matter_and_keep_them_all(tmp_path):
    rates = np.linspace(0.6, 0.75, 8)[:, None, None, None]
    results = planner.read_results(frame_of((np.random.default_rng(2).random((8, 400, 1, 1)) < rates) * 1.0))
    brief, full = planner.compare(results), planner.compare(results, all_pairs=True)
    rows = [
        sum(
            "candidate is" in line or (line.count("cannot tell") == 1 and "400" in line)
            for line in str(each).splitlines()
        )
        for each in (brief, full)
    ]
    assert (rows, len(brief.pairs), brief == full) == ([7, 28], 28, True)
    assert "dead" not in str(brief)
    assert "dead_items" in brief.to_dict()["resolution"]
    excluding_zero = [
        pair for pair in full.pairs if pair.low * pair.high > 0 and pair.reading == "inconclusive"
    ]
    assert (
        str(full).count("among so many pairs") + str(full).count("tell: a close call")
        == len(excluding_zero)
        > 0
    )
    for pair in full.pairs[::9]:
        (alone,) = planner.compare(results, baseline=pair.baseline, candidate=pair.candidate, test="t").pairs
        assert (alone.gap, alone.items) == (pytest.approx(pair.gap), pair.items)


@pytest.mark.parametrize("aim", [{}, {"goal": "equivalence", "margin": 0.2}, {"lower_is_better": True}])
@pytest.mark.parametrize(("shape", "graded"), [((70, 1, 1), False), ((25, 4, 2), False), ((30, 2, 1), True)])
def test_pairs_measured_together_are_as_each_alone(aim, shape, graded):
    rng, world = np.random.default_rng(5), World(cluster_sd=0.5, graded=graded)
    scores = np.concatenate([world.draw(rng, *shape) for _ in range(3)])
    scores[3] = scores[2]
    frame = frame_of(scores).query("model != 'f' or item > 8").sample(frac=1, random_state=0)
    for rows in (frame, frame.query("model not in ('d', 'f')")):
        results = planner.read_results(rows)
        for pair in planner.compare(results, baseline="a", **aim).pairs:
            (alone,) = planner.compare(results, baseline=pair.baseline, candidate=pair.candidate, **aim).pairs
            numbers = [(each.gap, each.low, each.high, each.p_value, each.items) for each in (pair, alone)]
            assert numbers[0] == pytest.approx(numbers[1], abs=1e-9)


def test_holm_is_statsmodels():
    p_values = np.random.default_rng(0).random(30).round(2) ** 3
    assert holm(p_values.tolist()) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_the_command_opens_with_the_decision_and_writes_a_memo(run, tmp_path):
    paired(700, 45, 55, 200).replace({"model": {"new": "new=1,b"}}).to_csv(
        tmp_path / "results.csv", index=False
    )
    words = ("compare", "results.csv", "--costs", "old=$0.02,new=1,b=0.004")
    assert run(*words)[0] == 2
    paired(700, 45, 55, 200).to_csv(tmp_path / "results.csv", index=False)
    words = ("compare", "results.csv", "--costs", "old=$0.02, new=0.004")
    status, output, _ = run(*words, "--report", "memo.md")
    assert (status, output.startswith("old and new cannot be told apart"), "Read results.csv" in output) == (
        0,
        True,
        True,
    )
    assert json.loads(run(*words, "--json")[1])["decision"]["choice"] == "new"
    assert sorted(path.name for path in tmp_path.glob("memo*")) == [
        "memo-chart-2.png",
        "memo-chart.png",
        "memo.md",
    ]
