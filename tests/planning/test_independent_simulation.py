"""Planned power against evals drawn from a latent-ability model, and judged by scipy's t test."""

import numpy as np
import pytest
from scipy import stats
from worlds import World, truth_of

import planner

TRIALS = 5000


def cluster_means(world, clusters, size, runs):
    rng = np.random.default_rng(1)
    batches = [world.draw(rng, clusters * TRIALS // 10, size, runs).mean(axis=(2, 3)) for _ in range(10)]
    return np.concatenate(batches, axis=1).reshape(2, TRIALS, clusters)


@pytest.mark.parametrize(
    ("world", "size", "runs"),
    [
        (World(lead=0.5), 1, 4),
        (World(lead=0.7, cluster_sd=0.7), 5, 1),
        (World(lead=0.6, cluster_sd=0.6, item_sd=0.3), 3, 3),
        (World(lead=0.5, cluster_sd=0.5, graded=True), 4, 2),
    ],
)
def test_a_plan_for_80_percent_comes_true(world, size, runs):
    plan = planner.items_needed(**truth_of(world), cluster_size=size, runs=runs)
    baseline, candidate = cluster_means(world, plan.clusters, size, runs)
    observed = (stats.ttest_rel(candidate, baseline, axis=1, alternative="greater").pvalue <= 0.025).mean()
    assert plan.power == pytest.approx(observed, abs=0.022)


def test_the_skew_correction_is_what_makes_a_lopsided_plan_come_true():
    world = World(lead=0.7, cluster_sd=0.15, item_sd=0.15, run_sd=0.15)
    truth = truth_of(world)
    plan = planner.items_needed(**truth, cluster_size=2)
    baseline, candidate = cluster_means(world, plan.clusters, 2, 1)
    observed = (stats.ttest_rel(candidate, baseline, axis=1, alternative="greater").pvalue <= 0.025).mean()
    sd = (truth["discordance"] - truth["gap"] ** 2) ** 0.5
    uncorrected = planner.power(
        gap=truth["gap"], sd_diff=sd, icc=truth["icc"], items=plan.items, clusters=plan.clusters
    )
    assert observed - uncorrected.power > 0.05
    assert plan.power == pytest.approx(observed, abs=0.03)


def test_equivalence_with_runs():
    """With far more disagreement than the margin, the test is the plain t test."""
    world = World(lead=0.05)
    plan = planner.items_needed(**truth_of(world), runs=3, goal="equivalence", margin=0.04)
    baseline, candidate = cluster_means(world, plan.items, 1, 3)
    above = stats.ttest_1samp(candidate - baseline, -0.04, axis=1, alternative="greater").pvalue
    below = stats.ttest_1samp(candidate - baseline, 0.04, axis=1, alternative="less").pvalue
    assert plan.power == pytest.approx((np.maximum(above, below) <= 0.025).mean(), abs=0.02)


def test_the_best_of_four_tops_the_table():
    rng = np.random.default_rng(2)
    accuracy = np.array([0.66, 0.6, 0.6, 0.6])
    plan = planner.items_needed(
        goal="best", models=4, gap=0.06, accuracy=0.6, discordance=0.66 * 0.4 + 0.6 * 0.34
    )
    totals = rng.binomial(plan.items, accuracy, (40_000, 4)) + rng.random((40_000, 4))
    assert plan.power == pytest.approx((totals.argmax(axis=1) == 0).mean(), abs=0.01)


def test_imperfect_grading():
    rng = np.random.default_rng(3)
    plan = planner.power(
        items=300, gap=0.1, accuracy=0.7, discordance=0.2, label_error=0.1, grader_error=0.05, test="score"
    )
    kind = rng.choice(
        4, (20_000, 300), p=[0.65, 0.05, 0.15, 0.15]
    )  # both, baseline only, candidate only, neither
    right = np.array([kind < 2, kind % 2 == 0]) & (rng.random(kind.shape) >= 0.1)
    baseline, candidate = right ^ (rng.random(right.shape) < 0.05)
    wins, losses = (candidate & ~baseline).sum(axis=1), (baseline & ~candidate).sum(axis=1)
    assert plan.power == pytest.approx(
        ((wins - losses) / np.sqrt(wins + losses) >= 1.959964).mean(), abs=0.01
    )


@pytest.mark.parametrize("graded", [False, True])
def test_how_much_an_underpowered_result_misleads(graded):
    rng = np.random.default_rng(4)
    if graded:
        plan, gaps = planner.power(items=12, gap=0.12, sd_diff=1), rng.normal(0.12, 1, (400_000, 12))
        found = gaps.mean(axis=1)[stats.ttest_1samp(gaps, 0, axis=1).pvalue <= 0.05]
    else:
        plan = planner.power(items=100, gap=0.02, discordance=0.2, test="exact")
        wins, losses, _ = rng.multinomial(100, [0.11, 0.09, 0.8], 400_000).T
        found = ((wins - losses) / 100)[
            stats.binom.cdf(np.minimum(wins, losses), wins + losses, 0.5) <= 0.025
        ]
    values = {finding["kind"]: finding["values"] for finding in plan.findings}
    assert values["exaggeration"]["ratio"] == pytest.approx(np.abs(found).mean() / plan.gap, abs=0.1)
    assert values["wrong-sign"]["share"] == pytest.approx((found < 0).mean(), abs=0.01)
    assert "the wrong way" in str(plan)


def test_a_clustered_interval_covers_the_true_score():
    rng = np.random.default_rng(5)
    scores = rng.binomial(5, rng.beta(0.7 * 1.5, 0.3 * 1.5, (1500, 60))).mean(axis=1) / 5  # ICC 1 / (1.5 + 1)
    bars = [planner.interval(accuracy=score, clusters=60, cluster_size=5, icc=0.4) for score in scores]
    assert np.mean([bar.low <= 0.7 <= bar.high for bar in bars]) == pytest.approx(0.95, abs=0.015)
