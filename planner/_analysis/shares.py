"""Intervals on a share that was measured over clusters or runs."""

from scipy import special

from .._engine.intervals import wilson


def share_interval(
    share: float, error: float, clusters: int, outcomes: float, tail: float
) -> tuple[float, float]:
    """Wilson's interval, on as many independent outcomes as the standard `error` says that these are worth.

    With few clusters that worth is itself uncertain, and is cut as by Korn and Graubard (1998).
    """
    worth = float(clusters)
    if outcomes > clusters > 1 and error > 0:
        worth = (
            share * (1 - share) / error**2 * (special.ndtri(tail) / special.stdtrit(clusters - 1, tail)) ** 2
        )
        worth = min(max(worth, 1e-6), outcomes)
    bounds = wilson(share, worth, tail)
    return max(float(bounds.low), 0.0), min(float(bounds.high), 1.0)
