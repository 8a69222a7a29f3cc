import json
import math
import re

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import planner
from planner import InputError, Unreachable
from planner._catalog import ACCEPTED
from planner._planning import curves, plan_file, plan_format, reproduce
from planner._planning.plan import ask


@st.composite
def systems(draw):
    """Feasible inputs, some of them left to be assumed."""
    accuracy = draw(st.floats(0.05, 0.9))
    gap = draw(st.floats(0.01, 0.9)) * (1 - accuracy)
    independent = accuracy * (1 - accuracy - gap) + (accuracy + gap) * (1 - accuracy)
    discordance = gap + draw(st.floats(0, 1)) * (independent - gap)
    icc = draw(st.floats(0, 0.9))
    flip_rate = draw(st.floats(0, 0.9)) * (1 - icc) * (discordance - gap**2)
    if draw(st.booleans()):
        known = {"accuracy": accuracy, "discordance": discordance, "icc": icc, "flip_rate": flip_rate}
        inputs = {name: value for name, value in known.items() if draw(st.integers(0, 3))}
    else:
        inputs = {"sd_diff": discordance**0.5, "icc": icc, "run_sd": (flip_rate / 2) ** 0.5}
    return inputs | {
        "gap": gap,
        "alpha": draw(st.sampled_from([0.001, 0.05, 0.1])),
        "sides": draw(st.sampled_from([1, 2])),
    }


def solved(question, **inputs):
    try:
        return question(**inputs)
    except Unreachable:
        assume(False)


@given(systems(), st.integers(1, 12), st.integers(1, 6), st.sampled_from([0.5, 0.8, 0.95]))
def test_items_asked_back(inputs, size, runs, target):
    inputs |= {"cluster_size": size, "runs": runs, "target_power": target}
    plan = solved(planner.items_needed, **inputs)
    assert planner.power(**inputs, items=plan.items).power == plan.power >= target
    assert plan.clusters == 2 or not planner.power(**inputs, clusters=plan.clusters - 1).resolves


@given(systems(), st.integers(20, 3000))
def test_runs_asked_back(inputs, items):
    plan = solved(planner.runs_needed, **inputs, items=items)
    assert planner.power(**inputs, items=items, runs=plan.runs).resolves
    assert plan.runs == 1 or not planner.power(**inputs, items=items, runs=plan.runs - 1).resolves


@given(systems(), st.integers(200, 20_000))
def test_clusters_asked_back(inputs, items):
    plan = solved(planner.clusters_needed, **inputs, items=items)
    assert planner.power(**inputs, items=items, clusters=plan.clusters).resolves
    assert plan.clusters == 2 or not planner.power(**inputs, items=items, clusters=plan.clusters - 1).resolves


@given(systems(), st.integers(10, 2000), st.integers(1, 5), st.integers(1, 3))
@example({"discordance": 0.109375, "alpha": 0.001}, 185, 4, 2)  # right at the target, to the last digit
def test_gap_asked_back(inputs, clusters, size, runs):
    inputs |= {"clusters": clusters, "cluster_size": size, "runs": runs, "gap": None}
    plan = solved(planner.detectable_gap, **inputs)
    assert planner.power(**inputs | {"gap": plan.gap}).resolves
    try:
        assert not planner.power(**inputs | {"gap": plan.gap * (1 - 1e-5)}).resolves
    except InputError:  # the given values allow no smaller gap
        assert plan.power > 0.8


@settings(max_examples=600)
@given(systems(), st.integers(2, 400), st.integers(1, 20), st.integers(1, 20))
def test_more_never_hurts_under_the_t_test(inputs, clusters, size, runs):
    inputs |= {"clusters": clusters, "cluster_size": size, "runs": runs, "test": "t"}
    now = planner.power(**inputs).power
    assert planner.power(**inputs | {"clusters": clusters + 1}).power >= now - 1e-12
    assert planner.power(**inputs | {"runs": runs + 1}).power >= now - 1e-12
    assert planner.power(**inputs | {"cluster_size": size + 1}).power >= now - 1e-12
    try:
        larger = planner.power(**inputs | {"gap": inputs["gap"] * 1.02}).power
    except InputError:
        return
    assert larger >= now - 1e-12


@given(systems(), st.booleans())
def test_assumed_values_are_feasible_and_change_nothing_when_given(inputs, paired):
    assume(paired or not inputs.keys() & {"discordance", "sd_diff"})
    inputs |= {"items": 300, "cluster_size": 3, "runs": 2, "paired": paired}
    plan = planner.power(**inputs)
    again = planner.power(**inputs, **{name: getattr(plan, name) for name in plan.assumed})
    assert again.assumed == ()
    assert again.power == pytest.approx(plan.power, abs=1e-9)


SHARES = [0, 1e-9, 0.001, 0.02, 0.1, 0.2, 0.5, 0.9, 0.999, 1]
EDGES = {
    "items": [2, 3, 30, 203, 5000],
    "gap": [-1, -0.1, 1e-6, 0.01, 0.1, 0.5, 0.999, 1],
    "runs": [1, 2, 10_000],
    "clusters": [2, 3, 25],
    "cluster_size": [1, 1.01, 2.5, 40],
    "cluster_cv": [0, 1, 10],
    "sd_diff": [1e-9, 0.3, 1e6],
    "sd": [0.3, 40],
    "run_sd": [0, 0.1],
    "mean": [-3, 7],
    "alpha": [1e-6, 0.3, 0.499],
    "target_power": [0.06, 0.5, 0.999999],
    "models": [2, 3, 1000],
    "margin": [0.02, 0.1, 0.999],
    "half_width": [0.001, 0.05, 0.5],
    "cost_per_item": [0.001, 4],
    "budget": [10, 5000],
    "max_cluster_size": [3],
    "min_clusters": [2, 500],
    "paired": [False],
    "strata": [{"a": 1}, {"a": 9, "b": {"weight": 1, "accuracy": 0.4}}, {"a": 1e-9, "b": 1, "c": 1}],
    "stratum_gap": [0.001, 0.2],
    "prompts": [2, 5, 1000],
    "prompt_sd": [0, 0.02, 1],
    "judged": [2, 300, 10**7],
    "title": ["<b>\n'50%_&"],
}


@st.composite
def any_question(draw):
    question = draw(st.sampled_from(list(ACCEPTED)))
    accepted = ACCEPTED[question]
    usual = {"gap"} if question in ("clusters", "cheapest") else {"items", "gap"}
    optional = [
        name
        for name, spec in accepted.items()
        if name in EDGES or spec.choices or spec.unit in ("percent", "correlation")
    ]
    names = draw(st.sets(st.sampled_from(optional), max_size=4)) | (usual & accepted.keys())
    names |= {"cost_per_item"} if question == "cheapest" else set()
    inputs = {
        name: draw(st.sampled_from(EDGES.get(name) or list(accepted[name].choices) or SHARES))
        for name in sorted(names)
    }
    if "margin" in inputs:
        inputs |= {
            "goal": draw(st.sampled_from(["equivalence", "non-inferiority"])),
            "gap": draw(st.sampled_from([None, 0.01, -0.01])),
        }
    if "prompts" in (question, *inputs):
        inputs.setdefault("prompt_sd", 0.01)
    if inputs.keys() & {"judge_correlation", "judge_agreement"}:
        inputs.setdefault("judged", 5000)
    if "half_width" in inputs or (inputs.keys() & {"below", "above"} and draw(st.booleans())):
        del inputs["items"]
    return question, inputs


@settings(max_examples=600)
@given(any_question())
def test_any_input_gets_a_sound_answer_or_a_clear_error(asked):
    try:
        answer = ask(*asked)
    except (InputError, Unreachable) as error:
        words = str(error)
    else:
        words = str(answer)
        json.dumps(answer.to_dict(), allow_nan=False)
        assert 2 <= answer.clusters <= answer.items <= 10**7
        assert 0 <= getattr(answer, "power", 0) <= 1
        assert plan_file.restore(plan_format.parse(plan_file.text_of(answer).encode(), "saved")) == answer
        assert eval(reproduce.python_call(answer), {"planner": planner}) == answer
        if answer.items < 20_000:
            curve = curves.curve_of(answer)
            assert np.interp(curve.here[0], curve.x, curve.y) == pytest.approx(curve.here[1], abs=1e-6)
            assert all(math.isfinite(value) for line in curve[1:5] for value in line)
    assert not re.search(r"\b(nan|inf|None)\b|[{}]", words)
