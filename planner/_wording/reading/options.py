"""About the options, and the choice among a file's tasks and metrics."""

from collections.abc import Sequence

from ..finding import Sentence
from ..names import Names
from .pieces import listing, quoted, shown, where


@Sentence
def option_is_not_text(names: Names, option: str, value: object, is_list: bool) -> str:
    return f"{names.option(option, value)} must be {'text or a list of texts' if is_list else 'text'}."


@Sentence
def option_does_not_apply(names: Names, option: str, value: object) -> str:
    return f"{names.option(option, value)} does not apply to these files. Leave it out."


@Sentence
def not_among(names: Names, option: str, wanted: str, offered: Sequence[str], file: str = "") -> str:
    choices = f"Choose from {listing(offered, 30)}." if offered else "There are none, so leave it out."
    return f"{shown(names.option(option, wanted))} is not in {shown(file) or 'the files'}. {choices}"


@Sentence
def bad_score_map(names: Names, entry: str) -> str:
    return (
        f"{shown(names.option('score_map', entry))} is not understood. "
        "Write a word, = and a number or 'missing', as in good=1."
    )


@Sentence
def words_not_found(names: Names, words: Sequence[str]) -> str:
    return f"A meaning was given for {listing(words)}, which no score is."


@Sentence
def not_asked_for(names: Names, things: str, others: Sequence[str]) -> str:
    return f"Left out the {things} that were not asked for: {listing(others)}."


@Sentence
def task_lacks_measure(names: Names, task: str) -> str:
    return f"Left out the task {quoted(task)}, which has no scores of the kind asked for."


@Sentence
def used_one_of(names: Names, option: str, used: str, others: Sequence[str]) -> str:
    return f"Used the {option} {quoted(used)}, not {listing(others)}. Choose with {names.of(option)}."


@Sentence
def which_metric(names: Names, files: Sequence[str]) -> str:
    return f"There are several metrics in {where(files)}, and nothing says which is the main one."


@Sentence
def logs_scored_differently(names: Names) -> str:
    return (
        "The logs have no score in common, and choosing one leaves out the systems that lack it. If some "
        "hold words where others hold a share for each word, give the words' values with "
        f"{names.of('score_map')} instead."
    )
