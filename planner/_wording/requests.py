"""How a proposal opens, for the person who approves it: the request, its outcomes and its main risk."""

from collections.abc import Sequence

from .finding import Sentence
from .names import Names
from .numbers import chance, label, listed, money, percent, points, show
from .terms import Aim, Chance, CostPart, Size

OUTCOMES_HEADER = ("If the result is", "We will")


@Sentence
def request(names: Names, size: Size, systems: int) -> str:
    what = size._replace(runs=1, prompts=1, judged=None)
    runs = "once" if size.runs == 1 else f"{size.runs:,} times"
    who = "the system" if systems == 1 else f"each of {systems:,} systems"
    runs += f" under each of {size.prompts:,} prompts" * (size.prompts > 1)
    if size.judged:
        return (
            f"We ask to run {who} {runs} on {size.judged:,} items, to have a judge score them all, "
            f"and to have people label {what}, picked at random."
        )
    if size.looks > 1:
        return (
            f"We ask to label about {what}, in up to {size.looks} batches, and to run {who} on them {runs}."
        )
    return f"We ask to label {what}, and to run {who} on them {runs}."


@Sentence
def price(names: Names, parts: Sequence[CostPart], expected_share: float) -> str:
    if not (total := sum(part.units * part.price for part in parts)):
        return "No prices were given, so the cost is not worked out."
    split = listed(f"{money(part.units * part.price)} for {part}" for part in parts)
    sooner = f" It will probably stop sooner, after about {money(total * expected_share)}." * (
        expected_share < 1
    )
    return f"It costs {f'{money(total)}: ' * (len(parts) > 1)}{split}.{sooner}"


def outcomes(
    aim: Aim, reached: Chance, half_width: float, no_worse: tuple[float, float] | None
) -> list[tuple[str, str]]:
    """`no_worse` is a margin, and the chance that equal systems are shown to be within it."""
    missed, width = chance(1 - reached.power), points(half_width, aim.graded, 2)
    if aim.goal == "best":
        return [
            (
                "One system tops the table",
                f"Choose it. If the best leads by {aim.gap_words}, that is the wrong one {missed} "
                "of the time.",
            ),
            ("A tie at the top", "Choose the cheapest of them."),
        ]
    if aim.margin is not None:
        margin, truth = points(aim.margin, aim.graded), "as planned" if aim.gap else "with equal systems"
        shown = (
            f"The two are the same to within {margin}"
            if aim.goal == "equivalence"
            else f"The candidate is no more than {margin} worse"
        )
        return [
            (shown, "Choose the cheaper." if aim.goal == "equivalence" else "Switch to it."),
            ("One is clearly better", "Choose that one.")
            if aim.goal == "equivalence"
            else ("It is clearly worse", "Keep the baseline."),
            (
                "Neither is shown",
                f"Keep the baseline, or ask for more items. Even {truth}, the first is missed {missed} "
                "of the time.",
            ),
        ]
    tie = f"Choose the cheaper. The true gap may still be {width} either side of the one that we see."
    if no_worse is not None:
        tie += (
            " A tie is no proof: for equal systems, this design has a chance of "
            f"{chance(no_worse[1])} to show "
            f"“no worse than {points(no_worse[0], aim.graded)}”."
        )
    if aim.models > 2:
        return [
            ("One system is clearly the best", "Choose it."),
            ("A tie at the top", tie.replace("cheaper", "cheapest")),
        ]
    return [
        ("The candidate is clearly better", "Switch to it."),
        ("It is clearly worse", "Keep the baseline."),
        ("A tie", tie),
    ]


def loses_a_stratum(gap: float | None, graded: bool) -> tuple[str, str]:
    seen = (
        "Only a large loss would show"
        if gap is None
        else f"The design is sized to find a loss of {points(gap, graded)}"
    )
    return "The winner is clearly worse in one stratum", f"Not use it for that kind of item. {seen}."


@Sentence
def counts_the_set(names: Names, items: int) -> str:
    return f"That is the whole set, of which {items:,} items exist already. They are not taken off the cost."


RISK = "The main risk"


@Sentence
def too_small(names: Names, reached: Chance) -> str:
    return (
        f"is that the design is too small. It fails {chance(1 - reached.power)} of the time even if "
        "all inputs are right."
    )


@Sentence
def input_is_off(
    names: Names,
    name: str,
    value: float,
    worse: float,
    guessed: bool,
    graded: bool,
    planned: Chance,
    then: Chance,
    together: Chance | None,
) -> str:
    now, other = (show(name, each, graded, 2) for each in (value, worse))
    text = (
        f"is the {label(name)}, which "
        f"{'we guessed' if guessed else 'is given, not measured here,'} at {now}. "
        f"If it is {other}, the design has {then} in place of {chance(planned.power)}"
    )
    text += "." if together is None else f"; if every unmeasured input is off, {together}."
    return f"{text} A small pilot would tell."


@Sentence
def corrects_itself(names: Names) -> str:
    return (
        "is to the budget. If the scores are noisier than planned, a look will ask for more items than this."
    )


@Sentence
def pilot_misleads(names: Names, assurance: float) -> str:
    return (
        "is that the systems differ from those measured. Even if they do not, the plan is too small "
        f"{percent(1 - assurance)} of the time."
    )


@Sentence
def plain_luck(names: Names, reached: Chance) -> str:
    return f"is luck. Even with all inputs right, the eval fails {chance(1 - reached.power)} of the time."
