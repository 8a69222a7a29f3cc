"""Whatever is recommended resolves when it is asked back, and is given again by its printed command."""

import itertools
import random

import numpy as np
import pytest
from worlds import World, frame_of

import planner
from planner import InputError, Unreachable
from planner._analysis.example import EXAMPLE_PILOT
from planner._planning.reproduce import python_call

PILOT = planner.estimate(planner.read_results(EXAMPLE_PILOT))
UNEQUAL = frame_of(World(cluster_sd=0.6).draw(np.random.default_rng(3), 40, 6, 3))
UNEQUAL_PILOT = planner.estimate(
    planner.read_results(UNEQUAL[UNEQUAL["item"] % 6 <= UNEQUAL["item"] // 6 % 6])
)
SEARCHES = {
    "runs_needed": {"items": [100, 150, 151, 400], "cluster_size": [None, 1, 3]},
    "clusters_needed": {"items": [None, 150, 160, 400], "runs": [1, 5]},
    "items_needed": {"clusters": [None, 60, 150, 160], "runs": [1, 5]},
    "cheapest": {
        "cost_per_item": [1, 4],
        "cost_per_run": [0.02, 1, 5],
        "cost_per_cluster": [0, 3],
        "max_cluster_size": [None, 1, 5],
        "runs": [None, None, 5],
        "budget": [None, None, 4000],
    },
}
SYSTEMS = {
    "discordance": [None, 0.2],
    "flip_rate": [None, None, 0.01, 0.05],
    "icc": [None, 0.05, 0.7],
    "pilot": [None, None, PILOT, UNEQUAL_PILOT],
}
AIMS = [{"gap": 0.1}, {"gap": 0.1}, {"gap": 0.06}, {"goal": "non-inferiority", "margin": 0.1}]


@pytest.mark.parametrize("question", SEARCHES)
def test_a_recommendation_resolves_and_its_call_gives_it_again(question):
    rng, answered = random.Random(0), 0
    for _ in range(150):
        systems = {name: rng.choice(values) for name, values in SYSTEMS.items()} | rng.choice(AIMS)
        search = {name: rng.choice(values) for name, values in SEARCHES[question].items()}
        try:
            plan = getattr(planner, question)(**systems, **search)
        except (InputError, Unreachable):
            continue
        answered += 1
        back = planner.power(**systems, items=plan.items, clusters=plan.clusters, runs=plan.runs)
        assert (back.power, back.test) == (pytest.approx(plan.power, abs=1e-9), plan.test)
        assert back.resolves or search.get("budget")
        again = eval(python_call(plan), {"planner": planner})
        assert (again.items, again.clusters, again.runs) == (plan.items, plan.clusters, plan.runs)
        assert again.power == pytest.approx(plan.power, abs=0.006)
        assert str(plan)
    assert answered > 50


def test_one_run_is_judged_by_the_test_for_one_run():
    inputs = {"gap": 0.1, "discordance": 0.2}
    assert planner.cheapest(**inputs, flip_rate=0.01, cost_per_item=1, cost_per_run=5).items == 152
    assert [planner.runs_needed(**inputs, items=items).runs for items in (150, 152)] == [2, 1]
    assert planner.table("runs", rows={"items": [150, 152]}, **inputs).values.ravel().tolist() == [2, 1]
    assert planner.items_needed(**inputs, clusters=150).items == 300


def test_the_icc_does_not_touch_independent_items():
    inputs = {"gap": 0.05, "discordance": 0.2, "runs": 5}
    alone = planner.items_needed(**inputs).items
    assert planner.cheapest(**inputs, icc=0.7, cost_per_item=4, max_cluster_size=5).items == alone
    table = planner.table("items", rows={"cluster_size": [1, 5]}, icc=0.7, **inputs)
    assert table.values.ravel().tolist() == [
        alone,
        planner.items_needed(**inputs, icc=0.7, cluster_size=5).items,
    ]
    assert "no effect" not in str(table)
    bars = planner.table("interval", rows={"cluster_size": [1, 5]}, items=200, runs=5, icc=0.9).values
    assert bars[0, 0] == pytest.approx(planner.interval(items=200, runs=5).half_width)


@pytest.mark.parametrize(
    "systems",
    [
        {"discordance": 0.2, "icc": 0.7, "runs": 5},
        {"icc": 0.5, "flip_rate": 0.1},
        {"discordance": 0.2, "icc": 0.02, "flip_rate": 0.01},
        {"pilot": PILOT},
        {"pilot": UNEQUAL_PILOT},
    ],
)
def test_a_wider_search_never_costs_more(systems):
    costs = {"gap": 0.05, "cost_per_item": 4, "cost_per_cluster": 1, "cost_per_run": 0.5}
    limits = list(itertools.product((1, 2, 5), (1, 2, 8)))
    cost = {
        each: planner.cheapest(**systems, **costs, max_cluster_size=each[0], max_runs=each[1]).cost
        for each in limits
    }
    for narrow, wide in itertools.product(limits, limits):
        assert cost[wide] <= cost[narrow] or wide[0] < narrow[0] or wide[1] < narrow[1]


def test_a_limit_of_one_overrules_the_pilots_clusters(tmp_path):
    inputs = {"gap": 0.05, "pilot": PILOT, "cost_per_item": 1}
    for limit, size in ((None, PILOT.cluster_size), (1, 1)):
        plan = planner.cheapest(**inputs, max_cluster_size=limit)
        assert plan.cluster_size == pytest.approx(size, abs=0.01)
        plan.save(tmp_path / "plan.toml")
        assert planner.load(tmp_path / "plan.toml") == plan


def test_a_large_budget_buys_precision_and_says_what_would_do():
    inputs = {"gap": 0.1, "discordance": 0.2, "flip_rate": 0.09, "cost_per_item": 2, "cost_per_run": 0.05}
    variance = {runs: (0.1 + 0.09 / runs) / int(5000 / (2 + 0.1 * runs) + 1e-9) for runs in range(1, 21)}
    plan = planner.cheapest(**inputs, budget=5000)
    assert (plan.items, plan.runs) == (2083, min(variance, key=variance.get)) == (2083, 4)
    (enough,) = (each["values"] for each in plan.findings if each["kind"] == "less-would-do")
    assert enough["cost"] == planner.cheapest(**inputs).cost
    assert planner.cheapest(gap=0.1, discordance=0.2, cost_per_item=1, budget=5000).items == 5000


@pytest.mark.parametrize("items", [150, 151, 152, 200, 333, 1000, 5000])
def test_the_smallest_gap_is_rounded_up_everywhere(items, tmp_path):
    table = planner.table("gap", rows={"items": [items]}, discordance=0.2)
    table.save(tmp_path / "table.md")
    row = next(line for line in (tmp_path / "table.md").read_text().splitlines() if f"| {items:,} " in line)
    printed = row.split("|")[2].strip()
    assert planner.power(items=items, discordance=0.2, gap=float(printed) / 100).power > 0.7998
    assert f"is {float(printed):g} points" in str(planner.detectable_gap(items=items, discordance=0.2))


@pytest.mark.parametrize(("accuracy", "even"), [(0, False), (1, False), (0.99, False), (0.8, True)])
def test_plus_or_minus_is_only_for_an_even_interval(accuracy, even, tmp_path):
    for answer in (
        planner.interval(items=300, accuracy=accuracy),
        planner.items_for_precision(half_width=0.01, accuracy=accuracy),
    ):
        planner.report(answer, tmp_path / "report.md")
        assert ("error bar of ±" in (tmp_path / "report.md").read_text()) == even
        assert ("±" in str(answer)) == even


def test_no_range_runs_from_a_value_to_itself(tmp_path):
    plans = [
        planner.items_needed(gap=0.1, discordance=0.2, icc=1, cluster_size=3, runs=2),
        planner.power(items=5000, gap=0.1),
    ]
    for plan in plans:
        planner.report(plan, tmp_path / "report.md")
        assert "goes from" not in str(plan) + (tmp_path / "report.md").read_text()


@pytest.mark.parametrize(
    ("override", "forced"),
    [({"icc": 0.9}, "flip_rate"), ({"discordance": 0.06}, "flip_rate"), ({"accuracy": 0.94}, "discordance")],
)
def test_a_pilots_value_that_gives_way_says_to_what(override, forced, tmp_path):
    inputs = {"gap": 0.05, "runs": 3, "pilot": PILOT}
    free, plan = planner.items_needed(**inputs), planner.items_needed(**inputs, **override)
    assert forced in free.measured
    assert getattr(plan, forced) < 0.9 * getattr(free, forced)
    assert (forced in plan.measured, plan.sources[forced]) == (False, "solved")
    said = {
        each["values"]["name"]: each["values"]
        for each in plan.findings
        if each["kind"] == "pilot-value-forced"
    }
    assert said[forced]["causes"] == list(override)
    planner.report(plan, tmp_path / "report.md")
    assert "forced by the given values" in (tmp_path / "report.md").read_text()


@pytest.mark.parametrize("aim", [{"goal": "non-inferiority", "margin": 0.05}, {"gap": 0.05, "sides": 1}])
def test_a_directed_plan_counts_the_comparisons_that_will_be_made(aim):
    plan = planner.items_needed(**aim, models=4)
    assert plan.items == planner.items_needed(**aim, alpha=0.05 / 3).items
    assert plan.comparisons == "vs-baseline"
    scores = np.random.default_rng(0).integers(0, 2, (4, 50, 1, 1)).astype(float)
    assert len(planner.compare(planner.read_results(frame_of(scores)), plan).pairs) == 3
