"""Words about the prompts of a plan."""

from .._catalog.declaration import MAX_PROMPTS
from .finding import Sentence
from .names import Names
from .numbers import chance, counted, percent
from .out_of_reach import short_of
from .terms import Aim, Chance, Size


@Sentence
def sd_missing(names: Names) -> str:
    return (
        f"{names.lead('prompt_sd')} is missing: how far the true gap moves from one prompt to another. "
        "It has been anything from 1.5 to 14 points on public benchmarks, so it is not guessed. "
        "Measure it in a pilot with several prompts, or give it."
    )


@Sentence
def prompts_needed(names: Names, size: Size, aim: Aim, chance: Chance) -> str:
    return (
        f"You need {counted(size.prompts, 'prompt')} for {size._replace(prompts=1).as_subject} to {aim}, "
        f"with {chance}."
    )


@Sentence
def prompt_share(names: Names, prompts: int, share: float, ceiling: float, target_power: float) -> str:
    top = "More items do not reduce that part."
    if ceiling < 0.995:
        top = (
            f"With {counted(prompts, 'prompt')}, no number of items takes power past "
            f"{chance(ceiling, target_power)}: the test then rests on those few."
        )
    return f"The choice of prompts makes {percent(share, 2)} of the noise. {top}"


@Sentence
def one_prompt(names: Names) -> str:
    return (
        "One prompt cannot show what other prompts would give. "
        f"Raise {names.of('prompts')}; or, for a claim about just this prompt, "
        f"leave {names.of('prompt_sd')} out."
    )


@Sentence
def more_prompts(names: Names, prompts: int, is_only_way: bool) -> str:
    return (
        f"{'More items cannot get there: keep' if is_only_way else 'Or keep'} these items and use "
        f"{prompts:,} prompts."
    )


@Sentence
def too_few_prompts(names: Names, prompts: int, aim: Aim, chance: Chance) -> str:
    return (
        f"No number of items under {counted(prompts, 'prompt')} can {aim}: "
        f"power stops at {short_of(chance)}, "
        "because more items never average away how the gap moves between prompts."
    )


@Sentence
def prompts_at_least(names: Names, fewest: int, size: Size | None) -> str:
    practical = f" One design that does is {size}." if size else ""
    return f"It takes at least {fewest:,} prompts, however many items there are.{practical}"


@Sentence
def no_prompts(names: Names, size: Size, aim: Aim, chance: Chance) -> str:
    return (
        f"No number of prompts can {aim} with {size}: even at the limit of {MAX_PROMPTS:,}, "
        f"power stops at {short_of(chance)}."
    )


@Sentence
def two_prompts_are_rough(names: Names) -> str:
    return "With two prompts the test is rough, and has little power. Use three or more."


@Sentence
def sd_is_rough(names: Names, prompts: int) -> str:
    return (
        f"The SD across prompts rests on the pilot's {prompts} prompts, so it is rough, "
        "and the plan allows for "
        "a much larger one. A pilot with more prompts would probably make the plan smaller."
    )
