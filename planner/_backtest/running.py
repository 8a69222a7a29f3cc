"""The back-test: plan on real pairs, draw whole evals from them, and compare the two powers."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .._analysis.pilots.history import CLOSE_PAIR
from .._engine.model import score_variance
from .._errors import InputError
from .._inputs.checking import check_values, check_whole
from .._study.guide import RANGES
from .._wording import backtests as say
from .benchmarks import Benchmark, read_benchmarks
from .cases import GROUPS, Case, choose_cases
from .knowing_little import Trial, close_pairs, records_of, trials_of
from .population import RealPair
from .summary import Backtest, Coverage, Outcome


def all_cases(benchmarks: list[Benchmark], cases: int, seed: int) -> list[Case]:
    rng = np.random.default_rng(seed)
    counts = [cases] + [max(cases // 4, 1)] * (len(GROUPS) - 1)
    return [
        case
        for group, count in zip(GROUPS, counts, strict=True)
        for case in choose_cases(group, benchmarks, count, rng)
    ]


def backtest(
    folder: str,
    cases: int,
    trials: int,
    seed: int,
    options: dict[str, Any],
    told: dict[str, Any],
    progress: Callable[[float, str], object] | None,
) -> Backtest:
    check_whole("cases", cases, 1, 10_000)
    check_whole("trials", trials, 100, 1_000_000)
    check_whole("seed", seed, 0, 2**63 - 1)
    told = check_values("items", told)
    benchmarks, notes = read_benchmarks(folder, options)
    chosen = all_cases(benchmarks, cases, seed)
    if not chosen:
        raise InputError(say.no_gaps(folder))
    outcomes, done, work = [], 0, sum(case.plan.items for case in chosen)
    for index, case in enumerate(chosen):
        observed = case.pair.observed_power(
            case.plan, case.sizes, trials, np.random.default_rng([seed, index])
        )
        outcomes.append(Outcome(case, observed))
        done += case.plan.items
        if progress is not None:
            progress(done / work, "Drawing evals")
    records = tuple(records_of(list(_knowing_little(benchmarks, cases, seed, told, progress))))
    return Backtest(records, tuple(outcomes), tuple(_coverages(benchmarks)), trials, seed, tuple(notes))


def _knowing_little(
    benchmarks: list[Benchmark],
    cases: int,
    seed: int,
    told: dict[str, Any],
    progress: Callable[[float, str], object] | None,
) -> Iterator[Trial]:
    rng, each = np.random.default_rng(seed), max(cases // 4, 1)
    pairs = [pair for benchmark in benchmarks for pair in close_pairs(benchmark, each, rng)]
    for done, pair in enumerate(pairs, 1):
        yield from trials_of(pair, told, rng)
        if progress is not None:
            progress(done / len(pairs), "Planning without the true inputs")


def _independence(pair: RealPair) -> float | None:
    room = score_variance(pair.accuracy, pair.gap) + pair.gap**2 - pair.gap
    return (pair.total + pair.gap**2 - pair.gap) / room if room > 1e-9 else None


def _coverages(benchmarks: list[Benchmark]) -> Iterator[Coverage]:
    """How often the usual range of each assumed input holds a real pair's value."""
    measures: dict[str, tuple[str, Callable[[RealPair], float | None]]] = {
        "Discordance": ("independence", _independence),
        "Flip rate": ("run_share", lambda pair: pair.run / pair.total if pair.run > 0 else None),
        "ICC": ("icc_differences", lambda pair: pair.estimated_icc),
    }
    for name, (setting, measure) in measures.items():
        kind, _, harsh = RANGES[setting, None][:: -1 if setting == "run_share" else 1]
        positions = []
        for benchmark in benchmarks:
            close = [pair for pair in benchmark.pairs if not pair.graded and pair.gap <= CLOSE_PAIR]
            if values := [value for pair in close if (value := measure(pair)) is not None]:
                positions.append((np.array(values) - kind) / (harsh - kind))
        if positions:
            yield Coverage(
                name,
                sum(each.size for each in positions),
                float(np.mean([((each >= 0) & (each <= 1)).mean() for each in positions])),
                float(np.mean([(each > 1).mean() for each in positions])),
            )
