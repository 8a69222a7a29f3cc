"""What to decide from a comparison, and what a release gate says."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .finding import Sentence
from .names import Names
from .numbers import counted, listed, money, percent, points, smallest_gap, some_of

_MOST_NAMED = 4


def rounded_gap(gap: float, graded: bool) -> str:
    """As the tables show it, unless that would be 0."""
    return points(gap, graded, 2) if graded or abs(gap) < 5e-4 else points(round(gap, 3))


class Gap(NamedTuple):
    """One system's lead, with good news positive."""

    gain: float
    low: float | None
    high: float | None
    graded: bool

    @property
    def size(self) -> str:
        return rounded_gap(abs(self.gain), self.graded)

    def span(self, less: str = "behind", more: str = "ahead") -> str:
        if self.low is None or self.high is None:
            return "too few items for an interval"
        if self.low * self.high > 0:
            low, high = sorted((abs(self.low), abs(self.high)))
            return f"plausibly {rounded_gap(low, self.graded).split()[0]} to {rounded_gap(high, self.graded)}"
        return (
            f"plausibly from {rounded_gap(-self.low + 0.0, self.graded)} {less} to "
            f"{rounded_gap(self.high, self.graded)} {more}"
        )

    def __str__(self) -> str:
        return f"{placed(self.gain, self.graded)} ({self.span()})"


class Growth(NamedTuple):
    """What to add to an eval."""

    items: int
    noun: str = "item"
    how: str = ""
    prompts: int = 0

    def __str__(self) -> str:
        counts = {"prompt": self.prompts, self.noun: self.items}
        return listed(counted(count, f"more {noun}") for noun, count in counts.items() if count) + self.how


class More(NamedTuple):
    growth: Growth
    gain: float  # the true one, for which that many would do
    graded: bool
    is_planned: bool

    @property
    def items(self) -> int | None:
        return self.growth.items or None

    def __str__(self) -> str:
        size = rounded_gap(abs(self.gain), self.graded)
        if self.gain == 0:
            case = "if the two are truly equal"
        else:
            case = (
                f"whether there is a gap of {size}"
                if self.is_planned
                else f"if the true gap is the {size} seen here"
            )
        return (
            "More items cannot average away how the gap may move with the prompt. "
            * bool(self.growth.prompts)
            + f"About {self.growth} would "
            f"tell{' ' if self.is_planned and self.gain else ', '}{case}."
        )


def some(systems: Sequence[str]) -> str:
    rest = len(systems) - _MOST_NAMED
    return listed([*systems[:_MOST_NAMED], counted(rest, "other")] if rest > 1 else systems)


# Direction


@Sentence
def which_way(names: Names, score: str, what: str) -> str:
    return (
        f"{what} depends on which way is good, and {score!r} sounds like something bad. "
        f"Give {names.option('lower_is_better', True)}; or {names.option('lower_is_better', False)} "
        "if higher is better."
    )


@Sentence
def direction_overruled(names: Names, score: str, lower: bool) -> str:
    return (
        f"The files say otherwise of {score!r}, but {'lower' if lower else 'higher'} is taken as "
        "better, as you asked."
    )


@Sentence
def direction_taken(names: Names, lower: bool, source: str, advise: bool = True) -> str:
    if source == "assumed" and not advise:
        return "Higher scores were taken as better."
    if source == "assumed":
        return f"Higher scores were taken as better; if not, give {names.option('lower_is_better', True)}."
    return (
        f"{'Lower' if lower else 'Higher'} scores are better{', as the files state' * (source == 'stated')}."
    )


def _say_which_way(names: Names) -> str:
    return (
        f"To go on as it is, say which way is good: {names.option('lower_is_better', True)} or "
        f"{names.option('lower_is_better', False)}."
    )


@Sentence
def unlike_the_plan(names: Names, system: str, score: str, seen: float, expected: float, lower: bool) -> str:
    return (
        f"Check the plan and the score first: the plan expected about {percent(expected)}, with "
        f"{'lower' if lower else 'higher'} as better, but {system} has {percent(seen)}"
        f"{f' on {score!r}' * bool(score)}. If this is another eval's plan, or the score counts the "
        f"opposite, a worse system would look better. {_say_which_way(names)}"
    )


@Sentence
def all_under_chance(names: Names, best: float) -> str:
    return (
        f"Check the positive class first: no AUC here is above {best:.3f}, and chance is 0.5. A higher "
        "prediction seems to mean the other class, and then a worse system would look better. Name that "
        f"class in {names.of('measure')}. {_say_which_way(names)}"
    )


# Costs


@Sentence
def costs_are_not_a_mapping(names: Names, kind: str) -> str:
    return f"{names.lead('costs')} is a {kind}, but must map each system's name to its cost per run."


@Sentence
def bad_cost(names: Names, system: str, cost: Any) -> str:
    return f"{names.lead('costs')} has {cost!r} for {system!r}, but a cost per run is a number, 0 or more."


@Sentence
def unpriced(names: Names, systems: Sequence[str]) -> str:
    return (
        f"There is no cost for {some(list(map(repr, systems)))}. Give every system's in "
        f"{names.of('costs')}, or none."
    )


@Sentence
def costs_more(names: Names, cost: float, other: str, other_cost: float) -> str:
    return f"It costs {money(cost)} a run, against {money(other_cost)} for {other}."


@Sentence
def costs_less(names: Names, cost: float, other_cost: float) -> str:
    return f"It costs {money(cost)} a run, not {money(other_cost)}."


# The decision


@Sentence
def nothing_to_decide(names: Names, system: str) -> str:
    return f"There is only {system}, so there is nothing to decide."


@Sentence
def leaders_not_comparable(names: Names, first: str, second: str) -> str:
    return f"No choice can be made: {first} and {second} score best, but share too few items to be compared."


@Sentence
def only_higher(names: Names, first: str, second: str, gap: Gap, is_clear: bool) -> str:
    if is_clear:
        return f"{first} scores higher than {second}, by {gap.size} ({gap.span()})."
    return f"{first} and {second} score highest, and cannot be told apart."


@Sentence
def choose_best(names: Names, system: str, runner_up: str, gap: Gap, systems: int) -> str:
    if systems == 2:
        return f"Choose {system}: it is better than {runner_up}, by {gap.size} ({gap.span()})."
    others = "both others" if systems == 3 else f"all {systems - 1} others"
    return (
        f"Choose {system}: it is better than {others}, and {gap.size} ahead of the "
        f"next, {runner_up} ({gap.span()})."
    )


@Sentence
def cannot_tell_apart(names: Names, systems: Sequence[str], gap: Gap, nor_the_same: bool) -> str:
    against = f"against {systems[1]}, " * (len(systems) > 2)
    nor = ", nor shown to be the same" * nor_the_same
    return f"{some(systems)} cannot be told apart{nor}: {against}{systems[0]} is {gap}."


@Sentence
def are_equivalent(names: Names, systems: Sequence[str], margin: float, graded: bool) -> str:
    return f"{some(systems)} are the same to within {points(margin, graded)}."


def _loss(most_lost: float | None, graded: bool) -> str:
    return "" if most_lost is None else f": you plausibly lose at most {smallest_gap(most_lost, graded)}"


@Sentence
def choose_cheapest(names: Names, system: str, cost: float, most_lost: float | None, graded: bool) -> str:
    return f"Choose the cheapest, {system}, at {money(cost)} a run{_loss(most_lost, graded)}."


@Sentence
def choose_any_cheapest(names: Names, most_lost: float | None, graded: bool) -> str:
    return f"Choose the cheapest (give {names.of('costs')} to have it named){_loss(most_lost, graded)}."


@Sentence
def too_early(names: Names, more: More) -> str:
    return f"It is too early to choose. {more}"


@Sentence
def would_tell(names: Names, more: More) -> str:
    return str(more)


@Sentence
def not_finished(names: Names, more_items: int) -> str:
    return f"It is too early to choose: the plan's next look is after {counted(more_items, 'more item')}."


@Sentence
def switch(names: Names, system: str) -> str:
    return f"You can switch to {system}."


@Sentence
def is_no_worse(names: Names, candidate: str, baseline: str, margin: float, gap: Gap) -> str:
    return f"{candidate} is no more than {points(margin, gap.graded)} worse than {baseline}: it is {gap}."


@Sentence
def keep_as_cheaper(names: Names, baseline: str) -> str:
    return f"Keep {baseline}: a switch would save nothing."


@Sentence
def keep_as_better(
    names: Names, baseline: str, candidate: str, gap: Gap, margin: float, candidates: int
) -> str:
    who = candidate if candidates == 1 else f"every candidate is worse. Even {candidate}"
    return f"Keep {baseline}: {who} is worse, {_past(margin, gap)}."


def _past(margin: float, gap: Gap) -> str:
    """Of a loss that is shown, and is not shown to be within the margin."""
    reach = "is" if gap.high is not None and gap.high < -margin else "may reach"
    return (
        f"by {gap.size} ({gap.span()}), and the loss {reach} past the margin of {points(margin, gap.graded)}"
    )


@Sentence
def not_shown_no_worse(names: Names, candidate: str, baseline: str, margin: float, gap: Gap) -> str:
    return (
        f"It is too early to switch: {candidate} is not shown to be within "
        f"{points(margin, gap.graded)} of {baseline}. It is {gap}."
    )


def no_score(shares: Mapping[str, float]) -> str:
    worst = sorted(shares.items(), key=lambda each: -each[1])[:2]
    return (
        listed(f"{percent(share, 2)} of {name}'s runs" for name, share in worst if share) + " have no score"
    )


@Sentence
def missing_decides(
    names: Names, shares: Mapping[str, float], fail: str, now: str | None, then: str | None
) -> str:
    scored = "" if now is None else f" The scored runs alone favour {now}."
    if then is not None:
        result = f"{then} is the choice"
    else:
        result = "the results read otherwise" if now is None else "that is not shown"
    return (
        f"Missing scores could decide this: {no_score(shares)}.{scored} If the missing count as "
        f"{fail}, {result}. Run them again before you choose."
    )


# The gate


@Sentence
def gate_needs_margin(names: Names) -> str:
    return (
        f"A gate needs the largest loss that you could live with. Give {names.of('margin')}, "
        f"or with {names.of('plan')} a plan that has one. For a bound on one system's score, give "
        f"{names.of('below')} or {names.of('above')}."
    )


@Sentence
def gate_needs_baseline(names: Names, systems: Sequence[str]) -> str:
    return (
        f"A gate must know which system is in use now. Name it with {names.of('baseline')}: one of "
        f"{some(list(map(repr, systems)))}."
    )


@Sentence
def gate_needs_one_candidate(names: Names, others: Sequence[str]) -> str:
    if not others:
        return "The results hold only the baseline, so there is no release to judge. Add its results."
    return (
        f"A gate judges one release. Name it with {names.of('candidate')}: one of "
        f"{some(list(map(repr, others)))}."
    )


@Sentence
def bad_max_missing(names: Names, value: Any) -> str:
    return f"{names.lead('max_missing')} is {value!r}, but must be a share from 0 to 1, such as 0.02."


@Sentence
def gate_outcome(
    names: Names, outcome: str, shown: bool, candidate: str, baseline: str, margin: float, gap: Gap
) -> str:
    limit = points(margin, gap.graded)
    if outcome == "fail":
        return f"Fail: {candidate} is shown to be worse than {baseline}, {_past(margin, gap)}."
    if outcome == "pass":
        return f"Pass: {candidate} is no more than {limit} worse than {baseline}. It is {gap}."
    if shown:
        return f"Inconclusive: missing scores stand in the way. On those that it has, {candidate} is {gap}."
    return (
        f"Inconclusive: {candidate} is not shown to be within {limit} of {baseline}, nor to be worse. "
        f"It is {gap}."
    )


@Sentence
def too_many_missing(names: Names, shares: Mapping[str, float], limit: float) -> str:
    return (
        f"{no_score(shares)}, and more than {percent(limit)} never passes. Run them again, or raise "
        f"{names.of('max_missing')}."
    )


@Sentence
def missing_could_fail_it(names: Names, shares: Mapping[str, float], fail: str) -> str:
    return f"{no_score(shares)}, and if those count as {fail} it does not pass. Run them again."


@Sentence
def errors_flatter(names: Names, header: str, count: int, score: float) -> str:
    return (
        f"Check this first: {header!r} marks {counted(count, 'run')} as errored, yet each has the best "
        f"score, {score:g}. If that is only a default, use {names.option('score_map', ['errored=missing'])}."
    )


@Sentence
def strays_are_missing(names: Names, system: str, labels: Sequence[str]) -> str:
    found = some_of(labels, _MOST_NAMED)
    return f"A prediction that is no class's label counts as missing, and {system} has {found}."


@Sentence
def strays_prop_it_up(names: Names, baseline: str) -> str:
    return f"It passes only with the items on which {baseline} gave no proper answer. Run those again."


@Sentence
def items_changed(names: Names, broke: bool, items: Sequence[str], most: int) -> str:
    shown = [*items[:most], *[f"and {len(items) - most:,} more"] * (len(items) > most)]
    what = "broke" if broke else f"{'was' if len(items) < 2 else 'were'} fixed"
    return f"{counted(len(items), 'item')} {what}: {', '.join(shown)}." if items else f"No item {what}."


def placed(gain: float, graded: bool) -> str:
    return "level" if gain == 0 else f"{rounded_gap(abs(gain), graded)} {'ahead' if gain > 0 else 'behind'}"
