"""A plan against a margin describes the test that is run, even where disagreements are few."""

import numpy as np
import pytest

import planner

EQUIVALENT = {"goal": "equivalence", "margin": 0.05}
NO_WORSE = {"goal": "non-inferiority", "margin": 0.05}


@pytest.mark.parametrize(
    "inputs",
    [
        EQUIVALENT | {"discordance": 0.04, "cluster_size": 5, "icc": 0.2},
        NO_WORSE | {"discordance": 0.03, "cluster_size": 3, "icc": 0.5},
        NO_WORSE | {"accuracy": 0.97, "cluster_size": 4, "icc": 0.1, "paired": False},
        EQUIVALENT | {"discordance": 0.05, "flip_rate": 0.03, "runs": 3, "gap": -0.01},
    ],
)
def test_a_size_for_80_percent_comes_true(inputs):
    plan = planner.items_needed(**inputs)
    assert planner.simulate(plan, trials=4000).power == pytest.approx(plan.power, abs=0.03)


@pytest.mark.parametrize(("items", "accuracy", "runs"), [(80, 0.99, 2), (100, 0.99, 2), (120, 0.98, 3)])
def test_power_with_a_disagreement_or_two(items, accuracy, runs):
    plan = planner.power(items=items, accuracy=accuracy, runs=runs, **EQUIVALENT)
    assert -0.06 < plan.power - planner.simulate(plan).power < 0.035
    assert any("rough" in note for note in plan.notes)


@pytest.mark.parametrize("goal", [EQUIVALENT, NO_WORSE])
@pytest.mark.parametrize(
    "inputs",
    [
        {"discordance": 0.01, "flip_rate": 0.005, "runs": 2},
        {"discordance": 0.04, "cluster_size": 5, "icc": 0.2},
        {"discordance": 0.02, "cluster_size": 4, "icc": 1},
        {"accuracy": 0.99, "cluster_size": 2, "icc": 0.3, "paired": False},
    ],
)
def test_power_rises_with_the_size(goal, inputs):
    sizes = [count * inputs.get("cluster_size", 1) for count in range(20, 220, 2)]
    table = planner.table("power", rows={"items": sizes}, **goal, **inputs)
    powers = table.to_dataframe().to_numpy(float).ravel()
    assert np.diff(powers).min() >= -1e-9
    assert powers[0] < 0.3 < 0.8 < powers[-1]
    assert powers[40] == pytest.approx(planner.power(items=sizes[40], **goal, **inputs).power)


def test_the_planned_half_width_is_that_of_the_test():
    # With next to no disagreement, twenty clusters leave room for 17% of clusters to be lost unseen.
    plan = planner.power(clusters=20, cluster_size=10, discordance=1e-6, icc=0.2, **NO_WORSE)
    assert plan.half_width == pytest.approx(1 - 0.025 ** (1 / 20), abs=0.015)
    assert plan.power == 0
