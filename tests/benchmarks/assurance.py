"""How often a plan from a simulated pilot is large enough, and how often `compare` raises a false alarm.

python tests/benchmarks/assurance.py
"""

import sys
from pathlib import Path

import numpy as np

import planner

sys.path.append(str(Path(__file__).parents[1]))
from worlds import World, frame_of, truth_of

REPEATS = 2000
CLUSTERED = World(cluster_sd=0.7, item_sd=0.3)


def draws(world, shape):
    rng = np.random.default_rng(0)
    return (planner.read_results(frame_of(world.draw(rng, *shape))) for _ in range(REPEATS))


def assurance(name, world, shape, **design):
    truth = truth_of(world)
    need = planner.items_needed(**truth, **design).items
    pilots = (planner.estimate(results) for results in draws(world, shape))
    ratios = np.array(
        [planner.items_needed(gap=truth["gap"], pilot=pilot, **design).items / need for pilot in pilots]
    )
    discordance = f"discordance {truth['discordance']:.0%}" if "discordance" in truth else "graded"
    print(
        f"{name:42}{discordance:18}large enough {(ratios >= 1).mean():.0%}, "
        f"median size {np.median(ratios):.2f}×"
    )


def false_alarms(name, world, shape):
    alarms = [planner.compare(results).pairs[0].significant for results in draws(world, shape)]
    print(f"{name:60}false alarms {np.mean(alarms):.1%}")


if __name__ == "__main__":
    assurance("50 items", World(lead=0.5, item_sd=1.1, run_sd=1.1), (50, 1, 1))
    assurance("50 items", World(), (50, 1, 1))
    assurance("50 items", World(lead=0.2, item_sd=0.3, run_sd=0.3, ability=2), (50, 1, 1))
    assurance("40 items × 3 runs, planning for 5 runs", World(), (40, 1, 3), runs=5)
    assurance("40 clusters of 4", CLUSTERED, (40, 4, 1), cluster_size=4)
    assurance("20 clusters of 5", CLUSTERED, (20, 5, 1), cluster_size=5)
    assurance("10 clusters of 5", CLUSTERED, (10, 5, 1), cluster_size=5)
    assurance("30 items", World(graded=True), (30, 1, 1))
    false_alarms("200 items", World(lead=0), (200, 1, 1))
    false_alarms("100 items × 5 runs", World(lead=0), (100, 1, 5))
    false_alarms("40 clusters of 5", World(lead=0, cluster_sd=0.7), (40, 5, 1))
    false_alarms("20 clusters of 3 × 2 runs, graded", World(lead=0, cluster_sd=0.7, graded=True), (20, 3, 2))
