"""Inputs on which other calculators go wrong."""

import math
import pickle

import pytest

import planner
from planner import InputError, Unreachable


def test_power_far_in_the_tail_is_one_and_not_nan():
    assert planner.power(sd_diff=1, gap=0.5, items=300).power == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize(
    ("inputs", "items"),
    [
        ({"sd_diff": 1, "gap": 20}, 2),
        ({"sd_diff": 0.4, "gap": 0.001}, 1_255_823),
        ({"sd_diff": 1, "gap": -0.5, "sides": 1}, 27),
        ({"gap": 0.4, "discordance": 1, "test": "exact"}, 54),
    ],
)
def test_sizes_at_the_extremes(inputs, items):
    assert planner.items_needed(**inputs).items == items


def test_a_size_on_a_tooth_is_flagged():
    plan = planner.power(items=49, gap=0.4, discordance=1, test="exact")
    assert plan.resolves
    assert "stays above it from 54 items" in str(plan)


def test_gap_where_r_is_only_approximate():
    assert planner.detectable_gap(sd_diff=1, items=3, alpha=0.001).gap == pytest.approx(23.161, abs=1e-3)


def test_no_gap_ends_above_a_perfect_score():
    with pytest.raises(Unreachable, match="perfect candidate"):
        planner.detectable_gap(accuracy=0.9, items=30)


def test_a_given_discordance_bounds_the_gap_and_is_named():
    with pytest.raises(Unreachable, match="discordance 5%"):
        planner.detectable_gap(discordance=0.05, items=60)


def test_too_few_clusters_have_a_ceiling():
    with pytest.raises(Unreachable, match="At least 59 clusters") as caught:
        planner.items_needed(sd_diff=0.3, gap=0.05, icc=0.2, clusters=20)
    assert pickle.loads(pickle.dumps(caught.value)).best_power == pytest.approx(0.353, abs=5e-4)


def test_runs_have_a_ceiling():
    with pytest.raises(Unreachable, match="Add items") as caught:
        planner.runs_needed(gap=0.1, discordance=0.2, flip_rate=0.1, icc=0.3, items=200, clusters=40)
    assert caught.value.best_power == pytest.approx(0.69, abs=0.015)  # the skew correction adds a point or so


def test_runs_are_not_counted_as_items():
    plan = planner.detectable_gap(sd_diff=0.6667, run_sd=0.4082, items=198, runs=10, test="normal")
    assert plan.gap == pytest.approx(0.0757, abs=1e-4)


def test_a_size_past_the_limit_is_unreachable():
    with pytest.raises(Unreachable, match="10,000,000"):
        planner.items_needed(gap=0.0001)


def test_icc_without_clusters_changes_nothing_and_says_so():
    plan = planner.power(items=200, gap=0.1, icc=0.9, runs=3, flip_rate=0.1)
    assert plan.power == planner.power(items=200, gap=0.1, runs=3, flip_rate=0.1).power
    assert any("ICC had no effect" in note for note in plan.notes)


@pytest.mark.parametrize(("comparisons", "count"), [("all-pairs", 45), ("vs-baseline", 9)])
def test_ten_models(comparisons, count):
    plan = planner.power(items=500, gap=0.1, models=10, comparisons=comparisons)
    assert plan.power == pytest.approx(planner.power(items=500, gap=0.1, alpha=0.05 / count).power)
    assert f"{count} comparisons" in str(plan)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"accuracy": 0.95}, "from 0% to 90%"),
        ({"discordance": 0.05}, "from 10% to 100%"),
        ({"accuracy": 0.95, "gap": 0.02, "discordance": 0.3}, "from 2% to 8%"),
        ({"discordance": 0.2, "flip_rate": 0.3}, "from 0% to 19%"),
        ({"sd_diff": 1, "run_sd": 0.8}, "from 0 to 0.7071"),
        ({"accuracy": 80}, "write 0.80"),
        ({"gap": 10}, "write 0.10"),
        ({"gap": 0}, "equivalence"),
        ({"gap": None}, "gap is missing"),
        ({"items": None}, "items is missing"),
        ({"target_power": 0.02}, "luck"),
        ({"clusters": 1}, "leave clusters out"),
        ({"clusters": 201}, "fill at most 200"),
        ({"cluster_size": 200}, "one cluster"),
        ({"clusters": 40, "cluster_size": 4}, "160 items"),
        *(({"items": bad}, "items is") for bad in (math.nan, math.inf, "200", True, 2.5, -3, 10**400, [200])),
        ({"items": 10_000_001}, "10,000,000"),
        ({"runs": 10_001}, "10,000"),
        ({"icc": -0.1}, "plan with 0"),
        ({"sides": 3}, "1 or 2"),
        ({"sides": True}, "1 or 2"),
        ({"paired": "no"}, "True or False"),
        ({"test": "wilcoxon"}, "'mid-p'"),
        ({"test": "exact", "runs": 3}, "several runs"),
        ({"test": "mid-p", "cluster_size": 5}, "clusters"),
        ({"test": "score", "sd_diff": 1}, "graded"),
        ({"test": "mid-p", "paired": False}, "paired=False"),
        ({"discordance": 0.2, "paired": False}, "same items"),
        ({"sd": 1}, "sd_diff"),
        ({"sd_diff": 1, "paired": False}, "give sd"),
        ({"sd_diff": 1, "accuracy": 0.5}, "pass/fail"),
        ({"sd_diff": 1, "grader_error": 0.1}, "grader_error"),
        ({"run_sd": 0.1}, "flip_rate"),
        ({"margin": 0.05}, "Set goal"),
        ({"goal": "equivalence"}, "needs a margin"),
        ({"goal": "equivalence", "margin": 0.05}, "not inside the margin"),
        ({"goal": "non-inferiority", "margin": 0.05, "gap": -0.05}, "not inside the margin"),
        ({"goal": "non-inferiority", "margin": 0.05, "test": "exact"}, "not supported"),
        ({"goal": "best", "test": "t"}, "not supported"),
        ({"goal": "best", "gap": -0.1}, "positive"),
        ({"cost_per_item": -1}, "at least 0"),
        ({"budget": 100}, "cheapest"),
        ({"discordence": 0.2}, "Did you mean discordance"),
        ({"power": 0.9}, "target_power"),
        ({"pilot": "logs/"}, "estimate"),
    ],
)
def test_bad_input_names_its_cause(inputs, words):
    with pytest.raises(InputError, match=words):
        planner.power(**{"items": 200, "gap": 0.1} | inputs)


def test_the_unknown_cannot_also_be_given():
    with pytest.raises(InputError, match="works out"):
        planner.items_needed(gap=0.1, items=200)
    with pytest.raises(InputError, match="nothing to work out"):
        planner.items_needed(gap=0.1, clusters=40, cluster_size=5)


@pytest.mark.parametrize(
    ("design", "expected"),
    [
        ({"items": 203, "cluster_size": 5}, (203, 41)),
        ({"clusters": 30, "cluster_size": 4.1}, (123, 30)),
        ({"items": 203, "clusters": 41, "cluster_size": 4.95}, (203, 41)),
        ({"items": 200.0}, (200, 200)),
    ],
)
def test_two_of_the_design_give_the_third(design, expected):
    plan = planner.power(gap=0.1, **design)
    assert (plan.items, plan.clusters, plan.cluster_size) == (*expected, expected[0] / expected[1])
    assert type(plan.items) is type(plan.clusters) is int
