"""Fits the usual ranges, and tries them on each benchmark with that benchmark left out of the fit.

python tests/benchmarks/guesses.py matrices/ benchmarks.csv

The folder holds the results that docs/accuracy.md lists, and the CSV has the percentiles of 18 benchmarks.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import special

import planner
from planner._backtest.benchmarks import benchmark_of
from planner._backtest.knowing_little import (
    Trial,
    close_pairs,
    drawn_pilot,
    held_against,
    records_of,
    trials_of,
)
from planner._study.bounds import discordance_at
from planner._study.guide import RANGES, Guide, Range

# Each file's rows in the summary, and what its clusters are.
FILES = {
    "aime2025_II_runs": (["aime2025_II"], None),
    "belebele_latvian": (["belebele_latvian"], "topic"),
    "gpqa_diamond_epochs": (["gpqa_diamond"], None),
    "lcb_execution_counts": (["lcb_execution", "lcb_execution_cot"], "variations"),
    "lcb_test_output_counts": (["lcb_test_output"], "variations"),
    "squad11_em": (["squad11_em", "squad20_em"], "topic"),
    "mmlu_pro": ([], "topic"),
    "nq_open_em": ([], None),
    "nq301_human_judge": ([], None),
    "llmbar_prompts": ([], None),
}
FULL_WEIGHT = 30  # pairs; a benchmark with fewer counts for less
PAIRS_TRIED = 50
SDS = special.ndtri((np.arange(200) + 0.5) / 200)
rng = np.random.default_rng(0)


def pairs_in(path):
    """By kind of pair. A system is a model under one prompt, and a pair differs in just one of the two."""
    frame = (
        pd.read_csv(path).dropna(axis=1, how="all").drop(columns=["stratum", "judge_score"], errors="ignore")
    )
    frame["model"] += "|" + (frame.pop("prompt") if "prompt" in frame else "")
    kinds = defaultdict(list)
    for pair in close_pairs(benchmark_of(path.name, planner.read_results(frame)), 10**6, rng):
        (model, prompt), (other_model, other_prompt) = pair.lower.name.split("|"), pair.higher.name.split("|")
        if model == other_model or prompt == other_prompt:
            kinds["similar" if model == other_model else "different"].append(pair)
    return kinds


def independence(truth):
    gap = truth.observed_gap
    return (truth.discordance - gap) / (discordance_at(1, truth.accuracy, gap) - gap)


def pooled(samples):
    values = np.concatenate([each for each, _ in samples])
    weights = np.concatenate(
        [np.full(len(each), min(pairs, FULL_WEIGHT) / len(each)) for each, pairs in samples]
    )
    return Range(*np.quantile(values, [0.1, 0.5, 0.9], weights=weights, method="inverted_cdf"))


def fit(summary, measured):
    def spread(rows, name):
        columns = rows[[f"{name}_p10", name, f"{name}_p90", "pairs"]].dropna().to_numpy()
        return [(Range(*row[:3]).at(SDS), row[3]) for row in columns]

    similar = summary.index.str.endswith("_prompts")
    by_kind = {
        "similar": spread(summary[similar], "lambda"),
        "different": spread(summary[~similar], "lambda"),
    }
    for (_, kind), values in measured.items():
        by_kind[kind].append((values, len(values)))
    by_kind[None] = by_kind["similar"] + by_kind["different"]
    ranges = {("independence", kind): pooled(samples) for kind, samples in by_kind.items()}
    return ranges | {("run_share", None): pooled(spread(summary, "run_share"))}


def shrunk(pilot, strength):
    """The 80% limit on the discordance, with the usual range as a prior at this share of its full weight."""
    accuracy = min(max(pilot.accuracy + pilot.observed_gap / 2 - 0.025, 0.01), 0.94)
    low, middle, high = (discordance_at(share, accuracy, 0.05) for share in RANGES["independence", None])
    worth = min(strength * middle * (1 - middle) / ((high - low) / 2.563) ** 2, 100)
    seen = pilot.discordance * pilot.items
    return special.betaincinv(
        seen + 0.5 + worth * middle, pilot.items - seen + 0.5 + worth * (1 - middle), 0.8
    )


def show(heading, trials):
    print(f"\n{heading}")
    for name, plans, power, low, enough, median, high in records_of(trials):
        print(
            f"  {name:38}{plans:6} plans  {power:.1%}  "
            f"under 70%: {low:5.1%}  enough: {enough:4.0%}  size {median:.2f}, {high:.2f}"
        )


def main(folder, summary_file):
    summary = pd.read_csv(summary_file, index_col="benchmark")
    pairs = {name: pairs_in(Path(folder) / f"{name}.csv.gz") for name in FILES}
    measured = {
        (name, kind): [independence(pair.truth) for pair in found]
        for name in FILES
        for kind, found in pairs[name].items()
        if not FILES[name][0]
    }
    for key, found in fit(summary, measured).items():
        print(key, "fitted", np.round(found, 3), "in use", tuple(RANGES[key]))

    trials, enough = defaultdict(list), defaultdict(lambda: defaultdict(list))
    for name, (rows, cluster_kind) in FILES.items():
        others = {key: values for key, values in measured.items() if key[0] != name}
        guide = Guide(ranges={**RANGES, **fit(summary.drop(rows), others)})
        for kind, found in pairs[name].items():
            for pair in found[:PAIRS_TRIED]:
                trials["Nothing said"] += trials_of(pair, {}, rng, guide)
                known = {"accuracy": pair.truth.accuracy}
                trials[f"pair={kind}"].append(
                    Trial("assumed", *held_against(pair, known | {"pair": kind}, {}, guide))
                )
                if cluster_kind:
                    told, design = known | {"cluster_kind": cluster_kind}, {"cluster_size": 10}
                    trials[f"cluster_kind={cluster_kind}"].append(
                        Trial("clusters", *held_against(pair, told, design, guide))
                    )
                for pilot in (drawn_pilot(pair, rng) for _ in range(20)):
                    for strength in (0, 0.25, 1):
                        enough[strength][name].append(shrunk(pilot, strength) / pair.truth.discordance)
    for heading, found in trials.items():
        show(heading, found)
    print("\nA pilot of 50, shrunk toward the usual range")
    for strength, by_file in enough.items():
        every = np.concatenate(list(by_file.values()))
        worst = min(np.mean(np.array(each) >= 1) for each in by_file.values() if len(each) >= 200)
        print(
            f"  weight {strength:<5} enough: {np.mean(every >= 1):.0%}, "
            f"on the worst benchmark {worst:.0%}; size {np.median(every):.2f}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
