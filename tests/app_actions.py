"""What a user of the app does, without a browser."""

import numpy as np
import pandas as pd
from planner.app.state.outcome import outcome_of
from planner.app.state.presets import OPENING
from planner.app.views.plan_edits import edited
from planner.app.views.plan_form import sections_of
from planner.app.widgets.controls import Edit

import planner
from planner._analysis.example import EXAMPLE_PILOT

PILOT = planner.estimate(planner.read_results(EXAMPLE_PILOT))
_SIMULATED_SCORES = {
    "model": np.repeat(["old", "new"], 50),
    "item": np.tile(np.arange(50), 2),
    "score": np.random.default_rng(0).uniform(size=100),
}
GRADED_PILOT = planner.estimate(planner.read_results(pd.DataFrame(_SIMULATED_SCORES)))


def controls_in(sections):
    return {each.name: each for section in sections for each in section.controls}


def controls_of(draft):
    return controls_in(sections_of(outcome_of(draft)))


def answer_of(draft):
    return outcome_of(draft).answer


def after(*edits, start=OPENING):
    for name, text in edits:
        start = edited(start, Edit(name, text))
    return start
