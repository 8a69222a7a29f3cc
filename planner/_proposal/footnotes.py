"""What a table must say to stand alone: its test, its fixed inputs, its assumptions and its warnings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from .._inputs.assumed import assumed_names, fill, measured_names, resolved_values
from .._inputs.building import build, varies_runs
from .._inputs.catalog import INPUTS
from .._inputs.request import MARGIN_GOALS, Guide, Request
from .._planning.grid import Grid, is_out_of_reach
from .._planning.notes import notes_on
from .._planning.phrases import level_phrase, name_of_test, test_phrase
from .._wording.numbers import label, listed, percent, show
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


def footnotes_of(grid: Grid, guide: Guide) -> Iterator[str]:
    varied = {axis.name for axis in (grid.rows, grid.columns) if axis}
    requests = grid.solved or _unanswered(grid, guide)
    if not requests:
        return
    yield " ".join(_analysis(requests, varied))
    yield _design(grid, requests, varied)
    if grid.question == "cheapest":
        yield from _search_limits(requests, varied)
    yield from _derived(requests, with_values=bool(grid.solved))
    yield from warnings_on(grid.solved)


def _unanswered(grid: Grid, guide: Guide) -> Sequence[Request]:
    """Even a table of dashes rests on a test and on assumptions: those of its last cell out of reach."""
    axes = [axis for axis in (grid.rows, grid.columns) if axis]
    places = [place for place, why in np.ndenumerate(grid.reasons) if is_out_of_reach(str(why))]
    cells = (
        {name: values[index] for (name, values), index in zip(axes, place, strict=False)}
        for place in places[-1:]
    )
    return [build(grid.question, grid.given | cell, guide) for cell in cells]


def _analysis(requests: Sequence[Request], varied: set[str]) -> Iterator[str]:
    first = requests[0]
    yield from dict.fromkeys(_GOALS[each.goal] for each in requests if each.goal in _GOALS)
    choices = [name for name in sorted(varied) if not INPUTS[name].numeric]
    clustered, repeats = _has_clusters_and_runs(requests)
    methods = defaultdict(list)
    for request in requests:
        # A chosen test or method names itself.
        where = [
            f"{name} is {show(name, getattr(request, name))}"
            for name in choices
            if name not in ("test", "method")
        ]
        methods[_method(request, varied, clustered, repeats)].append(listed(where) if where else "")
    described = [
        f"where {listed(dict.fromkeys(places), 'or')}, {method}" if len(methods) > 1 and places[0] else method
        for method, places in methods.items()
    ]
    yield f"Analysis: {'; '.join(described)}."
    if first.question != "interval" and "target_power" not in varied:
        yield f"Target {'chance' if first.goal == 'best' else 'power'}: {percent(first.target_power, 6)}."


def _has_clusters_and_runs(requests: Sequence[Request]) -> tuple[bool, bool]:
    return any(each.clustered for each in requests), any(each.repeats for each in requests)


def _method(request: Request, varied: set[str], clustered: bool, repeats: bool) -> str:
    if request.question == "interval":
        level = "1 - alpha" if "alpha" in varied else percent(1 - request.alpha, 6)
        return f"{test_phrase(request)}, at {level} confidence"
    if request.goal == "best":
        return test_phrase(request)
    test = name_of_test(request.test, request.paired, clustered, repeats, request.goal)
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


def _design(grid: Grid, requests: Sequence[Request], varied: set[str]) -> str:
    first = requests[0]
    values = {name: value for name, value in grid.given.items() if name not in _IN_ANALYSIS}
    if any(request.goal in MARGIN_GOALS for request in requests) and "gap" not in varied:
        values.setdefault("gap", 0.0)
    if first.goal == "best" and "models" not in varied:
        values.setdefault("models", first.models)
    stated = [f"{input_name(first, name)} {show(name, value, grid.graded)}" for name, value in values.items()]
    design = ["graded scores" if grid.graded else "pass/fail scores"]
    if first.question != "interval" and "paired" not in varied:
        design.append(
            "the systems answer the same items" if first.paired else "each system has its own items"
        )
    clustered, repeats = _has_clusters_and_runs(requests)
    if not clustered:
        design.append("independent items")
    if not repeats and "runs" not in values:
        design.append("one run each")
    return f"Design: {'; '.join(design)}." + (f" Fixed: {'; '.join(stated)}." if stated else "")


def _search_limits(requests: Sequence[Request], varied: set[str]) -> Iterator[str]:
    """The defaults that bound the search for the cheapest design."""
    first = requests[0]
    limits = ["min_clusters"] + ["max_runs"] * any(map(varies_runs, requests))
    usual = [name for name in limits if name not in {*first.given, *varied}]
    if usual:
        stated = "; ".join(f"{label(name)} {getattr(first, name)}" for name in usual)
        yield f"Search limits: {stated}."


def _derived(requests: Sequence[Request], with_values: bool) -> Iterator[str]:
    """Assumed and measured values, as ranges where they follow the cell."""
    assumed: dict[tuple[str, str, str], list[float]] = defaultdict(list)
    measured: dict[tuple[str, str], list[float]] = defaultdict(list)
    for request in requests:
        values = vars(request) | resolved_values(request, fill(request)) if with_values else {}
        for name in assumed_names(request):
            key = name, input_name(request, name), assumption_rule(request, name)
            matters = name != "accuracy" or request.discordance is None
            assumed[key] += _ends(values[name]) if with_values and matters else []
        for name in measured_names(request):
            measured[name, input_name(request, name)] += _ends(values[name]) if with_values else []
    if assumed:
        parts = (f"{words}{_span(name, ends)} ({rule})" for (name, words, rule), ends in assumed.items())
        yield f"Assumed: {'; '.join(parts)}."
    if (pilot := requests[0].pilot) is not None:
        assurance = _span("assurance", [end for request in requests for end in _ends(request.assurance)])
        found = "; ".join(f"{words}{_span(name, ends)}" for (name, words), ends in measured.items())
        yield (
            f"Measured in a pilot ({show('pilot', pilot)}), allowing for its noise "
            f"with assurance{assurance}: {found or 'nothing that was not given'}."
        )


def _ends(values: object) -> list[float]:
    array = np.asarray(values, float)
    return [float(array.min()), float(array.max())]


def _span(name: str, values: list[float]) -> str:
    """With the space that precedes it."""
    if not values:
        return ""
    low, high = (show(name, end, digits=3) for end in _ends(values))
    return f" {low}" if low == high else f" {low} to {high} by cell"


def warnings_on(solved: Sequence[Request]) -> Iterator[str]:
    # As arrays, cells that were solved alone are worded as part of a table, and so repeat exactly.
    counts = Counter(note for each in solved for note in notes_on(each.but(items=np.atleast_1d(each.items))))
    for note, count in counts.items():
        is_general = count == len(solved) or note.startswith("Some")
        yield f"Note: {note}" if is_general else f"Note, for some cells: {note}"
