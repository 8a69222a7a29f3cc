import itertools
import json
import shlex

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import planner
from planner import InputError, Unreachable
from planner._engine.allocation import apportioned
from planner._planning import reproduce

TICKETS = {"billing": 0.6, "legal": 0.1, "other": 0.3}
UNEVEN = {
    "billing": {"weight": 6, "discordance": 0.1, "cost_per_item": 1},
    "legal": {"weight": 1, "discordance": 0.4, "cost_per_item": 9},
    "other": {"weight": 3, "discordance": 0.2, "cost_per_item": 2},
}
WEIGHTS, DISCORDANCES, PRICES = np.array([[6, 1, 3], [0.1, 0.4, 0.2], [1, 9, 2]]) / [[10], [1], [1]]


def kinds(plan):
    return {finding["kind"]: finding["values"] for finding in plan.findings}


@given(st.lists(st.tuples(st.floats(0.01, 1), st.integers(1, 4)), min_size=1, max_size=3), st.integers(0, 14))
def test_no_other_whole_allocation_has_less_variance(strata, spare):
    shares, floors = np.array(strata).T
    total = floors.sum() + spare
    every = [
        floors + more
        for more in itertools.product(range(spare + 1), repeat=len(strata))
        if sum(more) == spare
    ]
    found = apportioned(total, shares, floors)
    assert found.sum() == total
    assert (shares**2 / found).sum() == pytest.approx(min((shares**2 / each).sum() for each in every))


@pytest.mark.parametrize("inputs", [{}, {"cluster_size": 4}, {"runs": 3}, {"paired": False}])
def test_one_stratum_is_no_strata(inputs):
    plain = planner.items_needed(gap=0.05, accuracy=0.8, **inputs)
    plan = planner.items_needed(gap=0.05, strata={"all": {"weight": 7, "accuracy": 0.8}}, **inputs)
    assert (plan.items, plan.test, plan.allocation) == (plain.items, plain.test, {"all": plain.items})
    assert plan.power == pytest.approx(plain.power)
    assert plain.allocation == {}


def test_items_follow_weight_and_noise_and_cost():
    plan = planner.items_needed(gap=0.04, strata=UNEVEN)
    counts, variances = np.array(list(plan.allocation.values())), DISCORDANCES - 0.04**2
    shares = WEIGHTS * np.sqrt(variances / PRICES)
    assert counts == pytest.approx(plan.items * shares / shares.sum(), abs=1)
    assert plan.cost == pytest.approx(counts @ PRICES)
    # Cochran, Sampling Techniques (1977), section 5.5: the least cost for a given variance.
    variance = (0.04 / (stats.norm.ppf(0.975) + stats.norm.ppf(0.8))) ** 2
    assert plan.cost == pytest.approx((WEIGHTS @ np.sqrt(variances * PRICES)) ** 2 / variance, rel=0.015)


def test_power_is_that_of_evals_drawn_by_hand():
    plan, rng = planner.items_needed(gap=0.05, strata=UNEVEN), np.random.default_rng(0)
    counts, gaps, variances = np.array(list(plan.allocation.values())), [], []
    for count, discordance in zip(counts, DISCORDANCES, strict=True):
        chances = [(discordance + 0.05) / 2, (discordance - 0.05) / 2, 1 - discordance]
        wins, losses, _ = rng.multinomial(count, chances, 40_000).T / count
        gaps.append(wins - losses)
        variances.append((wins + losses - (wins - losses) ** 2) / (count - 1))
    parts = WEIGHTS[:, None] ** 2 * np.array(variances)
    freedom = parts.sum(axis=0) ** 2 / (parts**2 / (counts[:, None] - 1)).sum(axis=0)
    found = WEIGHTS @ np.array(gaps) / parts.sum(axis=0) ** 0.5 > stats.t.ppf(0.975, freedom)
    assert plan.power == pytest.approx(found.mean(), abs=0.015)
    assert planner.simulate(plan, trials=3000).power == pytest.approx(found.mean(), abs=0.025)


@pytest.mark.parametrize("inputs", [{}, {"cluster_size": 3, "icc": 0.2}])
def test_each_stratum_resolves_its_own_gap_as_one_of_a_family(inputs):
    plan = planner.items_needed(gap=0.05, discordance=0.2, strata=TICKETS, stratum_gap=0.1, **inputs)
    alone = planner.items_needed(gap=0.1, discordance=0.2, alpha=0.05 / 3, **inputs)
    assert min(plan.allocation.values()) == plan.allocation["legal"] == alone.items
    assert plan.resolves


def test_enough_overall_is_no_while_a_stratum_falls_short():
    inputs = {"gap": 0.15, "discordance": 0.2, "strata": TICKETS, "stratum_gap": 0.1}
    plan = planner.power(items=400, **inputs)
    assert plan.power > 0.99
    assert not plan.resolves
    assert str(plan).startswith("No: 400 items across 3 strata cannot resolve 10 points in each stratum")
    with pytest.raises(Unreachable, match="in each stratum"):
        planner.runs_needed(items=100, flip_rate=0.01, **inputs)


def test_a_stratum_with_no_room_for_the_gap_leaves_it_to_the_others():
    strata = {"easy": {"weight": 0.8, "discordance": 0.02}, "hard": {"weight": 0.2, "discordance": 0.4}}
    plan = planner.power(items=2000, gap=0.05, strata=strata, test="normal")
    easy, hard = plan.allocation.values()  # the gaps must be 2 and 17 points
    error = (0.8**2 * (0.02 - 0.02**2) / easy + 0.2**2 * (0.4 - 0.17**2) / hard) ** 0.5
    assert plan.half_width == pytest.approx(stats.norm.ppf(0.975) * error)
    assert "gap-falls-unevenly" in kinds(plan)


def test_a_budget_is_kept_at_each_stratums_price():
    plan = planner.cheapest(gap=0.05, strata=UNEVEN, budget=1000)
    assert 991 <= np.array(list(plan.allocation.values())) @ PRICES <= 1000


def test_a_table_has_each_cells_own_answer():
    table = planner.table(
        "items", rows={"gap": [0.03, 0.08]}, columns={"stratum_gap": [0.08, 0.1]}, strata=UNEVEN
    )
    for (row, gap), (column, own) in itertools.product(enumerate([0.03, 0.08]), enumerate([0.08, 0.1])):
        assert (
            table.values[row, column] == planner.items_needed(gap=gap, stratum_gap=own, strata=UNEVEN).items
        )
    assert "billing 60%, legal 10%, other 30%" in " ".join(table.to_dict()["footnotes"])


def test_odd_names_survive_a_file_and_a_command(run, tmp_path):
    strata = {"a, b": 2, 'x="1"': {"weight": 1, "accuracy": 0.6}, "<b>é:1": 1}
    plan = planner.items_needed(gap=0.05, strata=strata)
    plan.save(tmp_path / "plan.toml")
    assert planner.load(tmp_path / "plan.toml") == plan
    assert "format_version = 2" in (tmp_path / "plan.toml").read_text(encoding="utf-8")
    assert (
        json.loads(run(*shlex.split(reproduce.command(plan))[1:], "--json")[1])["allocation"]
        == plan.allocation
    )
    assert "<b>é" not in plan._repr_html_()


def test_a_plan_file_keeps_the_discordance_that_was_assumed(tmp_path):
    strata = {"easy": {"weight": 1, "accuracy": 0.9}, "hard": {"weight": 1, "accuracy": 0.5}}
    plan, path = planner.items_needed(gap=0.05, strata=strata), tmp_path / "plan.toml"
    plan.save(path)
    path.write_text(
        path.read_text(encoding="utf-8").replace(repr(plan.discordance), "0.15"), encoding="utf-8"
    )
    kept = planner.load(path)
    assert kept.discordance == pytest.approx(0.15)
    assert kept.allocation["easy"] < kept.allocation["hard"] < plan.allocation["hard"]


def test_the_allocation_is_a_table_for_whoever_labels(run):
    asked = ("items", "--gap", "5%", "--strata", "billing=60%, legal=10, =other=0.3")
    plan = planner.items_needed(gap=0.05, strata={"billing": 0.6, "legal": 0.1, "=other": 0.3})
    assert run(*asked, "--allocation", "label.xlsx", "--save", "plan.toml")[0] == 0
    rows = pd.read_excel("label.xlsx", header=None).dropna(subset=2).set_index(0)
    assert {name: rows.loc[name, 2] for name in plan.allocation} == plan.allocation
    assert "no strata" in run("items", "--gap", "5%", "--allocation", "label.csv")[2]


@pytest.fixture(scope="module")
def tickets():
    rng, rows = np.random.default_rng(1), []
    for stratum, discordance in (("calm", 0.08), ("noisy", 0.45)):
        for item, differs in enumerate(rng.random(150) < discordance):
            old = int(rng.random() < 0.5)
            rows += [
                (name, f"{stratum}{item}", stratum, score)
                for name, score in (("old", old), ("new", old ^ differs))
            ]
    frame = pd.DataFrame(rows, columns=["model", "item", "kind", "score"])
    return frame.assign(ticket=frame.index // 6)


def test_a_pilot_may_have_both_strata_and_clusters(tickets):
    pilot = planner.estimate(planner.read_results(tickets, stratum_column="kind", cluster_column="ticket"))
    plan = planner.items_needed(gap=0.04, pilot=pilot)
    assert [items % 3 for items in plan.allocation.values()] == [0, 0]
    assert planner.power(items=plan.items, gap=0.04, pilot=pilot).allocation == plan.allocation


def test_a_pilot_sends_items_where_the_noise_is(tickets, run):
    pilot = planner.estimate(planner.read_results(tickets, stratum_column="kind", cluster_column="none"))
    plan = planner.items_needed(gap=0.04, pilot=pilot)
    ratio = (pilot.strata["noisy"].discordance / pilot.strata["calm"].discordance) ** 0.5
    assert plan.allocation["noisy"] / plan.allocation["calm"] == pytest.approx(ratio, rel=0.1)
    assert plan.sources["strata"] == "measured"
    assert kinds(plan)["next-items"]["items"] == {"noisy": 100}
    assert (
        json.loads(run(*shlex.split(reproduce.command(plan))[1:], "--json")[1])["allocation"]
        == plan.allocation
    )
    own = planner.items_needed(gap=0.04, pilot=pilot, stratum_gap=0.2)  # more than the calm one's discordance
    assert (
        json.loads(run(*shlex.split(reproduce.command(own))[1:], "--json")[1])["allocation"] == own.allocation
    )
    with pytest.raises(InputError, match=r"'clam'.*'calm' and 'noisy'"):
        planner.items_needed(gap=0.04, pilot=pilot, strata={"clam": 1, "noisy": 1})


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"strata": {}}, "each stratum and its weight"),
        ({"strata": ["a", "b"]}, "each stratum and its weight"),
        *(({"strata": {"a": 1, "b": bad}}, "weight of 'b'") for bad in (-1, 0, float("nan"), "1", True, {})),
        ({"strata": {"a": 1, " a": 1}}, "twice"),
        ({"strata": dict.fromkeys(range(201), 1)}, "limit of 200"),
        ({"strata": {"a": {"weight": 1, "acuracy": 0.5}}}, "Did you mean accuracy"),
        ({"strata": {"a": {"weight": 1, "accuracy": 80}}}, "In stratum 'a'.*write 0.80"),
        ({"strata": {"a": 1, "b": {"weight": 1, "accuracy": 0.99, "discordance": 0.3}}}, "In stratum 'b'"),
        (
            {"strata": {"a": {"weight": 1, "accuracy": 0.99}, "b": {"weight": 1, "accuracy": 0.97}}},
            "2 points at most",
        ),
        ({"strata": {"a": 1, "b": {"weight": 1, "sd_diff": 1}}}, "'a' has no sd_diff"),
        ({"strata": {"a": 1, "b": {"weight": 1, "cost_per_item": 1}}}, "'a' costs nothing"),
        ({"strata": TICKETS, "items": 14}, "too few for 3 strata"),
        ({"strata": TICKETS, "discordance": 0.1, "stratum_gap": 0.2}, "10 points at most"),
        ({"stratum_gap": 0.1}, "needs strata"),
        ({"strata": TICKETS, "looks": 3}, r"strata and batches \(looks\)"),
        ({"strata": TICKETS, "prompts": 3}, "not supported together"),
        ({"strata": TICKETS, "test": "exact"}, "not supported with strata"),
    ],
)
def test_bad_strata_are_refused_by_name(inputs, words):
    with pytest.raises(InputError, match=words):
        planner.power(**{"items": 500, "gap": 0.05} | inputs)


def test_a_history_keeps_the_noise_of_strata_in_which_its_systems_differ_much():
    rng, rates = np.random.default_rng(2), {"a": (0.75, 0.75), "b": (0.9, 0.6), "c": (0.6, 0.9)}
    luck = rng.random((2, 400))
    rows = [
        (name, f"{place}-{item}", stratum, int(draw < rate[place]))
        for name, rate in rates.items()
        for place, stratum in enumerate(("Billing", "Legal"))
        for item, draw in enumerate(luck[place])
    ]
    frame = pd.DataFrame(rows, columns=["model", "item", "kind", "score"])
    pilot = planner.estimate(planner.read_results(frame, stratum_column="kind"))
    plan = planner.items_needed(gap=0.03, pilot=pilot, strata={"billing": 1, "legal": 1})
    # Every disagreement goes one way within a stratum: on 15% of items for two pairs, and 30% for the third.
    assert 0.15 * 0.85 < plan.discordance < 0.3
    assert kinds(plan)["to-add"]["more"] == {name: items - 400 for name, items in plan.allocation.items()}
    assert kinds(plan)["for-one-pair"]["systems"] == 3


def test_a_pilot_replans_a_saved_plan_with_its_own_values(tickets, run):
    tickets.drop(columns="ticket").to_csv("pilot.csv", index=False)
    strata = "CALM=3:discordance=50%:cost-per-item=2,noisy=1:cost-per-item=1"
    run(
        "items",
        "--gap",
        "4%",
        "--accuracy",
        "50%",
        "--models",
        "3",
        "--strata",
        strata,
        "--save",
        "plan.toml",
    )
    status, output, errors = run(
        "pilot", "pilot.csv", "--stratum-column", "kind", "--from", "plan.toml", "--json"
    )
    plan = json.loads(output)
    assert (status, plan["models"], plan["gap"], plan["sources"]["discordance"]) == (0, 3, 0.04, "measured")
    assert plan["strata"]["CALM"] == {"weight": 3, "cost_per_item": 2}
    assert "--accuracy and --discordance" in errors


def test_a_stratum_gap_that_the_budget_cannot_buy_is_named_as_the_cause():
    inputs = {"gap": 0.05, "strata": UNEVEN, "budget": 1500}
    found = kinds(planner.cheapest(stratum_gap=0.06, **inputs))["strata-not-resolved"]
    assert found["without"]["power"] == planner.cheapest(**inputs).power
