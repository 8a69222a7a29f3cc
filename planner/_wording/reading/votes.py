"""About files of votes between two systems."""

from collections.abc import Mapping, Sequence

from ..finding import Sentence
from ..names import Names
from ..numbers import counted
from .pieces import joined, listing, quoted, shown, where


@Sentence
def votes_read(names: Names, format: str, roles: Mapping[str, Sequence[str]]) -> str:
    nouns = {"side": "systems", "winner": "winner", "cluster": "cluster", "attempts": "number of votes"}
    used = ", ".join(f"{noun} from {listing(roles[role])}" for role, noun in nouns.items() if roles.get(role))
    return f"{shown(format)}, votes between two systems; {used}"


@Sentence
def size_of_votes(names: Names, systems: int, votes: int, clusters: int) -> str:
    grouped = counted(clusters, "cluster") if clusters else "no clusters"
    return joined([counted(systems, "system"), counted(votes, "vote"), grouped])


@Sentence
def record(names: Names, name: str, won: int, tied: int, lost: int) -> str:
    return f"{shown(name)}: {counted(won + tied + lost, 'vote')}, won {won:,}, tied {tied:,}, lost {lost:,}"


@Sentence
def which_winner(names: Names, files: Sequence[str]) -> str:
    return f"Several columns of {where(files)} could say who won."


@Sentence
def no_votes(names: Names, files: Sequence[str]) -> str:
    return f"No row of {where(files)} is a vote. Each needs two different systems, and a winner or a tie."


@Sentence
def none_among(names: Names, models: Sequence[str]) -> str:
    return (
        f"No vote has both its systems among {listing(models)}. Add their opponents to {names.of('systems')}."
    )


@Sentence
def votes_among_scores(names: Names, files: Sequence[str]) -> str:
    return f"There are votes in {where(files)}, and scores in the other files. Read them apart."


@Sentence
def against_itself(names: Names, count: int, model: str, file: str, row: int) -> str:
    return (
        f"Left out {counted(count, 'vote')} of a system against itself, which cannot rank it: the first is "
        f"{quoted(model)}, at row {row} of {shown(file)}."
    )


@Sentence
def unknown_winner(
    names: Names, file: str, row: int, words: Sequence[str], systems: Sequence[str], sides: Sequence[str]
) -> str:
    others = f" Nor is {listing(words[1:])} understood." if words[1:] else ""
    return (
        f"The winner in row {row} of {shown(file)} is {quoted(words[0])}, which is not {quoted(systems[0])}, "
        f"{quoted(systems[1])}, a side or a tie.{others} Correct it, or give it a meaning with "
        f"{names.of('score_map')}: 1 if {quoted(sides[0])} won, 0 if {quoted(sides[1])} won, 0.5 for a tie."
    )


@Sentence
def not_a_share(names: Names, word: str) -> str:
    return f"For votes, {names.of('score_map')} must make {quoted(word)} 1, 0, 0.5 or 'missing'."


@Sentence
def winners_are_names(names: Names, shares: Mapping[str, float]) -> str:
    as_sides = names.option("score_map", [f"{word}={share:g}" for word, share in shares.items()])
    return (
        f"CHECK THE WINNERS: {listing(shares)} were read as the systems' names. If they mean the first and "
        f"the second side, use {shown(as_sides)}."
    )


@Sentence
def not_one_winner(names: Names, file: str, row: int, headers: Sequence[str]) -> str:
    return f"Row {row} of {shown(file)} needs a 1 in just one of {listing(headers)}, and 0 in the rest."


@Sentence
def not_a_count(names: Names, file: str, row: int, text: str) -> str:
    return f"Row {row} of {shown(file)} stands for {quoted(text)} votes. Make it a whole number."


@Sentence
def votes_share(names: Names, header: str) -> str:
    return (
        f"Some votes share a {quoted(header)}, but were read as independent, so intervals may be too narrow. "
        f"To allow for it, use {shown(names.option('cluster_column', header))}."
    )


@Sentence
def each_row_is_one_vote(names: Names, header: str) -> str:
    return (
        f"CHECK THE VOTES: each row counts as one vote. If {quoted(header)} says how many it stands for, use "
        f"{shown(names.option('attempts_column', header))}."
    )
