import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import planner
from planner import InputError, Unreachable
from planner._planning import buying

SYSTEMS = {"gap": 0.05, "discordance": 0.2, "flip_rate": 0.08}
PROMPTS = SYSTEMS | {"prompt_sd": 0.025}


def test_one_prompt_is_the_plain_answer():
    plain = planner.items_needed(**SYSTEMS)
    for inputs in ({"prompts": 1}, {"prompt_sd": 0}):
        plan = planner.items_needed(**SYSTEMS, **inputs)
        assert (plan.items, plan.power, plan.test) == (plain.items, plain.power, plain.test)
    assert "prompt" not in str(plain)


@pytest.mark.parametrize(("noise", "reworded"), [(None, 0.0), (0.6, 0.6 * 0.1975 - 0.08)])
def test_the_variance_has_a_part_that_no_items_remove(noise, reworded):
    plan = planner.power(items=400, runs=2, prompts=5, prompt_noise=noise, test="normal", **PROMPTS)
    variance = (0.1975 - 0.08 - reworded + reworded / 5 + 0.08 / 10) / 400 + 0.025**2 / 5
    assert plan.power == pytest.approx(stats.norm.cdf(0.05 / variance**0.5 - stats.norm.ppf(0.975)))


def test_the_ceiling_is_a_t_test_on_the_prompts():
    ceiling = stats.nct.sf(stats.t.ppf(0.975, 2), 2, 0.05 / 0.025 * 3**0.5)
    with pytest.raises(Unreachable, match="at least 5 prompts") as refusal:
        planner.items_needed(prompts=3, **PROMPTS)
    assert refusal.value.best_power == pytest.approx(ceiling)
    findings = {
        each["kind"]: each["values"] for each in planner.power(items=500, prompts=3, **PROMPTS).findings
    }
    own, items = 0.025**2 / 3, (0.1975 - 0.08 + 0.08 / 3) / 500
    assert findings["prompt-share"]["ceiling"] == pytest.approx(ceiling)
    assert findings["prompt-share"]["share"] == pytest.approx(own / (own + items))


def test_one_prompt_shows_nothing_of_the_others():
    plan = planner.power(items=100_000, **PROMPTS)
    assert plan.power == planner.simulate(plan, trials=5).power == 0
    assert "One prompt cannot show" in str(plan)


@pytest.mark.parametrize(
    "inputs", [{}, {"cluster_size": 4, "icc": 0.1}, {"goal": "non-inferiority", "margin": 0.01}]
)
def test_prompts_asked_back(inputs):
    plan = planner.prompts_needed(items=800, **PROMPTS, **inputs)
    powers = [planner.power(items=800, prompts=count, **PROMPTS, **inputs).power for count in range(1, 30)]
    assert powers == sorted(powers)
    assert plan.prompts == 1 + sum(power < 0.8 for power in powers)
    assert plan.sources["prompts"] == "solved"


@pytest.mark.parametrize(
    "inputs",
    [
        {"items": 150, "prompts": 3, "gap": 0.1, "discordance": 0.25},
        {
            "items": 120,
            "prompts": 6,
            "gap": 0.1,
            "sd_diff": 0.5,
            "runs": 2,
            "prompt_noise": 0.6,
            "cluster_size": 3,
        },
    ],
)
def test_simulated_evals_agree(inputs):
    plan = planner.power(prompt_sd=0.02, **inputs)
    assert planner.simulate(plan, trials=3000).power == pytest.approx(plan.power, abs=0.03)


def test_cheapest_tries_every_count_of_prompts_and_runs():
    costs = {"cost_per_item": 4, "cost_per_run": 0.1, "cost_per_prompt": 30}
    plan = planner.cheapest(max_runs=3, max_prompts=12, **PROMPTS, **costs)
    tried = {}
    for prompts, runs in itertools.product(range(5, 13), range(1, 4)):
        items = planner.items_needed(prompts=prompts, runs=runs, **PROMPTS).items
        tried[items, prompts, runs] = 4 * items + 0.1 * 2 * items * prompts * runs + 30 * prompts
    assert (plan.items, plan.prompts, plan.runs) == min(tried, key=tried.get)
    assert plan.cost == pytest.approx(min(tried.values()))


@pytest.mark.parametrize(("prompt_sd", "target"), [(0, 0.5), (0.01, 0.5), (0.03, 0.8)])
def test_pruning_the_mixes_loses_no_cheaper_one(prompt_sd, target, monkeypatch):
    inputs = SYSTEMS | {
        "prompt_sd": prompt_sd,
        "target_power": target,
        "cost_per_item": 4,
        "cost_per_run": 0.3,
    }
    pruned = planner.cheapest(max_runs=5, **inputs)
    monkeypatch.setattr(buying, "_promising", lambda options: options)
    assert pruned == planner.cheapest(max_runs=5, **inputs)


def test_a_table_over_prompts_marks_what_is_out_of_reach():
    table = planner.table("items", rows={"prompts": [1, 3, 8]}, **PROMPTS).to_dict()
    assert table["values"] == [[None], [None], [planner.items_needed(prompts=8, **PROMPTS).items]]
    assert "too few prompts" in table["reasons"][1][0]


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"prompts": 4}, "prompt_sd is missing"),
        ({"prompts": 4, "prompt_sd": 0.02, "paired": False}, "same items"),
        ({"prompts": 4, "prompt_sd": 0.02, "looks": 2}, "not supported together"),
        ({"prompts": 4, "prompt_sd": 2.5}, "write 0.025"),
    ],
)
def test_refusals(inputs, words):
    with pytest.raises(InputError, match=words):
        planner.power(items=500, gap=0.05, **inputs)


def test_a_pilots_prompts_are_never_planned_away():
    rng = np.random.default_rng(0)
    rows = [
        (name, item, f"p{prompt}", int(rng.random() < 0.6 + (name == "new") * shift))
        for prompt, shift in enumerate(np.linspace(-0.1, 0.1, 8))
        for name, item in itertools.product(("old", "new"), range(150))
    ]
    frame = pd.DataFrame(rows, columns=["model", "item", "template", "score"])
    pilot = planner.estimate(planner.read_results(frame, prompt_column="template"))
    assert planner.prompts_needed(items=5000, gap=0.1, pilot=pilot).prompts > 3
    assert planner.cheapest(gap=0.1, pilot=pilot, cost_per_item=0.1, cost_per_prompt=1000).prompts > 3
    plan = planner.power(items=500, gap=0.1, pilot=pilot)
    assert (plan.prompts, plan.sources["prompts"]) == (8, "measured")
    assert plan.prompt_sd > pilot.prompt_sd
    assert planner.power(items=500, gap=0.1, pilot=pilot, prompts=1).test == "mid-p"
