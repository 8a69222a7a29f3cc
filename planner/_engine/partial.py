"""Errors with several parts, of which only one can hide pass/fail losses."""

from __future__ import annotations

from .clumps import Spread
from .elementwise import Real, maximum


class PartialSpread(Spread):
    """Of that one part, whose variance is `squares`. What a margin adds to it is added to the whole error."""

    __slots__ = ()

    def error_at(self, margin: Real, error: Real) -> Real:
        raised = Spread.error_at(self, margin, self.squares**0.5) ** 2
        return (error**2 + maximum(raised - self.squares, 0.0)) ** 0.5


def scaled(spread: Spread, share: Real, weight: Real = 1.0) -> PartialSpread:
    """This `share` of the variance, in a mean that counts with this `weight`."""
    by = share * weight**2
    return PartialSpread(
        spread.squares * by,
        spread.fourths * by**2,
        spread.item_squares * by,
        spread.one_run_squares * by,
        spread.clusters,
        spread.item_weight * weight,
        spread.cluster_weight * weight,
    )


def satterthwaite(variances: list[Real], freedoms: list[Real]) -> Real:
    """The degrees of freedom of a sum of independent variances; with no variance at all, their sum."""
    total = sum(variances)
    shares = [variance / maximum(total, 1e-300) for variance in variances]
    inverse = sum(share**2 / freedom for share, freedom in zip(shares, freedoms, strict=True))
    return 1 / maximum(inverse, 1 / sum(freedoms))
