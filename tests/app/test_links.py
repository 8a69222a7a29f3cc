"""Links and plan files as the app reads them. The links written out here must work for good."""

from urllib.parse import parse_qs

import pytest
from planner.app.state.draft import Draft
from planner.app.state.links import query_of, read_link
from planner.app.state.outcome import outcome_of
from planner.app.state.presets import OPENING, PRESETS
from planner.app.state.saved_plans import open_plan

import planner
from planner._analysis.example import EXAMPLE_PILOT
from planner._planning.plan_file import text_of


def read(query):
    return read_link(parse_qs(query, keep_blank_values=True))


def answer_at(query):
    draft, problems = read(query)
    assert not problems
    return outcome_of(draft).answer


@pytest.mark.parametrize(
    ("query", "function", "inputs"),
    [
        ("question=power&items=200&gap=0.1", planner.power, {"items": 200, "gap": 0.1}),
        ("items=1,200&gap=5%25&accuracy=80", planner.power, {"items": 1200, "gap": 0.05, "accuracy": 0.8}),
        ("question=items&gap=10pt&paired=false", planner.items_needed, {"gap": 0.1, "paired": False}),
        (
            "question=items&gap=2&sd_diff=8&sides=1",
            planner.items_needed,
            {"gap": 2, "sd_diff": 8, "sides": 1},
        ),
        (
            "question=gap&clusters=40&cluster_size=5",
            planner.detectable_gap,
            {"clusters": 40, "cluster_size": 5},
        ),
        ("question=interval&items=198&accuracy=0.8", planner.interval, {"items": 198, "accuracy": 0.8}),
        ("question=interval&half_width=0.03", planner.items_for_precision, {"half_width": 0.03}),
    ],
)
def test_a_link_gives_what_python_gives(query, function, inputs):
    assert answer_at(query) == function(**inputs)


def test_a_link_is_plain_to_read():
    assert query_of(OPENING) == "question=power&items=200&gap=0.1&accuracy=0.75&discordance=0.2"
    assert read("") == (OPENING, [])


@pytest.mark.parametrize(
    "draft",
    [
        *PRESETS.values(),
        Draft.of("interval", {"items": 30, "accuracy": 1.0}),
        OPENING.with_value("title", "<img src=x> 50%_& a|b =1+1 #é"),
        OPENING.with_pilot(planner.estimate(planner.read_results(EXAMPLE_PILOT))),
    ],
)
def test_a_link_holds_the_whole_plan(draft):
    assert answer_at(query_of(draft)) == outcome_of(draft).answer


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ("accuracy=high", "accuracy was left out: accuracy 'high' is not a number"),
        ("accuracy=", "accuracy was left out"),
        ("accuracy=1", "could mean two things"),
        ("runs=-3", "runs was left out"),
        ("test=z", "test was left out"),
        ("acuracy=0.7", "Did you mean accuracy?"),
        ("budget=100", "not supported by power"),
        ("margin=0.05", "margin was left out"),
        ("pilot=%7B%22base", "cut short"),
        ("pilot=3", "pilot was left out"),
        ("assumed.runs=3", "never assumed"),
        ("question=powr", "Did you mean power?"),
        ("items=50", "more than once"),
    ],
)
def test_a_bad_value_is_named_and_the_others_still_load(bad, words):
    draft, (problem,) = read(f"{bad}&items=300&gap=0.05")
    assert words in problem
    assert draft.inputs == {"items": 300, "gap": 0.05}


def test_a_spelling_in_doubt_is_refused():
    draft, problems = read("items=300&accuracy=40&discordance=0.5&gap=5")
    assert "discordance" not in draft.inputs
    assert "could mean two things" in problems[0]


def test_a_needed_value_that_is_bad_gets_a_starting_value_and_says_so():
    draft, problems = read("items=50&gap=2&sd_diff=wide")
    assert (draft.graded, draft.inputs["gap"]) == (True, 2)
    assert "no usable sd_diff, so it starts at" in problems[1]


def test_a_plan_files_own_assumed_values_survive_a_link_and_give_way_to_an_edit():
    plan = planner.power(items=200, gap=0.1, accuracy=0.75)
    text = text_of(plan).replace(f"discordance = {plan.discordance}", "discordance = 0.3")
    draft, _ = open_plan(text.encode(), "plan.toml")
    restored = answer_at(query_of(draft))
    assert (restored.discordance, restored.assumed) == (0.3, ("discordance",))
    assert outcome_of(draft.with_value("items", 201)).answer.discordance == plan.discordance


def test_a_plan_file_with_no_answer_still_opens():
    text = text_of(outcome_of(OPENING).answer).replace("discordance = 0.2", "discordance = 0.01")
    draft, _ = open_plan(text.encode(), "plan.toml")
    assert outcome_of(draft).impossible == ["discordance"]
