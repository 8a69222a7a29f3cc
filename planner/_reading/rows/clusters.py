"""Give every item exactly one cluster."""

from __future__ import annotations

import numpy as np

from planner._errors import InputError
from planner._wording.finding import Finding
from planner._wording.reading import tables as say

from ..column import Column

_BLANKS = ("", "na", "n/a", "nan", "NaN", "null", "none", "-", "#n/a")
NO_CLUSTER = frozenset(form for word in _BLANKS for form in (word, word.upper(), word.title()))


def item_clusters(item: Column, cluster: Column | None, notes: list[Finding]) -> Column | None:
    """A row for each of the item's labels, or None if the clusters say nothing."""
    if cluster is None:
        return None
    named = ~cluster.where(NO_CLUSTER.__contains__)
    codes = np.full(len(item.labels), -1)
    codes[item.codes[named]] = cluster.codes[named]
    if (conflicts := named & (codes[item.codes] != cluster.codes)).any():
        row = conflicts.argmax()
        other = cluster.labels[codes[item.codes[row]]]
        raise InputError(say.item_in_two_clusters(item.at(row), cluster.at(row), other))
    alone = codes < 0
    sizes = np.bincount(codes[~alone], minlength=1)
    if alone.all():
        notes.append(say.clusters_not_used("blank"))
    elif np.count_nonzero(sizes) == 1 and not alone.any():
        notes.append(say.clusters_not_used("constant"))
    elif sizes.max() == 1:
        notes.append(say.clusters_not_used("different"))
    else:
        if alone.any():
            notes.append(say.some_clusters_blank(int(alone.sum()), len(codes)))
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
