"""A mean over items crossed with prompts, both of which stand for more: two-way random effects."""

from typing import NamedTuple

import numpy as np
from scipy import special

from .elementwise import Real, maximum, minimum
from .partial import PartialSpread
from .significance import ClusterSums, Means, jackknife


class Squares(NamedTuple):
    """The three mean squares, on the scale of the grand mean's variance. The first two hold the third."""

    items: Real
    prompts: Real
    residual: Real

    @property
    def variance(self) -> Real:
        return self.items + self.prompts - self.residual


class VarianceParts(NamedTuple):
    """Of one item's score under one prompt. With clusters, of one cluster's mean score."""

    items: Real
    prompts: Real
    residual: Real


def over_prompts(items: Means, by_prompt: ClusterSums, tail: Real) -> Means:
    """`items` is of each item's mean over the prompts, and `by_prompt` has sums as (…, prompt, cluster).

    `tail` is the level of the one-sided test that it is for.
    """
    prompts = by_prompt.sums.shape[-2]
    if prompts == 1:
        return items
    squares = squares_of(by_prompt, items.error**2)
    return items._replace(
        error=squares.variance**0.5,
        freedom=freedom(squares, by_prompt.sizes.size, prompts, tail),
        spread=items.spread and PartialSpread(*items.spread),
    )


def freedom(squares: Squares, clusters: Real, prompts: Real, tail: Real) -> Real:
    """Satterthwaite's, with the prompts' square taken as larger than it looks.

    A few prompts often look alike by chance, which would both shrink the error and raise its freedom. The
    factor is 2.4 with three prompts at 2.5%, and 1 from six.
    """
    doubt = maximum((special.stdtrit(prompts - 1, tail) / special.ndtri(tail)) ** 2 / 2, 1.0)
    wary = squares._replace(prompts=doubt * squares.prompts)
    freedoms = _freedoms(clusters, prompts)
    total = maximum(wary.variance, 1e-300)
    inverse = sum((each / total) ** 2 / count for each, count in zip(wary, freedoms, strict=True))
    return maximum(1 / maximum(inverse, 1 / (clusters + prompts - 2)), minimum(clusters, prompts) - 1)


def variance_parts(by_prompt: ClusterSums) -> VarianceParts:
    """As REML gives them, from two prompts or more."""
    prompts, clusters = by_prompt.sums.shape[-2:]
    pooled = jackknife(ClusterSums(by_prompt.sums.mean(axis=-2), by_prompt.sizes), True)
    items, between, residual = squares_of(by_prompt, pooled.error**2)
    return VarianceParts(
        (items - residual) * clusters, (between - residual) * prompts, residual * clusters * prompts
    )


def squares_of(by_prompt: ClusterSums, items: Real) -> Squares:
    """A square that falls below the residual's is pooled with it, so that no part is negative."""
    sums, sizes = by_prompt.sums, by_prompt.sizes
    prompts = sums.shape[-2]
    apart = jackknife(ClusterSums(sums - sums.mean(axis=-2, keepdims=True), sizes), True)
    between, residual = ((each**2).mean(axis=-1) / (prompts - 1) for each in (apart.gap, apart.error))
    item_count, prompt_count, count = _freedoms(sizes.size, prompts)
    pools = [
        (first * items + second * between + count * residual) / (first + second + count)
        for first in (0, item_count)
        for second in (0, prompt_count)
    ]
    least = np.minimum.reduce(pools)
    return Squares(np.maximum(items, least), np.maximum(between, least), least)


def _freedoms(clusters: Real, prompts: Real) -> tuple[Real, Real, Real]:
    return clusters - 1, prompts - 1, (clusters - 1) * (prompts - 1)
