import pytest
from scipy import stats

import planner
from planner import InputError, Unreachable

SYSTEMS = {"gap": 0.04, "discordance": 0.2}


def kinds(plan):
    return {finding["kind"]: finding for finding in plan.findings}


def test_a_useless_judge_gives_the_plain_answer_and_says_so():
    plain, plan = (
        planner.items_needed(**SYSTEMS),
        planner.items_needed(judged=5000, judge_correlation=0, **SYSTEMS),
    )
    assert (plan.items, plan.power) == (plain.items, plain.power)
    assert "next to nothing" in str(plan)
    assert "next to nothing" in str(planner.items_needed(judged=5000, judge_correlation=0.17, **SYSTEMS))
    assert "judge" not in str(plain)


@pytest.mark.parametrize(("judged", "correlation"), [(1000, 0.67), (20_000, 0.67), (3000, 0.9)])
def test_the_variance_is_that_of_prediction_powered_inference(judged, correlation):
    plan = planner.power(items=500, judged=judged, judge_correlation=correlation, gap=0.08, sd_diff=1)
    error = ((1 - correlation**2 * (1 - 500 / judged)) / 500) ** 0.5
    assert plan.power == pytest.approx(stats.nct.sf(stats.t.ppf(0.975, 498), 498, 0.08 / error), abs=0.003)


@pytest.mark.parametrize("inputs", [{"discordance": 0.3}, {"sd_diff": 0.6, "cluster_size": 4, "icc": 0.2}])
def test_simulated_evals_agree(inputs):
    plan = planner.items_needed(gap=0.09, judged=700, judge_correlation=0.7, **inputs)
    assert planner.simulate(plan, trials=2000).power == pytest.approx(plan.power, abs=0.03)


def test_the_cheapest_mix_is_as_cheap_as_any_tried_by_hand():
    costs, judge = (
        {"cost_per_item": 4, "cost_per_judged": 0.1, "cost_per_run": 0.01},
        {"judge_correlation": 0.7},
    )
    plan = planner.cheapest(**SYSTEMS, **costs, **judge)
    tried = [
        4 * planner.items_needed(judged=judged, **SYSTEMS, **judge).items + 0.12 * judged
        for judged in range(1000, 8000, 250)
    ]
    assert plan.cost == pytest.approx(4 * plan.items + 0.12 * plan.judged)
    assert plan.cost == pytest.approx(min(tried), rel=0.003)
    assert planner.power(items=plan.items, judged=plan.judged, **SYSTEMS, **judge).resolves


def test_cheapest_does_without_a_judge_that_costs_more_than_it_saves():
    plan = planner.cheapest(cost_per_item=1, cost_per_judged=0.5, judge_correlation=0.3, **SYSTEMS)
    assert (plan.judged, plan.cost) == (None, planner.items_needed(**SYSTEMS).items)
    assert "not-worth-it" in kinds(plan)


def test_agreement_is_a_marked_guess_that_allows_for_chance():
    even, lopsided = (
        planner.items_needed(gap=0.03, accuracy=accuracy, judged=9000, judge_agreement=0.85)
        for accuracy in (0.6, 0.93)
    )
    assert even.sources["judge_correlation"] == "assumed"
    assert "a rough guess" in str(even)
    assert 0.4 < even.judge_correlation < 1 - 0.15 / (2 * 0.6 * 0.4)
    assert lopsided.judge_correlation == 0  # passing everything would agree more often than that


def test_too_few_judged_items_are_out_of_reach():
    with pytest.raises(Unreachable, match="even if people label them all") as refusal:
        planner.items_needed(judged=300, judge_correlation=0.9, **SYSTEMS)
    assert refusal.value.best_power == pytest.approx(
        planner.power(items=300, test="t", **SYSTEMS).power, abs=0.01
    )


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"judged": 1000}, "How good is the judge"),
        ({"judge_agreement": 0.85}, "judged is missing"),
        ({"judged": 100, "judge_correlation": 0.5}, "label 500 items, but judged is 100"),
        ({"judged": 1000, "judge_agreement": 0.85, "sd_diff": 1}, "for pass/fail scores"),
        ({"judged": 1000, "judge_correlation": 0.5, "strata": {"a": 1, "b": 1}}, "not supported together"),
    ],
)
def test_refusals(inputs, words):
    with pytest.raises(InputError, match=words):
        planner.power(items=500, gap=0.05, **inputs)
