import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

import planner
from planner import InputError, Unreachable


def test_gpqa():
    found = planner.interval(accuracy=0.8, items=198)
    assert found.standard_error == pytest.approx(stats.bernoulli.std(0.8) / 198**0.5)
    assert "2.8 points" in str(found)


@pytest.mark.parametrize("accuracy", [0, 0.8, 1])
def test_clusters_widen_it_by_the_design_effect(accuracy):
    found = planner.interval(accuracy=accuracy, items=200, cluster_size=5, icc=0.25)
    assert (found.low, found.high) == pytest.approx(proportion_confint(100 * accuracy, 100, method="wilson"))


def test_runs_narrow_only_the_run_noise():
    # Two runs disagree twice as often as one run's variance: 0.16 - 0.08 + 0.08 / 4.
    assert planner.interval(accuracy=0.8, items=100, runs=4, flip_rate=0.16).standard_error == pytest.approx(
        0.001**0.5
    )


def test_graded_scores_get_a_t_interval():
    found = planner.interval(mean=7, sd=2, items=50)
    assert (found.low, found.high) == pytest.approx(stats.t.interval(0.95, 49, 7, 2 / 50**0.5))


@pytest.mark.parametrize(
    "inputs", [{"accuracy": 0.9}, {"sd": 0.5}, {"cluster_size": 4, "runs": 2}, {"method": "exact"}]
)
def test_items_for_precision_is_the_smallest(inputs):
    found = planner.items_for_precision(half_width=0.04, **inputs)
    fewer = planner.interval(items=found.items - inputs.get("cluster_size", 1), **inputs)
    assert found.half_width <= 0.04 < fewer.half_width


def test_too_few_clusters():
    with pytest.raises(Unreachable, match="Add clusters"):
        planner.items_for_precision(half_width=0.02, clusters=20, icc=0.5)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"gap": 0.1}, "not supported"),
        ({"mean": 3}, "sd"),
        ({"method": "exact", "runs": 2}, "not supported"),
        ({"half_width": 0.1}, "items_for_precision"),
    ],
)
def test_bad_input(inputs, words):
    with pytest.raises(InputError, match=words):
        planner.interval(items=100, **inputs)


def test_a_perfect_score_has_no_run_noise_to_average_away():
    assert planner.interval(accuracy=1, items=25, runs=5).low == pytest.approx(
        proportion_confint(25, 25, method="wilson")[0]
    )
