"""Looks at simulated results, from Python and from the command."""

import dataclasses
import json
import pickle

import numpy as np
import pytest
from batch_runs import independent_items, run_evals, summary
from worlds import World, frame_of

import planner
from planner import InputError

PLAN = planner.items_needed(gap=0.1, discordance=0.3, looks=4)


def scores_with(gap, discordance=0.3, count=1500):
    """In a repeating pattern, so that every batch shows just this gap."""
    place = np.arange(count) * 61 % 100 + 0.5
    wins, losses = place < 50 * (discordance + gap), place > 100 - 50 * (discordance - gap)
    return np.array([losses, wins], float)[:, :, None, None]


def upto(scores, items):
    return planner.read_results(frame_of(scores[:, :items]))


def to_the_end(scores, plan=PLAN):
    looks, items = [], plan.schedule[0]["items"]
    while not looks or looks[-1].action == "continue":
        looks.append(
            planner.next_batch(upto(scores, items // round(plan.cluster_size)), plan=plan, baseline="a")
        )
        plan, items = looks[-1].plan, looks[-1].items
    return looks


@pytest.mark.parametrize(
    ("aim", "gap", "reading", "words"),
    [
        ({"gap": 0.1}, 0.2, "better", "b is better than a"),
        ({"gap": 0.1}, 0, "inconclusive", "is not there"),
        ({"gap": 0.05}, -0.28, "worse", "b is worse than a"),
        ({"gap": -0.1}, -0.2, "worse", "b is worse than a"),
        ({"gap": -0.1}, 0.04, "inconclusive", "10 points worse"),
        ({"goal": "non-inferiority", "margin": 0.1}, 0.04, "no-worse", "no more than 10 points worse"),
        ({"goal": "non-inferiority", "margin": 0.1}, -0.1, "inconclusive", "not show"),
        ({"goal": "non-inferiority", "margin": 0.05}, -0.28, "worse", "b is worse than a"),
    ],
)
def test_how_an_eval_ends(aim, gap, reading, words):
    plan = planner.items_needed(**aim, discordance=0.3, looks=4)
    *earlier, last = to_the_end(scores_with(gap), plan)
    assert (last.action, last.reading, words in str(last)) == ("stop", reading, True)
    assert last.items == last.labelled < plan.items
    assert last.low < last.gap < last.high
    assert all(look.reading == "inconclusive" and look.items > look.labelled for look in earlier)
    assert json.loads(json.dumps(last.to_dict(), allow_nan=False))["reading"] == reading
    assert pickle.loads(pickle.dumps(last)) == last


def test_a_wrong_guess_is_corrected_whoever_leads():
    plan = planner.items_needed(gap=0.05, discordance=0.1, looks=4)
    looks = [planner.next_batch(upto(scores_with(gap, 0.5), 300), plan, "a") for gap in (0.04, -0.04)]
    true_need = planner.items_needed(gap=0.05, discordance=0.5, looks=4).items
    assert looks[0].most_items == looks[1].most_items == pytest.approx(1.05 * true_need, rel=0.03)


def test_the_plan_comes_true_from_a_guess_that_is_far_too_low():
    gap, discordance = 0.15, 0.6
    plan = planner.items_needed(gap=gap, accuracy=0.8, looks=4)
    power, _, _ = summary(run_evals(plan, independent_items(gap, discordance), 200), "better")
    _, false_alarms, _ = summary(run_evals(plan, independent_items(0, discordance), 200), "better")
    assert power == pytest.approx(0.82, abs=0.07)
    assert false_alarms <= 0.05


def test_clusters_and_runs():
    scores = World(lead=0.6, cluster_sd=0.7).draw(np.random.default_rng(0), 400, 4, 2)
    looks = to_the_end(scores, planner.items_needed(gap=0.06, cluster_size=4, runs=2, looks=3))
    assert looks[-1].reading == "better"
    assert all(look.items % 4 == 0 for look in looks)


def test_lopsided_graded_scores_are_called_so():
    plan, rng = planner.items_needed(gap=0.3, sd_diff=2, looks=2), np.random.default_rng(0)
    for gaps, warns in ((rng.normal(0, 2, 200), False), (1 - rng.lognormal(0, 1.5, 200), True)):
        look = planner.next_batch(upto(np.array([0 * gaps, gaps])[:, :, None, None], 200), plan, "a")
        assert any("rough" in note for note in look.notes) == warns


def test_results_that_shrank_or_changed_are_named():
    scores = scores_with(0.1)
    plan = planner.next_batch(upto(scores, 70), PLAN, "a").plan
    changed = scores.copy()
    changed[1, 17] = 1 - changed[1, 17]
    for results, words in (
        (upto(scores, 60), "shrunk from 70 items to 60"),
        (upto(changed, 70), "1 item have changed: '17'"),
        (upto(changed, 140), "1 item have changed: '17'"),
        (
            planner.read_results(frame_of(scores[:, :140]).query("item > 2")),
            "3 of the items seen then are missing",
        ),
    ):
        with pytest.raises(InputError, match=words):
            planner.next_batch(results, plan)
    shuffled = planner.read_results(frame_of(scores[:, :140]).sample(frac=1, random_state=1))
    assert planner.next_batch(shuffled, plan) == planner.next_batch(upto(scores, 140), plan)


def test_what_would_void_the_error_rates_is_refused():
    scores = scores_with(0.1)
    plan = planner.next_batch(upto(scores, 70), PLAN, "a").plan
    for given, words in (
        ({"plan": plan, "baseline": "b"}, "same roles"),
        ({"plan": dataclasses.replace(plan, gap=0.12)}, "have changed since"),
        ({"plan": planner.items_needed(gap=0.1)}, "looks above 1"),
        ({"plan": to_the_end(scores_with(0.1))[-1].plan}, "ended at look"),
    ):
        with pytest.raises(InputError, match=words):
            planner.next_batch(upto(scores, 1000), **given)
    assert planner.next_batch(upto(scores, 140), dataclasses.replace(plan, cost_per_item=2)).number == 2


def test_one_may_go_on_after_giving_up():
    last = to_the_end(scores_with(0))[-1]
    assert "Going on is allowed" in str(planner.next_batch(upto(scores_with(0), last.items + 50), last.plan))


def test_compare_never_applies_the_fixed_test():
    results = upto(scores_with(0.16), 100)
    (fixed,), (staged,) = (planner.compare(results, plan, "a").pairs for plan in (None, PLAN))
    look = planner.next_batch(results, PLAN, "a")
    assert (fixed.significant, staged.significant, look.action) == (True, False, "continue")
    assert (staged.low, staged.high) == (look.low, look.high)
    assert staged.low < 0 < fixed.low
    last = to_the_end(scores_with(0.16))[-1]
    assert planner.compare(upto(scores_with(0.16), last.items), last.plan).pairs[0].significant
    with pytest.raises(InputError, match="Leave out alpha"):
        planner.compare(results, PLAN, "a", alpha=0.2)


def test_the_command_keeps_looks_in_the_plan_file(run, tmp_path):
    scores, path = scores_with(0.12), tmp_path / "plan.toml"
    assert run("items", "--gap", "10%", "--looks", "4", "--save", path)[0] == 0
    path.write_text("# Ours\n" + path.read_text())
    items, looks = planner.load(path).schedule[0]["items"], []
    while not looks or looks[-1]["action"] == "continue":
        frame_of(scores[:, :items]).to_csv(tmp_path / "results.csv", index=False)
        looks.append(json.loads(run("next", path, "results.csv", "--json")[1]))
        recorded, items = path.read_bytes(), looks[-1]["items"]
        status, output, _ = run("next", path, "results.csv")
        assert (status, looks[-1]["text"] in output, path.read_bytes()) == (0, True, recorded)
    assert [look["items"] for look in planner.load(path).looks_taken] == [look["labelled"] for look in looks]
    assert (looks[-1]["reading"], path.read_text()[:6], path.read_text().count("fingerprint")) == (
        "better",
        "# Ours",
        1,
    )

    status, _, errors = run("items", "--gap", "10%", "--looks", "4", "--save", path)
    assert (status, "records" in errors, path.read_bytes()) == (2, True, recorded)
    assert run("items", "--from", path, "--title", "Ours", "--save", path)[0] == 0
    assert len(planner.load(path).looks_taken) == len(looks)
    for damaged in (recorded.partition(b"[[look]]")[0], recorded.replace(b"\nz = ", b"\nzz = ")):
        path.write_bytes(damaged)
        assert run("next", path, "results.csv")[0] == 2


@pytest.mark.parametrize(
    ("aim", "gap"), [({"goal": "non-inferiority", "margin": 0.1}, 0.04), ({"gap": 0.1}, 0.2)]
)
def test_a_success_that_rests_on_missing_scores_is_not_recorded(run, tmp_path, aim, gap):
    plan, frame = planner.items_needed(**aim, discordance=0.3, looks=4), frame_of(scores_with(gap)[:, :400])
    scores = scores_with(gap)[:, :400]
    losses, wins = scores[..., 0, 0] > 0
    scores[1, losses | (wins & (np.arange(400) % 3 > 0))] = np.nan
    failed = frame_of(scores)
    look = planner.next_batch(planner.read_results(failed), plan, "a")
    assert (look.action, look.reading, look.items, look.plan) == ("continue", "inconclusive", 400, plan)
    plan.save(tmp_path / "plan.toml")
    for results, words, looks in ((failed, "Do not stop yet", 0), (frame, "Stop", 1)):
        results.to_csv(tmp_path / "results.csv", index=False)
        _, output, errors = run("next", "plan.toml", "results.csv", "--baseline", "a")
        assert (output.startswith(words), "Recorded look" in errors) == (True, bool(looks))
        assert len(planner.load(tmp_path / "plan.toml").looks_taken) == looks


def test_failed_runs_of_an_earlier_batch_can_be_made_again():
    scores = scores_with(0.05).repeat(2, axis=-1)
    failed = frame_of(scores[:, :70])
    failed.loc[0, "score"] = np.nan
    look = planner.next_batch(planner.read_results(failed), PLAN, "a")
    assert planner.next_batch(upto(scores, 140), look.plan).number == 2
