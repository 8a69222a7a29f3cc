"""A decision memo's own words."""

from .._version import VERSION
from .finding import Finding, Sentence
from .names import Names
from .numbers import counted, number, percent, points
from .terms import Aim, Chance, Test


def scope(scheme: str) -> str:
    prompts = "prompts like these, for these" if scheme == "prompts" else "these prompts and"
    return (
        f"The result holds for {prompts} settings, and for the kind of work that the items were drawn from. "
        "It cannot show that a system was trained on them."
    )


def gap_axis(graded: bool, lower_is_better: bool | None, candidate: str | None = None) -> str:
    side = (
        ""
        if lower_is_better is None
        else f"; {'left' if lower_is_better else 'right'} favours {candidate or 'the first-named'}"
    )
    return f"Gap in {'score' if graded else 'points'}{side}"


def forest_caption(confidence: float, has_margin: bool, shown: int, pairs: int) -> str:
    return (
        f"Each dot is a gap between two systems, and its line the {percent(confidence, 6)} interval. "
        "A hollow dot is a pair that the test leaves undecided."
        + " The dashed line is the margin." * has_margin
        + f" These are the first {shown} of {pairs:,} pairs." * (shown < pairs)
    )


def cost_caption(has_choice: bool) -> str:
    return "Score by cost, with each score's interval. Blue systems cannot be told from the best" + (
        "; the star is the choice." if has_choice else "."
    )


@Sentence
def about_scores(names: Names, alpha: float, shown: int, systems: int) -> str:
    return (
        f"Low and high bound the true score with {percent(1 - alpha, 6)} confidence. A tier's systems cannot "
        "be told from its leader, which does not make them the same."
        + f" These are {shown} of the {systems} systems."
        * (shown < systems)
    )


@Sentence
def about_gaps(names: Names, shown: int, tested: int, leader: str | None, are_leads: bool) -> str:
    first, second = (leader or "the first system", "other") if are_leads else ("the candidate", "baseline")
    rest = f" These are the {shown:,} of {tested:,} pairs that bear most on the choice." * (shown < tested)
    return (
        f"A gap is {first}'s score minus the {second}'s. p is how often chance alone would give so "
        f"convincing a result; Holm p allows for the number of pairs, and decides the reading.{rest}"
    )


@Sentence
def leak_would_explain(names: Names, winner: str, rival: str, share: float) -> str:
    return (
        f"A leak would explain {winner}'s lead over {rival} if {percent(share, 2)} of the items were in its "
        "training data alone, and it recalled them."
    )


@Sentence
def no_plan(names: Names) -> str:
    return (
        "No plan was given, so nothing shows that the size and the test were fixed before the "
        "results were seen."
    )


@Sentence
def was_planned(names: Names, aim: Aim, chance: Chance) -> str:
    return f"The plan had {chance} to {aim}."


@Sentence
def methods(
    names: Names,
    systems: int,
    items: int,
    clusters: int,
    runs: float,
    test: Test,
    sides: int,
    alpha: float,
    margin: float | None,
    pairs: int,
    graded: bool,
    measure: str | None = None,
    of_design: Finding | None = None,
) -> str:
    design = counted(items, "item") + f" in {clusters:,} clusters" * (clusters < items)
    design += f", with {number(runs)} runs per item{' and prompt' * (test.scheme == 'prompts')}" * (runs > 1)
    by = f" by {measure}" if measure else ""
    text = f"We scored {counted(systems, 'system')}{by} on {design}. Runs with no score were left out."
    if pairs:
        level = f"{'two' if sides == 2 else 'one'}-sided at alpha {percent(alpha)}"
        if margin is not None:
            level = (
                f"for {test.goal} against a margin of {points(margin, graded)}, one-sided at "
                f"{percent(alpha / sides)}"
            )
        text += f" We tested {'the gap' if pairs == 1 else f'{pairs:,} gaps'} with {test}, {level}"
        text += ", adjusted by Holm's method. Intervals are not adjusted." if pairs > 1 else "."
    text += f" {of_design.text(names)}" if of_design else ""
    return f"{text} (eval-planner {VERSION})"
