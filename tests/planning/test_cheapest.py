import itertools

import pytest

import planner
from planner import InputError, Unreachable

SYSTEMS = {"gap": 0.1, "discordance": 0.2, "icc": 0.3, "flip_rate": 0.09}
COSTS = {"cost_per_item": 4, "cost_per_cluster": 10, "cost_per_run": 0.02}


def every_design(costs, inputs):
    """(cost, power) of each mix in a small search, by plain loops."""
    for size, runs, clusters in itertools.product(range(1, 5), range(1, 6), range(20, 160)):
        power = planner.power(**inputs, clusters=clusters, cluster_size=size, runs=runs, test="t").power
        per_item = costs.get("cost_per_item", 0) + 2 * runs * costs.get("cost_per_run", 0)
        yield clusters * (costs.get("cost_per_cluster", 0) + size * per_item), power


@pytest.mark.parametrize(
    ("costs", "inputs"),
    [
        (COSTS, SYSTEMS),
        ({"cost_per_item": 1, "cost_per_cluster": 12, "cost_per_run": 0.4}, SYSTEMS),
        ({"cost_per_cluster": 3, "cost_per_run": 1}, {"gap": 0.3, "sd_diff": 1, "icc": 0.1, "run_sd": 0.5}),
        (COSTS, SYSTEMS | {"gap": 0, "goal": "non-inferiority", "margin": 0.1, "icc": 0.05}),
    ],
)
def test_the_optimum_against_brute_force(costs, inputs):
    designs = list(every_design(costs, inputs))
    search = inputs | costs | {"max_cluster_size": 4, "max_runs": 5}
    least = min(cost for cost, power in designs if power >= 0.8)
    assert planner.cheapest(**search).cost == pytest.approx(least)
    plan = planner.cheapest(**search, budget=0.7 * least)
    assert plan.cost <= 0.7 * least * (1 + 1e-9)
    assert plan.power == pytest.approx(
        max(power for cost, power in designs if cost <= 0.7 * least * (1 + 1e-9))
    )


def test_the_worked_example():
    obvious = planner.items_needed(**SYSTEMS, **COSTS, cluster_size=5)
    plan = planner.cheapest(**SYSTEMS, **COSTS, max_cluster_size=5)
    # The plain noncentral t gives these costs; the skew correction takes off a few percent.
    assert (obvious.cost, plan.cost) == pytest.approx((2050, 1240), rel=0.05)
    assert (plan.cluster_size, plan.test) == (1, "t")
    assert f"saves ${obvious.cost - plan.cost:,.0f}" in str(plan)


def test_a_search_limit_is_named():
    assert "search limit (max_runs 3)" in str(planner.cheapest(**SYSTEMS, **COSTS, max_runs=3))
    assert "search limit (min_clusters 200)" in str(planner.cheapest(**SYSTEMS, **COSTS, min_clusters=200))


def test_it_never_bets_on_an_assumed_value():
    plan = planner.cheapest(gap=0.1, discordance=0.2, **COSTS, max_cluster_size=10)
    assert (plan.items, plan.cluster_size, plan.runs, plan.test) == (152, 1, 1, "mid-p")
    assert len([note for note in plan.notes if "not considered" in note]) == 2


def test_a_budget_stops_on_top_of_a_tooth():
    inputs = {"gap": 0.4, "discordance": 1, "test": "exact"}
    best = max(range(20, 51), key=lambda items: planner.power(**inputs, items=items).power)
    assert planner.cheapest(**inputs, cost_per_item=1, budget=50).items == best == 49


def test_every_system_is_paid_for():
    design = {"items": 100, "clusters": 20, "runs": 3, "gap": 0.1, "models": 4} | COSTS
    assert planner.power(**design).cost == pytest.approx(400 + 200 + 1200 * 0.02)
    assert planner.power(**design, paired=False).cost == pytest.approx(4 * 600 + 1200 * 0.02)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({}, "Nothing has a cost"),
        (COSTS | {"budget": 50}, "buys nothing"),
        (COSTS | {"max_cluster_size": 10_000}, "limit"),
        ({"items": 9}, "works out"),
    ],
)
def test_bad_input(inputs, words):
    with pytest.raises(InputError, match=words):
        planner.cheapest(**SYSTEMS, **inputs)


def test_no_mix_will_do():
    with pytest.raises(Unreachable, match="larger gap"):
        planner.cheapest(**SYSTEMS | {"gap": 1e-5}, **COSTS)
