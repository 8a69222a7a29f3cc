"""The table builder. No browser."""

import pytest
from app_actions import after, controls_in
from planner.app.state.draft import Draft
from planner.app.state.outcome import outcome_of
from planner.app.state.presets import OPENING
from planner.app.state.snapshot import TableSetup
from planner.app.views.table_form import TableForm
from planner.app.widgets.controls import Edit

import planner


def set_up(*edits):
    setup = TableSetup()
    for name, text in edits:
        setup = TableForm(setup, outcome_of(OPENING)).edited(Edit(name, text))
    return setup


def rows_of(setup, draft=OPENING):
    return TableForm(setup, outcome_of(draft)).table().to_dict()["rows"]


def test_each_box_holds_one_value():
    setup = set_up(("rows", "items"), ("items-0", "2,500"), ("items-1", ""), ("items-4", "77"))
    assert rows_of(setup) == {"items": [2500, 200, 300, 400, 77]}


@pytest.mark.parametrize("text", ["100,200, 500", "100 200", "1,2", "3;4"])
def test_a_list_in_one_box_is_refused_and_kept(text):
    form = TableForm(set_up(("rows", "items"), ("items-0", text)), outcome_of(OPENING))
    box = controls_in(form.sections())["items-0"]
    assert (box.text, "Type one number" in box.error) == (text, True)
    with pytest.raises(planner.InputError, match="Type one number"):
        form.table()


def test_lists_outlast_a_change_of_cells_or_of_axes():
    typed = ("gap-0", "3"), ("gap-1", "4")
    detour = ("cells", "gap"), ("rows", "runs"), ("cells", "items"), ("rows", "gap")
    assert (
        rows_of(set_up(*typed, *detour)) == rows_of(set_up(*typed)) == {"gap": [0.03, 0.04, 0.1, 0.15, 0.2]}
    )


@pytest.mark.parametrize(
    "edits",
    [[("scores", "graded"), ("gap", "1"), ("sd_diff", "2")], [("goal", "equivalence"), ("margin", "5")]],
)
def test_gaps_typed_in_points_are_not_taken_for_other_gaps(edits):
    assert not {0.07, 7} & set(rows_of(set_up(("gap-0", "7")), after(*edits))["gap"])


def test_choices_are_ticked():
    assert rows_of(set_up(("rows", "sides"), ("sides-1", "false"))) == {"sides": [2]}


def test_a_plan_that_is_out_of_reach_keeps_its_table():
    setup = TableSetup(rows="items", columns="none", lists={"items": ("20", "2000")})
    table = TableForm(setup, outcome_of(Draft.of("runs", {"items": 20, "gap": 0.05}))).table()
    assert table.to_dict()["values"] == [[None], [planner.runs_needed(items=2000, gap=0.05).runs]]
