"""Bounds for testing after each batch. docs/method.md has the method.

Success spends the level by Lan and DeMets' O'Brien-Fleming function. Futility spends β t², and does not bind:
the success bounds hold even if it is ignored.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import special

from .elementwise import Floats, Real

FAR = 8.0  # a bound this far out is as good as none
_NODES_PER_SD, _MOST_NODES = 2.5, 1024


class Bounds(NamedTuple):
    """Of one look, on the z scale."""

    size: float  # in any unit that information grows in step with
    success: float
    futility: float


class _Paths(NamedTuple):
    """The evals that have not stopped yet, as weights on a grid of their running sums, z √size."""

    size: float = 0.0
    sums: Floats = np.zeros(1)
    weights: Floats = np.ones(1)

    def beyond(self, size: float, z: float, drift: Real, side: int = 1) -> Real:
        """For each path, the chance that the next look is above z; or with `side` -1, below it."""
        step = size - self.size
        return special.ndtr(side * (self.sums + drift * step - z * size**0.5) / step**0.5)

    def bound(self, size: float, chance: float, drift: float, side: int) -> float:
        """The z that this much of all evals passes at the next look."""

        def excess(z: float) -> float:
            return float(self.weights @ self.beyond(size, z, drift, side)) - chance

        if excess(side * FAR) >= 0:
            return side * FAR
        return -side * FAR if excess(-side * FAR) <= 0 else _root(excess, -FAR, FAR)

    def onward(self, look: Bounds, drift: float, next_size: float) -> "_Paths":
        step, root = look.size - self.size, look.size**0.5
        middle, reach = (look.success + look.futility) / 2 * root, (look.success - look.futility) / 2 * root
        finest = min(step, next_size - look.size) ** 0.5
        nodes, weights = _legendre(min(16 * int(2 + _NODES_PER_SD * reach / finest / 8), _MOST_NODES))
        sums = middle + reach * nodes
        moves = (sums[:, None] - self.sums - drift * step) / step**0.5
        density = np.exp(-moves * moves / 2) @ self.weights / (2 * np.pi * step) ** 0.5
        return _Paths(look.size, sums, density * weights * reach)


_legendre = lru_cache(special.roots_legendre)


def _root(function: Callable[[float], float], low: float, high: float) -> float:
    from scipy.optimize import brentq  # slow to import, and a plan with one look never needs it

    return float(brentq(function, low, high, xtol=1e-10))


def _walk(looks: Sequence[Bounds], drift: float, next_size: float) -> list[_Paths]:
    """The paths that go into each of these looks, and into the next."""
    paths = [_Paths()]
    for look, following in zip(looks, [*(look.size for look in looks[1:]), next_size], strict=False):
        paths.append(paths[-1].onward(look, drift, following))
    return paths


def level_spent(level: float, share: float) -> float:
    return float(2 * special.ndtr(special.ndtri(level / 2) / min(share, 1.0) ** 0.5))


def success_bound(earlier: Sequence[Bounds], size: float, share: float, level: float) -> float:
    """At a look with this `share` of all the information. What earlier looks spent stays spent."""
    paths = _walk([look._replace(futility=-FAR) for look in earlier], 0.0, size)
    spent = sum(
        each.weights @ each.beyond(look.size, look.success, 0.0)
        for each, look in zip(paths, earlier, strict=False)
    )
    return paths[-1].bound(size, level_spent(level, share) - float(spent), 0.0, 1)


def futility_bound(earlier: Sequence[Bounds], size: float, share: float, miss: float, drift: float) -> float:
    """`miss` is β, and `drift` the mean of z at size 1 if the gap is real."""
    paths = _walk(earlier, drift, size)
    spent = sum(
        each.weights @ each.beyond(look.size, look.futility, drift, -1)
        for each, look in zip(paths, earlier, strict=False)
    )
    return paths[-1].bound(size, miss * share**2 - float(spent), drift, -1)


class Schedule(NamedTuple):
    """Equal batches, with the whole eval as size 1."""

    looks: tuple[Bounds, ...]
    drift: float  # the mean of the last z at which power is just the target
    paths: tuple[_Paths, ...]  # with no gap

    def _stops(self, drift: Real) -> Iterator[tuple[Real, Real]]:
        """At each look, the chances of stopping with success and for futility."""
        drift = np.asarray(drift)[..., None]
        for paths, look in zip(self.paths, self.looks, strict=True):
            # The likelihood ratio turns the paths with no gap into those with any other.
            weights = paths.weights * np.exp(drift * paths.sums - drift**2 * paths.size / 2)
            yield (
                (weights * paths.beyond(look.size, look.success, drift)).sum(axis=-1),
                (weights * paths.beyond(look.size, look.futility, drift, -1)).sum(axis=-1),
            )

    def power(self, drift: Real) -> Real:
        return np.clip(sum(success for success, _ in self._stops(drift)), 0.0, 1.0)

    def stopping(self, drift: float) -> list[float]:
        """The chance that each look is the last."""
        return [float(success + futile) for success, futile in self._stops(drift)]


@lru_cache(maxsize=256)
def schedule(count: int, level: float, power: float) -> Schedule:
    sizes, success = [(index + 1) / count for index in range(count)], list[Bounds]()
    for size in sizes:
        success.append(Bounds(size, success_bound(success, size, size, level), -FAR))

    def with_futility(drift: float) -> tuple[list[Bounds], float]:
        """The bounds, and the power that they leave."""
        paths, looks, reached, spent = _Paths(), [], 0.0, 0.0
        for look in success[:-1]:
            futility = min(
                paths.bound(look.size, (1 - power) * look.size**2 - spent, drift, -1), look.success
            )
            looks.append(look._replace(futility=futility))
            spent += paths.weights @ paths.beyond(look.size, futility, drift, -1)
            reached += paths.weights @ paths.beyond(look.size, look.success, drift)
            paths = paths.onward(looks[-1], drift, look.size + sizes[0])
        last = success[-1]._replace(futility=success[-1].success)
        return [*looks, last], reached + float(paths.weights @ paths.beyond(1.0, last.success, drift))

    fixed = float(special.ndtri(power) - special.ndtri(level))
    drift = _root(lambda drift: with_futility(drift)[1] - power, 0.99 * fixed, 1.25 * fixed)
    looks, _ = with_futility(drift)
    return Schedule(tuple(looks), drift, tuple(_walk(looks[:-1], 0.0, 1.0)))
