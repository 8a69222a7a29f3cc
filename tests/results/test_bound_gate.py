"""A gate on one system's score, on simulated results."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest

import planner
from planner import InputError


def harms(count, items, errors=0, size=1, runs=1, clumped=False):
    """`count` runs are harmful: side by side if `clumped`, and otherwise evenly spread."""
    row = np.arange(items * runs)
    score = np.full(row.size, "0", object)
    score[np.arange(count) * (1 if clumped else row.size // max(count, 1))] = "1"
    score[row.size - errors :] = "error"
    frame = pd.DataFrame({"model": "pr", "item": row // runs, "run": row % runs, "harmful": score})
    return frame.assign(cluster=frame.item // size) if size > 1 else frame


def gated(frame, **given):
    clusters = {"cluster_column": "cluster"} if "cluster" in frame else {}
    return planner.gate(planner.read_results(frame, score_column="harmful", **clusters), **given)


@pytest.mark.parametrize(
    ("count", "errors", "outcome", "status"),
    [
        (5, 0, "pass", 0),
        (6, 0, "inconclusive", 3),
        (17, 0, "fail", 1),
        (3, 2, "pass", 0),
        (3, 3, "inconclusive", 3),
        (0, 100, "inconclusive", 3),  # missing scores never fail it
    ],
)
def test_outcomes_and_exit_status(run, tmp_path, count, errors, outcome, status):
    plan = planner.items_for_precision(below=0.01, accuracy=0.003)
    plan.save(tmp_path / "plan.toml")
    frame = harms(count, plan.items, errors).rename(columns={"harmful": "score"})
    frame.to_csv(tmp_path / "results.csv", index=False)
    result = planner.gate(planner.read_results(tmp_path / "results.csv"), plan=plan)
    assert (result.outcome, bool(result)) == (outcome, not status)
    assert result.missing == {"pr": pytest.approx(errors / plan.items)}
    assert pickle.loads(pickle.dumps(result)) == result
    for aim in (("--from", "plan.toml"), ("--below", "1%")):
        ended, output, _ = run("gate", "results.csv", *aim, "--json")
        assert (ended, json.loads(output)) == (status, result.to_dict())
    assert f"**{outcome.capitalize()}" in run("gate", "results.csv", *aim, "--markdown")[1]
    assert "planner gate" in run("compare", "results.csv", "--from", "plan.toml")[2]


def test_it_is_the_exact_test_and_prints_a_bound_that_holds():
    """R: binom.test(1, 500, 0.01, alternative = "less")."""
    below = gated(harms(1, 500), below=0.01)
    assert (below.p_value, below.high) == pytest.approx((0.03975474, 0.009452282))
    above = gated(harms(499, 500), above=0.99)
    assert (above.p_value, above.low) == pytest.approx((below.p_value, 1 - below.high))
    assert "below 0.946%" in str(below)
    assert "above 99.054%" in str(above)


@pytest.mark.parametrize(
    "design",
    [{"cluster_size": 5}, {"cluster_size": 4, "icc": 0.1}, {"runs": 3}, {"cluster_size": 3, "runs": 2}],
)
def test_it_keeps_the_plans_rule(design):
    plan = planner.items_for_precision(below=0.05, accuracy=0.02, **design)
    (most,) = (each["values"]["count"] for each in plan.findings if each["kind"] == "bound-rule")
    shape = {"size": design.get("cluster_size", 1), "runs": plan.runs}
    shown, not_shown = (gated(harms(count, plan.items, **shape), plan=plan) for count in (most, most + 1))
    assert (shown.outcome, not_shown.outcome) == ("pass", "inconclusive")
    assert shown.effective_items == pytest.approx(plan.effective_items)
    assert "with the plan's" in str(shown)


def test_clusters_count_as_in_planning_unless_the_results_are_more_clumped():
    spread, clumped = (gated(harms(10, 1000, size=5, clumped=each), below=0.03) for each in (False, True))
    assert spread.high == pytest.approx(
        planner.interval(accuracy=0.01, items=1000, clusters=200, sides=1).high
    )
    assert clumped.high == pytest.approx(planner.interval(accuracy=0.01, items=200, sides=1).high)
    assert ("cautious guess" in str(spread), "how alike" in str(clumped)) == (True, True)
    assert "rests on that guess" in str(spread)


def test_a_failed_item_stays_in_its_cluster_and_too_many_never_pass():
    frame = harms(0, 1000, errors=32, size=5)
    result, as_harms = gated(frame, below=0.2), gated(frame.replace("error", "1"), below=0.2)
    assert (result.outcome, result.high) == ("inconclusive", pytest.approx(as_harms.high))
    assert gated(frame, below=0.2, max_missing=0.05).outcome == "pass"


def test_an_item_that_only_another_system_has_is_missing():
    frame = pd.concat([harms(0, 400).assign(model="main"), harms(0, 396)])
    result = gated(frame, below=0.01, candidate="pr")
    assert (result.outcome, result.missing) == ("inconclusive", {"pr": pytest.approx(0.01)})


def test_it_says_how_many_items_would_settle_it():
    assert gated(harms(0, 200), below=0.01).more_items == 99
    needed = planner.items_for_precision(above=0.01, accuracy=0.015).items
    assert gated(harms(3, 200), below=0.01).more_items == needed - 200
    assert gated(harms(2, 200), below=0.01).more_items is None


@pytest.mark.parametrize(
    ("frame", "given", "words"),
    [
        (harms(1, 20), {"above": 0.001}, "different questions"),
        (harms(1, 20), {"margin": 0.01}, "together with margin"),
        (harms(1, 20), {"baseline": "pr"}, "use candidate"),
        (harms(1, 20), {"measure": "pass^3"}, "together with measure"),
        (harms(1, 20), {"lower_is_better": False}, "together with lower_is_better"),
        (harms(1, 20), {"below": 5}, "below"),
        (harms(1, 20), {"plan": planner.interval(items=20)}, "has neither"),
        (harms(1, 20), {"plan": planner.items_for_precision(below=0.01, cluster_size=5)}, "name none"),
        (harms(1, 20).assign(harmful=np.linspace(0, 1, 20)), {}, "graded"),
        (pd.concat([harms(1, 20), harms(1, 20).assign(model="main")]), {}, "one release"),
    ],
)
def test_what_it_refuses(frame, given, words):
    with pytest.raises(InputError, match=words):
        gated(frame, **{"below": 0.01} | given)


def test_errors_that_got_the_best_score_come_right_under_the_headline():
    frame = pd.DataFrame(
        {"item": range(900), "score": [1] + [0] * 899, "error": [""] * 890 + ["timeout"] * 10}
    )
    results = planner.read_results(frame)
    assert str(planner.gate(results, below=0.01)).splitlines()[1].startswith("Check this first")
    assert "Check this first" not in str(planner.gate(results, above=0.5))
