"""Ratings from votes: what they refuse, note and explain."""

from collections.abc import Sequence

from .._version import VERSION
from .decisions import Gap, some
from .finding import Sentence
from .names import Names
from .numbers import counted, listed, number, percent

_MOST_PARTS = 4


def _quoted(systems: Sequence[str]) -> str:
    return some(list(map(repr, systems)))


# Errors


@Sentence
def not_for_votes(names: Names, options: Sequence[str]) -> str:
    one = len(options) == 1
    return (
        f"{listed(map(names.of, options))} {'is' if one else 'are'} not supported with votes, which are "
        f"rated by who won and tested two-sided for a difference. Leave {'it' if one else 'them'} out."
    )


@Sentence
def falls_apart(names: Names, parts: Sequence[Sequence[str]]) -> str:
    shown = "; ".join([*map(_quoted, parts[:_MOST_PARTS]), *["and more"] * (len(parts) > _MOST_PARTS)])
    return (
        f"The votes fall into {len(parts)} parts that never meet, so their ratings cannot be put on one "
        f"scale: {shown}. Add votes between the parts, or choose one part with {names.of('systems')}."
    )


@Sentence
def one_sided(names: Names, systems: Sequence[str], is_top: bool, votes: int, others: int) -> str:
    never, way = ("never lost", "ahead") if is_top else ("never won", "behind")
    if len(systems) == 1:
        found = (
            f"{systems[0]!r} {never} in its {counted(votes, 'vote')}, nor tied, so it has no finite rating"
        )
    else:
        found = (
            f"{_quoted(systems)} {never} a vote against the other systems, nor tied, in {votes:,} tries, so "
            "they have no finite ratings"
        )
    rest = f", or rate the others by naming them with {names.of('systems')}" * (others > 1)
    return f"{found}: the votes cannot say how far {way} that is. Add votes against close rivals{rest}."


@Sentence
def rests_on_one_cluster(names: Names, systems: Sequence[str], clusters: int) -> str:
    which = "All the votes" if clusters == 1 else f"All the votes that link {_quoted(systems)} to the rest"
    return (
        f"{which} are in one cluster, so nothing shows how far another would differ. Add votes from other "
        f"clusters; or if the votes are independent, give {names.option('cluster_column', 'none')}."
    )


# The decision


class RatingGap(Gap):
    @property
    def size(self) -> str:
        return f"{super().size} rating points"

    def __str__(self) -> str:
        return f"{f'{self.size} ahead' if self.gain else 'level'} ({self.span()})"


@Sentence
def votes_would_tell(names: Names, first: str, second: str, between: int | None) -> str:
    if between is None:
        return f"{first} and {second} are too close for more votes to be likely to separate them."
    return (
        f"About {counted(between, 'more vote')} between {first} and {second} would tell, if the true gap is "
        "the one seen here."
    )


@Sentence
def about_scale(names: Names) -> str:
    return (
        "Ratings are on the Elo scale, where the average system has 1000 and only gaps matter: a system that "
        "is 100 ahead wins 64% of its votes against the other, and one that is 400 ahead 91%. A tie is half "
        "a win each."
    )


# Notes and footnotes


@Sentence
def rests_on_ties(names: Names, systems: Sequence[str], is_top: bool) -> str:
    return (
        f"{some(systems)} never {'lost' if is_top else 'won'} a vote. Only ties keep such a rating finite, "
        "so it is rough."
    )


@Sentence
def few_votes(names: Names, systems: Sequence[str], fewest: int) -> str:
    return f"With under {fewest} votes for {some(systems)}, the ratings are rough, and often too far apart."


@Sentence
def few_vote_clusters(names: Names, worth: float) -> str:
    return (
        f"A few clusters hold most of some systems' votes (they amount to {number(worth, 2)} equal ones), so "
        "the intervals and p-values are rough."
    )


@Sentence
def goes_in_circles(names: Names, first: str, second: str, seen: float, expected: float) -> str:
    return (
        f"One rating each does not describe every pair: {first} took {percent(seen, 2)} of the votes against "
        f"{second}, where the ratings say {percent(expected, 2)}. So the ratings depend on who met whom."
    )


@Sentence
def about_intervals(names: Names, alpha: float) -> str:
    return (
        f"Low and high bound each rating's distance from the average with {percent(1 - alpha, 6)} confidence."
    )


@Sentence
def about_gaps(names: Names, alpha: float) -> str:
    return (
        f"Each gap is tested two-sided, with alpha {percent(alpha)}; Holm p allows for the number of pairs, "
        "and decides the reading. Intervals are not adjusted. “Wins” is the candidate's share of the votes "
        "between the two, by the ratings."
    )


@Sentence
def about_separating(names: Names, power: float, clustered: bool) -> str:
    between, overall = (", each in a cluster of its own", " and in new clusters") if clustered else ("", "")
    return (
        f"Each count gives {percent(power)} power, allowing for the other pairs, if the true gap is the one "
        f"seen; it may be far smaller. Either add the votes between just these two{between}, or add them "
        f"over all pairs as they are spread now{overall}."
    )


@Sentence
def methods(names: Names, votes: int, clusters: int) -> str:
    errors = "allow for ties" + f", and come from leaving out each of {clusters:,} clusters" * (
        clusters < votes
    )
    return (
        f"We fitted a Bradley-Terry model to {counted(votes, 'vote')}, by maximum "
        f"likelihood. A rating is 1000 + 173.7 × its log odds. Standard errors {errors}."
    )


@Sentence
def how_tested(names: Names, alpha: float) -> str:
    return (
        f"Gaps were tested two-sided at alpha {percent(alpha)}, adjusted by Holm's method. "
        f"(eval-planner {VERSION})"
    )


SCOPE = "The result holds for these voters and for the kind of prompts that they voted on."
