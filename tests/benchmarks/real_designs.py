"""How often `compare`'s intervals cover, when real results are the population that evals are drawn from.

python tests/benchmarks/real_designs.py FOLDER

FOLDER has mmlu_pro, llmbar_prompts, nq301_human_judge and hanna as long tables (.csv.gz). Each draw takes a
pair of systems at random, and its items, clusters or prompts with replacement.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from planner._analysis.designs.judge_scores import Beside
from planner._analysis.gaps import means_interval
from planner._analysis.pairing import by_cluster
from planner._engine import prompts, strata
from planner._engine.decision import Decision
from planner._engine.significance import ClusterSums, jackknife

DRAWS = 2000


def gaps_of(frame, index, *columns):
    """Endless differences between two systems picked at random, and the table's index."""
    wide = frame.pivot(index=index, columns="model", values=list(columns))
    tables, rng = [wide[column].to_numpy(float) for column in columns], np.random.default_rng(0)
    pairs = (rng.choice(tables[0].shape[1], 2, replace=False) for _ in range(DRAWS))
    return ([table[:, second] - table[:, first] for table in tables] for first, second in pairs), wide.index


def covers(means, truth):
    low, high = means_interval(means, Decision())
    return low <= truth <= high


def mean_of(gaps, graded=False, cluster=None):
    return jackknife(
        by_cluster(gaps, np.abs(gaps), np.arange(gaps.size) if cluster is None else cluster), graded
    )


def with_strata(frame, rng, items):
    """With unequal weights; and this many items in each stratum, or else as many clusters as it has."""
    pairs, index = gaps_of(frame, ["stratum", "cluster", "item"], "score")
    rows = index.to_frame(index=False)
    groups = [
        [own.index.to_numpy() for _, own in each.groupby("cluster")] for _, each in rows.groupby("stratum")
    ]
    whole, weights = list(map(np.concatenate, groups)), 1 / np.arange(1, len(groups) + 1)
    weights /= weights.sum()
    for (gaps,) in pairs:
        if items:
            parts = [mean_of(gaps[rng.choice(each, items)]) for each in whole]
        else:
            drawn = [[each[place] for place in rng.integers(len(each), size=len(each))] for each in groups]
            owners = [np.repeat(np.arange(len(each)), list(map(len, each))) for each in drawn]
            parts = [
                mean_of(gaps[np.concatenate(each)], False, own)
                for each, own in zip(drawn, owners, strict=True)
            ]
        yield (covers(strata.weighted(parts, weights), weights @ [gaps[each].mean() for each in whole]),)


def with_prompts(frame, rng, count):
    for (gaps,) in gaps_of(frame, ["prompt", "item"], "score")[0]:
        whole = gaps.reshape(frame["prompt"].nunique(), -1)
        table = rng.choice(rng.choice(whole, count), whole.shape[1], axis=1)
        items = mean_of(table.mean(axis=0))
        means = prompts.over_prompts(items, ClusterSums(table, np.ones(whole.shape[1])), 0.025)
        yield covers(means, whole.mean()), covers(items, whole.mean())


def with_judge(frame, rng, labelled, graded):
    for people, judge in gaps_of(frame, "item", "score", "judge_score")[0]:
        drawn = rng.integers(people.size, size=1000)
        masked = np.where(np.arange(1000) < labelled, people[drawn], np.nan)
        scores = Beside(np.arange(1000), masked, judge[drawn], np.abs(masked))
        means, alone = scores.corrected(graded).means, mean_of(masked[:labelled], graded)
        saved = 1 - means.error**2 / alone.error**2 if alone.error else 0.0
        is_doubted = scores.p_of_random_labels() <= 0.01
        yield (
            covers(means, people.mean()),
            covers(mean_of(judge[drawn], graded), people.mean()),
            saved,
            is_doubted,
        )


def show(name, rows, *headings):
    means = np.mean(list(rows), axis=0)
    print(
        f"{name:40}",
        ", ".join(f"{heading} {mean:.1%}" for heading, mean in zip(headings, means, strict=True)),
    )


if __name__ == "__main__":
    rng = np.random.default_rng(1)
    mmlu, llmbar, nq, hanna = (
        pd.read_csv(Path(sys.argv[1]) / f"{name}.csv.gz")
        for name in ("mmlu_pro", "llmbar_prompts", "nq301_human_judge", "hanna")
    )
    for items in (10, 40, None):
        show(f"mmlu_pro, {items or 'clusters'} in each stratum", with_strata(mmlu, rng, items), "covers")
    for count in (3, 5, 8):
        show(f"llmbar, {count} prompts", with_prompts(llmbar, rng, count), "covers", "with prompts as runs")
    for name, frame, graded in (("nq301", nq, False), ("hanna", hanna, True)):
        for labelled in (30, 100):
            rows = with_judge(frame, rng, labelled, graded)
            show(
                f"{name}, {labelled} labels of 1,000",
                rows,
                "covers",
                "the judge alone",
                "saves",
                "called not random",
            )
