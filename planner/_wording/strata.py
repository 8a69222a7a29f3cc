"""Words about the strata of a plan."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from .._catalog import INPUTS
from .bad_values import nearest
from .finding import Finding, Sentence
from .names import KEYWORDS, LABELS, Names, capitalised
from .numbers import chance, counted, label, listed, money, percent, points, show, some_of
from .terms import Aim, Chance, Result, Size, Source


def _key(names: Names, name: str) -> str:
    """A stratum's own value has no flag."""
    return label(name) if names is LABELS else name


# Errors


@Sentence
def not_weights(names: Names, name: str, shown: str) -> str:
    example = "{'billing': 0.6, 'legal': 0.4}" if names is KEYWORDS else "billing=60%,legal=40%"
    return f"{names.lead(name)} is {shown}, but must give each stratum and its weight, such as {example}."


@Sentence
def too_many_strata(names: Names, name: str, count: int, most: int) -> str:
    return f"{names.lead(name)} has {count:,} strata, past the limit of {most}. Merge the small ones."


@Sentence
def bad_stratum_name(names: Names, name: str, stratum: str) -> str:
    if not stratum:
        return f"{names.lead(name)} has a stratum with no name. Give it one."
    return f"{names.lead(name)} gives {stratum!r} twice. Keep one."


@Sentence
def bad_weight(names: Names, name: str, stratum: str, shown: str, zero_allowed: bool) -> str:
    return (
        f"In {names.of(name)}, the weight of {stratum!r} is {shown}, but must be a number "
        f"{'of 0 or more' if zero_allowed else 'above 0'}: how much it counts in the overall score."
    )


@Sentence
def no_weight(names: Names, name: str) -> str:
    return f"In {names.of(name)}, every weight is 0. Give at least one stratum a weight above 0."


@Sentence
def weight_in_doubt(names: Names, name: str, stratum: str) -> str:
    return f"In {names.of(name)}, the 1 for {stratum!r} could mean two things. Write 1% or 100%."


@Sentence
def in_stratum(names: Names, stratum: str, problem: Finding) -> str:
    return f"In stratum {stratum!r}: {problem.text(names)}"


@Sentence
def not_by_stratum(names: Names, name: str, allowed: Sequence[str]) -> str:
    if name in INPUTS:
        return f"a stratum has no {name!r} of its own. Give {names.of(name)} once, for all of them."
    return f"a stratum has no {name!r} of its own. {nearest(name, ('weight', *allowed))}"


@Sentence
def gap_without_strata(names: Names) -> str:
    return f"{names.lead('stratum_gap')} needs {names.of('strata')}. Give them too, or leave it out."


@Sentence
def nothing_allocated(names: Names) -> str:
    return f"This plan has no strata, so it has no allocation to save. Give {names.of('strata')}."


@Sentence
def not_in_pilot(names: Names, stratum: str, measured: Sequence[str], spread: str) -> str:
    return (
        f"{names.lead('strata')} names {stratum!r}, but the pilot has {some_of(measured)}. "
        f"Correct the name; or, if that stratum is new, give it its own {_key(names, spread)}."
    )


@Sentence
def spread_missing(names: Names, stratum: str, spread: str) -> str:
    return (
        f"Stratum {stratum!r} has no {_key(names, spread)}. Give it one, "
        f"or give {names.of(spread)} for all that have none."
    )


@Sentence
def too_few(names: Names, count: int, strata: int, least: int, clustered: bool) -> str:
    unit = "clusters" if clustered else "items"
    return (
        f"{count:,} {unit} are too few for {strata} strata, which need at least {least} each. "
        f"Use {least * strata:,} or more, or merge strata."
    )


@Sentence
def no_price(names: Names, stratum: str) -> str:
    return (
        f"Stratum {stratum!r} costs nothing and others do, so it would get every item. "
        f"Give it a {_key(names, 'cost_per_item')}, "
        f"or give {names.of('cost_per_item')} for all that have none."
    )


@Sentence
def no_room(names: Names, gap: float, most: float) -> str:
    return (
        f"{names.lead('gap')} is {points(gap)}, but the strata's accuracies and discordances leave room for "
        f"{points(most)} at most, once weighted. Plan for a smaller gap, or correct them."
    )


@Sentence
def no_room_alone(names: Names, stratum: str, gap: float, most: float) -> str:
    return (
        f"{names.lead('stratum_gap')} is {points(gap)}, "
        f"but the accuracy and discordance of stratum {stratum!r} "
        f"allow a gap of {points(most)} at most. Lower it, or correct them."
    )


@Sentence
def out_of_reach_alone(names: Names, size: Size, gap: float, graded: bool) -> str:
    return f"Even {size.as_subject} cannot resolve {points(gap, graded)} in each stratum."


# The verdict


class Allotment(NamedTuple):
    stratum: str
    weight: float
    items: int
    clusters: int
    spread: float  # the value of the input that sets its variance
    source: Source
    half_width: float  # of its own gap
    cost: float
    power: float | None  # for `stratum_gap`


class Allocation(NamedTuple):
    strata: tuple[Allotment, ...]
    spread_input: str
    graded: bool
    stratum_gap: float | None
    target_power: float
    per_system: bool

    def columns(self) -> dict[str, list[tuple[str, float | None]]]:
        """Each cell's text, and its number."""
        rows, graded = self.strata, self.graded
        columns: dict[str, list[tuple[str, float | None]]] = {
            "Stratum": [(row.stratum, None) for row in rows],
            "Weight": [(percent(row.weight), row.weight) for row in rows],
            "Items" + " per system" * self.per_system: [(f"{row.items:,}", row.items) for row in rows],
        }
        if any(row.clusters < row.items for row in rows):
            columns["Clusters"] = [(f"{row.clusters:,}", row.clusters) for row in rows]
        if any(row.cost for row in rows):
            columns["Cost"] = [(money(row.cost), row.cost) for row in rows]
        columns["Error bar"] = [(f"±{points(row.half_width, graded, 2)}", None) for row in rows]
        if self.stratum_gap is not None:
            columns[f"Power for {points(self.stratum_gap, graded)}"] = [
                (chance(row.power or 0.0, self.target_power), row.power) for row in rows
            ]
        columns[capitalised(label(self.spread_input))] = [
            (f"{show(self.spread_input, row.spread, graded, 3)} {row.source}", None) for row in rows
        ]
        return columns

    @property
    def rows(self) -> list[tuple[str, ...]]:
        """With the header first."""
        return list(
            zip(
                *([name, *(text for text, _ in cells)] for name, cells in self.columns().items()), strict=True
            )
        )

    @property
    def footnote(self) -> str:
        family = " Power allows for testing every stratum." * (self.stratum_gap is not None)
        what = (
            "clusters, with all their items,"
            if any(row.clusters < row.items for row in self.strata)
            else "items"
        )
        return f"Draw each stratum's {what} at random. The error bar is on that stratum's own gap.{family}"

    def html(self) -> str:
        header, *rows = self.rows
        head = "".join(f"<th>{escape(name)}</th>" for name in header)
        body = "".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows)
        return f'<table class="schedule"><tr>{head}</tr>{body}</table><p>{escape(self.footnote)}</p>'


@Sentence
def allocation(names: Names, allocation: Allocation) -> str:
    rows = allocation.rows
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows)
    return "\n".join([*lines, allocation.footnote])


@Sentence
def strata_fall_short(names: Names, size: Size, aim: Aim, chance: Chance, gap: float) -> str:
    return (
        f"No: {size.as_subject} cannot resolve {points(gap, aim.graded)} in each stratum, "
        f"though they can {aim} overall, with {chance}."
    )


@Sentence
def strata_not_resolved(names: Names, gap: float, graded: bool, items: int, without: Result | Chance) -> str:
    return (
        f"This design does not resolve {points(gap, graded)} in each stratum, which takes {items:,} items. "
        "Aiming at it draws items from the overall aim: "
        f"without {names.of('stratum_gap')} the answer is {without}."
    )


@Sentence
def to_add(names: Names, has: int, more: Mapping[str, int]) -> str:
    parts = [f"{count:,} in {name}" for name, count in more.items()]
    return f"Your set has {counted(has, 'item')} today. " + (
        f"Add {listed(parts)}." if parts else "You need no more."
    )


@Sentence
def strata_set_the_size(names: Names, gap: float, graded: bool, without: int, cost: float) -> str:
    return (
        f"This also resolves {points(gap, graded)} in each stratum. "
        f"The overall aim alone takes {counted(without, 'item')}{f', for {money(cost)}' * bool(cost)}."
    )


@Sentence
def next_items(names: Names, items: Mapping[str, int], weights_are_shares: bool) -> str:
    order = sorted(items, key=lambda name: -items[name])
    basis = (
        f" That weights each stratum by its share of the pilot; give {names.of('strata')} for other weights."
    )
    return (
        f"If you add just {sum(items.values())} items to the pilot's, put "
        f"{listed(f'{items[name]} in {name}' for name in order)}.{basis * weights_are_shares}"
    )


@Sentence
def weights_rescaled(names: Names, total: float) -> str:
    return f"The weights add up to {percent(total)}, and were rescaled to 100%."


@Sentence
def pilot_strata_left_out(names: Names, strata: Sequence[str]) -> str:
    return f"The pilot also has {some_of(strata)}. With no weight, that is left out of the plan."


@Sentence
def all_have_their_own(names: Names, name: str) -> str:
    return f"{names.lead(name)} had no effect, because every stratum has its own."


@Sentence
def gap_falls_unevenly(names: Names) -> str:
    return "Some strata have no room for the whole gap, so the plan takes it to be larger in the others."


@Sentence
def thin_strata(names: Names, few: int, graded: bool) -> str:
    seen = "clusters" if graded else "clusters or disagreements"
    return (
        f"Much of the noise comes from strata with under {few} {seen}, so the power is rough. "
        "Merge small strata, or check it with a simulation."
    )


@Sentence
def will_allocate(
    names: Names, own: Mapping[str, Mapping[str, float]], gap: float | None, graded: bool
) -> str:
    floor = "" if gap is None else f", and at least enough to resolve {points(gap, graded)} by itself"
    values = [
        f"{stratum}: {listed(f'{label(name)} {show(name, value, graded)}' for name, value in values.items())}"
        for stratum, values in own.items()
        if values
    ]
    return (
        "Each stratum gets items in proportion to its weight × √(variance / cost), "
        f"which is Neyman's allocation{floor}."
        + f" Some have values of their own ({'; '.join(values)})."
        * bool(values)
    )
