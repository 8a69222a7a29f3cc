"""Plans with looks, against rpact 4.4.0 and simulation."""

import pytest

import planner
from planner import InputError
from planner._engine import sequential
from planner._planning.reproduce import python_call

SYSTEMS = {"gap": 0.05, "discordance": 0.2}
# getDesignGroupSequential(kMax, alpha, beta, sided = 1, typeOfDesign = "asOF", typeBetaSpending = "bsKD",
# gammaB = 2, bindingFutility = FALSE); then getDesignCharacteristics for the largest and the mean size.
RPACT = {
    (4, 0.025, 0.2): ("4.3326 2.9631 2.359 2.0141", "-0.7829 0.3629 1.2286", 1.0841, 0.832),
    (2, 0.025, 0.2): ("2.9626 1.9686", "0.3683", 1.0327, 0.9185),
    (3, 0.05, 0.1): ("3.2001 2.1408 1.6948", "-0.5334 0.7225", 1.0767, 0.803),
    (5, 0.005, 0.2): ("6.168 4.2867 3.4436 2.947 2.6153", "-0.8239 0.3321 1.193 1.9274", 1.0756, 0.8405),
    (8, 0.025, 0.05): (
        "6.232 4.3326 3.4814 2.9796 2.6443 2.4012 2.2146 2.0658",
        "-1.8111 -0.8849 -0.2224 0.325 0.8026 1.2322 1.6299",
        1.1248,
        0.6982,
    ),
    (10, 0.025, 0.3): (
        "6.9914 4.8769 3.9297 3.3671 2.9893 2.7148 2.5041 2.3358 2.1975 2.0812",
        "-1.9133 -1.1376 -0.5829 -0.1205 0.2881 0.6615 1.0108 1.3437 1.6723",
        1.1282,
        0.8054,
    ),
}


@pytest.mark.parametrize(("looks", "level", "beta"), RPACT)
def test_the_schedule_is_rpacts(looks, level, beta):
    success, futility, most, mean = RPACT[looks, level, beta]
    inputs = {"gap": 0.01, "sd_diff": 1, "test": "normal", "alpha": 2 * level, "target_power": 1 - beta}
    plan, fixed = planner.items_needed(**inputs, looks=looks), planner.items_needed(**inputs)
    assert [look["success_z"] for look in plan.schedule] == pytest.approx(
        list(map(float, success.split())), abs=3e-4
    )
    assert [look["futility_z"] for look in plan.schedule[:-1]] == pytest.approx(
        list(map(float, futility.split())), abs=3e-4
    )
    assert (plan.items / fixed.items, plan.expected_items / fixed.items) == pytest.approx(
        (most, mean), abs=3e-4
    )
    assert plan.schedule[-1]["items"] == plan.items


@pytest.mark.parametrize(
    ("sizes", "totals", "expected"),
    [
        # informationRates = c(0.15, 0.5, 0.55, 1)
        ((15, 50, 55, 100), (100,) * 4, (5.6697, 2.9626, 2.8672, 1.9746)),
        # typeOfDesign = "asUser", spending as if the total were 300 at the first look and 350 at the second
        ((100, 200, 420), (300, 350, 420), (3.7103, 2.7504, 1.9833)),
    ],
)
def test_unplanned_sizes_spend_alpha_as_rpact_does(sizes, totals, expected):
    looks = []
    for size, total in zip(sizes, totals, strict=True):
        looks.append(sequential.Bounds(size, sequential.success_bound(looks, size, size / total, 0.025), 0.0))
    assert [look.success for look in looks] == pytest.approx(expected, abs=3e-4)


def test_one_look_is_the_plain_plan():
    plan = planner.items_needed(**SYSTEMS, looks=1)
    assert plan == planner.items_needed(**SYSTEMS)
    assert (plan.expected_items, plan.schedule[0]["success_z"]) == (plan.items, pytest.approx(1.959964))


@pytest.mark.parametrize(
    "inputs",
    [
        SYSTEMS,
        {"gap": -0.08, "discordance": 0.25, "sides": 1, "grader_error": 0.03},
        {"goal": "non-inferiority", "margin": 0.05, "discordance": 0.2},
        {"gap": 0.08, "discordance": 0.25, "cluster_size": 3, "cluster_cv": 0.3, "icc": 0.2, "runs": 2},
        {"gap": 0.2, "sd_diff": 1},
    ],
)
def test_its_power_comes_true(inputs):
    plan = planner.items_needed(**inputs, looks=4)
    assert planner.simulate(plan, trials=5000).power == pytest.approx(plan.power, abs=0.022)


@pytest.mark.parametrize(
    ("question", "inputs"),
    [
        (planner.items_needed, SYSTEMS),
        (planner.items_needed, {"gap": 3, "sd_diff": 1}),
        (planner.runs_needed, SYSTEMS | {"items": 500, "flip_rate": 0.1}),
        (planner.clusters_needed, SYSTEMS | {"items": 1000, "icc": 0.2}),
        (planner.detectable_gap, {"items": 400}),
        (planner.cheapest, SYSTEMS | {"flip_rate": 0.1, "cost_per_item": 2, "cost_per_run": 0.1}),
        (planner.cheapest, SYSTEMS | {"cost_per_item": 2, "budget": 2000}),
    ],
)
def test_every_question_takes_looks(question, inputs, tmp_path):
    plan = question(**inputs, looks=3)
    systems = {
        name: inputs[name] for name in inputs if name in ("discordance", "flip_rate", "icc", "sd_diff")
    }
    design = {"items": plan.items, "clusters": plan.clusters, "runs": plan.runs, "gap": plan.gap}
    assert planner.power(**systems, **design, looks=3).power == pytest.approx(plan.power)
    assert plan.resolves
    assert len({look["items"] for look in plan.schedule}) == 3
    plan.save(tmp_path / "plan.toml")
    assert planner.load(tmp_path / "plan.toml") == plan == eval(python_call(plan), {"planner": planner})
    assert f"{plan.schedule[1]['items']:,}" in str(plan)
    assert plan._repr_html_().count("<progress") == 3


def test_tables_take_looks():
    rows, columns = {"looks": [1, 2, 4]}, {"alpha": [0.01, 0.05]}
    for question, ask, inputs in (
        ("items", planner.items_needed, SYSTEMS),
        ("power", planner.power, SYSTEMS | {"items": 500}),
    ):
        expected = [
            [getattr(ask(**inputs, looks=looks, alpha=alpha), question) for alpha in columns["alpha"]]
            for looks in rows["looks"]
        ]
        table = planner.table(question, rows=rows, columns=columns, **inputs)
        assert table.values.ravel() == pytest.approx(sum(expected, []))  # noqa: RUF017
        assert "Most evals stop sooner" in " ".join(str(table).split())


def test_a_report_shows_the_schedule_and_never_says_to_analyse_once(tmp_path):
    plan = planner.items_needed(**SYSTEMS, looks=4, cost_per_item=4)
    planner.report(plan, tmp_path / "report.md")
    text = (tmp_path / "report.md").read_text()
    saved = round(planner.items_needed(**SYSTEMS).items - plan.expected_items)
    for words in (
        "## Batches",
        "4.33",
        "report-chart-2.png",
        "planner next plan.toml",
        f"{saved} labels",
        f"${4 * saved}",
    ):
        assert words in text
    assert "Analyse once" not in text
    assert (tmp_path / "report-chart-2.png").read_bytes() != (tmp_path / "report-chart.png").read_bytes()


@pytest.mark.parametrize(
    ("inputs", "offered"),
    [
        ({"gap": 0.05}, True),
        (SYSTEMS, False),
        ({"gap": 0.05, "looks": 2}, False),
        ({"gap": 0.05, "models": 3}, False),
    ],
)
def test_batches_are_offered_where_a_guess_matters(inputs, offered):
    assert ("offer" in [each["kind"] for each in planner.items_needed(**inputs).findings]) == offered


@pytest.mark.parametrize(
    "inputs",
    [
        {"paired": False},
        {"models": 3},
        {"goal": "best"},
        {"goal": "equivalence", "margin": 0.2},
        {"target_power": 0.3},
        {"items": 7},
        {"looks": 11},
    ],
)
def test_what_is_not_supported_is_refused_by_name(inputs):
    with pytest.raises(InputError, match="looks"):
        planner.power(**{"items": 200, "gap": 0.1, "looks": 4} | inputs)
