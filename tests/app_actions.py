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

MARKUP, FORMULA = "<img src=x onerror=alert(1)>", "=1+1"
PILOT = planner.estimate(planner.read_results(EXAMPLE_PILOT))


def simulated_scores(items=60, prompts=1):
    """Two systems' results, with a column for every option."""
    random = np.random.default_rng(0)
    keys = {"model": ["old", "new"], "item": range(items), "prompt": list("abcde")[:prompts]}
    rows = pd.MultiIndex.from_product(list(keys.values()), names=list(keys)).to_frame(index=False)
    ease = random.uniform(size=items)[rows["item"]] + random.normal(0, 0.2, len(rows))
    passed = (ease + 0.1 * (rows["model"] == "new") > 0.4).astype(int)
    truth = rows["item"] % 2
    return rows.assign(
        score=passed,
        grade=ease,
        kind=np.where(rows["item"] % 3, MARKUP, FORMULA),
        level=np.where(rows["item"] % 2, "easy", "hard"),
        human=passed.where(rows["item"] < items // 2),
        judge=passed ^ (random.uniform(size=len(rows)) < 0.05),
        truth=truth,
        prediction=np.where(passed, truth, 1 - truth),
    )


def _pilot(score, prompts=1, measure="mean", **options):
    rows = simulated_scores(60, prompts)[["model", "item", score, *options.values()]]
    return planner.estimate(planner.read_results(rows, score_column=score, **options), measure=measure)


GRADED_PILOT = _pilot("grade")
PILOTS_WITH = {
    "strata": _pilot("score", stratum_column="kind"),
    "prompts": _pilot("score", 4, prompt_column="prompt"),
    "judge": _pilot("human", judge_column="judge"),
    "f1": _pilot("prediction", measure="f1", truth_column="truth"),
}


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
