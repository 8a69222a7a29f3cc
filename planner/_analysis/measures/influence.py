"""F1 and AUC as means: each prediction scores the measure, plus its own influence on it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._engine.elementwise import Floats, Ints


class Predictions(NamedTuple):
    """One system's. A label is its place among the classes that count, or one past them if it is none."""

    item: Ints
    cluster: Ints
    truth: Ints
    said: Ints
    number: Floats  # higher for the positive class
    weight: Floats  # an item's runs share a weight of 1

    def at(self, rows: Ints | NDArray[np.bool_]) -> "Predictions":
        return Predictions._make(each[rows] for each in self)


def f1_scores(of: Predictions, classes: int) -> Floats:
    """Of the mean F1 of these classes, each of which is the truth of some item."""
    is_hit = of.truth == of.said
    hits, true, said = (
        np.bincount(labels, weight, classes + 1)[:classes]
        for labels, weight in ((of.truth, of.weight * is_hit), (of.truth, of.weight), (of.said, of.weight))
    )
    f1 = 2 * hits / (true + said)
    # As in a sample's variance, a class of m items shows only m - 1 of their m parts.
    is_lone, weight = true < 1.5, of.weight.sum() / classes
    pull = np.append(weight / (true + said) * np.sqrt(true / np.where(is_lone, true, true - 1)), 0.0)
    cost = pull * np.append(f1, 0.0)
    # A class of one item shows none, but it comes and goes with that item.
    lone = np.append(weight * is_lone * (f1 - f1.mean()), 0.0)
    influence = 2 * is_hit * pull[of.truth] - cost[of.truth] - cost[of.said] + lone[of.truth]
    return np.asarray(f1.mean() + influence - lone.sum() / of.weight.sum(), float)


def auc_scores(of: Predictions) -> Floats:
    """Scaled so that the variance of their mean is just that of DeLong et al. (1988)."""
    is_positive = of.truth == 0
    placed, items = placements(of.number, is_positive, of.weight), of.weight.sum()
    alike = np.where(is_positive, of.weight @ is_positive, of.weight @ ~is_positive)
    auc = np.average(placed, weights=of.weight * is_positive)
    return np.asarray(auc + (placed - auc) * np.sqrt(items * (items - 1) / (alike * (alike - 1))), float)


def placements(number: Floats, is_positive: NDArray[np.bool_], weight: Floats) -> Floats:
    """For each prediction, the share of the other class that it is rightly ordered against."""
    below, above = share_below(number, weight * ~is_positive), 1 - share_below(number, weight * is_positive)
    return np.where(is_positive, below, above)


def share_below(number: Floats, weight: Floats) -> Floats:
    """A tie counts half."""
    place = np.unique(number, return_inverse=True)[1]
    at = np.bincount(place, weight)
    return np.asarray(((at.cumsum() - at / 2) / at.sum())[place], float)
