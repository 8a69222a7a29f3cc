"""Four-look plans that start from assumed inputs, run to their end on simulated and real pairs.

python tests/benchmarks/batches.py [grid] [designs] [real=matrices/] [trials=2000]
"""

import sys
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

import planner
from planner._analysis.looks import is_lopsided

sys.path += [str(Path(__file__).parents[1]), str(Path(__file__).parent)]
from batch_runs import independent_items, run_evals, summary
from guesses import FILES, pairs_in
from worlds import World, truth_of


def both_ways(name, plan, need, real, null, trials, stray=None):
    goal = "better" if plan.margin is None else "no-worse"
    evals = [list(run_evals(plan, draw, trials, seed, stray)) for seed, draw in enumerate((real, null))]
    (power, _, used), (shown, alarms, used_null) = (summary(each, goal) for each in evals)
    alarms = alarms if plan.margin is None else shown
    line = (
        f"{name:46}power {power:5.1%}  false alarms {alarms:4.1%}  items {used / need:.2f}, "
        f"{used_null / need:.2f}"
    )
    if plan.sd_diff:
        false = [goal] if plan.margin else ["better", "worse"]
        unwarned = np.mean(
            [taken[-1].reading in false and not is_lopsided(*pair) for taken, pair in evals[1]]
        )
        line += f"  with no warning at the look {unwarned:.1%}"
    if name:
        print(line + "  the plan warns" * bool(plan.notes), flush=True)
    return power, alarms, used / need, used_null / need


def plain(name, gap, discordance, trials, stray=None, **known):
    plan, need = (
        planner.items_needed(gap=gap, looks=4, **known),
        planner.items_needed(gap=gap, discordance=discordance),
    )
    return both_ways(
        name,
        plan,
        need.items,
        independent_items(gap, discordance),
        independent_items(0, discordance),
        trials,
        stray,
    )


def grid(trials):
    for gap, discordance in product((0.02, 0.05, 0.1, 0.15), (0.05, 0.1, 0.2, 0.4, 0.6)):
        if discordance >= gap:
            plain(f"gap {gap:.0%}, discordance {discordance:.0%}", gap, discordance, trials)
    plain("gap 15%, discordance 60%, accuracy 80% given", 0.15, 0.6, trials, accuracy=0.8)
    plain(
        "gap 5%, discordance 20%, stray batch sizes",
        0.05,
        0.2,
        trials,
        lambda rng, asked: asked * rng.uniform(0.6, 1.3),
    )
    for discordance in (0.04, 0.1, 0.4):
        aim = {"goal": "non-inferiority", "margin": 0.04}
        plan, need = (
            planner.items_needed(**aim, looks=4),
            planner.items_needed(**aim, discordance=discordance),
        )
        draws = independent_items(0, discordance), independent_items(-0.04, discordance)
        both_ways(f"no worse than 4, discordance {discordance:.0%}", plan, need.items, *draws, trials)


def rare_wins(gap, rng, count):
    """Most items tie; a few win by much, and more lose by a little."""
    kind = rng.choice(3, (count, 1, 1), p=[0.03, 0.3, 0.67])
    gaps = gap + np.choose(kind, [-10.0, 1.0, 0.0])
    return np.array([0 * gaps, gaps])


def designs(trials):
    for name, world, size, runs in [
        ("5 runs", World(), 1, 5),
        ("clusters of 5", World(cluster_sd=0.7, item_sd=0.3), 5, 1),
        ("clusters of 5, a large gap", World(lead=0.7, cluster_sd=0.7, item_sd=0.3), 5, 1),
        ("clusters of 10, 2 runs", World(lead=0.5, cluster_sd=1.2), 10, 2),
        ("graded", World(graded=True), 1, 1),
    ]:
        truth, design = truth_of(world), {"cluster_size": size, "runs": runs}
        known = {"sd_diff": 0.8 * truth["sd_diff"]} if world.graded else {"accuracy": truth["accuracy"]}
        real, null = (partial(each.draw, size=size, runs=runs) for each in (world, replace(world, lead=0)))
        plan = planner.items_needed(gap=truth["gap"], looks=4, **known, **design)
        both_ways(name, plan, planner.items_needed(**truth, **design).items, real, null, trials)
        aim = {"goal": "non-inferiority", "margin": truth["gap"]}
        need = planner.items_needed(**truth_of(replace(world, lead=0)) | {"gap": 0}, **aim, **design).items
        plan = planner.items_needed(**aim, looks=4, **known, **design)
        both_ways(f"{name}, no worse", plan, need, null, lambda *given, real=real: real(*given)[::-1], trials)
    for gap in (0.3, 0.5):
        plan, need = (planner.items_needed(gap=gap, sd_diff=3.3**0.5, looks=looks) for looks in (4, 1))
        both_ways(
            f"graded, rare large losses, gap {gap}",
            plan,
            need.items,
            partial(rare_wins, gap),
            partial(rare_wins, 0),
            trials,
        )


def real(folder, trials):
    truths = [
        pair.truth
        for name in FILES
        for found in pairs_in(Path(folder) / f"{name}.csv.gz").values()
        for pair in found[:5]
    ]
    rows = np.array(
        [plain("", each.observed_gap, each.discordance, trials, accuracy=each.accuracy) for each in truths]
    )
    print(f"{len(rows)} real pairs: power, false alarms, and items if the gap is real and if there is none")
    for name, values in (
        ("lowest", rows.min(axis=0)),
        ("mean", rows.mean(axis=0)),
        ("highest", rows.max(axis=0)),
    ):
        print(f"  {name:8}", np.round(values, 3))


if __name__ == "__main__":
    asked = dict(word.partition("=")[::2] for word in sys.argv[1:])
    count = int(asked.get("trials", 2000))
    for part in (grid, designs):
        if part.__name__ in asked:
            part(count)
    if "real" in asked:
        real(asked["real"], count)
