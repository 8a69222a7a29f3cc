"""Give every item exactly one cluster."""

from __future__ import annotations

import numpy as np

from planner._errors import InputError
from planner._wording.finding import Finding
from planner._wording.reading import tables as say

from ..column import Codes, Column, Mask

_BLANKS = ("", "na", "n/a", "nan", "NaN", "null", "none", "-", "#n/a")
NO_CLUSTER = frozenset(form for word in _BLANKS for form in (word, word.upper(), word.title()))


def label_of_each(key: Column, label: Column, named: Mask) -> tuple[Codes, tuple[str, str, str] | None]:
    """For each of the key's labels, the code of its label or -1; and a key that has two, with both."""
    codes = np.full(len(key.labels), -1)
    codes[key.codes[named]] = label.codes[named]
    if not (conflicts := named & (codes[key.codes] != label.codes)).any():
        return codes, None
    row = conflicts.argmax()
    return codes, (key.at(row), label.at(row), label.labels[codes[key.codes[row]]])


def item_clusters(item: Column, cluster: Column | None, notes: list[Finding]) -> Column | None:
    """A row for each of the item's labels, or None if the clusters say nothing."""
    if cluster is None:
        return None
    codes, clash = label_of_each(item, cluster, ~cluster.where(NO_CLUSTER.__contains__))
    if clash:
        raise InputError(say.item_in_two_clusters(*clash))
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
