"""Words about the strata of a plan."""

from .finding import Sentence
from .names import KEYWORDS, Names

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
