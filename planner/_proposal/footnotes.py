"""What a table must say to stand alone: its test, its fixed inputs, its assumptions and its warnings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from .._inputs.assumed import assumed_names, fill, measured_names, resolved_values
from .._inputs.building import varies_runs
from .._inputs.catalog import INPUTS
from .._inputs.display import label, listed, percent, show
from .._inputs.request import MARGIN_GOALS, Request
from .._planning.grid import Grid
from .._planning.notes import notes_on
from .._planning.phrases import level_phrase, test_phrase
from .rules import assumption_rule, input_name

_IN_ANALYSIS = (
    "title",
    "pilot",
    "assurance",
    "test",
    "method",
    "goal",
    "alpha",
    "sides",
    "target_power",
    "paired",
)
_GOALS = {
    "non-inferiority": "Goal: to show that the candidate trails by less than the margin, if at all.",
    "equivalence": "Goal: to show that the two systems are within the margin of each other.",
    "best": "Goal: that the best system, ahead of all others by the gap, has the top score.",
}


def footnotes_of(grid: Grid) -> Iterator[str]:
    varied = {axis.name for axis in (grid.rows, grid.columns) if axis}
    if not grid.solved:
        # With no answer there is no analysis to describe, only what was asked.
        fixed = [name for name in grid.given if name != "title"]
        values = (f"{INPUTS[name].label} {show(name, grid.given[name], grid.graded)}" for name in fixed)
        yield from [f"Given: {'; '.join(values)}."] if fixed else []
        return
    yield " ".join(_analysis(grid, varied))
    yield from _fixed(grid, varied)
    if grid.question == "cheapest":
        yield from _search_limits(grid, varied)
    yield from _derived(grid)
    yield from warnings_on(grid.solved)


def _analysis(grid: Grid, varied: set[str]) -> Iterator[str]:
    first = grid.solved[0]
    yield from dict.fromkeys(_GOALS[each.goal] for each in grid.solved if each.goal in _GOALS)
    choices = [name for name in sorted(varied) if not INPUTS[name].numeric]
    methods = defaultdict(list)
    for request in grid.solved:
        # A chosen test or method names itself.
        where = [
            f"{name} is {show(name, getattr(request, name))}"
            for name in choices
            if name not in ("test", "method")
        ]
        methods[_method(request, varied)].append(listed(where) if where else "")
    described = [
        f"where {listed(dict.fromkeys(places), 'or')}, {method}" if len(methods) > 1 and places[0] else method
        for method, places in methods.items()
    ]
    yield f"Analysis: {'; '.join(described)}."
    if grid.question != "interval" and "target_power" not in varied:
        yield f"Target {'chance' if first.goal == 'best' else 'power'}: {percent(first.target_power, 6)}."


def _method(request: Request, varied: set[str]) -> str:
    test = test_phrase(request)
    if request.question == "interval":
        level = "1 - alpha" if "alpha" in varied else percent(1 - request.alpha, 6)
        return f"{test}, at {level} confidence"
    if request.goal == "best":
        return test
    if not varied & {"alpha", "models"}:
        return f"{test}, {level_phrase(request)}"
    # The level differs by cell, so it is given as a rule.
    alpha = "alpha" if "alpha" in varied else f"alpha {percent(request.alpha)}"
    level = f"{'two' if request.sides == 2 else 'one'}-sided at {alpha}"
    if request.goal in MARGIN_GOALS:
        level = f"one-sided at {'half of ' * (request.sides == 2)}{alpha} against each margin tested"
    if "models" in varied or request.models > 2:
        among = "all pairs" if request.comparisons == "all-pairs" else "the comparisons with the baseline"
        level += f", split over {among} (Bonferroni; power is for each one)"
    return f"{test}, {level}"


def _fixed(grid: Grid, varied: set[str]) -> Iterator[str]:
    first = grid.solved[0]
    values = {name: value for name, value in grid.given.items() if name not in _IN_ANALYSIS}
    if any(request.goal in MARGIN_GOALS for request in grid.solved) and "gap" not in varied:
        values.setdefault("gap", 0.0)
    if first.goal == "best" and "models" not in varied:
        values.setdefault("models", first.models)
    stated = [f"{input_name(first, name)} {show(name, value, grid.graded)}" for name, value in values.items()]
    design = ["graded scores" if grid.graded else "pass/fail scores"]
    if grid.question != "interval" and "paired" not in varied:
        design.append(
            "the systems answer the same items" if first.paired else "each system has its own items"
        )
    if not any(request.clustered for request in grid.solved):
        design.append("independent items")
    if not any(request.repeats for request in grid.solved) and "runs" not in values:
        design.append("one run each")
    yield f"Design: {'; '.join(design)}." + (f" Fixed: {'; '.join(stated)}." if stated else "")


def _search_limits(grid: Grid, varied: set[str]) -> Iterator[str]:
    """The defaults that bound the search for the cheapest design."""
    first = grid.solved[0]
    limits = ["min_clusters"] + ["max_runs"] * any(map(varies_runs, grid.solved))
    usual = [name for name in limits if name not in {*grid.given, *varied}]
    if usual:
        yield f"Search limits: {'; '.join(f'{label(name)} {getattr(first, name)}' for name in usual)}."


def _derived(grid: Grid) -> Iterator[str]:
    """Assumed and measured values, as ranges where they follow the cell."""
    assumed: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    measured: dict[tuple[str, str], list[float]] = defaultdict(list)
    for request in grid.solved:
        values = resolved_values(request, fill(request))
        for name in assumed_names(request):
            key = name, input_name(request, name), assumption_rule(request, name)
            assumed[key] += _ends(values[name])
        for name in measured_names(request):
            measured[name, input_name(request, name)] += _ends(values.get(name, getattr(request, name)))
    if assumed:
        parts = (f"{words} {_span(name, ends)} ({rule})" for (name, words, rule), ends in assumed.items())
        yield f"Assumed: {'; '.join(parts)}."
    if (pilot := grid.given.get("pilot")) is not None:
        assurance = _span("assurance", [end for request in grid.solved for end in _ends(request.assurance)])
        found = "; ".join(f"{words} {_span(name, ends)}" for (name, words), ends in measured.items())
        yield (
            f"Measured in a pilot ({show('pilot', pilot)}), allowing for its noise with assurance {assurance}: "
            f"{found or 'nothing that was not given'}."
        )


def _ends(values: object) -> list[float]:
    array = np.asarray(values, float)
    return [float(array.min()), float(array.max())]


def _span(name: str, values: list[float]) -> str:
    low, high = (show(name, end, digits=3) for end in _ends(values))
    return low if low == high else f"{low} to {high} by cell"


def warnings_on(solved: Sequence[Request]) -> Iterator[str]:
    """Each kind once. Cells that were solved apart may word the same warning with different numbers."""
    kinds: dict[str, list[str]] = defaultdict(list)
    for request in solved:
        for note in notes_on(request):
            kinds[re.sub(r"\d[\d.,]*", "", note)].append(note)
    for notes in kinds.values():
        everywhere = len(notes) == len(solved) and len(set(notes)) == 1
        yield f"Note: {notes[0]}" if everywhere else f"Note, for some cells: {notes[0]}"
