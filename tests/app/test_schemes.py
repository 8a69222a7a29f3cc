"""Strata, prompts, a judge and a bound on one score, as the form takes them. No browser."""

from urllib.parse import parse_qs

import pytest
from app_actions import FORMULA, MARKUP, PILOTS_WITH, after, answer_of, controls_of
from planner.app.state.link_reading import read_link
from planner.app.state.links import query_of
from planner.app.state.outcome import outcome_of
from planner.app.state.presets import OPENING, PRESETS
from planner.app.state.snapshot import Snapshot
from planner.app.views.plan_form import sections_of
from planner.app.views.verdict import details_of, headline_of

import planner

BAKE_OFF = {"items": 200, "gap": 0.1, "accuracy": 0.75}
TWO_STRATA = (
    ("scheme", "strata"),
    ("strata-0-name", MARKUP),
    ("strata-0-weight", "70"),
    ("strata-1-name", FORMULA),
    ("strata-1-weight", "30%"),
)
JUDGED = ("scheme", "judge"), ("judged", "2,000"), ("judge_agreement", "90")


def read(query):
    snapshot, problems = read_link(parse_qs(query, keep_blank_values=True))
    return snapshot.draft, problems


def test_the_first_screen_has_only_the_first_questions_inputs():
    first, *others = sections_of(outcome_of(OPENING))
    names = ["question", "scores", "goal", "items", "gap", "accuracy", "discordance", "pair"]
    assert [each.name for each in first.controls] == names
    assert all(section.folded for section in others)
    assert not {"strata", "prompts", "judged", "cost_per_prompt"} & controls_of(OPENING).keys()


def test_a_fold_opens_for_a_plan_that_uses_it():
    def unfolded(draft):
        return [each.title for each in sections_of(outcome_of(draft))[1:] if not each.folded]

    assert unfolded(PRESETS["40 tickets of 5"]) == ["Related items"]
    assert unfolded(after(("question", "runs"))) == ["Repeated runs"]
    assert unfolded(OPENING.with_pilot(PILOTS_WITH["strata"])) == ["Strata, prompts or a judge"]


def test_what_to_do_follows_the_answer_and_what_changes_no_decision_is_behind_the_fold():
    outcome = outcome_of(after(("items", "100")))
    needed = f"{planner.items_needed(gap=0.1, accuracy=0.75).items} items"
    assert needed in headline_of(outcome).split('class="advice"')[1]
    assert "in 100 evals" not in headline_of(outcome) + details_of(outcome)
    assert "in 100 evals" in details_of(outcome, unfolded=True)


@pytest.mark.parametrize(
    ("edits", "function", "inputs"),
    [
        (TWO_STRATA, planner.power, BAKE_OFF | {"strata": {MARKUP: 0.7, FORMULA: 0.3}}),
        (
            (*TWO_STRATA, ("strata-1-accuracy", "60"), ("strata-0-remove", ""), ("stratum_gap", "15")),
            planner.power,
            BAKE_OFF | {"strata": {FORMULA: {"weight": 0.3, "accuracy": 0.6}}, "stratum_gap": 0.15},
        ),
        (
            (
                *TWO_STRATA,
                ("scores", "graded"),
                ("gap", "1"),
                ("strata-0-sd_diff", "2"),
                ("strata-1-sd_diff", "3"),
            ),
            planner.power,
            {
                "items": 200,
                "gap": 1,
                "strata": {MARKUP: {"weight": 0.7, "sd_diff": 2}, FORMULA: {"weight": 0.3, "sd_diff": 3}},
            },
        ),
        (
            (("scheme", "prompts"), ("prompts", "5"), ("prompt_sd", "2")),
            planner.power,
            BAKE_OFF | {"prompts": 5, "prompt_sd": 0.02},
        ),
        (
            (("question", "prompts"), ("prompt_sd", "2")),
            planner.prompts_needed,
            BAKE_OFF | {"prompt_sd": 0.02},
        ),
        (JUDGED, planner.power, BAKE_OFF | {"judged": 2000, "judge_agreement": 0.9}),
        (
            (("question", "precision"), ("bound", "below"), ("below", "1")),
            planner.items_for_precision,
            {"below": 0.01},
        ),
        (
            (
                ("question", "interval"),
                ("bound", "above"),
                ("above", "90"),
                ("accuracy", "97"),
                ("target_power", "90"),
            ),
            planner.interval,
            {"items": 200, "above": 0.9, "accuracy": 0.97, "target_power": 0.9},
        ),
    ],
)
def test_the_form_and_its_link_give_what_python_gives(edits, function, inputs):
    draft = after(*edits)
    assert answer_of(draft) == function(**inputs)
    assert read(query_of(Snapshot(draft))) == (draft, [])


@pytest.mark.parametrize(
    ("query", "function", "inputs"),
    [
        (
            "question=items&gap=0.1&strata=a=60%25,b=40%25:accuracy=80%25",
            planner.items_needed,
            {"gap": 0.1, "strata": {"a": 0.6, "b": {"weight": 0.4, "accuracy": 0.8}}},
        ),
        ("question=interval&below=0.01", planner.items_for_precision, {"below": 0.01}),
        ("question=interval&items=50&sides=1", planner.interval, {"items": 50, "sides": 1}),
        ("question=interval&items=50&kept.sides=1&kept.target_power=0.9", planner.interval, {"items": 50}),
    ],
)
def test_these_links_must_work_for_good(query, function, inputs):
    draft, problems = read(query)
    assert (answer_of(draft), problems) == (function(**inputs), [])


@pytest.mark.parametrize("rows", ["[", "[]", '[["a",{"weight":-1}]]', '[["a",{"items":3}]]', "[[1,{}]]"])
def test_damaged_strata_in_a_link_are_named(rows):
    draft, (problem,) = read(f"items=200&gap=0.1&strata_rows={rows}")
    assert ("strata_rows was left out" in problem, draft.entries) == (True, {"items": 200, "gap": 0.1})


def test_sides_are_never_carried_between_a_comparison_and_one_score():
    assert answer_of(after(("sides", "1"), ("question", "interval"))).sides == 2
    one_sided = after(("question", "interval"), ("sides", "1"))
    assert (answer_of(one_sided).sides, answer_of(one_sided.with_question("power")).sides) == (1, 2)


@pytest.mark.parametrize(
    ("edits", "wanted"),
    [
        ([("scheme", "strata")], {"strata-0-name"}),
        (TWO_STRATA[:4], {"strata-1-weight"}),
        ([("scheme", "prompts")], {"prompt_sd"}),
        ([("scheme", "judge")], {"judged", "judge_agreement"}),
        ([("question", "interval"), ("bound", "below")], {"below"}),
    ],
)
def test_what_a_choice_needs_is_asked_for(edits, wanted):
    draft = after(*edits)
    assert outcome_of(draft).kind == "incomplete"
    assert {name for name, each in controls_of(draft).items() if each.wanted} == wanted


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ((*TWO_STRATA, ("strata-1-weight", "0")), "In “=1+1”: Weight is “0”, but must be a number above 0"),
        ((*TWO_STRATA, ("strata-2-name", FORMULA)), "Two strata are named “=1+1”"),
        ((*TWO_STRATA, ("looks", "3")), "both batches and strata: they are not supported together"),
        ((*JUDGED, ("paired", "false")), "A plan with a judge needs both systems on the same items"),
    ],
)
def test_what_cannot_be_planned_is_said(edits, words):
    assert words in outcome_of(after(*edits)).problem


def test_another_choice_keeps_the_strata_and_says_so():
    judged = after(*TWO_STRATA, *JUDGED)
    assert "“=1+1”" in details_of(outcome_of(judged)).split("Kept, but not used here: strata")[1]
    assert after(("scheme", "strata"), start=judged).given == after(*TWO_STRATA).given


@pytest.mark.parametrize("kind", PILOTS_WITH)
def test_a_pilot_brings_what_its_files_had(kind):
    draft = OPENING.with_pilot(PILOTS_WITH[kind])
    assert answer_of(draft) == planner.power(**draft.given)
    assert (draft.given["gap"], controls_of(draft)["gap"].unit) == (0.1, "points")
    assert draft.schemes == (kind,) * (kind != "f1")


def test_a_pilots_strata_wait_for_weights():
    draft = OPENING.with_pilot(PILOTS_WITH["strata"])
    weight = controls_of(draft)["strata-0-weight"]
    assert (weight.text, weight.placeholder, weight.wanted) == ("", "33.3", False)
    weighted = after(("strata-0-weight", "90"), ("strata-1-weight", "10"), start=draft)
    assert answer_of(weighted).strata == {FORMULA: 0.9, MARKUP: 0.1}
    assert after(("strata-0-weight", ""), ("strata-1-weight", ""), start=weighted) == draft
