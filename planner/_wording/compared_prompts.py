"""What `compare` says about prompts."""

from collections.abc import Mapping, Sequence

from .decisions import placed, rounded_gap, some
from .finding import Sentence
from .names import Names
from .numbers import counted, percent

A_ROUGH_SIZE = " (a rough figure, from so few prompts)"

# Errors


@Sentence
def prompts_not_shared(names: Names, shared: int) -> str:
    return (
        f"The systems have {'only one prompt' if shared else 'no prompt'} in common, so a gap between them "
        "cannot be told from a gap between prompts. Run each system under the same prompts; or if each has "
        f"its own, leave out {names.of('prompt_column')}."
    )


@Sentence
def not_crossed(names: Names, system: str, share: float, most: float) -> str:
    return (
        f"Every item should be run under every prompt, but {system} lacks {percent(share, 2)} of those "
        f"scores, and at most {percent(most)} can be filled in. Run the rest; or if each item has a prompt "
        f"of its own, name that column with {names.of('cluster_column')} instead of "
        f"{names.of('prompt_column')}."
    )


# The answer


@Sentence
def over_prompts(names: Names, prompts: int) -> str:
    return f"These {prompts:,} prompts are taken as a sample of all that you might have written."


@Sentence
def gap_moves(names: Names, system: str, rival: str, least: float, most: float, graded: bool) -> str:
    return (
        f"Against {rival}, {system} is from {placed(least, graded)} to {placed(most, graded)}, depending on "
        "the prompt."
    )


@Sentence
def prompt_sd(
    names: Names, sd: float, low: float, high: float, share: float, prompts: int, is_rough: bool, graded: bool
) -> str:
    rough = f"; rough, with only {prompts} prompts" * is_rough
    if not sd:
        return (
            f"That is no more than the items' own noise would give, so {names.of('prompt_sd')} is measured "
            f"as 0 (plausibly up to {rounded_gap(high, graded)}{rough})."
        )
    span = f"plausibly {rounded_gap(low, graded).split()[0]} to {rounded_gap(high, graded)}"
    return (
        f"The true gap moves with the prompt by an SD ({names.of('prompt_sd')}) of {rounded_gap(sd, graded)} "
        f"({span}{rough}). That is {percent(share, 2)} of the noise, and only more prompts shrink it."
    )


# Notes


@Sentence
def one_prompt(names: Names, prompt: str) -> str:
    return f"There is only the prompt {prompt!r}, so the result is about that one."


@Sentence
def two_prompts(names: Names) -> str:
    return (
        "Two prompts say next to nothing about others, so the intervals and p-values are rough, and false "
        "alarms can be more common than alpha says. Use at least three."
    )


@Sentence
def prompts_left_out(names: Names, prompts: Sequence[str]) -> str:
    return f"Prompts that not every system was run with are left out: {some(list(map(repr, prompts)))}."


@Sentence
def holes_filled(names: Names, holes: Mapping[str, int]) -> str:
    counts = some([f"{count:,} of {system}'s" for system, count in holes.items()])
    return (
        f"Some items lack a score under some prompts ({counts}). Each was filled in from how the system did "
        "on that item and under that prompt."
    )


@Sentence
def fewer_prompts(names: Names, planned: int, found: int) -> str:
    return (
        f"The plan called for {counted(planned, 'prompt')} and the results have {found:,}, so power is lower "
        "than planned."
    )


# The table, the picture and the memo


@Sentence
def about_sheet(names: Names, candidate: str, baseline: str, shown: int, systems: int) -> str:
    rest = f" These are {shown} of the {systems} systems; a spreadsheet of the results has all." * (
        shown < systems
    )
    return f"The gap is {candidate} minus {baseline}.{rest}"


BY_PROMPT = "The gap under each prompt by itself, which is not tested"


@Sentence
def methods(names: Names, prompts: int) -> str:
    return (
        f"The items were crossed with {prompts:,} prompts. The degrees of freedom are Satterthwaite's, "
        "lowered where few prompts could look alike by chance."
    )
