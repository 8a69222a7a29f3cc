"""What edits do to a plan, and what the form then shows. No browser."""

import json
from urllib.parse import parse_qs

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from planner.app.state.draft import QUESTIONS, Draft
from planner.app.state.links import query_of, read_link
from planner.app.state.outcome import outcome_of
from planner.app.state.presets import OPENING, PRESETS
from planner.app.views.plan_form import edited, sections_of
from planner.app.views.table_form import TableChoices
from planner.app.widgets.controls import Edit, to_json

import planner
from planner._analysis.example import EXAMPLE_PILOT
from planner._catalog import ACCEPTED
from planner._planning.curves import cost_lines, curve_of, noise_of, power_map

PILOT = planner.estimate(planner.read_results(EXAMPLE_PILOT))


def controls_of(draft):
    return {each.name: each for section in sections_of(outcome_of(draft)) for each in section.controls}


def after(*edits, start=OPENING):
    for name, text in edits:
        start = edited(start, Edit(name, text))
    return start


def test_it_opens_on_the_200_item_example():
    assert outcome_of(OPENING).answer == planner.power(items=200, gap=0.1, accuracy=0.75, discordance=0.2)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("question", QUESTIONS)
def test_every_preset_can_be_put_to_every_question(preset, question):
    outcome = outcome_of(PRESETS[preset].with_question(question))
    unsupported = question == "gap" and "margin" in PRESETS[preset].inputs
    assert outcome.answer is not None or outcome.unreachable or unsupported, outcome.problem


@pytest.mark.parametrize("question", ["items", "runs", "clusters", "gap"])
def test_what_is_solved_for_has_no_control_and_its_value_returns(question):
    start = after(("runs", "3"), ("items", "240"), ("gap", "7"), ("cluster_size", "4"))
    solving = start.with_question(question)
    assert question not in controls_of(solving)
    assert solving.with_question("power").inputs == start.inputs


@pytest.mark.parametrize("command", ACCEPTED)
def test_every_input_has_a_control_with_help(command):
    drafts = [Draft(command, {}), Draft("precision", {})][: 1 + (command == "interval")]
    drafts += [Draft(command, {"pilot": PILOT, "goal": "equivalence"})] * (command != "interval")
    drafts += [Draft(command, inputs, graded=True) for inputs in ({}, {"paired": False})]
    shown = {name for draft in drafts for name, control in controls_of(draft).items() if control.help}
    assert shown == set(ACCEPTED[command]) - {"pilot"}


def test_not_sure_shows_the_assumed_value_and_keeps_it_assumed():
    draft = after(("discordance", ""))
    control, plan = controls_of(draft)["discordance"], outcome_of(draft).answer
    assert plan.assumed == ("discordance",)
    assert (control.waived, control.source) == (True, "assumed")
    assert control.value == pytest.approx(plan.discordance, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("gap", "5", 0.05),
        ("gap", "0.5", 0.005),
        ("gap", "1", 0.01),
        ("gap", "-3 pt", -0.03),
        ("accuracy", "80%", 0.8),
        ("items", "1,200", 1200),
        ("icc", "1", 1),
        ("icc", "30%", 0.3),
        ("cost_per_item", "$2.50", 2.5),
        ("title", " <b>x</b>", " <b>x</b>"),
    ],
)
def test_a_box_reads_in_the_unit_beside_it(name, text, value):
    assert after((name, text)).inputs[name] == value


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("items", "many", "Items is “many”, which is not a plain number"),
        ("items", "2.5", "whole number"),
        ("items", "", "Items is empty"),
        ("accuracy", "150", "Accuracy is 150%, but must be at least 0% and at most 100%"),
        ("icc", "3", "ICC is 3, but"),
        ("gap", "nan", "not a plain number"),
        ("gap", "1e999", "Gap is"),
        ("gap", "2,5", "a point for decimals"),
    ],
)
def test_a_typo_takes_the_answer_away_until_it_is_fixed(name, text, words):
    draft = after((name, text))
    outcome, control = outcome_of(draft), controls_of(draft)[name]
    assert outcome.answer is None
    assert words in outcome.problem
    assert (control.text, control.error) == (text, outcome.problem)
    assert outcome_of(after((name, "0.1" if name == "icc" else "15"), start=draft)).answer


def test_sliders_stop_at_what_is_feasible():
    discordance = controls_of(OPENING)["discordance"]
    assert (discordance.low, discordance.high) == pytest.approx((0.1, 0.4))
    for name in ("discordance", "flip_rate"):
        for end in ("low", "high"):
            value = getattr(controls_of(OPENING)[name], end)
            assert outcome_of(edited(OPENING, Edit(name, value=value))).answer


def test_an_impossible_mix_is_explained_at_its_control():
    draft = after(("gap", "24"))
    assert outcome_of(draft).impossible == ["discordance"]
    assert controls_of(draft)["discordance"].error == "The other inputs allow only 24 to 26%."


def test_each_kind_of_score_keeps_its_own_values():
    graded = after(("scores", "graded"), ("gap", "0.7"))
    assert outcome_of(graded).answer.gap == 0.7
    assert "accuracy" not in controls_of(graded)
    back = after(("scores", "pass-fail"), start=graded)
    assert back.inputs == OPENING.inputs
    assert after(("scores", "graded"), start=back).inputs == graded.inputs


@pytest.mark.parametrize(
    ("there", "back"),
    [(("question", "interval"), ("question", "power")), (("paired", "false"), ("paired", "true"))],
)
def test_the_icc_of_the_differences_is_never_taken_for_that_of_the_scores(there, back):
    tickets = PRESETS["40 tickets of 5"]
    assert "icc" in outcome_of(after(there, start=tickets)).answer.assumed
    assert after(there, ("icc", "0.7"), back, start=tickets).inputs == tickets.inputs
    assert after(there, ("icc", "0.7"), back, there, start=tickets).inputs["icc"] == 0.7


def test_a_margin_goal_does_not_inherit_the_gap_to_detect():
    no_worse = after(("gap", "8"), ("goal", "non-inferiority"))
    assert outcome_of(no_worse).answer.gap == 0
    assert outcome_of(after(("goal", "difference"), start=no_worse)).answer.gap == 0.08


def test_a_pilot_moves_the_sliders_and_a_moved_slider_wins():
    draft = OPENING.with_pilot(PILOT)
    plan = outcome_of(draft).answer
    assert plan == planner.power(items=200, gap=0.1, pilot=PILOT)
    assert controls_of(draft)["discordance"].value == pytest.approx(plan.discordance, abs=1e-3)
    moved = outcome_of(after(("discordance", "25"), start=draft)).answer
    assert (moved.discordance, "discordance" in moved.measured) == (0.25, False)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("100,200,300", [100, 200, 300]),
        ("100,200", [100, 200]),
        ("500, 1,000, 2,500", [500, 1000, 2500]),
        ("50 1,200", [50, 1200]),
        ("1,000", [1000]),
    ],
)
def test_a_tables_values_are_read_as_typed(text, values):
    plan = outcome_of(OPENING).answer
    choices = TableChoices().fitted_to(plan).edited(Edit("rows", "items")).edited(Edit("row_values", text))
    assert choices.fitted_to(plan).table(plan).to_dict()["rows"] == {"items": values}


def any_edit(data, draft):
    controls = list(controls_of(draft).values())
    control = data.draw(st.sampled_from(controls + controls[:1] * 6))
    if control.kind == "choice":
        return Edit(control.name, data.draw(st.sampled_from(control.options))[0])
    if control.kind == "flag":
        return Edit(control.name, data.draw(st.sampled_from(["true", "false"])))
    if control.waiver and data.draw(st.booleans()):
        return Edit(control.name)
    if control.stops:
        return Edit(control.name, value=data.draw(st.sampled_from([s for s in control.stops if s <= 2000])))
    return Edit(control.name, data.draw(st.sampled_from(["", "3", "20"])))


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([*PRESETS.values(), OPENING.with_pilot(PILOT)]), st.data())
def test_any_run_of_edits_ends_on_an_answer_or_a_reason_and_its_link_restores_it(draft, data):
    for _ in range(8):
        draft = edited(draft, any_edit(data, draft))
        outcome = outcome_of(draft)
        assert "planner failed" not in outcome.problem
        assert draft.inputs.keys() - {"pilot"} <= controls_of(draft).keys(), (
            "a hidden input shapes the answer"
        )
        json.loads(to_json(sections_of(outcome), 0), parse_constant=pytest.fail)
        if not draft.typos:
            restored, problems = read_link(parse_qs(query_of(draft)))
            assert (restored.question, restored.inputs, problems) == (draft.question, draft.inputs, [])
    if answer := outcome.answer:
        assert curve_of(answer).x.size
        assert TableChoices().fitted_to(answer).sections(answer)
        if isinstance(answer, planner.Plan) and answer.items < 5000:
            assert noise_of(answer).sources
            assert power_map(answer).items.size > 1
            assert cost_lines(answer) or not answer.cost
