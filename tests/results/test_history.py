"""Plans from the simulated history of several systems."""

import itertools

import numpy as np
import pytest
from worlds import frame_of

import planner
from planner import InputError
from planner._planning.reproduce import python_call


def history(seed, systems=8, shape=(1500, 1, 1), graded=False, spread=0.15):
    """Systems share each item's difficulty, and each has quirks of its own size."""
    rng = np.random.default_rng(seed)
    quirks = rng.uniform(0.5, 1.2, (systems, 1, 1, 1))
    latent = 0.8 + rng.normal(0, 1.5, (*shape[:2], 1)) + rng.normal(0, spread, (systems, 1, 1, 1))
    latent = latent + quirks * rng.normal(0, 1, (systems, *shape[:2], 1))
    latent = latent + rng.normal(0, 0.5, (systems, shape[0], 1, 1)) + rng.normal(0, 0.4, (systems, *shape))
    return latent if graded else (latent > 0).astype(float)


def pilot_of(scores, **names):
    return planner.estimate(planner.read_results(frame_of(scores)), **names)


@pytest.mark.parametrize(("systems", "graded"), [(3, False), (6, False), (6, True)])
def test_a_new_pair_is_covered_as_often_as_promised(systems, graded):
    covered = {0.5: [], 0.8: []}
    for seed in range(60):
        scores = history(seed, 8, (600, 1, 1), graded)
        pilot = pilot_of(scores[:systems])
        gaps = scores[-1] - scores[-2]
        for assurance, hits in covered.items():
            plan = planner.items_needed(gap=max(abs(gaps.mean()), 0.01), pilot=pilot, assurance=assurance)
            hits.append(plan.sd_diff >= gaps.std() if graded else plan.discordance >= (gaps**2).mean())
    assert np.mean(covered[0.8]) == pytest.approx(0.82, abs=0.1)
    assert np.mean(covered[0.5]) == pytest.approx(0.5, abs=0.15)


def test_its_estimates_are_the_medians_of_the_comparable_pairs():
    scores = history(1)
    scores[-1] *= np.random.default_rng(0).random(scores[-1].shape) < 0.4  # far below the others
    discordance = {
        pair: (scores[pair[0]] != scores[pair[1]]).mean() for pair in itertools.combinations(range(7), 2)
    }
    pilot = pilot_of(scores)
    assert (pilot.systems, pilot.pairs, pilot.items) == (8, 21, 1500)
    assert pilot.discordance == pytest.approx(np.median(list(discordance.values())))
    held = pilot_of(scores, baseline="c")
    assert (held.pairs, held.baseline, held.accuracy) == (6, "c", pytest.approx(scores[2].mean()))
    assert held.discordance == pytest.approx(
        np.median([value for pair, value in discordance.items() if 2 in pair])
    )
    assert pilot_of(scores[::-1]).ranges["excess"] == pytest.approx(pilot.ranges["excess"])


def test_it_says_what_the_set_resolves_and_what_to_add(run, tmp_path):
    frame_of(history(2, shape=(400, 1, 1))).to_csv(tmp_path / "history.csv", index=False)
    pilot = planner.estimate(planner.read_results(tmp_path / "history.csv"))
    plan = planner.items_needed(gap=0.05, pilot=pilot)
    (today,) = (each["values"] for each in plan.findings if each["kind"] == "set-today")
    assert today["to_add"] == plan.items - 400
    assert today["reached"]["value"] == pytest.approx(planner.detectable_gap(items=400, pilot=pilot).gap)
    status, output, _ = run("pilot", "history.csv", "--gap", "5%")
    assert (status, f"Add {today['to_add']:,} items" in output) == (0, True)
    assert "Your set of 400 items resolves" in run("pilot", "history.csv")[1]
    assert "no more items" in str(planner.items_needed(gap=0.15, pilot=pilot))


@pytest.mark.parametrize("graded", [False, True])
def test_clusters_and_runs_are_measured_and_saved(graded, tmp_path):
    pilot = pilot_of(history(3, 5, (100, 4, 3), graded))
    plan = planner.items_needed(gap=0.05, runs=2, pilot=pilot)
    assert not plan.assumed
    assert (plan.icc > pilot.icc, plan.cluster_size) == (True, 4)
    plan.save(tmp_path / "plan.toml")
    assert planner.load(tmp_path / "plan.toml") == plan
    assert eval(python_call(plan), {"planner": planner}).items == plan.items
    planner.report(plan, tmp_path / "report.md")
    assert "history of 5 systems" in (tmp_path / "report.md").read_text()


def test_a_poor_history_is_called_so():
    far = (
        np.random.default_rng(0).random((3, 300, 1, 1)) < np.array([0.2, 0.5, 0.8])[:, None, None, None]
    ) * 1.0
    assert "score alike" in pilot_of(far).notes[0]
    with pytest.raises(InputError, match="no variance"):
        pilot_of(np.array([far[0]] * 3))
