import dataclasses
import inspect
import json
import pydoc

import pytest

import planner
from planner._catalog import ACCEPTED, FUNCTION_NAMES
from planner._wording.numbers import chance

BAKE_OFF = {"items": 200, "gap": 0.1, "accuracy": 0.75, "discordance": 0.2}


def says(answer, *phrases):
    text = str(answer)
    return [phrase for phrase in phrases if phrase not in text] == [] or pytest.fail(text)


def test_a_yes():
    plan = planner.power(**BAKE_OFF)
    assert str(plan).startswith("Yes")
    assert says(plan, "90% power", "152 items would do", "8.7 points", "up to 26% discordance", "mid-p")
    assert (plan.assumed, plan.notes, plan.test) == ((), (), "mid-p")


def test_what_changes_no_decision_is_kept_for_those_who_ask(run, tmp_path):
    plan, asides = planner.power(items=60, gap=0.1, discordance=0.2), ("in 100", "under 0.1%", "168 items")
    arguments = ("power", "--items", "60", "--gap", "10%", "--discordance", "20%")
    planner.report(plan, tmp_path / "report.md")
    methods = (tmp_path / "report.md").read_text(encoding="utf-8").split("## Methods")[1].split("\n## ")[0]
    for aside in asides:
        assert aside not in str(plan) + run(*arguments)[1]
        assert aside in run(*arguments, "--details")[1]
        assert aside in " ".join(finding["text"] for finding in plan.findings)
        assert aside in methods


def test_a_verdict_gives_the_answer_then_its_basis_then_what_to_do():
    kinds = [finding["kind"] for finding in planner.power(items=200, gap=0.1).findings]
    assert kinds[:4] == ["power", "assumed-accuracy", "assumed", "size-needed"]


def test_a_no_names_its_fixes():
    plan = planner.power(**BAKE_OFF, cluster_size=5, icc=0.3)
    assert str(plan).startswith("No")
    assert says(
        plan,
        "57% power",
        "about 91 independent items",
        "66 clusters",
        "ICC of 0.07",
        "More runs cannot get there",
    )


def test_the_limits_in_a_verdict_hold_as_printed():
    assert planner.power(**BAKE_OFF | {"discordance": 0.26}).resolves
    assert not planner.power(**BAKE_OFF | {"discordance": 0.27}).resolves
    assert planner.power(**BAKE_OFF, cluster_size=5, icc=0.078).resolves
    assert not planner.power(**BAKE_OFF, cluster_size=5, icc=0.08).resolves


def test_runs_are_offered_where_they_would_do():
    inputs = BAKE_OFF | {"items": 110, "flip_rate": 0.1}
    assert says(planner.power(**inputs), f"run each {planner.runs_needed(**inputs).runs} times")


def test_a_change_of_test_never_passes_for_a_gain():
    inputs = BAKE_OFF | {"items": 150}
    assert planner.power(**inputs, test="t").resolves
    assert says(planner.power(**inputs), "No:", "152 items")
    assert "run each" not in str(planner.power(**inputs))


def test_assumptions_come_with_their_range():
    plan = planner.items_needed(gap=0.1)
    independent = 0.45**2 + 0.55**2
    low, usual, high = (0.1 + share * (independent - 0.1) for share in (0.25, 0.584, 0.67))
    assert (plan.assumed, plan.accuracy, plan.discordance) == (
        ("accuracy", "discordance"),
        0.45,
        pytest.approx(usual, abs=1e-3),
    )
    assert says(
        plan, *(f"{planner.items_needed(gap=0.1, discordance=end).items} items at" for end in (low, high))
    )


def test_assumed_run_noise_and_icc_give_way_to_each_other():
    base = {"items": 200, "gap": 0.1, "discordance": 0.21, "cluster_size": 4, "runs": 3}
    usual = planner.power(**base, assurance=0.5)
    assert (usual.icc, usual.flip_rate) == pytest.approx((0.2, 0.42 * 0.2))
    assert planner.power(**base, icc=0.8).flip_rate == pytest.approx(0.04)
    assert planner.power(**base, flip_rate=0.18).icc == pytest.approx(0.1)
    assert planner.power(
        items=200, gap=0.1, cluster_size=4, paired=False, assurance=0.5
    ).icc == pytest.approx(0.38)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"clusters": 10}, "Only 10 clusters"),
        ({"clusters": 40, "cluster_cv": 1}, "unequal"),
        ({"items": 30}, "6 discordant items"),
        ({"flip_rate": 0.1}, "flip_rate had no effect"),
        ({"cluster_cv": 0.5}, "cluster_cv had no effect"),
        ({"assurance": 0.9}, "assurance had no effect"),
        ({"goal": "best", "alpha": 0.01}, "alpha had no effect"),
        ({"runs": 3, "grader_error": 0.05}, "errs anew"),
    ],
)
def test_notes(inputs, words):
    plan = planner.power(**BAKE_OFF | inputs)
    assert any(words in note for note in plan.notes)
    assert says(plan, words)


def test_grader_error_is_priced():
    plan = planner.items_needed(gap=0.1, discordance=0.2, grader_error=0.05)
    assert plan.items == 243
    assert says(plan, "from 152 items to 243", "better grader")


def test_a_margin_shrinks_with_the_gap_so_worse_labels_never_help():
    inputs = {"goal": "non-inferiority", "margin": 0.05, "discordance": 0.1}
    assert planner.items_needed(**inputs, label_error=0.2).items > 1.2 * planner.items_needed(**inputs).items


def test_not_significant_is_not_the_same():
    assert says(
        planner.items_needed(goal="equivalence", margin=0.05), "Tango", "not significant shows nothing"
    )


def test_rounding_never_flatters():
    assert (chance(0.7996, 0.8), chance(0.7999999, 0.8), chance(0.9999, 0.8), chance(0.804, 0.8)) == (
        "79.96%",
        "79.99999%",
        "over 99%",
        "80%",
    )


def test_a_plan_is_frozen_plain_data_and_its_extras_wait():
    plan = planner.power(**BAKE_OFF, title="<img src=x onerror=alert(1)>")
    assert "_verdict" not in vars(plan)
    data = plan.to_dict()
    assert json.loads(json.dumps(data)) == data
    assert data.keys() >= ACCEPTED["cheapest"].keys()
    assert "<img" not in plan._repr_html_()
    with pytest.raises(dataclasses.FrozenInstanceError):
        plan.items = 3


@pytest.mark.parametrize("question", list(ACCEPTED))
def test_help_shows_every_input(question):
    function = getattr(planner, FUNCTION_NAMES[question])
    parameters = inspect.signature(function).parameters
    assert parameters.keys() == ACCEPTED[question].keys() - {"half_width"}
    assert all(each.kind is each.KEYWORD_ONLY for each in parameters.values())
    assert "accuracy: The share" in pydoc.plain(pydoc.render_doc(function))


@pytest.mark.parametrize(
    "inputs", [{"items": 200}, {"items": 1500, "accuracy": 0.95, "discordance": 0.05, "models": 3}]
)
def test_the_smallest_gap_is_resolved_as_printed(inputs):
    printed = float(str(planner.detectable_gap(**inputs)).split(" is ")[1].split()[0])
    assert planner.power(**inputs, gap=printed / 100).resolves


def test_a_regression_is_the_mirror_of_an_improvement():
    assert says(
        planner.power(**BAKE_OFF | {"gap": -0.1, "accuracy": 0.85}),
        "smallest regression that this design resolves is 8.7",
    )


def test_a_yes_never_shows_a_limit_below_the_plans_own_value():
    plan = planner.power(items=234, gap=0.08, accuracy=0.8)
    assert 100 * plan.discordance <= float(str(plan).split("stays yes up to ")[1].split("%")[0])


@pytest.mark.parametrize("design", [{"cluster_size": 3}, {"runs": 2, "flip_rate": 0}])
def test_clusters_and_idle_runs_do_not_make_a_margin_easier(design):
    inputs = {"goal": "non-inferiority", "margin": 0.05, "accuracy": 0.98, "discordance": 0.0176}
    plan = planner.items_needed(**inputs, **design)
    assert plan.items > 0.9 * planner.items_needed(**inputs).items
    assert planner.simulate(plan, trials=4000).power > 0.78
