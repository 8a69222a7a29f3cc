"""A folder of results, as benchmarks and their pairs of systems."""

from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from .._analysis import pairing
from .._errors import InputError
from .._reading import Results, read_results
from .population import RealPair

FEWEST_ITEMS = 10
_MOST_SYSTEMS = 60


class Benchmark(NamedTuple):
    name: str
    pairs: list[RealPair]


def read_benchmarks(folder: str, options: dict[str, Any]) -> tuple[list[Benchmark], list[str]]:
    """The benchmarks, and notes on what was left out."""
    root = Path(folder).expanduser()
    if not root.exists():
        raise InputError(f"There is no folder {folder}. Name one that holds result files.")
    entries = [path for path in sorted(root.iterdir()) if path.name[0] != "."] if root.is_dir() else [root]
    found: dict[str, Results] = {}
    lone, notes = [], []
    for path in entries:
        try:
            results = read_results(path, **options)
        except InputError as error:
            notes.append(f"Left out {path.name}: {error}")
            continue
        if len(results.models) > 1:
            found[path.name] = results
        else:
            lone.append(path)
    if len(lone) > 1:
        found[f"{root.resolve().name}/"] = read_results(lone, **options)
    elif lone:
        notes.append(f"Left out {lone[0].name}: it has only one system.")

    benchmarks = []
    for name, results in found.items():
        notes += [f"{name}: {note}" for note in results.notes]
        notes += [f"{name}: only the first {_MOST_SYSTEMS} systems were used."] * (
            len(results.models) > _MOST_SYSTEMS
        )
        if pairs := _pairs_of(results):
            benchmarks.append(Benchmark(name, pairs))
        else:
            notes.append(f"Left out {name}: no two systems share {FEWEST_ITEMS} items and differ on them.")
    if not benchmarks:
        raise InputError(
            " ".join([f"{folder} holds no results of two systems on the same items.", *notes[:3]])
        )
    return benchmarks, notes


def _pairs_of(results: Results) -> list[RealPair]:
    systems = [pairing.system_of(results, name) for name in results.models[:_MOST_SYSTEMS]]
    matched = (pairing.shared_items(*pair)[:2] for pair in combinations(systems, 2))
    pairs = (
        RealPair(first, second, results.graded)
        for first, second in matched
        if first.item.size >= FEWEST_ITEMS
    )
    return [pair for pair in pairs if pair.total > 1e-12]
