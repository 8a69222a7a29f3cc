"""Give every item exactly one cluster."""

from __future__ import annotations

import numpy as np

from planner._errors import InputError
from planner._wording.numbers import counted

from .column import Column
from .options import NO_COLUMN, flag

NO_CLUSTER = frozenset({"", "na", "n/a", "nan", "null", "none", "-", "#n/a"})


def item_clusters(item: Column, cluster: Column | None, notes: list[str]) -> Column | None:
    """A row for each of the item's labels, or None if the clusters say nothing."""
    if cluster is None:
        return None
    named = cluster.where(lambda label: label.casefold() not in NO_CLUSTER)
    codes = np.full(len(item.labels), -1)
    codes[item.codes[named]] = cluster.codes[named]
    if (conflicts := named & (codes[item.codes] != cluster.codes)).any():
        row = conflicts.argmax()
        raise InputError(
            f"Item '{item.at(row)}' is in two clusters, '{cluster.at(row)}' and "
            f"'{cluster.labels[codes[item.codes[row]]]}'. Correct one, name another column with "
            f"{flag('cluster_column')}, or do without clusters with {flag('cluster_column', NO_COLUMN)}."
        )
    alone = codes < 0
    sizes = np.bincount(codes[~alone], minlength=1)
    if alone.all():
        notes.append("The cluster is blank for every item, so clusters were not used.")
    elif np.count_nonzero(sizes) == 1 and not alone.any():
        notes.append(
            f"The cluster is constant ('{cluster.labels[codes[0]]}' for every item), so it was not used."
        )
    elif sizes.max() == 1:
        notes.append("No two items share a cluster, so clusters were not used.")
    else:
        if alone.any():
            notes.append(
                f"The cluster is blank for {int(alone.sum()):,} of {counted(len(codes), 'item')}. "
                "Each of those is a cluster of its own."
            )
        codes[alone] = len(cluster.labels) + np.arange(np.count_nonzero(alone))
        taken = set(cluster.labels)
        own = np.array([_free_name(label, taken) for label in item.labels[alone]], dtype=object)
        return Column(codes, np.concatenate([cluster.labels, own])).take(slice(None))
    return None


def _free_name(item: str, taken: set[str]) -> str:
    while item in taken:
        item = f"item {item}"
    taken.add(item)
    return item
