"""Runs that have no score: how many, and what the results would be if they were fails."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._engine.elementwise import Floats, Ints
from .._reading import Results, long_rows_of, missing_of
from .judging import Judged, judge
from .pairing import System
from .settling import Analysis


class Missing(NamedTuple):
    shares: dict[str, float]  # of each system's runs
    as_fails: Judged | None  # None if nothing is missing


def missing_in(results: Results, systems: list[System], analysis: Analysis) -> Missing:
    """If the systems answer the same items, one that only others have is missing too."""
    names, unscored = results.scores["item"].cat.categories, missing_of(results)
    cluster = np.full(names.size, -1)
    for system in systems:
        cluster[system.item] = system.cluster
    in_play = cluster >= 0
    has_gaps = analysis.estimator.paired and any(system.item.size < in_play.sum() for system in systems)
    if not (has_gaps or any(unscored[system.name] for system in systems)):
        return Missing(dict.fromkeys(analysis.systems, 0.0), None)

    rows = long_rows_of(results)[0].query("score.isna()")
    means = np.concatenate([system.mean for system in systems])
    worst = float(analysis.direction.lower_is_better)
    if analysis.graded:
        worst = float(means.max() if analysis.direction.lower_is_better else means.min())
    shares, filled = {}, []
    for system in systems:
        codes = names.get_indexer(pd.Index(rows["item"][rows["model"] == system.name].astype(object)))
        lost = np.bincount(codes[codes >= 0], minlength=names.size) * in_play.astype(float)
        if analysis.estimator.paired:
            absent = in_play & (lost == 0)
            absent[system.item] = False
            lost[absent] = np.round(np.median(system.runs))
        count = lost.sum() + (codes < 0).sum() + (~in_play[codes[codes >= 0]]).sum()
        shares[system.name] = float(count / (count + system.runs.sum()))
        filled.append(_with_fails(system, lost, worst, cluster))
    if len(systems) == 1:
        return Missing(shares, None)
    if analysis.decision.enumerates and any(system.runs.max() > 1 for system in filled):
        analysis = replace(analysis, decision=analysis.decision._replace(test="t"))
    return Missing(shares, judge(filled, analysis))


def _with_fails(system: System, lost: Floats, worst: float, cluster: Ints) -> System:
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
