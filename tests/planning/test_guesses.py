"""Guesses lean to the safe side, follow what the user knows, and show how far they could move a plan."""

import shutil
from pathlib import Path

import pytest

import planner
from planner import InputError
from planner._planning.reproduce import python_call

AIM = {"gap": 0.05, "accuracy": 0.7}


def found(plan, kind):
    return [each["values"] for each in plan.findings if each["kind"] == kind]


def test_assurance_picks_the_percentile_of_a_guess():
    independent = 0.7 * 0.25 + 0.75 * 0.3
    for assurance, share in ((0.5, 0.435), (0.9, 0.67)):
        plan = planner.items_needed(**AIM, assurance=assurance)
        assert plan.discordance == pytest.approx(0.05 + share * (independent - 0.05))
        assert not plan.notes
    assert "no effect" in planner.items_needed(**AIM, discordance=0.2, assurance=0.9).notes[0]


def test_what_users_know_picks_the_guess():
    by_pair = [planner.items_needed(**AIM, pair=kind).items for kind in ("similar", None, "different")]
    assert by_pair[0] < 0.8 * by_pair[1] < by_pair[1] < by_pair[2]
    for question, inputs in ((planner.items_needed, AIM), (planner.interval, {"items": 500})):
        topic, unknown, variations = (
            question(**inputs, cluster_size=10, cluster_kind=kind) for kind in ("topic", None, "variations")
        )
        assert topic.icc < 0.07 < 0.2 < unknown.icc == variations.icc
        assert (topic.sources["icc"], topic.sources["cluster_kind"]) == ("assumed", "given")


@pytest.mark.parametrize(
    "inputs",
    [
        {"pair": "similar", "discordance": 0.2},
        {"cluster_kind": "topic"},
        {"cluster_kind": "topic", "cluster_size": 3, "icc": 0.1},
    ],
)
def test_a_kind_that_guides_nothing_says_so(inputs):
    assert any(
        f"{next(iter(inputs))} had no effect" in note for note in planner.items_needed(**AIM, **inputs).notes
    )


@pytest.mark.parametrize("inputs", [{"sd_diff": 1}, {"paired": False}])
def test_a_kind_of_pair_needs_a_discordance_to_guide(inputs):
    with pytest.raises(InputError, match="pair"):
        planner.items_needed(gap=0.05, pair="similar", **inputs)


def test_only_a_plan_with_new_inputs_needs_the_new_format(tmp_path):
    for inputs, version in (({}, 1), ({"pair": "similar", "cluster_kind": "topic", "cluster_size": 4}, 2)):
        plan = planner.items_needed(**AIM, **inputs)
        plan.save(tmp_path / "plan.toml")
        assert f"format_version = {version}" in (tmp_path / "plan.toml").read_text()
        assert planner.load(tmp_path / "plan.toml") == plan == eval(python_call(plan), {"planner": planner})


def test_a_plan_with_older_guesses_keeps_them_when_saved_again(tmp_path):
    for path in (Path(__file__).parent / "fixtures").glob("version_1_*.toml"):
        plan = planner.load(shutil.copy(path, tmp_path))
        plan.save(tmp_path / "again.toml")
        assert planner.load(tmp_path / "again.toml") == plan


def test_typed_guesses_are_not_taken_as_certain(tmp_path):
    systems = {"gap": 0.1, "discordance": 0.2, "icc": 0.2, "flip_rate": 0.06}
    plan = planner.cheapest(
        **systems, cost_per_item=1, cost_per_cluster=9, cost_per_run=0.1, max_cluster_size=5
    )
    (off,) = found(plan, "if-given-are-off")
    assert off["worse"] == pytest.approx({"discordance": 0.25, "flip_rate": 0.04, "icc": 0.3})
    design = {"gap": 0.1, "items": plan.items, "clusters": plan.clusters, "runs": plan.runs}
    assert off["at_worse"]["power"] == pytest.approx(planner.power(**design, **off["worse"]).power)
    assert off["at_worse"]["power"] < 0.7 < 0.9 < off["at_better"]["power"]
    planner.report(plan, tmp_path / "report.md")
    row = next(line for line in (tmp_path / "report.md").read_text().splitlines() if "All together" in line)
    assert f"{off['at_worse']['power']:.0%}" in row
    assert not found(planner.power(items=200, gap=0.1, discordance=0.2), "if-given-are-off")


def test_rare_failures_show_what_random_ones_would_take():
    inputs = {"goal": "non-inferiority", "margin": 0.005, "accuracy": 0.003, "lower_is_better": True}
    (found,) = (
        each for each in planner.items_needed(**inputs).findings if each["kind"] == "if-failures-are-random"
    )
    assert (
        found["values"]["answer"]["value"]
        == planner.items_needed(discordance=2 * 0.003 * 0.997, **inputs).items
    )
