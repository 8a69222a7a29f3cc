"""The things that sentences mention, as plain data that prints as a phrase."""

from typing import Any, Literal, NamedTuple, TypeAlias

from .._catalog.declaration import Scheme
from .._engine.decision import MARGIN_GOALS
from .numbers import chance, counted, label, money, number, percent, points, show, smallest_gap

Source: TypeAlias = Literal["given", "measured", "assumed", "default", "solved", "example"]
HOLM = "by Holm's method, planned at Bonferroni's level; power is for each one"
INTERVALS = {"wilson": "Wilson's interval", "exact": "the Clopper-Pearson interval", "t": "the t interval"}
_SCHEMES = {
    "strata": ", weighted over the strata",
    "prompts": ", with both items and prompts as random effects",
    "judge": ", sharpened by the judge's scores (PPI++)",
}


class Size(NamedTuple):
    items: int
    clusters: int
    cluster_size: float  # as asked for; whole items can make the true mean a little more
    runs: int
    per_system: bool  # each system has this many items of its own
    looks: int = 1
    prompts: int = 1
    judged: int | None = None
    strata: int = 0

    @property
    def has_clusters(self) -> bool:
        return self.clusters < self.items

    @property
    def just_items(self) -> str:
        return (
            counted(self.items, "labelled item" if self.judged else "item") + " per system" * self.per_system
        )

    @property
    def as_clusters(self) -> str:
        return f"{self.clusters:,} clusters of {number(self.cluster_size)} ({self.just_items})"

    @property
    def as_subject(self) -> str:
        return str(self) + self.comma

    @property
    def comma(self) -> str:
        """Closes the `extras` in the middle of a sentence."""
        return "," * bool(self.runs > 1 or self.prompts > 1 or self.judged)

    def __str__(self) -> str:
        """Such as "200 items in 40 clusters of 5, with 3 runs per item"."""
        text = self.just_items
        if self.has_clusters:
            text += f" in {number(self.clusters)} clusters of {number(self.items / self.clusters)}"
        return text + self.extras

    @property
    def extras(self) -> str:
        text = f" across {self.strata} strata" * (self.strata > 1)
        text += f", of {self.judged:,} judged" if self.judged else ""
        text += f", under {self.prompts:,} prompts" * (self.prompts > 1)
        return text + (f", with {number(self.runs)} runs per item" if self.runs > 1 else "")


class Aim(NamedTuple):
    goal: str
    gap: float
    margin: float | None
    models: int
    graded: bool
    gap_is_smallest: bool  # it was solved for

    @property
    def gap_words(self) -> str:
        return (
            smallest_gap(self.gap, self.graded) if self.gap_is_smallest else points(self.gap, self.graded, 4)
        )

    def __str__(self) -> str:
        """What the eval is to do, such as "resolve a gap of 10 points"."""
        if self.margin is not None:
            margin = points(self.margin, self.graded)
            if self.goal == "equivalence":
                return f"show that the two systems are within {margin} of each other"
            return f"show that the candidate is no more than {margin} worse"
        if self.goal == "best":
            return f"put the best of {self.models} systems on top when it leads by {self.gap_words}"
        return f"resolve a gap of {self.gap_words}"


class Chance(NamedTuple):
    power: float
    target_power: float
    of_ranking: bool  # of topping the table, which is not the power of a test

    @property
    def resolves(self) -> bool:
        return self.power >= self.target_power

    @property
    def target(self) -> str:
        return percent(self.target_power, 6)

    def __str__(self) -> str:
        text = chance(self.power, self.target_power)
        return f"a chance of {text}" if self.of_ranking else f"{text} power"


class Test(NamedTuple):
    test: str
    goal: str
    paired: bool
    clustered: bool
    repeats: bool
    scheme: Scheme = "plain"

    def __str__(self) -> str:
        if self.goal == "best":
            return f"a ranking by {'weighted' if self.scheme == 'strata' else 'mean'} score, with no test"
        if self.test == "permutation":
            return "a paired permutation test" + " that swaps whole clusters" * self.clustered
        if self.test in ("t", "normal"):
            name = f"a {'paired' if self.paired else 'two-sample'} {'t' if self.test == 't' else 'z'} test"
            name += " on each item's mean over its runs" * self.repeats
            return name + " with cluster-jackknife errors" * self.clustered + _SCHEMES.get(self.scheme, "")
        if self.goal in MARGIN_GOALS:
            return "Tango's score test"
        if self.paired:
            return "McNemar's " + (
                "chi-square test without correction" if self.test == "score" else f"{self.test} test"
            )
        return "Fisher's exact test" if self.test == "exact" else "the pooled two-proportion z test"


class Level(NamedTuple):
    goal: str
    alpha: float
    sides: int
    tail: float
    comparison_count: float

    def __str__(self) -> str:
        """Such as "two-sided at alpha 5%"."""
        if self.goal in MARGIN_GOALS:
            each = "each side" if self.goal == "equivalence" else "one-sided"
            text = f"{each} at {percent(self.tail)} against the margin"
        else:
            text = f"{'two' if self.sides == 2 else 'one'}-sided at alpha {percent(self.alpha)}"
        if self.comparison_count > 1:
            count = number(self.comparison_count)
            text += f", split over {count} comparisons ({HOLM})"
        return text


class Result(NamedTuple):
    """The bare answer to a question, such as "152 items"."""

    quantity: str  # items, runs, clusters, gap, cost or half_width
    value: float | None  # None if out of reach
    graded: bool = False

    def __str__(self) -> str:
        if self.value is None:
            return "out of reach"
        match self.quantity:
            case "half_width":
                return "±" + points(self.value, self.graded, 2)
            case "gap":
                return smallest_gap(self.value, self.graded)
            case "cost":
                return money(self.value)
        return counted(self.value, self.quantity.removesuffix("s"))


class CostPart(NamedTuple):
    unit: str  # such as item, cluster or run
    units: int
    price: float
    is_mean: bool = False  # of prices that differ

    def __str__(self) -> str:
        return f"{counted(self.units, self.unit)} at {money(self.price)}" + " on average" * self.is_mean


class PilotName(NamedTuple):
    baseline: str
    candidate: str
    items: int
    systems: int

    def __str__(self) -> str:
        return show("pilot", self)


class Stated(NamedTuple):
    """An input in use."""

    name: str
    value: Any
    source: Source | Literal["forced"]  # a measured value that had to give way to given ones
    graded: bool
    estimate: float | None = None  # the pilot's own, if it has one

    @property
    def value_words(self) -> str:
        if self.source not in ("assumed", "measured", "forced"):
            return show(self.name, self.value, self.graded)
        words = show(self.name, self.value, self.graded, 3)
        estimate = words if self.estimate is None else show(self.name, self.estimate, self.graded, 3)
        return words if estimate == words else f"{words} (measured as {estimate})"

    def __str__(self) -> str:
        return f"{label(self.name)} {self.value_words}"


class Subject(NamedTuple):
    """What decides the full name of an input."""

    paired: bool
    one_score: bool

    def name_of(self, name: str) -> str:
        """People confuse the two ICCs, so a document always says which it means."""
        if name == "icc":
            return f"ICC of the {'differences' if self.paired else 'scores'}"
        return "baseline accuracy" if name == "accuracy" and not self.one_score else label(name)


class UsualRange(NamedTuple):
    """An assumed input at both ends of its usual range, with the answer at each."""

    name: str
    low: float
    high: float
    at_low: Result | Chance
    at_high: Result | Chance

    def __str__(self) -> str:
        low, high = (show(self.name, value, digits=2) for value in (self.low, self.high))
        if low == high:
            return "The other inputs leave it next to no room to differ."
        if str(self.at_low) == str(self.at_high):
            return f"Across its usual range, {low} to {high}, the answer stays {self.at_low}."
        ends = f"from {self.at_low} at {low} to {self.at_high} at {high}"
        return f"Across its usual range, the answer goes {ends}."


class Batch(NamedTuple):
    """One look of a schedule."""

    items: int  # in all, by then
    clusters: int
    success_z: float
    futility_z: float
    ends_if_real: float  # the chance that it is the last, if the gap is as planned
    ends_if_none: float
