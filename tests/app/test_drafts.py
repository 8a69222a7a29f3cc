"""What edits do to a plan, and what the form then shows. No browser."""

import re
from dataclasses import replace

import pytest
from app_actions import GRADED_PILOT, PILOT, after, answer_of, controls_of
from planner.app.state.draft import QUESTIONS, Draft
from planner.app.state.outcome import outcome_of
from planner.app.state.presets import OPENING, PRESETS
from planner.app.state.schemes import BOUNDS, SCHEMES
from planner.app.views.plan_edits import edited
from planner.app.views.verdict import details_of, headline_of
from planner.app.widgets.controls import Edit

import planner
from planner._catalog import ACCEPTED, INPUTS
from planner._planning.curves import curve_of
from planner._planning.plan_file import text_of
from planner._proposal.reports import render_report
from planner._proposal.tables import table_for

BAKE_OFF = {"items": 200, "gap": 0.1, "accuracy": 0.75}


@pytest.mark.parametrize("accuracy", [50, 75, 90])
def test_on_the_opening_page_accuracy_has_the_effect_that_it_has_in_the_command(accuracy):
    plan = answer_of(after(("accuracy", str(accuracy))))
    assert plan == planner.power(**BAKE_OFF | {"accuracy": accuracy / 100})
    assert plan.assumed == ("discordance",)


def test_what_was_assumed_stands_beside_the_headline_with_how_far_it_could_move_the_answer():
    assert re.search("Assumed: discordance .* the answer goes from", headline_of(outcome_of(OPENING)))


def test_example_values_are_marked_in_every_document_until_they_are_the_users():
    draft = after(("gap", "12"), start=PRESETS["The cheapest mix of labels and runs"])

    def documents(plan):
        return str(plan), text_of(plan), str(table_for(plan)), render_report(plan, ".md").decode()

    for document in documents(answer_of(draft)):
        line = " ".join(document.split("Example values")[1].split()).replace("_", " ")
        assert "cost per item" in line
        assert "gap" not in line.split(". ")[0]
    assert "Given" not in str(answer_of(draft))
    assert not any("Example values" in document for document in documents(answer_of(draft.adopted())))


@pytest.mark.parametrize(
    ("edit", "wanted"),
    [
        (("scores", "graded"), {"gap", "sd_diff"}),
        (("goal", "equivalence"), {"margin"}),
        (("question", "precision"), {"half_width"}),
        (("question", "cheapest"), {"cost_per_item", "cost_per_cluster", "cost_per_run"}),
        (("items", ""), {"items"}),
    ],
)
def test_what_cannot_be_assumed_is_asked_for(edit, wanted):
    draft = after(edit)
    assert outcome_of(draft).kind == "incomplete"
    assert {name: each.text for name, each in controls_of(draft).items() if each.wanted} == dict.fromkeys(
        wanted, ""
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_has_an_answer_and_can_be_put_to_every_question(preset):
    assert answer_of(PRESETS[preset])
    refused = [
        each for each in QUESTIONS if outcome_of(PRESETS[preset].with_question(each)).kind == "invalid"
    ]
    given = PRESETS[preset].given
    assert refused == ["prompts"] * ("paired" in given) + ["gap"] * ("margin" in given)


@pytest.mark.parametrize("question", ["items", "runs", "clusters", "gap"])
def test_what_is_solved_for_has_no_control_and_is_said_to_be_kept(question):
    solving = after(("runs", "3"), ("items", "240"), ("gap", "7"), ("clusters", "60"), ("question", question))
    assert question not in controls_of(solving)
    assert question in details_of(outcome_of(solving)).split("Kept, but not used here")[1]


@pytest.mark.parametrize("command", ACCEPTED)
def test_every_input_has_a_control(command):
    drafts = [Draft(command), Draft("precision")][: 1 + (command == "interval")]
    drafts += [Draft.of(command, {"pilot": PILOT, "goal": "equivalence"})] * (command != "interval")
    drafts += [Draft(command, entries, graded_chosen=True) for entries in ({}, {"paired": False})]
    drafts += [drafts[0].with_scheme(each) for each in SCHEMES] + [
        drafts[0].with_bound(each) for each in BOUNDS
    ]
    unsupported = (*SCHEMES["strata"], *SCHEMES["judge"]) * (command == "prompts")
    shown = {name for draft in drafts for name in controls_of(draft)}
    assert shown & INPUTS.keys() == ACCEPTED[command].keys() - {"pilot", *unsupported}


@pytest.mark.parametrize(
    ("edits", "sizes"),
    [
        ([("clusters", "60"), ("cluster_size", "5")], (300, 60)),
        ([("items", "300"), ("clusters", "30"), ("question", "clusters")], (300, 30)),
        ([("cluster_size", "5"), ("question", "clusters"), ("items", "400")], (400, 80)),
        ([("clusters", "60"), ("cluster_size", "5"), ("items", "100")], (100, 20)),
        ([("clusters", "60"), ("cluster_size", "5"), ("clusters", "")], (200, 40)),
    ],
)
def test_the_two_sizes_entered_last_give_the_third(edits, sizes):
    plan = answer_of(after(*edits, ("question", "power")))
    assert (plan.items, plan.clusters) == sizes


def test_the_clusters_question_takes_a_size_or_spreads_the_items():
    asking = after(("question", "clusters"))
    assert controls_of(asking)["cluster_size"].wanted
    assert answer_of(after(("cluster_size", "5"), start=asking)).sources["items"] == "solved"
    assert answer_of(after(("cluster_size", "5"), ("items", "400"), start=asking)).items == 400


def test_a_tick_leaves_an_input_to_the_planner_and_what_was_typed_returns():
    typed = after(("discordance", "22"))
    unsure = edited(typed, Edit("discordance", waive=True))
    control = controls_of(unsure)["discordance"]
    assert (control.waived, control.source) == (True, "assumed")
    assert control.value == pytest.approx(answer_of(OPENING).discordance, abs=1e-3)
    assert edited(unsure, Edit("discordance", value=control.value, waive=False)) == typed
    assert edited(OPENING, Edit("discordance", value=0.201, waive=False)).given["discordance"] == 0.201


def test_choose_for_me_holds_for_the_cheapest_design_only():
    held = after(("runs", "3"), ("cluster_size", "4"), start=PRESETS["The cheapest mix of labels and runs"])
    assert "Nothing was searched" in headline_of(outcome_of(held))
    free = edited(edited(held, Edit("runs", waive=True)), Edit("cluster_size", waive=True))
    assert answer_of(free).sources["runs"] == "solved"
    assert "Nothing was searched" not in headline_of(outcome_of(free))
    plan = answer_of(free.with_question("items"))
    assert (plan.runs, plan.cluster_size) == (3, 4)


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
    assert after((name, text)).given[name] == value


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("items", "many", "Items is “many”, which is not a plain number"),
        ("items", "2.5", "whole number"),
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
    draft = after(("discordance", "20"), ("gap", "24"))
    assert outcome_of(draft).impossible == ["discordance"]
    assert controls_of(draft)["discordance"].error == "The other inputs allow only 24 to 26%."


def test_each_kind_of_score_keeps_its_own_values():
    graded = after(("scores", "graded"), ("gap", "0.7"), ("sd_diff", "2"))
    assert answer_of(graded) == planner.power(items=200, gap=0.7, sd_diff=2)
    back = after(("scores", "pass-fail"), start=graded)
    assert back.given == OPENING.given
    assert after(("scores", "graded"), start=back) == graded


@pytest.mark.parametrize(
    ("there", "back"),
    [(("question", "interval"), ("question", "power")), (("paired", "false"), ("paired", "true"))],
)
def test_the_icc_of_the_differences_is_never_taken_for_that_of_the_scores(there, back):
    tickets = PRESETS["40 tickets of 5"]
    assert "icc" in outcome_of(after(there, start=tickets)).answer.assumed
    assert after(there, ("icc", "0.7"), back, start=tickets).given == tickets.given
    assert after(there, ("icc", "0.7"), back, there, start=tickets).given["icc"] == 0.7


def test_the_gap_to_expect_is_never_taken_for_the_gap_to_detect():
    no_worse = after(("gap", "8"), ("goal", "non-inferiority"), ("margin", "3"))
    assert answer_of(no_worse).gap == 0
    visited = after(("gap", "-1"), ("question", "gap"), ("question", "power"), start=no_worse)
    assert answer_of(visited).gap == -0.01
    assert answer_of(after(("goal", "difference"), start=visited)).gap == 0.08


def test_a_pilot_moves_the_sliders_and_a_moved_slider_wins():
    draft = OPENING.with_pilot(PILOT)
    plan = outcome_of(draft).answer
    assert plan == planner.power(items=200, gap=0.1, pilot=PILOT)
    assert controls_of(draft)["discordance"].value == pytest.approx(plan.discordance, abs=1e-3)
    moved = outcome_of(after(("discordance", "25"), start=draft)).answer
    assert (moved.discordance, "discordance" in moved.measured) == (0.25, False)


def test_a_graded_pilot_asks_for_its_gap_and_leaves_nothing_behind():
    draft = OPENING.with_pilot(GRADED_PILOT, ("Check the ids.",))
    assert outcome_of(draft).wanted == ("gap",)
    assert "Check the ids." in headline_of(outcome_of(draft))
    stopped = after(("gap", "0.05"), start=draft).with_pilot(None)
    assert replace(stopped, entries=OPENING.entries) == OPENING
    assert outcome_of(stopped.with_scores(True)).wanted == ("sd_diff",)


@pytest.mark.parametrize(
    "draft",
    [
        Draft.of("runs", {"items": 20, "gap": 0.05}),
        Draft.of("items", {"clusters": 5, "gap": 0.05}),
        Draft.of("items", {"gap": 0.00001}),
        Draft.of("clusters", {"items": 20, "gap": 0.05}),
        Draft.of("gap", {"items": 5, "accuracy": 0.9}),
        Draft.of("cheapest", {"gap": 0.00001, "cost_per_item": 1.0}),
        Draft.of("interval", {"half_width": 0.01, "clusters": 5}),
    ],
    ids=lambda draft: draft.question,
)
def test_a_plan_that_is_out_of_reach_has_a_curve_up_to_its_ceiling(draft):
    outcome = outcome_of(draft)
    curve = curve_of(outcome.ceiling, is_ceiling=True)
    assert (outcome.kind, curve.x.size > 5) == ("unreachable", True)
    assert (curve.x[-1], curve.y[-1]) == pytest.approx(curve.here)


def test_a_cost_shows_its_parts_and_advice_its_price():
    details = details_of(
        outcome_of(after(("accuracy", "50"), ("cost_per_item", "4"), ("cost_per_run", "0.5")))
    )
    assert "costs $1,000: 200 items at $4 ($800) and 400 runs at $0.50 ($200)" in details
    assert "run each 3 times, for $1,400" in details
