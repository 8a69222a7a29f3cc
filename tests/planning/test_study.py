"""An answer knows where each value came from, and travels like any other value."""

import copy
import dataclasses
import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pandas as pd
import pytest

import planner
from planner import InputError, Unreachable
from planner._analysis.example import EXAMPLE_PILOT
from planner._catalog import INPUTS
from planner._planning.plan import verdict_of
from planner._wording.names import FLAGS, KEYWORDS, LABELS

RESULTS = planner.read_results(EXAMPLE_PILOT)
PILOT = planner.estimate(RESULTS)
OBJECTS = {
    "Plan": lambda: planner.items_needed(gap=0.05, pilot=PILOT, runs=2, title="Ours"),
    "Interval": lambda: planner.interval(items=198, accuracy=0.8, cluster_size=3),
    "Table": lambda: planner.table("items", rows={"gap": [0.05, 0.9]}, accuracy=0.8),
    "Pilot": lambda: PILOT,
    "Comparison": lambda: planner.compare(RESULTS),
    "Simulation": lambda: planner.simulate(planner.power(items=50, gap=0.1), trials=100),
}


@pytest.mark.parametrize("kind", OBJECTS)
@pytest.mark.parametrize("already_read", [False, True])
def test_answers_pickle_and_copy(kind, already_read):
    original = OBJECTS[kind]()
    if already_read:
        assert str(original)
    for twin in (pickle.loads(pickle.dumps(original)), copy.copy(original), copy.deepcopy(original)):
        assert (str(twin), twin.to_dict()) == (str(original), original.to_dict())
        assert kind == "Table" or twin == original


def test_answers_and_refusals_come_back_from_another_process():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        plan = pool.submit(planner.items_needed, gap=0.1, discordance=0.2).result()
        refused = pool.submit(planner.items_needed, gap=0.1, accuracy=0.95).exception()
        beyond = pool.submit(planner.items_needed, gap=0.01, clusters=5, icc=0.5).exception()
    assert plan == planner.items_needed(gap=0.1, discordance=0.2)
    assert isinstance(refused, InputError)
    assert "--accuracy" in refused.finding.text(FLAGS)
    assert isinstance(beyond, Unreachable)
    assert 0 < beyond.best_power < 0.8


def test_plans_make_a_dataframe_and_a_cache_key():
    plans = [planner.items_needed(gap=gap, discordance=0.2) for gap in (0.05, 0.1)]
    frame = pd.DataFrame(plans)
    assert frame["items"].tolist() == [plan.items for plan in plans]
    assert not [column for column in frame if column.startswith("_")]
    assert len({*plans, planner.items_needed(gap=0.1, discordance=0.2), OBJECTS["Plan"]()}) == 3


@pytest.mark.parametrize(
    ("changes", "same_as"),
    [
        ({"gap": 0.05}, lambda: planner.items_needed(gap=0.05, discordance=0.2)),
        ({"items": 100}, lambda: planner.power(items=100, gap=0.1, discordance=0.2)),
        ({"title": "Ours"}, lambda: planner.items_needed(gap=0.1, discordance=0.2, title="Ours")),
    ],
)
def test_replacing_an_input_asks_again(changes, same_as):
    replaced = dataclasses.replace(planner.items_needed(gap=0.1, discordance=0.2), **changes)
    assert replaced.to_dict() == same_as().to_dict()


def test_a_result_cannot_be_replaced():
    with pytest.raises(InputError, match="power"):
        dataclasses.replace(planner.power(items=50, gap=0.1), power=0.99)


def test_sources():
    plan = planner.items_needed(gap=0.05, accuracy=0.8, cluster_size=4, alpha=0.05)
    expected = {"gap": "given", "alpha": "given", "discordance": "assumed", "icc": "assumed"}
    expected |= {"items": "solved", "clusters": "solved", "target_power": "default", "runs": "default"}
    assert plan.sources.items() >= expected.items()
    assert plan.sources.keys().isdisjoint({"flip_rate", "margin", "sd", "pair", "budget"})
    piloted = planner.items_needed(gap=0.05, pilot=PILOT, icc=0.1).sources
    assert (piloted["discordance"], piloted["cluster_size"], piloted["icc"]) == (*["measured"] * 2, "given")
    assert planner.detectable_gap(items=200).sources["gap"] == "solved"
    assert planner.interval(items=200).sources["half_width"] == "solved"
    assert planner.power(items=200, gap=0.1).sources["items"] == "given"


@pytest.mark.parametrize("kind", ["Plan", "Interval"])
def test_findings_are_all_that_the_verdict_says(kind):
    answer = OBJECTS[kind]()
    findings = json.loads(json.dumps(answer.findings))
    assert all(finding.keys() == {"kind", "text", "values"} for finding in findings)
    lines = [line.removeprefix("- ").removeprefix("Note: ") for line in str(answer).splitlines()]
    said = [each["text"] for each in findings if not each["kind"].endswith("meaning")]
    assert said == [line for line in lines if line not in ("", answer.title)]
    assert len(said) == len(findings) - 1


def test_findings_hold_their_numbers():
    plan = planner.power(items=100, gap=0.1, discordance=0.2)
    values = {finding["kind"]: finding["values"] for finding in plan.findings}
    assert values["power"]["power"] == plan.power
    assert values["size-needed"]["items"] == planner.items_needed(gap=0.1, discordance=0.2).items


@pytest.mark.parametrize(
    ("names", "spelling"), [(KEYWORDS, "flip_rate"), (FLAGS, "--flip-rate"), (LABELS, "flip rate")]
)
def test_each_face_names_an_input_in_its_own_way(names, spelling):
    note = verdict_of(planner.power(items=200, gap=0.1, flip_rate=0.05)).notes[0]
    assert spelling in note.text(names).lower()
    with pytest.raises(InputError) as refused:
        planner.power(items=200, gap=0.1, runs=2, flip_rate=0.9)
    assert spelling in refused.value.finding.text(names).lower()


def test_every_field_of_an_answer_that_is_an_input_comes_from_its_declaration():
    fields = {each.name for kind in (planner.Plan, planner.Interval) for each in dataclasses.fields(kind)}
    assert fields >= INPUTS.keys()
