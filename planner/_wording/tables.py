"""Tables: errors about their axes, their captions, and the footnotes that let one stand alone."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .._engine.decision import MARGIN_GOALS
from .finding import Finding, Sentence
from .names import Names, capitalised
from .numbers import label, listed, percent, show
from .terms import HOLM, INTERVALS, Level, PilotName, Subject, Test

_GOALS = {
    "non-inferiority": "Goal: to show that the candidate trails by less than the margin, if at all.",
    "equivalence": "Goal: to show that the two systems are within the margin of each other.",
    "best": "Goal: that the best system, ahead of all others by the gap, has the top score.",
}


class Spread(NamedTuple):
    """An assumed or measured input, across the cells."""

    name: str
    subject: Subject
    ends: tuple[float, float] | None  # None where its value is of no interest
    rule: Finding | None = None

    def words(self, names: Names) -> str:
        rule = "" if self.rule is None else f" ({self.rule.text(names)})"
        return self.subject.name_of(self.name) + _span(self.name, self.ends) + rule


def _span(name: str, ends: tuple[float, float] | None) -> str:
    """With the space that precedes it."""
    if ends is None:
        return ""
    low, high = (show(name, end, digits=3) for end in ends)
    return f" {low}" if low == high else f" {low} to {high} by cell"


def unit_words(graded: bool) -> str:
    return "score units" if graded else "points"


def quantity_words(quantity: str, graded: bool, per_system: bool, ranks: bool, has_budget: bool) -> str:
    power, each = "Chance that the best system ranks first" if ranks else "Power", " per system" * per_system
    return {
        "power": power + " within the budget" * has_budget,
        "items": f"Items needed{each}",
        "runs": "Runs needed per item",
        "prompts": "Prompts needed",
        "clusters": f"Clusters needed{each}",
        "gap": f"Smallest detectable gap ({unit_words(graded)})",
        "cost": "Least cost",
        "half_width": f"Error bar (± {unit_words(graded)})",
    }[quantity]


def caption(title: str, subject: str, axes: Sequence[str]) -> str:
    text = f"{subject}, by {listed(map(label, axes))}"
    return f"{title}: {text[0].lower()}{text[1:]}" if title.strip() else text


# Errors


@Sentence
def not_an_axis(names: Names, side: str) -> str:
    return f"{side} must name one input with its values, such as {{'gap': [0.02, 0.05, 0.10]}}."


@Sentence
def cannot_vary(names: Names, name: str) -> str:
    return f"{names.lead(name)} cannot vary across a table. Choose a number or a choice, such as gap."


@Sentence
def not_a_list(names: Names, name: str, found: str) -> str:
    return f"The values of {name} must be a list, such as [0.02, 0.05]; not {found}."


@Sentence
def no_values(names: Names, side: str, name: str) -> str:
    return f"{names.lead(side)} lists no values of {names.of(name)}. Give at least one."


@Sentence
def no_usual_axis(names: Names) -> str:
    return (
        f"Every usual axis is already a fixed input. Name the {names.of('rows')}, such as runs of 1, 3 and 5."
    )


@Sentence
def too_many_cells(names: Names, limit: int) -> str:
    return f"The table would have more than the limit of {limit:,} cells. Use fewer values."


@Sentence
def on_both_axes(names: Names, name: str) -> str:
    return f"{names.lead(name)} is on both the rows and the columns. Choose two different inputs."


@Sentence
def axis_is_fixed(names: Names, name: str) -> str:
    return f"{names.lead(name)} is both an axis of the table and a fixed input. Give it once."


@Sentence
def cannot_tabulate(names: Names, planned: str, question: str) -> str:
    return (
        f"A plan for {planned!r} cannot be tabulated as {question!r}: inputs mean different "
        "things for one system's error bar and for a comparison. Make the table from its own inputs."
    )


@Sentence
def nothing_to_vary(names: Names, name: str) -> str:
    return f"The plan has no {label(name)} to vary. List the values of {names.of(name)} that you want."


# Footnotes


@Sentence
def dash(names: Names, letter: str, reason: Finding, out_of_reach: bool) -> str:
    why = reason.text(names).rstrip(".")
    return f"({letter}) {capitalised(why) if out_of_reach else f'No answer: {why}'}."


@Sentence
def own_cell(names: Names, place: Mapping[str, str]) -> str:
    return f"The plan's own cell: {', '.join(f'{label(name)} {value}' for name, value in place.items())}."


@Sentence
def left_out(names: Names, inputs: Sequence[str]) -> str:
    return f"Left out from the plan, since this table does not take it: {listed(map(label, inputs))}."


@Sentence
def one_row_each(names: Names) -> str:
    return "One row for each answer in the table above, under the same tests and assumptions."


@Sentence
def interval_method(names: Names, method: str, confidence: float | None, sides: int) -> str:
    level = "1 - alpha" if confidence is None else percent(confidence, 6)
    return f"{INTERVALS[method]}, {'one-sided ' * (sides == 1)}at {level} confidence"


@Sentence
def test_method(names: Names, test: Test, level: Level | None) -> str:
    return str(test) if level is None else f"{test}, {level}"


@Sentence
def for_plain_designs(names: Names, method: Finding) -> str:
    return f"for independent items run once, {method.text(names)}"


@Sentence
def test_by_rule(
    names: Names, test: Test, alpha: float | None, sides: int, against_baseline: bool | None
) -> str:
    """The level differs by cell. `against_baseline` is None with only two systems."""
    at = "alpha" if alpha is None else f"alpha {percent(alpha)}"
    level = f"{'two' if sides == 2 else 'one'}-sided at {at}"
    if test.goal in MARGIN_GOALS:
        level = f"one-sided at {'half of ' * (sides == 2)}{at} against each margin tested"
    if against_baseline is not None:
        among = "the comparisons with the baseline" if against_baseline else "all pairs"
        level += f", split over {among} ({HOLM})"
    return f"{test}, {level}"


@Sentence
def analysis(
    names: Names,
    goals: Sequence[str],
    methods: Sequence[tuple[Finding, Mapping[str, Any]]],
    target: float | None,
    ranks: bool,
) -> str:
    """Each method comes with the choices of the cells that it is for."""
    places: dict[str, list[str]] = {}
    for method, choices in methods:
        where = [f"{names.of(name)} is {show(name, value)}" for name, value in choices.items()]
        places.setdefault(method.text(names), []).append(listed(where) if where else "")
    described = [
        f"where {listed(dict.fromkeys(cells), 'or')}, {method}" if len(places) > 1 and cells[0] else method
        for method, cells in places.items()
    ]
    aim = [] if target is None else [f"Target {'chance' if ranks else 'power'}: {percent(target, 6)}."]
    return " ".join(
        [*(_GOALS[goal] for goal in goals if goal in _GOALS), f"Analysis: {'; '.join(described)}.", *aim]
    )


@Sentence
def design(
    names: Names,
    subject: Subject,
    graded: bool,
    says_pairing: bool,
    independent: bool,
    run_once: bool,
    fixed: Mapping[str, Any],
) -> str:
    parts = ["graded scores" if graded else "pass/fail scores"]
    pairing = "the systems answer the same items" if subject.paired else "each system has its own items"
    parts += [pairing] * says_pairing + ["independent items"] * independent + ["one run each"] * run_once
    stated = "; ".join(
        f"{subject.name_of(name)} {show(name, value, graded)}" for name, value in fixed.items()
    )
    return f"Design: {'; '.join(parts)}." + (f" Fixed: {stated}." if stated else "")


@Sentence
def search_limits(names: Names, limits: Mapping[str, int]) -> str:
    return f"Search limits: {'; '.join(f'{label(name)} {value}' for name, value in limits.items())}."


@Sentence
def assumed(names: Names, inputs: Sequence[Spread]) -> str:
    return f"Assumed: {'; '.join(each.words(names) for each in inputs)}."


@Sentence
def measured(names: Names, pilot: PilotName, assurance: tuple[float, float], inputs: Sequence[Spread]) -> str:
    found = "; ".join(each.words(names) for each in inputs) or "nothing that was not given"
    return (
        f"Measured in a pilot ({pilot}), allowing for its noise "
        f"with assurance{_span('assurance', assurance)}: {found}."
    )


@Sentence
def note(names: Names, note: Finding, for_some_cells: bool = False) -> str:
    return f"Note{', for some cells' * for_some_cells}: {note.text(names)}"
