import numpy as np
import pytest

import planner
from planner import InputError, Unreachable
from planner._planning import curves
from planner._planning.axes import Axis
from planner._planning.grid import compute_grid
from planner._planning.plan import ask

GAPS = Axis("gap", (0.01, 0.05, 0.15, 0.0, 7))


@pytest.mark.parametrize(
    ("question", "rows", "columns", "inputs"),
    [
        ("power", GAPS, Axis("items", (2, 50, 900, 40_000)), {"accuracy": 0.9}),
        ("power", Axis("alpha", (0.01, 0.1)), Axis("discordance", (0.05, 0.2, 1)), {"items": 99, "gap": 0.1}),
        ("power", GAPS, Axis("accuracy", (0.1, 0.9)), {"items": 300, "paired": False, "test": "exact"}),
        ("power", GAPS, Axis("margin", (0.03, 0.1)), {"items": 300, "goal": "equivalence"}),
        ("power", Axis("paired", (True, False)), Axis("test", ("mid-p", "t")), {"items": 80, "gap": 0.1}),
        ("power", Axis("sd_diff", (1, 5)), Axis("models", (2, 7)), {"items": 80, "gap": 2, "goal": "best"}),
        ("items", GAPS, Axis("discordance", (0.1, 0.3)), {}),
        ("items", GAPS, Axis("clusters", (5, 60)), {"runs": 2}),
        ("items", Axis("grader_error", (0, 0.1)), Axis("cluster_size", (2, 3.5)), {"gap": 0.1}),
        ("runs", GAPS, Axis("flip_rate", (0, 0.1, 0.45)), {"items": 400}),
        ("clusters", GAPS, Axis("items", (100, 3000)), {}),
        ("gap", Axis("items", (10, 200, 5000)), Axis("accuracy", (0.02, 0.9, 1)), {"discordance": 0.1}),
        (
            "cheapest",
            GAPS,
            Axis("budget", (5, 900)),
            {"cost_per_item": 1, "cost_per_run": 0.1, "flip_rate": 0.05},
        ),
        ("interval", Axis("half_width", (0.01, 0.05)), Axis("icc", (0, 0.4)), {"cluster_size": 3}),
    ],
)
def test_each_cell_is_what_its_own_question_gives(question, rows, columns, inputs):
    grid = compute_grid(question, rows, columns, inputs)
    for (row, column), value in np.ndenumerate(grid.values):
        try:
            cell = {rows.name: rows.values[row], columns.name: columns.values[column]}
            expected = getattr(ask(question, inputs | cell), grid.quantity)
        except (InputError, Unreachable):
            expected = np.nan
        assert value == pytest.approx(expected, abs=1e-9, nan_ok=True)
        assert bool(grid.reasons[row, column]) == np.isnan(expected)


def test_a_grid_over_runs_uses_one_test():
    grid = compute_grid("power", Axis("runs", (1, 3)), None, {"items": 150, "gap": 0.1})
    assert grid.values[0, 0] == pytest.approx(planner.power(items=150, gap=0.1, test="t").power)


def test_the_band_and_the_contour():
    plan = planner.power(items=200, gap=0.1)
    curve, power_map = curves.curve_of(plan), curves.power_map(plan)
    assert (curve.low <= curve.y).all()
    assert (curve.high > curve.y).any()
    assert power_map.contour[20] == pytest.approx(
        planner.items_needed(gap=power_map.effects[20]).items, rel=0.03
    )


def test_where_the_noise_comes_from():
    inputs = {
        "gap": 0.1,
        "discordance": 0.21,
        "icc": 0.25,
        "flip_rate": 0.1,
        "clusters": 40,
        "cluster_size": 4,
        "runs": 2,
    }
    sources = curves.noise_of(planner.power(**inputs)).sources
    assert [source.share for source in sources] == pytest.approx([4 / 6, 1 / 6, 1 / 6])
    doubled = [
        planner.power(**inputs | {name: 2 * inputs[name]}).power
        for name in ("clusters", "cluster_size", "runs")
    ]
    assert [source.power_if_doubled for source in sources] == pytest.approx(doubled)


def test_cost_lines_pass_through_the_plan():
    plan = planner.cheapest(gap=0.1, flip_rate=0.1, cost_per_item=4, cost_per_run=0.05)
    chosen, plain = curves.cost_lines(plan)
    assert np.interp(plan.cost, chosen.cost, chosen.power) == pytest.approx(plan.power)
    assert np.interp(plan.cost, plain.cost, plain.power) < plan.power
