"""A folder of results, as benchmarks and their pairs of systems."""

from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from .._analysis import pairing
from .._analysis.pairing import System
from .._errors import InputError
from .._reading import Results, notes_of, read_results, systems_with_numbers, votes_of
from .._wording import backtests as say
from .._wording.finding import Finding
from .population import RealPair

FEWEST_ITEMS = 10
_MOST_SYSTEMS = 60
_OTHER_DESIGNS = ("stratum_column", "prompt_column", "judge_column", "difficulty_column")


class Benchmark(NamedTuple):
    name: str
    pairs: list[RealPair]
    systems: list[System]


def read_benchmarks(folder: str, options: dict[str, Any]) -> tuple[list[Benchmark], list[Finding]]:
    """The benchmarks, and notes on what was left out."""
    if unsupported := [name for name in _OTHER_DESIGNS if options.get(name)]:
        raise InputError(say.other_designs(unsupported))
    root = Path(folder).expanduser()
    if not root.exists():
        raise InputError(say.no_folder(folder))
    entries = [path for path in sorted(root.iterdir()) if path.name[0] != "."] if root.is_dir() else [root]
    found: dict[str, Results] = {}
    lone, notes = [], []
    for path in entries:
        try:
            results = read_results(path, **options)
        except InputError as error:
            notes.append(say.unreadable(path.name, error.finding))
            continue
        if problem := _unfit(path.name, results):
            notes.append(problem)
        elif len(results.models) > 1:
            found[path.name] = results
        else:
            lone.append(path)
    if len(lone) > 1:
        found[f"{root.resolve().name}/"] = read_results(lone, **options)
    elif lone:
        notes.append(say.one_system(lone[0].name))

    benchmarks = []
    for name, results in found.items():
        notes += [say.read_with_note(name, note) for note in notes_of(results)]
        notes += [say.first_systems_only(name, _MOST_SYSTEMS)] * (len(results.models) > _MOST_SYSTEMS)
        if (benchmark := benchmark_of(name, results)).pairs:
            benchmarks.append(benchmark)
        else:
            notes.append(say.too_little_shared(name, FEWEST_ITEMS))
    if not benchmarks:
        raise InputError(say.no_pairs(folder, notes[:3]))
    return benchmarks, notes


def _unfit(name: str, results: Results) -> Finding | None:
    if votes_of(results) is not None:
        return say.of_votes(name)
    return say.of_numbers(name) if systems_with_numbers(results) else None


def benchmark_of(name: str, results: Results) -> Benchmark:
    systems = pairing.systems_of(results, results.models[:_MOST_SYSTEMS])
    matched = (pairing.shared_items(*pair)[:2] for pair in combinations(systems, 2))
    pairs = (
        RealPair(first, second, results.graded)
        for first, second in matched
        if first.item.size >= FEWEST_ITEMS
    )
    return Benchmark(name, [pair for pair in pairs if pair.total > 1e-12], systems)
