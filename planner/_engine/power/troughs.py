"""Power that falls back as clusters are added, held to its troughs so that a search can rely on it."""

from collections.abc import Callable

import numpy as np

from ..decision import Decision
from ..elementwise import Real, as_columns, shaped_like
from ..model import Design, Population

# A tooth is at most about 2 / margin clusters long. This many sizes, this many to 1 / margin, span one.
_SIZES, _PER_MARGIN = 40, 19
_CELLS_AT_ONCE = 100


def lowest_from_here(
    power: Callable[[Population, Design, Decision], Real],
    now: Real,
    toothed: Real,
    parts: tuple[Population, Design, Decision],
) -> Real:
    """The power `now`; but where it is `toothed`, the least `power` at that size or any larger."""
    population, design, decision = parts
    given = (now, toothed, *population, *design, decision.margin, decision.alpha, decision.systems)
    result, toothed, *columns = as_columns(*given)
    cells = np.flatnonzero(toothed)
    for start in range(0, cells.size, _CELLS_AT_ONCE):
        chosen = cells[start : start + _CELLS_AT_ONCE]
        *systems, items, clusters, runs, cv, margin, alpha, count = (
            np.repeat(column[chosen], _SIZES) for column in columns
        )
        # On a grid that does not move with the size, so that a larger size never looks further back.
        stride = np.maximum(np.round(1 / margin / _PER_MARGIN), 1)
        later = np.maximum((clusters // stride + np.tile(np.arange(_SIZES), chosen.size)) * stride, 2)
        asked = decision._replace(margin=margin, alpha=alpha, systems=count)
        found = power(Population(*systems), Design(items / clusters * later, later, runs, cv), asked)
        result[chosen] = found.reshape(-1, _SIZES).min(axis=1)
    return shaped_like(result, *given)
