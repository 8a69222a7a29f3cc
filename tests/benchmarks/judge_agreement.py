"""How a judge's correlation of differences follows from its agreement with people, beside the plans' guess.

    python tests/benchmarks/judge_agreement.py FILE ...

A file is a long table with `model`, `item`, people's `score`, and columns that start with `judge`. Graded
scores are made pass/fail by cutting people's and the judge's at the same quantile. Figures are medians over
the pairs of systems.
"""

import argparse
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

import planner

QUANTILES = (0.3, 0.5, 0.75)


def describe(people, judge):
    rows = []
    for pair in map(list, combinations(people.columns, 2)):
        gaps = [np.diff(each[pair]).ravel() for each in (people, judge)]
        if all(map(np.ptp, gaps)):
            agreement = (people[pair] == judge[pair]).mean(axis=None)
            rows.append((agreement, people[pair].mean(axis=None), gaps[0].var(), np.corrcoef(gaps)[0, 1]))
    agreement, accuracy, variance, real = np.median(rows, axis=0)
    signal = (2 * agreement - 1) ** 2 * variance
    independent = (signal / (signal + 2 * agreement * (1 - agreement))) ** 0.5
    kappa = 1 - (1 - agreement) / (2 * accuracy * (1 - accuracy))
    plan = planner.power(items=100, judged=1000, gap=0.05, accuracy=accuracy, judge_agreement=agreement)
    return (
        f"agreement {agreement:.0%} at accuracy {accuracy:.0%}: real {real:.2f}, if errors were independent "
        f"{independent:.2f}, kappa {kappa:.2f}, plans assume {plan.judge_correlation:.2f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE", type=Path)
    for path in parser.parse_args().files:
        table = pd.read_csv(path).set_index(["item", "model"])
        for judge in table.columns[table.columns.str.startswith("judge")]:
            both = table[["score", judge]]
            cuts = (
                {"": 0.5}
                if both.isin([0, 1]).all(axis=None)
                else {f" cut at {q:.0%}": both.quantile(q) for q in QUANTILES}
            )
            for how, cut in cuts.items():
                passes = (1.0 * (both > cut)).unstack().dropna()
                print(f"{path.name}, {judge}{how}: {describe(passes['score'], passes[judge])}")


if __name__ == "__main__":
    main()
