import math

import pytest
from scipy import integrate, stats
from statsmodels.stats.power import NormalIndPower, TTestIndPower, TTestPower
from statsmodels.stats.proportion import proportion_confint

import planner

# One tail at alpha/2, since power here counts only the right direction.
ONE_TAIL = {"alpha": 0.025, "alternative": "larger"}


@pytest.mark.parametrize("effect", [0.03, 0.2, 0.9])
@pytest.mark.parametrize("items", [4, 35, 400])
def test_power(effect, items):
    paired, unpaired = (
        {"sd_diff": 2, "items": items, "gap": 2 * effect},
        {"sd": 2, "items": items, "gap": 2 * effect, "paired": False},
    )
    assert planner.power(**paired).power == pytest.approx(TTestPower().power(effect, items, **ONE_TAIL))
    assert planner.power(**unpaired).power == pytest.approx(TTestIndPower().power(effect, items, **ONE_TAIL))
    assert planner.power(**unpaired, test="normal").power == pytest.approx(
        NormalIndPower().power(effect, items, **ONE_TAIL)
    )


@pytest.mark.parametrize("effect", [0.02, 0.15, 0.6])
def test_items(effect):
    assert planner.items_needed(gap=effect, sd_diff=1).items == math.ceil(
        TTestPower().solve_power(effect, power=0.8, **ONE_TAIL)
    )


def test_clusters_and_runs_are_the_t_test_on_cluster_means():
    cluster_mean_sd = (0.3 + (0.7 - 2 * 0.4**2 + 2 * 0.4**2 / 3) / 5) ** 0.5
    plan = planner.power(gap=0.25, sd_diff=1, run_sd=0.4, icc=0.3, clusters=30, cluster_size=5, runs=3)
    assert plan.power == pytest.approx(TTestPower().power(0.25 / cluster_mean_sd, 30, **ONE_TAIL))
    assert plan.half_width == pytest.approx(stats.t.isf(0.025, 29) * cluster_mean_sd / 30**0.5)
    assert plan.effective_items == pytest.approx(30 / cluster_mean_sd**2)


def test_the_textbook_design_effect():
    plan = planner.power(items=200, gap=0.1, cluster_size=5, icc=0.3, cluster_cv=0.5)
    assert plan.design_effect == pytest.approx(1 + (5 * 1.25 - 1) * 0.3)


def test_the_normal_test_keeps_its_textbook_value_for_pass_fail():
    plan = planner.power(items=200, gap=0.1, discordance=0.2, cluster_size=5, icc=0.3, test="normal")
    assert plan.power == pytest.approx(stats.norm.sf(stats.norm.isf(0.025) - 0.1 / (0.19 * 2.2 / 200) ** 0.5))


@pytest.mark.parametrize(("method", "theirs"), [("wilson", "wilson"), ("exact", "beta")])
@pytest.mark.parametrize(("passes", "items"), [(0, 25), (7, 10), (158, 198), (30, 30)])
def test_intervals(method, theirs, passes, items):
    found = planner.interval(accuracy=passes / items, items=items, method=method)
    assert (found.low, found.high) == pytest.approx(
        proportion_confint(passes, items, method=theirs), abs=1e-12
    )


@pytest.mark.parametrize("models", [2, 5, 200])
def test_best_against_adaptive_quadrature(models):
    lead = 2**0.5 * 0.2 * 50**0.5
    expected = integrate.quad(lambda x: stats.norm.cdf(x + lead) ** (models - 1) * stats.norm.pdf(x), -9, 9)[
        0
    ]
    assert planner.power(items=50, gap=0.2, sd_diff=1, goal="best", models=models).power == pytest.approx(
        expected, abs=1e-8
    )
