"""Predictions that are no class's label, such as the text of an error."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..._engine.elementwise import Ints
from ..._reading import predictions_of
from .base import Measured

# Accuracy is also taken of open answers, where most wrong ones are right for no item. The true labels are a
# closed set of classes if nearly all items have one that this many do.
_ITEMS_OF_A_CLASS, _NEARLY_ALL = 10, 0.99


class Strays(NamedTuple):
    share: float  # of a system's predictions
    items: Ints
    labels: list[str]


def strays_of(measured: Measured, names: Sequence[str]) -> dict[str, Strays]:
    """For each of these systems that has some."""
    if measured.measure.startswith("auc") or (table := predictions_of(measured.results)) is None:
        return {}
    items = table.drop_duplicates("item")["truth"].value_counts()
    if not measured.of_classes and items[items >= _ITEMS_OF_A_CLASS].sum() < _NEARLY_ALL * items.sum():
        return {}
    rows = table[~table["prediction"].isin(table["truth"].unique()) & table["model"].isin(names)]
    return {
        str(name): Strays(
            float(len(own) / (table["model"] == name).sum()),
            np.unique(own["item"].cat.codes).astype(np.int64),
            list(map(str, own["prediction"].unique())),
        )
        for name, own in rows.groupby("model", observed=True)
    }


def with_strays(missing: Mapping[str, float], strays: Mapping[str, Strays]) -> dict[str, float]:
    """The share of each system's runs that have no score, or a stray prediction."""
    return {
        name: share + (1 - share) * strays[name].share if name in strays else share
        for name, share in missing.items()
    }
