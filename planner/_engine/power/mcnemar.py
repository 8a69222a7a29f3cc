"""McNemar's mid-p, exact and score tests: paired pass/fail scores, one run, no clusters."""

from functools import lru_cache

import numpy as np
from scipy import special

from .. import model
from ..decision import Decision
from ..elementwise import Floats, Real, as_columns, clip, maximum, shaped_like
from ..model import Design, Population
from . import binomial
from .critical import symmetric_boundary

_BLOCK = 256


def p_value(wins: Real, losses: Real, test: str) -> Real:
    """One-sided, for the hypothesis that wins are no likelier than losses."""
    discordant = wins + losses
    if test == "score":
        return special.ndtr((losses - wins) / np.sqrt(np.maximum(discordant, 1)))
    tail = binomial.upper_tail(wins, discordant, 0.5)
    return tail if test == "exact" else (tail + binomial.upper_tail(wins + 1, discordant, 0.5)) / 2


def wins_needed(discordant: Floats, test: str, level: float) -> Floats:
    """The fewest wins that are significant; one more than `discordant` where none is."""
    if test == "score":
        wins = np.ceil((discordant - special.ndtri(level) * np.sqrt(discordant)) / 2)
    else:
        offset, blur = (0.5, -1 / 12) if test == "exact" else (0.0, 1 / 6)
        wins = symmetric_boundary(
            discordant / 2 + offset,
            discordant / 4 + blur,
            -0.5,
            level,
            lambda count, chosen: p_value(count, discordant[chosen] - count, test),
        )
    return np.clip(wins, 1, discordant + 1)


@lru_cache(maxsize=512)
def _boundary_block(test: str, level: float, block: int) -> Floats:
    """For each count of discordant items, the step to it from the one before, and the wins that it needs.

    One more discordant item either leaves the wins needed as they are or raises them by one, so the
    chance of rejection moves by a single binomial term. That replaces a tail sum for each count.
    Rows: the term's powers of the win and loss shares, its log coefficient and its sign; wins needed.
    """
    counts = np.maximum(np.arange(block * _BLOCK - 1, (block + 1) * _BLOCK, dtype=float), 0)
    wins = wins_needed(counts, test, level)
    rises, before, needed = np.diff(wins) > 0, counts[:-1], wins[:-1]
    term = np.where(rises, needed, needed - 1)
    log_ways = special.gammaln(before + 1) - special.gammaln(term + 1) - special.gammaln(before - term + 1)
    return np.stack([needed, before - needed + 1, log_ways, np.where(rises, -1.0, 1.0), wins[1:]])


def _rejection_chance(first: int, width: int, win_share: Real, test: str, level: float) -> Floats:
    """The chance of rejection given `first`, `first` + 1, … discordant items; a row for each win share."""
    blocks = [_boundary_block(test, level, n) for n in range(first // _BLOCK, (first + width) // _BLOCK + 1)]
    start = first % _BLOCK
    boundary = (blocks[0] if len(blocks) == 1 else np.concatenate(blocks, axis=1))[:, start : start + width]
    many = isinstance(win_share, np.ndarray)
    share = win_share[:, None] if many else win_share
    chance: Floats = np.log(share) * boundary[0]
    chance += np.log(maximum(1 - share, 1e-300)) * boundary[1]
    chance += boundary[2]
    np.exp(chance, out=chance)
    chance *= boundary[3]
    needed = boundary[4, 0]
    chance[..., 0] = special.betainc(needed, first - needed + 1, win_share) if needed <= first else 0.0
    return np.add.accumulate(chance, axis=-1, out=chance)


@lru_cache(maxsize=1)
def _rejection_chance_in_blocks(start: int, end: int, win_share: float, test: str, level: float) -> Floats:
    """A search over sizes asks for much the same counts several times."""
    return _rejection_chance(start * _BLOCK, (end - start + 1) * _BLOCK - 1, win_share, test, level)


def _power_of_similar(items: Floats, discordance: Floats, win_share: Floats, test: str, level: float) -> Real:
    """Rows whose likely counts overlap, so that they can share their chances of rejection."""
    first, weights = binomial.window(items, discordance)
    lowest, width = int(first.min()), weights.shape[1]
    span = int(first.max()) - lowest + width
    shares, row = np.unique(win_share, return_inverse=True)
    chance = _rejection_chance(lowest, span, shares, test, level)
    windows = np.ndarray((chance.size - width + 1, width), float, chance, strides=(8, 8))
    return np.einsum("ij,ij->i", weights, windows[row * span + first - lowest])


def power(population: Population, design: Design, decision: Decision) -> Real:
    discordance = clip(population.discordance, 1e-300, 1.0)
    win_share = model.win_share(abs(population.gap), discordance)
    level = decision.level
    one_population = not (isinstance(win_share, np.ndarray) or isinstance(level, np.ndarray))
    if one_population and (window := binomial.shared_window(design.items, discordance)) is not None:
        first, weights = window
        width = weights.shape[-1]
        blocks = first // _BLOCK, (first + width) // _BLOCK
        chance = _rejection_chance_in_blocks(*blocks, win_share, decision.test, level)
        chance = chance[first % _BLOCK : first % _BLOCK + width]
        mean = weights.dot(chance) / np.add.reduce(weights, axis=-1)
        return clip(mean if weights.ndim > 1 else float(mean), 0.0, 1.0)

    given = design.items, discordance, win_share, level
    items, discordance, win_share, level = as_columns(*given)
    spread = np.sqrt(items * discordance)
    # A row costs its own window of counts; with its own win share too, it costs its whole group's.
    cost = 14 * spread * (np.sqrt(1 - discordance) if one_population else 1.0) + 17
    result = np.empty(items.size)
    for rows in binomial.batches([spread // 3, level], cost):
        result[rows] = _power_of_similar(
            items[rows], discordance[rows], win_share[rows], decision.test, float(level[rows[0]])
        )
    return shaped_like(np.clip(result, 0, 1), *given)


def sawtooth(population: Population, decision: Decision, items: float) -> tuple[float, float]:
    """The length in items of one tooth, and the distance over which power is smooth."""
    scale = (items / population.discordance) ** 0.5
    return -2 * scale / special.ndtri(decision.level), scale * max(1 - population.discordance, 0) ** 0.5 / 4
