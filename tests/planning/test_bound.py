import json

import numpy as np
import pytest
from scipy import stats
from sweep.bounds import GROUPS

import planner
from planner import InputError, Unreachable


def powers(sizes, rate, bound, alpha=0.05):
    most = stats.binom.ppf(alpha, sizes, bound)
    return stats.binom.cdf(most - (stats.binom.cdf(most, sizes, bound) > alpha), sizes, rate)


def test_with_no_failures_expected_it_is_299(run):
    assert planner.items_for_precision(below=0.01, accuracy=0).items == 299
    assert planner.items_for_precision(above=0.99, accuracy=1).items == 299
    answer = json.loads(run("interval", "--below", "1%", "--json")[1])
    assert (answer["items"], answer["sources"]["accuracy"]) == (299, "assumed")
    assert "the best case" in run("interval", "--below", "1%")[1]


@pytest.mark.parametrize(
    ("bound", "rate", "alpha", "target"),
    [
        (0.01, 0.002, 0.05, 0.8),
        (0.01, 0.005, 0.025, 0.9),
        (0.1, 0.05, 0.05, 0.8),
        (0.5, 0.4, 0.05, 0.8),
        (0.9, 0.8, 0.1, 0.6),
    ],
)
def test_the_size_is_the_first_from_which_power_stays(bound, rate, alpha, target):
    sizes = np.arange(2, 6000)
    found = powers(sizes, rate, bound, alpha)
    expected = sizes[found < target].max() + 1
    plan = planner.items_for_precision(below=bound, accuracy=rate, alpha=alpha, target_power=target)
    mirrored = planner.items_for_precision(
        above=1 - bound, accuracy=1 - rate, alpha=alpha, target_power=target
    )
    assert plan.items == mirrored.items == expected
    assert plan.power == pytest.approx(found[expected - 2])


def test_a_given_size_gets_a_yes_or_a_no():
    short = planner.interval(items=400, below=0.01, accuracy=0.002)
    assert short.power == pytest.approx(powers(400, 0.002, 0.01))
    assert str(short).startswith("No: 400 items")
    assert not short.resolves
    assert not hasattr(planner.interval(items=400), "power")


def test_a_one_sided_interval_is_exact():
    assert "below 1.001%" in str(planner.interval(items=298, accuracy=0, sides=1))  # 1.0002%
    found = planner.interval(items=300, accuracy=0.01, sides=1)
    assert (found.low, found.high) == pytest.approx(
        (stats.beta.ppf(0.05, 3, 298), stats.beta.ppf(0.95, 4, 297))
    )
    assert (
        planner.interval(items=299, accuracy=0, sides=1).high
        < 0.01
        < planner.interval(items=298, accuracy=0, sides=1).high
    )


@pytest.mark.parametrize("case", GROUPS["a bound"][3:8], ids=str)
def test_with_clusters_the_stated_rates_hold(case):
    claims, power = case.measure(8000)
    assert claims.real < 0.06
    assert power.stated - 0.03 < power.real < power.stated + 0.15


def test_it_works_in_tables_reports_and_files(tmp_path):
    table = planner.table("interval", below=0.01)
    assert table.values[:, 0].tolist() == [
        planner.items_for_precision(below=0.01, accuracy=rate).items for rate in (0, 0.001, 0.0025, 0.005)
    ]
    plan = planner.items_for_precision(below=0.01, accuracy=0.002, target_power=0.9)
    plan.save(tmp_path / "plan.toml")
    assert planner.load(tmp_path / "plan.toml") == plan
    planner.report(plan, tmp_path / "plan.md")
    assert "planner gate FILE... --from plan.toml" in (tmp_path / "plan.md").read_text(encoding="utf-8")


def test_a_one_sided_comparison_does_not_make_an_interval_one_sided(run):
    run("power", "--items", "200", "--gap", "5%", "--sides", "1", "--save", "plan.toml")
    assert json.loads(run("interval", "--from", "plan.toml", "--json")[1])["sides"] == 2


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"below": 0.01, "accuracy": 0.99}, "give that rate as the accuracy"),
        ({"below": 0.01, "above": 0.001}, "different questions"),
        ({"below": 0.01, "half_width": 0.01}, "different questions"),
        ({"below": 0.01, "sides": 2}, "always exact and one-sided"),
        ({"below": 0.01, "sd": 1}, "for pass/fail scores"),
        ({"below": 0.01, "items": 300}, "use interval"),
    ],
)
def test_refusals(inputs, words):
    with pytest.raises(InputError, match=words):
        planner.items_for_precision(**inputs)


def test_clusters_count_also_where_no_failure_is_expected():
    sizes = {
        planner.items_for_precision(below=0.01, cluster_size=5, icc=0.25, accuracy=each).items
        for each in (0, None)
    }
    assert sizes == {600}  # 299 × (1 + 4 × 0.25), in whole clusters


def test_too_few_clusters_are_out_of_reach():
    with pytest.raises(Unreachable, match="Add clusters"):
        planner.items_for_precision(below=0.01, clusters=20, icc=0.3)


@pytest.mark.parametrize("design", [{}, {"cluster_size": 4, "icc": 0.3}])
def test_the_count_that_it_allows_is_the_last_that_shows_it(design):
    plan = planner.items_for_precision(below=0.02, accuracy=0.008, **design)
    (count,) = (each["values"]["count"] for each in plan.findings if each["kind"] == "bound-rule")
    last, next_one = (
        planner.interval(items=plan.items, accuracy=each / plan.items, sides=1, **design).high
        for each in (count, count + 1)
    )
    assert last <= 0.02 < next_one
