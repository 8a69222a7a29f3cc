"""Why a planned figure, or one in a comparison, is only rough."""

from collections.abc import Sequence

from .finding import Sentence
from .names import Names
from .numbers import listed

_MOST_NAMED = 3


def _some(scores: Sequence[str], pairs: Sequence[tuple[str, str]]) -> str:
    every = [f"{second} against {first}" for first, second in pairs] + list(scores)
    return listed(every[:_MOST_NAMED] + ["others"] * (len(every) > _MOST_NAMED))


# In a comparison


@Sentence
def few_items_tested(names: Names, items: int) -> str:
    return f"With only {items} items, the intervals and p-values are rough."


@Sentence
def z_test_on_few(names: Names) -> str:
    return "The z test takes the variance as known, so on so small a set it is rough. The t test is safer."


@Sentence
def lopsided_scores(names: Names, scores: Sequence[str], pairs: Sequence[tuple[str, str]]) -> str:
    return (
        f"The scores are lopsided for {_some(scores, pairs)}: a few extreme ones move the mean, "
        "so those intervals and p-values are rough."
    )


@Sentence
def noise_may_hide_clumps(names: Names, pairs: Sequence[tuple[str, str]]) -> str:
    return (
        f"For {_some((), pairs)}, the p-value is rough: most disagreements are run noise, which does not "
        "show whether real losses come a whole cluster at a time. More clusters would settle it."
    )


@Sentence
def lost_clusters_may_hide(names: Names, pairs: Sequence[tuple[str, str]], clusters: int) -> str:
    return (
        f"For {_some((), pairs)}, the p-value is rough if losses can take a whole cluster at a time: "
        "with so few "
        f"clusters, none of those may have been drawn. About {clusters:,} equal clusters would rule that out."
    )


# In a plan


@Sentence
def few_carriers(names: Names, paired: bool, clustered: bool) -> str:
    where = "a handful of clusters" if clustered else "a handful of items"
    what = "The disagreements" if paired else "The failures (or the passes)"
    return f"{what} will fall on {where}, so the power and the margin of error are only rough."


@Sentence
def few_failures(names: Names) -> str:
    return (
        "The score rests on three failures (or passes) or fewer, so this interval is rough: the true score "
        f"can lie nearer to 100% (or 0%) than it shows. Setting {names.of('method')} to exact is safer."
    )


@Sentence
def clumps_unknown(names: Names) -> str:
    return (
        "Failures (or passes) this rare cannot show how far they come in clumps, so this interval is rough "
        "unless these inputs are known. One worked out from the results alone will be wider."
    )
