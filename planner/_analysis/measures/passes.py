"""pass@K and pass^K: whether any, or all, of K runs pass.

An item's estimate is the mean of that outcome over every choice of K of its runs (Chen et al., 2021). It is
analysed as any mean of passes and fails, which keeps a margin's floor, and intervals within 0 and 1.
"""

from dataclasses import dataclass

import numpy as np

from ..._engine.elementwise import Floats
from ..._errors import InputError
from ..._reading import Results
from ..._wording import measures as say
from .. import pairing
from ..pairing import System
from .base import Measured, rescored


@dataclass(frozen=True, kw_only=True)
class Passes(Measured):
    tries: int
    needs_all: bool

    def as_fails(self, filled: list[System]) -> list[System]:
        return in_tries(filled, self.tries, self.needs_all)


def passes_of(results: Results, names: list[str], tries: int, needs_all: bool) -> Passes:
    name = f"pass{'^' if needs_all else '@'}{tries}"
    if results.graded:
        raise InputError(say.passes_of_graded(name))
    systems = pairing.systems_of(results, names)
    worst = min(systems, key=lambda system: system.runs.min())
    fewest, most = int(worst.runs.min()), int(max(system.runs.max() for system in systems))
    if fewest < tries:
        (item,) = pairing.item_names(results, worst.item[[worst.runs.argmin()]])
        short = int((worst.runs < tries).sum())
        enough = sum(int(system.runs.min() >= tries) for system in systems)
        raise InputError(say.too_few_runs(name, tries, worst.name, short, item, fewest, most, enough))
    return Passes(
        rescored(results, in_tries(systems, tries, needs_all), graded=False),
        name,
        name,
        (say.about_passes(name, tries, needs_all, fewest, most),),
        tries=tries,
        needs_all=needs_all,
    )


def in_tries(systems: list[System], tries: int, needs_all: bool) -> list[System]:
    """With just K runs everywhere, each item has one outcome, and the tests on counts apply."""
    is_once = all((system.runs == tries).all() for system in systems)
    found = []
    for system in systems:
        passes = np.round(system.mean * system.runs)
        alike = _all_among(passes if needs_all else system.runs - passes, system.runs, tries)
        mean, runs = alike if needs_all else 1 - alike, np.ones_like(system.runs) if is_once else system.runs
        found.append(system._replace(runs=runs, mean=mean, sum_squares=runs * mean * (1 - mean)))
    return found


def _all_among(some: Floats, runs: Floats, tries: int) -> Floats:
    """The chance that `tries` of the runs, drawn without replacement, are all among `some` of them."""
    chance = np.ones(some.shape)
    for drawn in range(tries):
        chance *= np.maximum(some - drawn, 0) / (runs - drawn)
    return chance
