"""Runs that have no score: how many, and what the results would be if they were fails."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._engine.elementwise import Floats, Ints
from .._reading import Results, long_rows_of, missing_of, prompt_scores_of
from .analysis import Analysis
from .judging import Judged, judge
from .pairing import System
from .rows import PairResult


class Missing(NamedTuple):
    shares: dict[str, float]  # of each system's runs
    as_fails: Judged | None  # None if nothing is missing


class Filled(NamedTuple):
    shares: dict[str, float]
    systems: list[System]  # none if nothing is missing


def missing_in(systems: list[System], analysis: Analysis) -> Missing:
    (shares, filled), design = analysis.design.with_fails(systems, analysis)
    if not filled and design.measured.has_strays:
        filled = design.measured.as_fails(systems)
    if len(filled) < 2:
        return Missing(shares, None)
    decision = analysis.decision
    if decision.enumerates and any(system.runs.max() > 1 for system in filled):
        decision = decision._replace(test="t")
    return Missing(shares, judge(filled, replace(analysis, decision=decision, design=design)))


def surviving(judged: Judged, as_fails: Judged | None) -> tuple[PairResult, ...]:
    """A claim to be within a margin is shown only if it still is when missing scores count as fails."""
    if as_fails is None:
        return judged.pairs
    falls = {(pair.baseline, pair.candidate) for pair in as_fails.pairs if not pair.significant}
    return tuple(
        replace(pair, significant=False, reading="inconclusive")
        if pair.reading in ("no-worse", "equivalent") and (pair.baseline, pair.candidate) in falls
        else pair
        for pair in judged.pairs
    )


def exceeds(shares: Mapping[str, float], limit: float) -> bool:
    return max(shares.values()) > limit + 1e-12


def unscored_in(results: Results, names: Sequence[str], *keys: str) -> dict[str, list[Ints]]:
    """For each system with rows that have no score, their codes under each key; -1 for one never scored."""
    counts, by_prompt = missing_of(results), prompt_scores_of(results)
    if not any(counts[name] for name in names):
        return {}
    rows, known = (
        long_rows_of(results)[0].query("score.isna()"),
        results.scores if by_prompt is None else by_prompt,
    )
    return {
        name: [
            known[key].cat.categories.get_indexer(pd.Index(rows[key][rows["model"] == name].astype(object)))
            for key in keys
        ]
        for name in names
    }


def worst_score(systems: list[System], graded: bool, analysis: Analysis) -> float:
    if not graded:
        return float(analysis.direction.lower_is_better)
    means = np.concatenate([system.mean for system in systems])
    return float(means.max() if analysis.direction.lower_is_better else means.min())


def filled_in(
    systems: list[System], unscored: Mapping[str, Ints], graded: bool, analysis: Analysis
) -> Filled:
    """If the systems answer the same items, one that only others have is missing too."""
    cluster = np.full(
        1 + max(each.max(initial=0) for each in (*(s.item for s in systems), *unscored.values())), -1
    )
    for system in systems:
        cluster[system.item] = system.cluster
    in_play, paired = cluster >= 0, analysis.estimator.paired
    count = in_play.sum()
    if not (unscored or (paired and any(system.item.size < count for system in systems))):
        return Filled(dict.fromkeys(analysis.systems, 0.0), [])

    worst, shares, filled = worst_score(systems, graded, analysis), {}, []
    for system in systems:
        codes = unscored.get(system.name, np.empty(0, np.int64))
        lost = np.bincount(codes[codes >= 0], minlength=cluster.size) * in_play.astype(float)
        if paired:
            absent = in_play & (lost == 0)
            absent[system.item] = False
            lost[absent] = np.round(np.median(system.runs))
        count = lost.sum() + (codes < 0).sum() + (~in_play[codes[codes >= 0]]).sum()
        shares[system.name] = float(count / (count + system.runs.sum()))
        filled.append(with_fails(system, lost, worst, cluster))
    return Filled(shares, filled)


def with_fails(system: System, lost: Floats, worst: float, cluster: Ints) -> System:
    scored, mean, squares = np.zeros((3, lost.size))
    scored[system.item], mean[system.item], squares[system.item] = (
        system.runs,
        system.mean,
        system.sum_squares,
    )
    item = np.flatnonzero(scored + lost)
    scored, mean, squares, lost = (each[item] for each in (scored, mean, squares, lost))
    runs = scored + lost
    squares += scored * lost / runs * (mean - worst) ** 2
    return System(
        system.name,
        item,
        cluster[item].astype(np.int64),
        runs,
        (scored * mean + lost * worst) / runs,
        squares,
    )
