"""A table's cells are the single questions' answers, and its footnotes say what they rest on."""

import json
import math
import subprocess
import sys

import numpy as np
import pytest

import planner
from planner._proposal.tables import table_for

GAPS, MARGINS = {"gap": [0.05, 0.10]}, {"margin": [0.05, 0.10]}
DISCORDANCES = {"discordance": [0.2, 0.3]}
COSTS = {"cost_per_item": 4, "cost_per_run": 0.02, "flip_rate": 0.09}
CASES = [
    ("items", planner.items_needed, "items", GAPS, DISCORDANCES, {}),
    ("items", planner.items_needed, "items", GAPS, {"grader_error": [0, 0.05]}, {"label_error": 0.02}),
    ("items", planner.items_needed, "items", GAPS, {"accuracy": [0.6, 0.8]}, {"paired": False}),
    ("items", planner.items_needed, "items", {"gap": [0.5, 2]}, {"sd_diff": [2, 3]}, {}),
    ("items", planner.items_needed, "items", GAPS, {"models": [3, 5]}, {"goal": "best"}),
    ("items", planner.items_needed, "items", MARGINS, DISCORDANCES, {"goal": "non-inferiority"}),
    ("power", planner.power, "power", MARGINS, {"items": [300, 600]}, {"goal": "equivalence", "runs": 2}),
    ("power", planner.power, "power", GAPS, {"test": ["exact", "t"]}, {"items": 200}),
    (
        "power",
        planner.power,
        "power",
        {"clusters": [20, 40]},
        {"runs": [1, 3]},
        {"cluster_size": 5, "gap": 0.1},
    ),
    ("runs", planner.runs_needed, "runs", {"gap": [0.1, 0.12]}, {"items": [200, 250]}, {}),
    ("clusters", planner.clusters_needed, "clusters", GAPS, {"cluster_size": [2, 5]}, {}),
    ("gap", planner.detectable_gap, "gap", {"items": [200, 500]}, DISCORDANCES, {}),
    ("cheapest", planner.cheapest, "cost", GAPS, DISCORDANCES, COSTS),
    ("cheapest", planner.cheapest, "power", GAPS, {"budget": [300, 900]}, COSTS),
    ("interval", planner.interval, "half_width", {"items": [30, 198]}, {"accuracy": [0.8, 0.9]}, {}),
    ("interval", planner.items_for_precision, "items", {"half_width": [0.1, 0.5]}, {"sd": [1, 2]}, {}),
]


def prose(table):
    return " ".join(table.to_dict()["footnotes"])


@pytest.mark.parametrize(("question", "ask", "quantity", "rows", "columns", "inputs"), CASES)
def test_cells_are_the_single_answers(question, ask, quantity, rows, columns, inputs):
    table = planner.table(question, rows=rows, columns=columns, **inputs)
    ((down, row_values),), ((across, column_values),) = rows.items(), columns.items()
    expected = [
        [getattr(ask(**inputs, **{down: row, across: column}), quantity) for column in column_values]
        for row in row_values
    ]
    np.testing.assert_allclose(table.values, expected, rtol=1e-5)
    assert json.loads(json.dumps(table.to_dict(), allow_nan=False))["quantity"] == quantity
    assert "Analysis: " in str(table)


def test_a_pilot_supplies_each_cell(pilot):
    table = planner.table("items", rows=GAPS, pilot=pilot)
    assert table.values[:, 0].tolist() == [
        planner.items_needed(gap=gap, pilot=pilot).items for gap in GAPS["gap"]
    ]
    assert "Measured in a pilot (new against old, 90 items)" in prose(table)
    assert json.loads(json.dumps(table.to_dict()))["inputs"]["pilot"]["items"] == 90


def test_no_axes_gives_a_full_table():
    values = planner.table("items").values
    assert values.shape == (5, 3)
    assert not np.isnan(values).any()


def test_columns_alone_get_rows_only_if_an_input_is_missing():
    assert planner.table("items", columns=DISCORDANCES, gap=0.1).values.shape == (2, 1)
    assert planner.table("items", columns=DISCORDANCES).to_dict()["rows"].keys() == {"gap"}


def test_each_kind_of_dash_has_its_reason():
    table = planner.table("runs", rows={"gap": [0.01, 0.1, 0.3]}, items=150, discordance=0.2)
    data = table.to_dict()
    assert [row[0] is None for row in data["values"]] == [True, False, True]
    assert [row[1].text for row in table._sheets()[0].rows][::2] == ["— (a)", "— (b)"]
    assert data["footnotes"][0].startswith("(a) Out of reach")
    assert data["footnotes"][1].startswith("(b) No answer: this discordance is impossible")


def test_a_table_of_dashes_still_names_its_test_and_assumptions():
    table = planner.table("runs", rows=GAPS, items=20)
    assert np.isnan(table.values).all()
    for words in ("paired t test", "items 20", "Assumed: ", "flip rate"):
        assert words in prose(table)


def test_footnotes_hold_the_test_the_inputs_and_the_assumed_ranges():
    inputs = {"accuracy": 0.7, "cluster_size": 5, "alpha": 0.01, "target_power": 0.9}
    text = prose(planner.table("items", rows=GAPS, **inputs))
    low, high = (planner.items_needed(gap=gap, **inputs).discordance for gap in GAPS["gap"])
    for words in (
        "paired t test with cluster-jackknife errors, two-sided at alpha 1%",
        "Target power: 90%",
        "baseline accuracy 70%; items per cluster 5",
        f"discordance {100 * low:.3g}% to {100 * high:.3g}% by cell",
        "ICC of the differences 0.2",
    ):
        assert words in text


def test_warnings_reach_the_footnotes():
    assert "few clusters" in prose(
        planner.table("power", rows={"clusters": [8, 40]}, cluster_size=5, gap=0.1)
    )


def test_a_level_that_varies_is_given_as_a_rule():
    text = prose(planner.table("items", rows={"alpha": [0.01, 0.05]}, columns={"models": [2, 4]}, gap=0.1))
    assert "two-sided at alpha, split over all pairs" in text


@pytest.mark.parametrize("side", ["rows", "columns"])
def test_a_power_that_misses_its_target_never_shows_as_reaching_it(side):
    other = "columns" if side == "rows" else "rows"
    axes = {side: {"target_power": [0.8, 0.81]}, other: {"items": range(148, 158)}}
    rows = planner.table("power", gap=0.1, discordance=0.2, **axes)._sheets()[0].rows
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells[1:]):
            target = (80, 81)[row if side == "rows" else column]
            assert (float(cell.text.rstrip("%")) >= target) == (100 * cell.number >= target)


def test_cheapest_lists_the_design_behind_each_cost():
    table = planner.table("cheapest", rows={"gap": [0.3, 0.1]}, columns=DISCORDANCES, **COSTS)
    listed = [[cell.number for cell in row] for row in table._sheets()[1].rows]
    assert len(listed) == np.isfinite(table.values).sum() == 3
    for gap, discordance, *design in listed:
        plan = planner.cheapest(gap=gap / 100, discordance=discordance, **COSTS)
        assert design == pytest.approx([plan.items, plan.runs, plan.cost, plan.power])


def test_a_table_of_sizes_over_runs_names_both_of_its_tests():
    inputs = {"gap": 0.1, "discordance": 0.2, "cost_per_item": 1}
    for question in ("cheapest", "items"):
        table = planner.table(question, rows={"runs": [1, 2]}, **inputs)
        assert table.values[0, 0] == planner.items_needed(**inputs).items
        assert "t test" in prose(table)
        assert "for independent items run once, McNemar" in prose(table)


def test_the_dataframe_is_labelled_with_the_inputs():
    frame = planner.table("gap", rows={"items": [200, 500]}, columns=DISCORDANCES).to_dataframe()
    assert (frame.index.name, frame.columns.name) == ("items", "discordance")
    assert frame.loc[500, 0.2] == pytest.approx(
        planner.detectable_gap(items=500, discordance=0.2).gap, rel=1e-5
    )


@pytest.mark.parametrize(
    ("question", "inputs", "message"),
    [
        ("itmes", {}, "Did you mean items"),
        ("items", {"rows": [0.05]}, "must name one input"),
        ("items", {"rows": GAPS, "gap": 0.1}, "Give it once"),
        ("items", {"rows": GAPS, "discordence": 0.1}, "Did you mean discordance"),
        ("power", {"rows": {"items": range(2, 1003)}, "columns": {"runs": range(1, 101)}}, "100,000 cells"),
    ],
)
def test_bad_input_is_explained(question, inputs, message):
    with pytest.raises(planner.InputError, match=message):
        planner.table(question, **inputs)


def test_a_plan_carries_its_answer_over_to_another_question():
    plan = planner.items_needed(gap=0.1, discordance=0.2, cluster_size=5)
    table = table_for(plan, "power", rows={"runs": [1, 2]})
    assert table.values[0, 0] == pytest.approx(plan.power)
    assert table.values[1, 0] > plan.power


def test_what_a_table_cannot_carry_over_is_named():
    plan = planner.cheapest(gap=0.1, budget=500, cost_per_item=4)
    assert "does not take it: budget" in prose(table_for(plan, "power"))
    with pytest.raises(planner.InputError, match="mean different"):
        table_for(plan, "interval")


def test_a_plan_files_assumed_value_is_kept(tmp_path):
    plan, path = planner.items_needed(gap=0.1), tmp_path / "plan.toml"
    plan.save(path)
    path.write_text(path.read_text().replace(repr(plan.discordance), "0.2"))
    table = table_for(planner.load(path), rows=GAPS)
    assert math.isclose(table.values[1, 0], planner.items_needed(gap=0.1, discordance=0.2).items)
    assert "discordance 20% (kept from the plan file" in prose(table)


def test_values_wait_for_no_wording_and_printing_for_no_heavy_library():
    script = """
import sys, planner
table = planner.table("items")
table.values
assert "planner._proposal.grid_sheets" not in sys.modules
str(table), table._repr_html_()
print(sorted({"pandas", "docx", "matplotlib", "openpyxl"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


def test_a_table_with_every_cell_out_of_reach_still_names_its_test():
    table = planner.table("items", rows={"gap": [0.01, 0.02]}, clusters=5, icc=0.5)
    assert np.isnan(table.values).all()
    assert "t test" in str(table)
