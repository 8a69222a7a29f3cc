"""Intervals on a share that was measured over clusters or runs, of one sample or of many."""

from scipy import special

from .._engine.elementwise import Real, clip, maximum, minimum, where
from .._engine.intervals import modified_wilson

# A rare outcome that comes in clumps can be missed. So where a sample holds less of it than this many whole
# clusters would, some wholly bad clusters are imagined beside those seen: this many at most. Both are the
# smallest round values with which tests/benchmarks/calibration.py covers 93%.
ENOUGH_SEEN = 6.0
UNSEEN_CLUSTERS = 1.0


def share_interval(
    share: Real, error: Real, clusters: float, outcomes: float, tail: float
) -> tuple[Real, Real]:
    """Wilson's interval, on as many independent outcomes as the standard `error` says that these are worth.

    With few clusters that worth is itself uncertain, and is cut as by Korn and Graubard (1998).
    """
    rare = minimum(share, 1 - share)
    worth: Real = float(clusters)
    safe_worth = worth
    if outcomes > clusters > 1:
        cut = (special.ndtri(tail) / special.stdtrit(clusters - 1, tail)) ** 2
        seen = clip(rare * (1 - rare) / maximum(error**2, 1e-300) * cut, 1e-6, outcomes)
        worth = where(error > 0, seen, clusters)
        found = rare * clusters
        unseen = UNSEEN_CLUSTERS * maximum(1 - found / ENOUGH_SEEN, 0.0)
        safe_worth = minimum(worth, (found + unseen) / (found / worth + unseen / clusters))
    # Only the limit on the side of more rare outcomes needs that care.
    near = maximum(modified_wilson(rare, worth, tail).low, 0.0)
    far = minimum(modified_wilson(rare, safe_worth, tail).high, 1.0)
    return where(share > 0.5, 1 - far, near), where(share > 0.5, 1 - near, far)
