"""What `compare` says about a judge beside people."""

from collections.abc import Sequence

from .decisions import Gap, some
from .finding import Sentence
from .names import Names
from .numbers import counted, number, percent

LABELLED, PAST_THE_JUDGED = "labelled item", ", which is more than the judge has scored,"


@Sentence
def never_judged(names: Names, systems: Sequence[str]) -> str:
    return (
        f"The judge gave no scores to {some(systems)}. Have it score every system, or choose the others with "
        f"{names.of('systems')}."
    )


@Sentence
def columns_swapped(names: Names, by_people: int, by_judge: int) -> str:
    people, judge = names.of("score_column"), names.of("judge_column")
    return (
        f"People scored more items than the judge ({by_people:,} against {by_judge:,}, over all systems), so "
        f"the two columns are probably swapped: {people} is for people's scores, and {judge} for the "
        f"judge's. If they are right, the judge adds nothing: leave out {judge}."
    )


# The answer


@Sentence
def not_random(names: Names) -> str:
    return (
        "Warning: the labelled items do not look like a random sample of the judged ones, so this may be "
        "biased."
    )


def _each(labelled: Sequence[int]) -> str:
    fewest, most = min(labelled), max(labelled)
    return f"{most:,}" if fewest == most else f"{fewest:,} to {most:,} of each system's"


@Sentence
def corrected(names: Names, labelled: Sequence[int], judged: int) -> str:
    return (
        f"This is what people would say: the judge's scores on {counted(judged, 'item')}, corrected by "
        f"people's on {_each(labelled)}."
    )


@Sentence
def labelled_apart(names: Names, system: str, rival: str, shared: int) -> str:
    return (
        f"Only {shared:,} items are labelled for both {system} and {rival}, and only those labels count "
        "toward their gap. Label the same items for every system."
    )


@Sentence
def judge_alone(names: Names, system: str, rival: str, gap: Gap, on_scale: bool) -> str:
    return f"By the judge alone{', on its own scale' * (not on_scale)}, against {rival}, {system} is {gap}."


@Sentence
def flatters(names: Names, system: str, rival: str, gap: Gap) -> str:
    return f"The judge flatters {system} against {rival}, by {gap.size} ({gap.span()}); that is removed."


@Sentence
def all_labelled(names: Names) -> str:
    return "People labelled every item, so the judge adds nothing."


@Sentence
def saved(names: Names, share: float, labelled: int) -> str:
    worth = number(float(f"{labelled / max(1 - share, 1e-3):.2g}"))
    return (
        f"The judge saved {percent(share, 2)} of the labels: these {labelled:,} do the work of about {worth}."
    )


@Sentence
def saved_next_to_none(names: Names, share: float, correlation: float | None, labelled: float) -> str:
    if correlation is None:
        why = "on the labelled items, the gap between the systems never varies, by the judge or by people"
    elif correlation < 0.4:
        why = f"it says little about which system people prefer (correlation {correlation:.2f})"
    elif labelled > 0.5:
        why = f"people labelled {percent(labelled, 2)} of the items anyway"
    else:
        why = "the labels are too few to show how far it can be trusted"
    return f"The judge saved next to no labels ({round(100 * share)}%): {why}."


# Notes


@Sentence
def label_at_random(names: Names) -> str:
    return (
        "The judge scores the labelled items differently from the rest, by more than chance explains. Its "
        "bias can be removed only if the items to label are picked at random: draw a new sample that way."
    )


@Sentence
def other_scale(names: Names) -> str:
    return (
        "The judge's scores seem to be on another scale than people's, so no bias is given. The correction "
        "holds."
    )


@Sentence
def fewer_judged(names: Names, planned: int, found: int) -> str:
    return (
        f"The plan called for {planned:,} judged items and the results have {found:,}, so power is lower "
        "than planned."
    )


# Tables, the picture and the memo


@Sentence
def about_bias(names: Names) -> str:
    return (
        "Bias is the judge's score on the labelled items minus people's; “Judge alone” is on all the judged "
        "items. Each score and each gap above is corrected by itself, so a gap can differ a little from the "
        "difference of two scores."
    )


@Sentence
def about_judge_alone(names: Names) -> str:
    return (
        "These hold the judge's bias, which their intervals do not allow for. Decide by the corrected gaps."
    )


BY_WHOSE_SCORES = "The same gap, by whose scores it rests on"


@Sentence
def methods(names: Names, labelled: Sequence[int], judged: int) -> str:
    return (
        f"People scored {_each(labelled)} items, taken as a random sample of the {judged:,} that a judge "
        "scored. The two were combined by prediction-powered inference with a tuned weight, on each system's "
        "scores and on each pair's differences."
    )
