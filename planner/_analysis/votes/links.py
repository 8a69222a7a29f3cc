"""Whether the votes link every system to every other, as ratings need."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components

from ..._engine.elementwise import Ints
from ..._errors import InputError
from ..._wording import votes as say
from .fitting import Votes


def check_links(votes: Votes, names: Sequence[str]) -> None:
    points = votes.points()
    if len(parts := _groups(points > 0, "weak")) > 1:
        raise InputError(say.falls_apart([[names[each] for each in part] for part in parts]))
    if len(groups := _groups(points > 0, "strong")) > 1:
        # The smallest group at either end is the likeliest cause, and the easiest to leave out.
        group, is_top = next(
            (group, is_top)
            for group in groups
            for is_top, table in ((True, points.T), (False, points))
            if not np.delete(table[group], group, axis=1).any()
        )
        count = int(np.delete((points + points.T)[group], group, axis=1).sum())
        raise InputError(
            say.one_sided([names[each] for each in group], is_top, count, votes.systems - group.size)
        )
    if votes.clusters < votes.share.size and (alone := _held_by_one_cluster(votes)) is not None:
        raise InputError(say.rests_on_one_cluster([names[each] for each in alone], votes.clusters))


def _groups(links: NDArray[np.bool_], connection: Literal["weak", "strong"]) -> list[Ints]:
    """The smallest first."""
    count, labels = connected_components(links, connection=connection)
    return sorted((np.flatnonzero(labels == label) for label in range(count)), key=len)


def _held_by_one_cluster(votes: Votes) -> Ints | None:
    """Systems that would have no link to the rest without some one cluster."""
    first, last = np.full((votes.systems,) * 2, votes.clusters), np.full((votes.systems,) * 2, -1)
    for pair in (votes.first, votes.second), (votes.second, votes.first):
        np.minimum.at(first, pair, votes.cluster)
        np.maximum.at(last, pair, votes.cluster)
    if len(_groups(first < last, "weak")) == 1:
        return None
    without = (
        (first < last) | ((first == last) & (first != each)) for each in np.unique(first[first == last])
    )
    return next((parts[0] for links in without if len(parts := _groups(links, "weak")) > 1), None)
