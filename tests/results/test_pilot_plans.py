import numpy as np
import pytest
from scipy.stats import binom
from worlds import World, frame_of, table_of, truth_of

import planner
from planner import InputError
from planner._analysis.example import EXAMPLE_PILOT
from planner._planning.reproduce import python_call


@pytest.fixture(scope="module")
def pilot():
    return planner.estimate(planner.read_results(EXAMPLE_PILOT))


def sizes_over_need(world, shape, design, pilots, assurance=0.8):
    truth, rng = truth_of(world), np.random.default_rng(11)
    need = planner.items_needed(**truth, **design).items
    drawn = (planner.estimate(planner.read_results(frame_of(world.draw(rng, *shape)))) for _ in range(pilots))
    return (
        np.array(
            [
                planner.items_needed(gap=truth["gap"], pilot=each, assurance=assurance, **design).items
                for each in drawn
            ]
        )
        / need
    )


@pytest.mark.parametrize(
    ("world", "shape", "design"),
    [
        (World(cluster_sd=0.7, item_sd=0.3), (20, 5, 1), {"cluster_size": 5}),
        (World(cluster_sd=0.7, item_sd=0.3), (20, 3, 3), {"cluster_size": 6, "runs": 2}),
        (World(graded=True), (30, 1, 1), {}),
    ],
)
def test_the_promise_holds(world, shape, design):
    assert (sizes_over_need(world, shape, design, 300) >= 1).mean() == pytest.approx(0.8, abs=0.08)


@pytest.mark.parametrize("assurance", [0.8, 0.9])
def test_the_promise_holds_for_any_count_in_50_items(assurance):
    """Exact: each count of discordant items, weighted by its binomial chance."""
    pilots = [
        planner.estimate(
            planner.read_results(
                table_of(25 - count // 2, count // 2, count - count // 2, 25 - count + count // 2)
            )
        )
        for count in range(41)
    ]
    sizes = np.array(
        [planner.items_needed(gap=0.05, pilot=each, assurance=assurance).items for each in pilots]
    )
    for discordance in np.arange(0.1, 0.41, 0.02):
        need, chances = (
            planner.items_needed(gap=0.05, discordance=discordance).items,
            binom.pmf(np.arange(41), 50, discordance),
        )
        assert chances[sizes >= need].sum() == pytest.approx(assurance, abs=0.08)
        assert assurance > 0.8 or sizes[int(binom.median(50, discordance))] <= 1.5 * need


def test_the_point_estimate_size_is_shown_beside(pilot):
    plan = planner.items_needed(gap=0.05, pilot=pilot)
    point = planner.items_needed(gap=0.05, discordance=pilot.discordance, icc=pilot.icc, cluster_size=3)
    assert (plan.gap, plan.runs, plan.cluster_size, plan.assumed) == (0.05, 1, 3, ())
    assert plan.items > point.items
    assert f"answer is {point.items:,} items" in str(plan)
    assert planner.power(gap=0.05, pilot=pilot, items=plan.items).power == plan.power


def test_explicit_keywords_win(pilot):
    inputs = {"gap": 0.05, "discordance": 0.2, "icc": 0.1, "cluster_size": 2, "accuracy": 0.7}
    assert planner.items_needed(**inputs, pilot=pilot).items == planner.items_needed(**inputs).items


@pytest.mark.parametrize(
    ("question", "inputs"),
    [
        (planner.items_needed, {"gap": 0.05, "runs": 4}),
        (planner.items_needed, {"goal": "equivalence", "margin": 0.05}),
        (planner.runs_needed, {"gap": 0.08, "items": 450}),
        (planner.clusters_needed, {"gap": 0.08, "items": 900}),
        (planner.detectable_gap, {"items": 300}),
        (planner.power, {"items": 300, "gap": 0.05, "goal": "best", "models": 3}),
    ],
)
def test_every_question_takes_a_pilot_and_can_be_redone_without_it(pilot, question, inputs, tmp_path):
    plan = question(**inputs, pilot=pilot)
    plan.save(tmp_path / "plan.toml")
    assert planner.load(tmp_path / "plan.toml") == plan
    again = eval(python_call(plan), {"planner": planner})
    assert (again.items, again.runs, again.gap, again.power) == pytest.approx(
        (plan.items, plan.runs, plan.gap, plan.power), rel=1e-4
    )


def test_the_cheapest_mix_allows_for_the_pilots_noise(pilot):
    inputs = {"gap": 0.08, "pilot": pilot, "cost_per_item": 3, "cost_per_cluster": 5, "cost_per_run": 0.1}
    costs = [
        planner.items_needed(**inputs, runs=runs, cluster_size=size, test="t").cost
        for runs in range(1, 7)
        for size in (1, 2, 3)
    ]
    assert planner.cheapest(**inputs, max_runs=6, max_cluster_size=3).cost == pytest.approx(min(costs))


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"grader_error": 0.05}, "already hold"),
        ({"paired": False}, "not supported"),
        ({"gap": 0.7}, "no room"),
        ({"sd_diff": 1}, "pass/fail"),
    ],
)
def test_refused_with_a_pilot(pilot, inputs, words):
    with pytest.raises(InputError, match=words):
        planner.items_needed(**{"gap": 0.05} | inputs, pilot=pilot)


def test_larger_clusters_never_lose_power_to_caution(pilot):
    powers = planner.table(
        "power", rows={"cluster_size": [2, 3, 10, 20, 100, 1000]}, clusters=300, gap=0.05, pilot=pilot
    ).values
    assert (np.diff(powers[:, 0]) > 0).all()


def test_a_cluster_size_cv_can_be_given_beside_a_pilot_whose_values_must_give_way():
    pilot = planner.estimate(planner.read_results(EXAMPLE_PILOT))
    plan = planner.power(items=200, gap=0.1, pilot=pilot, accuracy=0.85, cluster_cv=0.5)
    assert (plan.sources["cluster_cv"], plan.discordance) == ("given", pytest.approx(0.2))
