"""pass@K and pass^K: whether any, or all, of K runs pass.

An item's estimate is the mean of that outcome over every choice of K of its runs (Chen et al., 2021). It is
analysed as any mean of passes and fails, which keeps a margin's floor, and intervals within 0 and 1.
"""

from dataclasses import dataclass

import numpy as np

from ..._engine.elementwise import Floats, Ints
from ..._errors import InputError
from ..._reading import Results
from ..._wording import measures as say
from .. import pairing
from ..missing import unscored_in
from ..pairing import System
from .base import Measured, rescored


@dataclass(frozen=True, kw_only=True)
class Passes(Measured):
    tries: int
    needs_all: bool

    def as_fails(self, filled: list[System]) -> list[System]:
        # Only an item with no score at all can have fewer runs: it failed before the rest were made.
        whole = [each._replace(runs=np.maximum(each.runs, self.tries)) for each in filled]
        return in_tries(whole, self.tries, self.needs_all)


def passes_of(results: Results, names: list[str], tries: int, needs_all: bool) -> Passes:
    name = f"pass{'^' if needs_all else '@'}{tries}"
    if results.graded:
        raise InputError(say.passes_of_graded(name))
    read = pairing.systems_of(results, names)
    unscored = {system: items for system, (items,) in unscored_in(results, names, "item").items()}
    made = [_as_made(each, unscored.get(each.name, np.empty(0, np.int64))) for each in read]
    systems = [each.at(np.flatnonzero(each.runs >= tries)) for each in read]
    _check_runs(results, made if all(each.item.size for each in systems) else read, name, tries)
    fewest, most = min(each.runs.min() for each in systems), max(each.runs.max() for each in systems)
    short = (
        say.short_of_runs(name, tries, each.name, count)
        for each in read
        if (count := int((each.runs < tries).sum()))
    )
    return Passes(
        rescored(results, in_tries(systems, tries, needs_all), graded=False),
        name,
        name,
        (say.about_passes(name, tries, needs_all, int(fewest), int(most)), *short),
        tries=tries,
        needs_all=needs_all,
    )


def _as_made(system: System, unscored: Ints) -> System:
    """With the runs that were attempted, scored or not."""
    lost = np.bincount(unscored[unscored >= 0], minlength=system.item.max() + 1)
    return system._replace(runs=system.runs + lost[system.item])


def _check_runs(results: Results, systems: list[System], name: str, tries: int) -> None:
    worst = min(systems, key=lambda system: system.runs.min())
    fewest, most = int(worst.runs.min()), int(max(system.runs.max() for system in systems))
    if fewest < tries:
        (item,) = pairing.item_names(results, worst.item[[worst.runs.argmin()]])
        short = int((worst.runs < tries).sum())
        enough = sum(int(system.runs.min() >= tries) for system in systems)
        raise InputError(say.too_few_runs(name, tries, worst.name, short, item, fewest, most, enough))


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
