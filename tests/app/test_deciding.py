"""From a run's files to a comparison or an audit. No browser."""

from dataclasses import replace

import pytest
from app_actions import FORMULA, MARKUP, controls_in, simulated_scores
from planner.app.state import deciding
from planner.app.state.deciding import Asked, decided
from planner.app.state.reading import Request, read
from planner.app.views import decide_form, reading_form
from planner.app.widgets.controls import Edit

import planner


@pytest.fixture(autouse=True)
def without_pictures(monkeypatch):
    """They take most of the time, and the tests in a browser look for them."""
    as_html = deciding.as_html
    monkeypatch.setattr(deciding, "as_html", lambda result, names, with_charts: as_html(result, names))


def quietly(fraction, words):
    pass


def saved(tmp_path, *columns, prompts=1):
    simulated_scores(prompts=prompts)[["model", "item", *columns]].to_csv(
        path := tmp_path / "run.csv", index=False
    )
    return path


def picked(request, picks, for_pilot=False):
    """Each must be on offer in its picker."""
    for name, text in picks.items():
        reading = read(request, None, quietly, for_pilot)
        sections = reading_form.sections_of(reading, request) + reading_form.extra_sections(reading, request)
        assert text in dict(controls_in(sections)[name].options)
        request = reading_form.edited(reading, request, Edit(name, text))
    return request


def after(asked, edits):
    results = read(asked.request, None, quietly, False).results
    for name, text in edits.items():
        assert name in controls_in(decide_form.sections_of(asked, results, True))
        asked = decide_form.edited(asked, results, Edit(name, text))
    return decided(asked, None, quietly)


@pytest.mark.parametrize(
    ("columns", "prompts", "options", "measure"),
    [
        (("score", "kind"), 1, {"stratum_column": "kind"}, "mean"),
        (("score", "prompt"), 3, {"prompt_column": "prompt"}, "mean"),
        (("human", "judge"), 1, {"score_column": "human", "judge_column": "judge"}, "mean"),
        (("prediction", "truth"), 1, {"truth_column": "truth"}, "f1:0"),
        (("score", "prompt"), 3, {"run_column": "prompt"}, "pass^2"),
    ],
)
def test_the_pickers_give_the_pilot_and_the_comparison_that_python_gives(
    tmp_path, columns, prompts, options, measure
):
    path = saved(tmp_path, *columns, prompts=prompts)
    request = picked(Request((path,)), options | ({} if measure == "mean" else {"measure": measure}), True)
    results = planner.read_results(path, **options)
    pilot = planner.estimate(results, measure=measure)
    assert replace(read(request, None, quietly).pilot, notes=pilot.notes) == pilot
    assert decided(Asked(request), None, quietly).result == planner.compare(results, measure=measure)


def test_a_wide_table_offers_its_pairs_of_columns(tmp_path):
    wide = simulated_scores().pivot(index="item", columns="model", values=["human", "judge"])
    wide.set_axis([f"{model}_{by}" for by, model in wide.columns], axis=1).to_csv(
        path := tmp_path / "run.csv"
    )
    request = picked(Request((path,)), {"score_column": "*_human", "judge_column": "*_judge"})
    assert read(request, None, quietly).pilot.judged_items == 60


def test_weights_and_a_fresh_stratum(tmp_path):
    path = saved(tmp_path, "score", "kind")
    asked, results = (
        Asked(Request((path,), {"stratum_column": "kind"})),
        planner.read_results(path, stratum_column="kind"),
    )
    found = after(asked, {"weight-0": "90", "weight-1": "10%", "fresh": MARKUP})
    assert found.result == planner.compare(results, weights={FORMULA: 0.9, MARKUP: 0.1}, fresh=MARKUP)
    assert ("&lt;img" in found.html, MARKUP in found.html) == (True, False)
    assert "Weight is “most”" in after(asked, {"weight-0": "most"}).problem
    assert MARKUP in after(asked, {"weight-0": "90"}).problem


def test_an_audit_is_the_commands(tmp_path):
    path = saved(tmp_path, "score", "level")
    request = picked(Request((path,)), {"difficulty_column": "level"})
    found = after(
        Asked(request, is_audit=True), {"reliability": "0.8", "order-1": "hard", "direction": "false"}
    )
    results = planner.read_results(path, difficulty_column="level")
    assert found.result == planner.audit(results, 0.8, ["easy", "hard"], lower_is_better=False)


def test_votes_are_rated_whatever_plan_is_on_show(tmp_path):
    votes = [f"{pair},model_{'ab'[n % 3 == 0]}" for pair in ("x,y", "y,z", "x,z") for n in range(30)]
    (path := tmp_path / "votes.csv").write_text("\n".join(["model_a,model_b,winner", *votes]))
    asked, results = (
        Asked(Request((path,)), plan=planner.power(items=200, gap=0.1)),
        planner.read_results(path),
    )
    assert decided(asked, None, quietly).result == planner.compare(results)
    assert decided(replace(asked, is_audit=True), None, quietly).result == planner.audit(results)
