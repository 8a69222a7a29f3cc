"""The tests for strata, prompts and a judge, against other tools on simulated scores."""

import numpy as np
import pytest
from sweep import compared

from planner._analysis.pairing import by_cluster
from planner._engine import judge, prompts, strata
from planner._engine.significance import ClusterSums, jackknife


def alone(values):
    return ClusterSums(values, np.ones(values.shape[-1]), values**2, np.abs(values))


def three_strata():
    rng = np.random.default_rng(1)
    for clusters, mean in ((12, 0.1), (20, -0.3), (8, 0.4)):
        rows = []
        for cluster in range(clusters):
            shared = rng.normal(mean, 0.5)
            rows += [(cluster, round(shared + rng.normal(), 3)) for _ in range(1 + cluster % 4)]
        yield tuple(map(np.array, zip(*rows, strict=True)))


@pytest.mark.parametrize(("clustered", "error"), [(True, 0.1787684118), (False, 0.1351846964)])
def test_strata_agree_with_survey(clustered, error):
    # d = as.svrepdesign(svydesign(~cluster or ~1, strata=~s, weights=~1), type="JKn")
    # svycontrast(svyby(~gap, ~s, d, svymean, covmat=TRUE), c(.6, .1, .3))
    sides = [by_cluster(gaps, gaps, owners) if clustered else alone(gaps) for owners, gaps in three_strata()]
    found = strata.weighted([jackknife(side, True) for side in sides], [0.6, 0.1, 0.3])
    assert (found.gap, found.error) == (pytest.approx(0.01216, abs=1e-5), pytest.approx(error, rel=1e-4))


def test_a_heavy_stratum_with_no_disagreement_still_adds_error():
    light = jackknife(alone(np.repeat([1.0, 0.0], [100, 900])), False)
    found = strata.weighted([jackknife(alone(np.zeros(20)), False), light], [0.5, 0.5])
    assert found.error == pytest.approx(0.5 * 3**0.5 / 20, rel=0.01)


@pytest.mark.parametrize(
    ("prompt_sd", "parts", "error"),
    [(0, (0.3154747, 0, 0.3779037), 0.0988756), (0.4, (0.3140556, 0.2213686, 0.3850914), 0.2324878)],
)
def test_prompts_agree_with_lme4(prompt_sd, parts, error):
    # lmer(gap ~ 1 + (1 | item) + (1 | prompt))
    rng = np.random.default_rng(2)
    table = rng.normal(0, 0.5, 40) + prompt_sd * rng.normal(size=(5, 1)) + rng.normal(size=(5, 40)) * 0.6
    side = alone(table.round(3))
    assert prompts.variance_parts(side) == pytest.approx(parts, rel=1e-3)
    items = jackknife(alone(side.sums.mean(axis=0)), True)
    assert prompts.over_prompts(items, side, 0.025).error == pytest.approx(error, rel=1e-3)


def sharpened(people, judged, graded=True):
    labelled = 1.0 * (np.arange(people.size) < 200)
    sides = ((people, labelled), (judged, labelled), (judged, 1 - labelled))
    return judge.corrected(*(alone(values * held)._replace(sizes=held) for values, held in sides), graded)


def test_the_judge_agrees_with_ppi_python():
    # ppi_mean_ci(people[:200], judged[:200], judged[200:], alpha=0.05) is 0.15123591 to 0.34919161
    rng = np.random.default_rng(3)
    people = rng.normal(0.2, 1, 1000).round(3)
    found = sharpened(people, (people + 0.5 + rng.normal(0, 0.8, 1000)).round(3)).means
    assert found.gap == pytest.approx(0.25021376)
    assert found.error == pytest.approx((0.34919161 - 0.15123591) / 2 / 1.959964, rel=0.01)


def test_each_reduces_to_the_plain_answer():
    gaps = np.random.default_rng(4).integers(-1, 2, 500) * 1.0
    plain = jackknife(alone(gaps[:200]), False)
    assert strata.weighted([plain], [1.0]) == plain
    assert prompts.over_prompts(plain, alone(gaps[None, :200]), 0.025) == plain
    for useless in (np.ones(500), -gaps):
        assert sharpened(gaps, useless, False).means[:4] == plain[:4]


@pytest.mark.parametrize(
    "case",
    [
        compared.Strata((0.5, 0.5), (30, 150), (0.0, 0.2), 0.04, lean=0.0),
        compared.Prompts(3, 0.6, 40, 0.5, noise=0.1),
        compared.Judge(50, 250, 0.08, 0.2, 0.0, 0.03, blind=True),
        compared.Judge(100, 250, 0.4, None, 0.6, 0.5, size=5, icc=0.5, scattered=True),
    ],
    ids=str,
)
def test_error_rates_hold_where_they_are_hardest_to_keep(case):
    assert [figure for figure in case.measure(3000) if figure.verdict == "fails"] == []
