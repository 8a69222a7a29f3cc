"""Searches on a rising function, for one cell or for every cell of a table at once."""

from collections.abc import Callable

import numpy as np
from scipy import special

from .elementwise import Real, anywhere, clip, maximum, minimum, round_up, where


def smallest_whole(
    reaches: Callable[[Real], Real], guess: Real, low: Real, high: Real, step: int = 1
) -> Real:
    """The smallest whole number from `low` to `high` that reaches; NaN where none does."""
    short, enough = low - 1, high + 1
    probe = round_up(clip(guess, low, high))
    while anywhere(enough - short > 1):
        reached = reaches(probe)
        enough = where(reached, minimum(enough, probe), enough)
        short = where(reached, short, maximum(short, probe))
        middle = (short + enough) // 2
        # Gallop away from the guess until the answer is bracketed; from then on this bisects.
        probe = clip(where(reached, maximum(probe - step, middle), minimum(probe + step, middle)), low, high)
        step *= 2
    return where(enough > high, np.nan, enough)


def smallest_real(power_at: Callable[[Real], Real], target: Real, guess: Real, low: Real, high: Real) -> Real:
    """The smallest positive value from `low` to `high` whose power reaches `target`; NaN where none does."""
    goal = special.ndtri(target)

    def excess(value: Real) -> Real:
        """Power is close to a straight line on the probit scale, so secants converge in a few steps."""
        power = power_at(value)
        distance = special.ndtri(clip(power, 1e-15, 1 - 1e-15)) - goal
        return where(power >= target, maximum(distance, 0.0), minimum(distance, -1e-18))

    short = enough = clip(guess, low, high)
    below = above = excess(short)
    factor = 1.1
    while True:
        grow, shrink = (above < 0) & (enough < high), (below >= 0) & (short > low)
        if not anywhere(grow | shrink):
            break
        probe = clip(where(grow, enough * factor, short / factor), low, high)
        found = excess(probe)
        short, below, enough, above = (
            where(grow, enough, where(shrink, probe, short)),
            where(grow, above, where(shrink, found, below)),
            where(grow, probe, where(shrink, short, enough)),
            where(grow, found, where(shrink, below, above)),
        )
        factor = min(factor**2, 1e3)

    unreachable, already = above < 0, below >= 0
    enough = where(already, short, enough)
    short = where(unreachable, enough, short)
    last_side = 0
    for _ in range(100):  # false position, Illinois variant
        active = (enough - short > 1e-12 * enough) & (above > 1e-11)
        if not anywhere(active):
            break
        probe = where(active, enough - (enough - short) * above / maximum(above - below, 1e-300), enough)
        found = excess(probe)
        side = where(active, where(found >= 0, 1, -1), 0)
        damping = where(side == last_side, 0.5, 1.0)
        enough, above = where(side > 0, probe, enough), where(side > 0, found, above * damping)
        short, below = where(side < 0, probe, short), where(side < 0, found, below * damping)
        last_side = side
    return where(unreachable, np.nan, enough)
