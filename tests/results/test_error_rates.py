"""Stated error rates hold on simulated evals where they are hardest. The whole sweep is a benchmark."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint
from sweep.designs import CLUMPED, ORDINARY, Design
from sweep.measuring import draw, measure
from sweep.scores import Graded, Latent, MostlyTied, PassFail
from worlds import frame_of

import planner

SLICE = [
    Design(PassFail(0.95, 0.05, 0.5), 20, 10, unequal=0.8),
    Design(PassFail(0.95, 0.04, 0.3), 30, 4, 0.04, paired=False),
    Design(Latent(0.97, 0.2, 0.4, 0.1, 0.2), 30, 5, 0.04, runs=(2, 2)),
    Design(Latent(0.99, 0, 0, 0, 0.95), 200, 1, 0.02, runs=(10, 1), paired=False),
    Design(PassFail(0.97, 0.06), 120),
    Design(Graded(0, 0.3), 5, 10, 0.8, 1),
    Design(MostlyTied(0.05), 60, 1, 0.15),
]


def compare(scores, **keywords):
    return planner.compare(planner.read_results(frame_of(scores)), baseline="a", **keywords)


def first_eval(evals):
    """As (system, cluster, item, run), for equal clusters."""
    design, counts = evals.design, evals.design.run_counts
    run = np.arange(max(each.max() for each in counts))
    scores = [
        np.where(run < runs[:, None], run < (means[0] * runs).round()[:, None], np.nan)
        for means, runs in zip(evals.scores, counts, strict=True)
    ]
    return np.reshape(scores, (2, design.clusters, design.size, -1))


@pytest.mark.parametrize("design", SLICE, ids=str)
def test_a_slice_of_the_sweep(design):
    assert [figure for figure in measure(design, 2000) if figure.verdict == "fails"] == []


@pytest.mark.parametrize("design", [ORDINARY[2], ORDINARY[-2]], ids=str)
def test_ordinary_designs_need_no_warning(design):
    figures = measure(design, 1000)
    assert {figure.verdict for figure in figures} == {"holds"}
    assert np.mean([figure.warned for figure in figures]) < 0.06


@pytest.mark.parametrize("design", [CLUMPED[0], SLICE[1], SLICE[2], SLICE[3], SLICE[4]], ids=str)
def test_the_sweep_judges_as_compare_does(design):
    evals = draw(design, np.random.default_rng(1), -design.margin, 3)
    found = compare(first_eval(evals), goal="equivalence", margin=design.margin, paired=design.paired)
    (pair,), decision = found.pairs, evals.decision("equivalence", margin=design.margin)
    swept = [evals.p_value(decision), *evals.gap_interval(decision), *evals.score_interval(1)]
    (candidate,) = (system for system in found.models if system.name == "b")
    expected = [pair.p_value, pair.low, pair.high, candidate.low, candidate.high]
    assert [each[0] for each in swept] == pytest.approx(expected)


@pytest.mark.parametrize("design", CLUMPED[:4], ids=str)
def test_no_worse_is_seldom_shown_falsely_when_losses_come_in_clumps(design):
    evals = draw(design, np.random.default_rng(0), -design.margin, 4000)
    for goal in ("non-inferiority", "equivalence"):
        assert (evals.p_value(evals.decision(goal, margin=design.margin)) <= 0.05).mean() <= 0.035


@pytest.mark.parametrize("test", ["t", "normal"])
def test_twenty_clusters_of_ties_do_not_show_no_worse(test):
    (pair,) = compare(np.ones((2, 20, 10, 1)), goal="non-inferiority", margin=0.05, test=test).pairs
    assert not pair.significant
    # Were 15% of the clusters wholly lost, all twenty would still tie over 2.5% of the time.
    assert 0.85**20 > 0.025
    assert pair.low < -0.15 < 0.15 < pair.high


@pytest.mark.parametrize("design", [CLUMPED[4], CLUMPED[11], SLICE[1], ORDINARY[2]], ids=str)
@pytest.mark.parametrize("margin", [0.002, 0.03, 0.1])
def test_the_interval_agrees_with_the_test(design, margin):
    evals = draw(design, np.random.default_rng(2), 0.02, 500)
    decision = evals.decision("non-inferiority", margin=margin)
    assert ((evals.gap_interval(decision)[0] > -margin) == (evals.p_value(decision) <= 0.05)).all()
    low, high = evals.gap_interval(decision := evals.decision())
    assert (((low > 0) | (high < 0)) == (evals.p_value(decision) <= 0.05)).all()


@pytest.mark.parametrize("paired", [True, False])
def test_one_run_against_ten_raises_few_false_alarms(paired):
    design = Design(Latent(0.99, 0, 0, 0, 1), 200, runs=(1, 10), paired=paired)
    evals = draw(design, np.random.default_rng(0), 0.0, 4000)
    plain = stats.ttest_rel(*evals.scores, axis=1).pvalue
    assert (evals.p_value(evals.decision()) <= 0.05).mean() < 0.06 < 0.09 < (plain <= 0.05).mean()


def test_a_score_with_rare_clumped_failures_is_covered():
    evals = draw(Design(PassFail(0.95, 0.05, 0.3), 20, 20), np.random.default_rng(0), 0.0, 4000)
    low, high = evals.score_interval(0)
    assert 0.93 < ((low <= 0.95) & (high >= 0.95)).mean() < 0.995
    pilot = planner.estimate(planner.read_results(frame_of(first_eval(evals))))
    assert pilot.intervals["accuracy"] == pytest.approx((low[0], high[0]))


def test_after_one_failure_the_upper_limit_is_poissons():
    scores = np.ones((2, 200, 1, 1))
    scores[:, 0] = 0
    system, (low, _) = compare(scores).models[0], proportion_confint(199, 200, method="wilson")
    assert (system.low, system.high) == pytest.approx((low, 1 + np.log(0.95) / 200))
    assert "rough" in str(planner.interval(accuracy=0.995, items=200))


def test_skewed_graded_scores_are_called_rough():
    rng = np.random.default_rng(0)
    skewed, bell = rng.lognormal(0, 1.5, (2, 40, 1, 1)), rng.normal(size=(2, 40, 1, 1))
    assert any("lopsided" in note for note in compare(skewed).notes)
    assert not any("rough" in note for note in compare(bell).notes)
