"""Links and plan files as the app reads them. The links written out here must work for good."""

from pathlib import Path
from urllib.parse import parse_qs

import pytest
from planner.app.state.draft import Draft
from planner.app.state.link_reading import read_link
from planner.app.state.links import query_of
from planner.app.state.outcome import outcome_of
from planner.app.state.presets import OPENING, PRESETS
from planner.app.state.saved_plans import open_plan
from planner.app.state.snapshot import Snapshot, TableSetup

import planner
from planner._analysis.example import EXAMPLE_PILOT
from planner._planning.plan import taken_in, with_looks_taken
from planner._planning.plan_file import text_of


def read(query):
    snapshot, problems = read_link(parse_qs(query, keep_blank_values=True))
    return snapshot.draft, problems


def link_to(draft):
    return query_of(Snapshot(draft))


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
        ("question=clusters&items=300&gap=0.1", planner.clusters_needed, {"items": 300, "gap": 0.1}),
        ("question=clusters&gap=0.1", planner.clusters_needed, {"gap": 0.1}),
        (
            "question=items&gap=-0.01&goal=non-inferiority&margin=0.05&clusters=90&icc=0.01",
            planner.items_needed,
            {"gap": -0.01, "goal": "non-inferiority", "margin": 0.05, "clusters": 90, "icc": 0.01},
        ),
        (
            "question=cheapest&gap=0.1&runs=1&flip_rate=0.09&cost_per_item=4",
            planner.cheapest,
            {"gap": 0.1, "runs": 1, "flip_rate": 0.09, "cost_per_item": 4},
        ),
        ("question=interval&half_width=0.03", planner.items_for_precision, {"half_width": 0.03}),
    ],
)
def test_a_link_gives_what_python_gives(query, function, inputs):
    assert answer_at(query) == function(**inputs)


def test_a_link_is_plain_to_read():
    assert link_to(OPENING.adopted()) == "question=power&items=200&gap=0.1&accuracy=0.75"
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
    assert answer_at(link_to(draft)) == outcome_of(draft).answer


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
        ("kept.graded.runs=3", "“graded.runs” is not known"),
        ("kept.expected.gap=wide", "kept.expected.gap was left out"),
        ("table.rows=itmes", "“itmes” is not known"),
        ("waived=pilot", "“pilot” is not known"),
    ],
)
def test_a_bad_value_is_named_and_the_others_still_load(bad, words):
    draft, (problem,) = read(f"{bad}&items=300&gap=0.05")
    assert words in problem
    assert draft.given == {"items": 300, "gap": 0.05}


def test_a_spelling_in_doubt_is_refused():
    draft, problems = read("items=300&accuracy=40&discordance=0.5&gap=5")
    assert "discordance" not in draft.given
    assert "could mean two things" in problems[0]


def test_a_needed_value_that_is_bad_gets_a_starting_value_and_says_so():
    draft, problems = read("items=50&gap=2&sd_diff=wide")
    assert (draft.graded, draft.given["gap"]) == (True, 2)
    assert "no usable SD of differences, so it starts at 1.5, as an example" in problems[1]
    assert draft.guide.examples == {"sd_diff"}


def test_three_sizes_load_quietly_only_if_they_agree():
    for items in (200, 201):
        expected = planner.power(items=items, clusters=67, cluster_size=3, gap=0.1)
        assert str(answer_at(f"items={items}&clusters=67&cluster_size=3&gap=0.1")) == str(expected)
    assert "items was left out" in read("items=300&clusters=67&cluster_size=3&gap=0.1")[1][0]


def test_a_link_keeps_the_view_the_table_and_what_is_hidden():
    query = (
        "question=items&gap=0.1&example=gap&waived=unsure.accuracy&kept.accuracy=0.8&kept.graded.gap=2"
        "&typed.items=lots&table.cells=power&table.rows=items&list.items=2,500&list.items=300&view=table"
    )
    snapshot, problems = read_link(parse_qs(query))
    assert (query_of(snapshot), problems) == (query, [])
    assert snapshot[1:] == ("table", TableSetup("power", "items", "", {"items": ("2,500", "300")}))
    assert snapshot.draft.with_scores(True).given == {"gap": 2}
    assert snapshot.draft.with_waiver("accuracy", False).given == {"gap": 0.1, "accuracy": 0.8}


def test_a_plan_files_own_assumed_values_survive_a_link_and_give_way_to_an_edit():
    plan = planner.power(items=200, gap=0.1, accuracy=0.75)
    text = text_of(plan).replace(f"discordance = {plan.discordance}", "discordance = 0.3")
    draft, _ = open_plan(text.encode(), "plan.toml")
    restored = answer_at(link_to(draft))
    assert (restored.discordance, restored.assumed) == (0.3, ("discordance",))
    looked_around, _ = read(link_to(draft.with_question("items")))
    assert outcome_of(looked_around.with_question("power")).answer == restored
    assert outcome_of(draft.with_value("items", 201)).answer.discordance == plan.discordance


@pytest.mark.parametrize(
    "path",
    sorted((Path(__file__).parents[1] / "planning" / "fixtures").glob("*.toml")),
    ids=lambda path: path.stem,
)
def test_plan_files_of_every_format_open_whole(path):
    draft, notices = open_plan(path.read_bytes(), path.name)
    saved = planner.load(path)
    taken = taken_in(saved)  # these are kept beside the draft, and a notice says so
    assert with_looks_taken(outcome_of(draft).answer, taken) == saved
    assert (notices[0], len(notices)) == (f"Opened {path.name}.", 1 + bool(taken))


def test_a_plan_file_that_the_command_refuses_is_refused():
    text = text_of(planner.power(items=200, gap=0.1, discordance=0.2))
    with pytest.raises(planner.InputError, match=r"plan.toml.*discordance is 1%"):
        open_plan(text.replace("discordance = 0.2", "discordance = 0.01").encode(), "plan.toml")


def test_a_plan_file_that_is_out_of_reach_opens():
    text = text_of(planner.runs_needed(items=200, gap=0.1)).replace("items = 200", "items = 20", 1)
    assert outcome_of(open_plan(text.encode(), "plan.toml")[0]).kind == "unreachable"
