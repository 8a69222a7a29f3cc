"""Whole items, or whole clusters, shared out among strata. The last axis is the strata."""

import numpy as np

from .elementwise import Floats, Real


def levelled(total: Real, shares: Floats, floors: Floats) -> Floats:
    """Amounts that add up to `total`, in proportion to `shares` wherever that is above `floors`."""
    total, held = np.asarray(total)[..., None], np.zeros(shares.shape, bool)
    while True:
        left = total - (floors * held).sum(axis=-1, keepdims=True)
        amounts = left * shares / np.maximum((shares * ~held).sum(axis=-1, keepdims=True), 1e-100)
        under = held | (amounts < floors)
        if under.shape == held.shape and (under == held).all():
            return np.where(held, floors, amounts)
        held = under


def apportioned(total: Real, shares: Floats, floors: Floats) -> Floats:
    """The whole counts that make Σ shares² / count least.

    This is Huntington and Hill's method, under which no stratum loses an item when the total grows.
    """
    strata = shares.shape[-1]
    counts = np.maximum(np.floor(levelled(total - strata, shares, floors)), floors)
    left, places = total - counts.sum(axis=-1), np.arange(strata)
    for step in range(int(np.max(left))):
        neediest = (shares**2 / (counts * (counts + 1))).argmax(axis=-1, keepdims=True)
        counts += (places == neediest) & (left > step)[..., None]
    return counts
