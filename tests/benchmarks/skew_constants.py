"""How far power moves when each hand-set constant of the skew correction is halved or doubled.

python tests/benchmarks/skew_constants.py
"""

from itertools import product

import numpy as np

from planner._engine.decision import Decision
from planner._engine.estimators import PairedPassFail
from planner._engine.model import Design, Population
from planner._engine.power import skew

CLUSTERS = (20, 30, 50, 100, 300)
SIZES, RUNS, ICCS = (1, 3, 10), (1, 3, 10), (0.05, 0.3)
DISCORDANCES, GAP_SHARES = (0.05, 0.1, 0.2, 0.4), np.linspace(0.1, 0.9, 17)
HIGHEST = {"MOST_NARROWING": 0.99}  # at 1 the correction would divide by zero


def powers():
    designs = product(CLUSTERS, SIZES, RUNS, ICCS, DISCORDANCES, GAP_SHARES)
    clusters, size, runs, icc, discordance, share = np.array(list(designs)).T
    gap = share * discordance
    total = discordance - gap**2
    population = Population(gap, total, icc * total, 0.45 * total, 0.5, discordance)
    return PairedPassFail().power(population, Design(clusters * size, clusters, runs), Decision())


if __name__ == "__main__":
    usual = powers()
    planned = (usual > 0.7) & (usual < 0.95)
    print(f"{planned.sum()} designs with 70% to 95% power. Changes in points of power:")
    for name, value in [(name, value) for name, value in vars(skew).items() if name.isupper()]:
        if name == "NO_VARIANCE":
            continue
        moves = []
        for other in (value / 2, min(2 * value, HIGHEST.get(name, np.inf))):
            setattr(skew, name, other)
            moves.append(100 * np.abs(powers() - usual)[planned])
        setattr(skew, name, value)
        print(f"{name:22}{value:6.2f}   mean {np.mean(moves):.2f}   most {np.max(moves):.1f}")
