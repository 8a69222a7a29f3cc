"""One design out of a search or a table, treated just as it would be if it were asked about alone.

Having clusters, or several runs, changes the test, what is assumed and a pilot's caution. If those leaked
from one design to another, a recommended design could fail when it is asked back.
"""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from .._engine.elementwise import Real
from .choosing import choose_test
from .study import Study


def narrowed(study: Study, clustered: bool, repeats: bool) -> Study:
    if (clustered, repeats) == (study.clustered, study.repeats):
        return study
    alone = study.but(clustered=clustered, repeats=repeats, considered=study.considered | study.traits)
    if study.of_one_score:
        return alone
    asked = alone.decision._replace(test=study.given.get("test", "auto"))
    return alone.but(test=choose_test(asked, alone.estimator, alone.traits))


def _has_clusters(study: Study) -> Real:
    if study.items is None and study.clusters is None:
        return study.cluster_size is not None and study.cluster_size > 1
    return study.items is None or study.clusters is None or study.items > study.clusters


def settled(study: Study) -> Study:
    """A study of one design."""
    return narrowed(study, bool(_has_clusters(study)), bool(study.runs > 1))


def by_kind(study: Study, seeks_runs: bool = False) -> Iterator[tuple[Real, Study]]:
    """The cells of each kind of design, with a study of just those."""
    clustered, repeats = _has_clusters(study), seeks_runs | (study.runs > 1)
    if (size := study.cell_count) is None:
        yield slice(None), narrowed(study, bool(clustered), bool(repeats))
        return
    for kind in product((False, True), repeat=2):
        cells = np.broadcast_to((clustered == kind[0]) & (repeats == kind[1]), size)
        if cells.any():
            yield cells, narrowed(study.cells(cells), *kind)


def each_alone(measure: Callable[[Study], Real], designs: Study) -> Real:
    """`measure` of every design."""
    values = np.empty(designs.cell_count or 1)
    for cells, kind in by_kind(designs):
        values[cells] = measure(kind)
    return values
