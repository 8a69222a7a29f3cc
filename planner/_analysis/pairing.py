"""Systems picked out of the results, and matched item by item."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from .._engine.elementwise import Floats, Ints
from .._engine.significance import ClusterSums
from .._errors import InputError
from .._reading import Results
from .._wording import comparisons as say
from .._wording.finding import Finding


class System(NamedTuple):
    """One system's scores, with one entry for each item that it has a score for."""

    name: str
    item: Ints
    cluster: Ints
    runs: Floats
    mean: Floats
    sum_squares: Floats

    def at(self, rows: Ints) -> "System":
        return System(
            self.name,
            self.item[rows],
            self.cluster[rows],
            self.runs[rows],
            self.mean[rows],
            self.sum_squares[rows],
        )


def require_results(results: Any) -> Results:
    if not isinstance(results, Results):
        raise InputError(say.not_results(type(results).__name__))
    return results


def systems_of(results: Results, names: Iterable[str]) -> list[System]:
    scores = results.scores
    model = scores["model"].cat
    codes = model.codes.to_numpy()
    item, cluster = (scores[key].cat.codes.to_numpy() for key in ("item", "cluster"))
    numbers = [scores[key].to_numpy(float) for key in ("runs", "mean", "sum_squares")]
    # Rows usually come system by system, and then need no copying.
    order = slice(None) if (codes[1:] >= codes[:-1]).all() else np.argsort(codes, kind="stable")
    columns = [each[order] for each in (item.astype(np.int64), cluster.astype(np.int64), *numbers)]
    ends = np.searchsorted(codes[order], np.arange(len(model.categories) + 1)).tolist()
    places = {name: slice(*span) for name, span in zip(model.categories, pairwise(ends), strict=True)}
    return [System(name, *(each[places[name]] for each in columns)) for name in names]


def item_names(results: Results, items: Ints) -> list[str]:
    names: list[str] = results.scores["item"].cat.categories[items].astype(str).tolist()
    return names


def find_system(results: Results, wanted: Any, role: str) -> str:
    """By its name; letter case and a provider's prefix may be left out where that leaves no doubt."""
    text = str(wanted).strip()
    if text in results.models:
        return text
    matches = [
        name
        for name in results.models
        if text.casefold() in (name.casefold(), name.casefold().rpartition("/")[2])
    ]
    if len(matches) != 1:
        raise InputError(say.unknown_system(role, text, results.models))
    return matches[0]


def named_pair(results: Results, baseline: Any, candidate: Any) -> tuple[str | None, str | None]:
    first = None if baseline is None else find_system(results, baseline, "baseline")
    second = None if candidate is None else find_system(results, candidate, "candidate")
    if first is not None and first == second:
        raise InputError(say.same_system(first))
    return first, second


def usual_baseline(names: list[str]) -> str:
    """The system that is called a baseline; else the first that is not a candidate. Never by its score."""
    return min(names, key=lambda name: ("baseline" not in name.casefold(), "candidate" in name.casefold()))


def shared_items(baseline: System, candidate: System) -> tuple[System, System, Finding | None]:
    """Both systems on the items that both have, and a note on the rest."""
    position = np.full(max(baseline.item.max(), candidate.item.max()) + 1, -1)
    position[candidate.item] = np.arange(candidate.item.size)
    rows = np.flatnonzero(position[baseline.item] >= 0)
    alone = {
        each.name: each.item.size - rows.size for each in (baseline, candidate) if each.item.size > rows.size
    }
    note = say.unshared_items((baseline.name, candidate.name), alone) if alone else None
    return baseline.at(rows), candidate.at(position[baseline.item[rows]]), note


def cluster_sums(cluster: Ints, *values: Floats) -> list[Floats]:
    """The size of each cluster that has items, then its sum of each of `values`."""
    sizes = np.bincount(cluster)
    held = slice(None) if sizes.all() else sizes > 0
    return [sizes[held].astype(float), *(np.bincount(cluster, each)[held] for each in values)]


def cluster_count(system: System) -> int:
    return int(np.count_nonzero(np.bincount(system.cluster))) if system.item.size else 0


def by_cluster(values: Floats, nonzero: Floats, cluster: Ints) -> ClusterSums:
    """The last axis is the items. Any before it are simulated evals, whose items are in order of cluster."""
    summed = values, values**2, nonzero
    if values.ndim == 1:
        sizes, *sums = cluster_sums(cluster, *summed)
    else:
        (sizes,), starts = cluster_sums(cluster), np.flatnonzero(np.diff(cluster, prepend=-1))
        sums = [np.add.reduceat(each, starts, axis=-1) for each in summed]
    return ClusterSums(sums[0], sizes, *sums[1:])


def sums_of(system: System) -> ClusterSums:
    """All that a plain standard error needs."""
    if system.mean.ndim > 1:
        return scores_of(system)
    sizes, sums = cluster_sums(system.cluster, system.mean)
    return ClusterSums(sums, sizes)


def scores_of(system: System) -> ClusterSums:
    return by_cluster(system.mean, system.mean, system.cluster)


def differences_of(baseline: System, candidate: System) -> ClusterSums:
    discordant = baseline.mean + candidate.mean - 2 * baseline.mean * candidate.mean
    return by_cluster(differences(baseline, candidate), discordant, baseline.cluster)


def differences(baseline: System, candidate: System) -> Floats:
    """Candidate minus baseline, cleared of rounding error: 0.6 - 0.5 and 0.7 - 0.6 are the same."""
    gaps = candidate.mean - baseline.mean
    noise = 1e-13 * max(np.abs(baseline.mean).max(), np.abs(candidate.mean).max())
    gaps[np.abs(gaps) <= noise] = 0
    return np.full(gaps.size, gaps[0]) if np.ptp(gaps) <= noise else gaps
