"""One design out of a search or a table, treated just as it would be if it were asked about alone.

Having clusters, or several runs, changes the test, what is assumed and a pilot's caution. If those leaked
from one design to another, a recommended design could fail when it is asked back.
"""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from .._engine.elementwise import Real, anywhere
from .choosing import choose_test
from .schemes import has_repeats, scheme_in_use
from .study import Study


def narrowed(study: Study, clustered: bool, repeats: bool, keeps_scheme: bool = True) -> Study:
    scheme = study.scheme if keeps_scheme else "plain"
    if (clustered, repeats, scheme) == (study.clustered, study.repeats, study.scheme):
        return study
    considered = study.considered | study.traits
    alone = study.but(clustered=clustered, repeats=repeats, scheme=scheme, considered=considered)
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
    return narrowed(study, bool(_has_clusters(study)), bool(has_repeats(study)), bool(scheme_in_use(study)))


def by_kind(study: Study, seeking: str = "") -> Iterator[tuple[Real, Study]]:
    """The cells of each kind of design, with a study of just those. `seeking` is still to be solved."""
    several = study.but(**{seeking: 2}) if seeking in ("runs", "prompts") else study
    traits = _has_clusters(study), has_repeats(several), scheme_in_use(several)
    if (size := study.cell_count) is None:
        yield slice(None), narrowed(study, *map(bool, traits))
        return
    for kind in product((False, True), repeat=len(traits)):
        cells = (traits[0] == kind[0]) & (traits[1] == kind[1]) & (traits[2] == kind[2])
        if anywhere(cells):
            cells = np.broadcast_to(cells, size)
            yield cells, narrowed(study.cells(cells), *kind)


def each_alone(measure: Callable[[Study], Real], designs: Study) -> Real:
    """`measure` of every design."""
    values = np.empty(designs.cell_count or 1)
    for cells, kind in by_kind(designs):
        values[cells] = measure(kind)
    return values
