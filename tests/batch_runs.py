"""Whole evals run batch by batch through the planner's own rule, on simulated scores."""

from unittest import mock

import numpy as np

from planner._analysis import look_rule
from planner._analysis.gaps import measure_gap
from planner._analysis.pairing import System
from planner._analysis.pilots.pair_estimates import pilot_of
from planner._planning.plan import study_of


def independent_items(gap, discordance):
    def draw(rng, count):
        outcome = rng.choice(
            3, (count, 1, 1), p=[(discordance + gap) / 2, (discordance - gap) / 2, 1 - discordance]
        )
        return np.array([outcome == 1, outcome == 0], float)

    return draw


def systems_of(scores):
    """From scores as (system, cluster, item, run)."""
    _, clusters, size, runs = scores.shape
    items = np.arange(clusters * size)
    return [
        System(
            name,
            items,
            items // size,
            np.full(items.size, float(runs)),
            each.mean(axis=-1).ravel(),
            runs * each.var(axis=-1).ravel(),
        )
        for name, each in zip("ab", scores, strict=True)
    ]


def run_evals(plan, draw, trials, seed=0, stray=None):
    """For each eval: its looks, and its scores. `stray` turns the size asked for into the size labelled."""
    study, rng, size = study_of(plan), np.random.default_rng(seed), round(plan.cluster_size)
    sizes, most_items = {}, look_rule.most_items

    def remembered(study, seen, test):
        key = seen.items, seen.discordance
        if key not in sizes or not study.decision.enumerates:
            sizes[key] = most_items(study, seen, test)
        return sizes[key]

    with mock.patch.object(look_rule, "most_items", remembered):
        for _ in range(trials):
            taken, scores, asked = [], draw(rng, 0), plan.schedule[0]["items"]
            while not taken or taken[-1].action == "continue":
                wanted = asked if stray is None else stray(rng, asked)
                more = max(round(wanted / size) - scores.shape[1], 2)
                scores = np.concatenate([scores, draw(rng, more)], axis=1)
                first, second = systems_of(scores)
                sample = measure_gap(first, second, study.estimator, study.decision).sample
                taken.append(
                    look_rule.judged(
                        study, taken, sample, study.decision, pilot_of(first, second, study.graded)
                    )
                )
                asked = taken[-1].next_items
            yield taken, (first, second)


def summary(evals, reading):
    """The share with this reading, the share with any, and the mean number of items."""
    last = [taken[-1] for taken, _ in evals]
    readings = np.array([look.reading for look in last])
    return (
        (readings == reading).mean(),
        (readings != "inconclusive").mean(),
        np.mean([look.items for look in last]),
    )
