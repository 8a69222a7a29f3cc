"""The planner as a component. tests/proposal/test_notebooks.py shows it in a real kernel."""

import panel as pn
import pytest
from app_actions import PILOT

import planner


@pytest.mark.parametrize(
    "plan",
    [
        planner.power(items=300, clusters=30, gap=0.05, title="<b>Mine</b>"),
        planner.items_needed(gap=0.1, pilot=PILOT, discordance=0.3),
        planner.clusters_needed(items=400, gap=0.1),
        planner.items_for_precision(half_width=0.2, sd=1.5),
    ],
    ids=lambda plan: plan.question,
)
def test_it_starts_from_the_plan(plan):
    live = planner.explore(plan)
    assert live.plan == plan
    assert live.plan.sources == plan.sources
    assert pn.panel(live).select(pn.Tabs)


def test_it_takes_only_a_plan():
    with pytest.raises(planner.InputError, match="must be a Plan or an Interval"):
        planner.explore("plan.toml")
