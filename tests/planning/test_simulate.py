import numpy as np
import pytest

import planner
from planner import InputError
from planner._engine import drawing
from planner._engine.model import Population

GRADED = {"accuracy": None, "sd_diff": 0.4}


@pytest.mark.parametrize(
    "inputs",
    [
        *({"test": test} for test in ("mid-p", "exact", "score", "t", "normal")),
        *({"test": test, "paired": False, "gap": 0.12} for test in ("exact", "score")),
        {"runs": 5},
        {"cluster_size": 4, "runs": 2, "cluster_cv": 0.4},
        {"gap": -0.08, "sides": 1, "models": 3},
        {"paired": False, "cluster_size": 3, "runs": 2, "gap": 0.15, "grader_error": 0.02},
        {"runs": 3, "cluster_size": 2, "grader_error": 0.05, "label_error": 0.1},
        *(
            {"goal": goal, "margin": 0.09, "gap": -0.01, "runs": runs}
            for goal in ("equivalence", "non-inferiority")
            for runs in (1, 2)
        ),
        {"goal": "non-inferiority", "margin": 0.1, "gap": 0, "grader_error": 0.1},
        {"goal": "best", "gap": 0.03},
        {"goal": "best", "models": 4, "gap": 0.04},
        {"goal": "best", "models": 3, "gap": 0.04, "runs": 2, "cluster_size": 2, "grader_error": 0.05},
        {"goal": "best", "models": 3, "gap": 0.04, "paired": False},
        GRADED | {"goal": "best", "models": 5, "gap": 0.04},
        GRADED | {"runs": 3, "cluster_size": 4},
        {"accuracy": None, "sd": 0.3, "paired": False},
    ],
)
def test_it_agrees_with_the_plan(inputs):
    plan = planner.power(**{"items": 200, "gap": 0.08, "accuracy": 0.6} | inputs)
    check = planner.simulate(plan, trials=5000, seed=1)
    assert abs(check.power - plan.power) < 3 * check.standard_error + 0.005


def test_it_is_seeded_and_reports_progress():
    plan, seen = planner.power(items=500, gap=0.05, runs=2), []
    first = planner.simulate(plan, trials=1200, seed=3, progress=lambda done, _: seen.append(done))
    assert first == planner.simulate(plan, trials=1200, seed=3) != planner.simulate(plan, trials=1200, seed=4)
    assert seen == [500 / 1200, 1000 / 1200, 1]


def test_a_few_trials_confirm_nothing():
    assert "more trials" in str(planner.simulate(planner.power(items=200, gap=0.1), trials=2))


def test_draws_have_the_planned_variance_even_in_pieces(monkeypatch):
    monkeypatch.setattr(drawing, "ITEMS_AT_ONCE", 997)
    truth = Population(gap=0.1, total=0.19, cluster=0.3 * 0.19, run=0.08, discordance=0.2)
    means = drawing.paired_sums(np.random.default_rng(0), truth, (0, 0), np.full(100_000, 4), 3, 1).sums / 4
    assert (means.mean(), means.var()) == pytest.approx((0.1, 0.057 + (0.053 + 0.08 / 3) / 4), rel=0.025)


@pytest.mark.parametrize(("items", "clusters", "cv"), [(203, 41, 0), (300, 30, 1), (100_000, 25_000, 0.5)])
def test_cluster_sizes(items, clusters, cv):
    sizes = drawing.cluster_sizes(items, clusters, cv)
    assert (sizes.sum(), sizes.size, sizes.min() >= 1) == (items, clusters, True)
    assert sizes.std() / sizes.mean() == pytest.approx(cv, abs=0.05)


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"trials": 0}, "trials"), ({"seed": -1}, "seed"), ({"trials": 10**6}, "Lower trials")],
)
def test_bad_input(settings, words):
    with pytest.raises(InputError, match=words):
        planner.simulate(planner.power(items=10**6, gap=0.01, runs=2), **settings)
