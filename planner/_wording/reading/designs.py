"""About strata, difficulty, prompts, a judge beside people, and predictions that are numbers."""

from collections.abc import Mapping, Sequence

from ..finding import Sentence
from ..names import Names
from ..numbers import counted
from .pieces import joined, listing, quoted, shown, where

PLURALS = {"stratum": "strata", "difficulty": "difficulties"}


@Sentence
def groups(names: Names, role: str, sizes: Mapping[str, int]) -> str:
    each = (f"{quoted(name) if name else 'none'} ({size:,})" for name, size in sizes.items())
    return f"Items by {role}: {joined(each, 12)}."


@Sentence
def prompts(names: Names, found: Sequence[str]) -> str:
    return f"Each item's score is its mean over {counted(len(found), 'prompt')}: {listing(found, 12)}."


@Sentence
def judged_system(names: Names, name: str, items: int, mean: float, judged: int, judged_mean: float) -> str:
    judge = f"the judge scored {judged:,}, mean {judged_mean:.4g}" if judged else "the judge scored none"
    return f"{shown(name)}: people scored {counted(items, 'item')}, mean {mean:.4g}; {judge}"


@Sentence
def numeric_system(names: Names, name: str, items: int, mean: float) -> str:
    return f"{shown(name)}: {counted(items, 'item')}, mean prediction {mean:.4g}"


@Sentence
def ids_restart_in_strata(names: Names) -> str:
    return "The same ids occur in more than one stratum, so they count as different items."


@Sentence
def item_has_two(names: Names, role: str, item: str, label: str, other: str, apart: str) -> str:
    return (
        f"Item {quoted(item)} has two {PLURALS[role]}, {quoted(label)} and {quoted(other)}. Correct one; or "
        f"if these are different items with one id, use {shown(names.option('item_column', apart))}."
    )


@Sentence
def items_without(names: Names, role: str, items: Sequence[str], count: int) -> str:
    return (
        f"There is no {role} for {counted(count, 'item')}, such as {listing(items)}. Fill in each item's "
        f"{role}, or leave out {names.of(f'{role}_column')}."
    )


@Sentence
def some_without_difficulty(names: Names, count: int, items: int) -> str:
    return f"The difficulty is blank for {count:,} of {counted(items, 'item')}."


@Sentence
def cluster_spans_strata(names: Names, cluster: str, stratum: str, other: str, apart: str) -> str:
    return (
        f"Cluster {quoted(cluster)} has items in two strata, {quoted(stratum)} and {quoted(other)}, but a "
        "cluster is sampled whole, so it must lie in one. Give its items one stratum; or if these are "
        f"different clusters with one name, use {shown(names.option('cluster_column', apart))}."
    )


@Sentence
def no_prompt(names: Names, count: int, model: str, item: str) -> str:
    return (
        f"There is no prompt for {counted(count, 'score')}, such as that of {quoted(model)} on item "
        f"{quoted(item)}. Fill in each score's prompt, or leave out {names.of('prompt_column')}."
    )


@Sentence
def prompts_are_not_shared(names: Names, examples: Sequence[str]) -> str:
    return (
        f"No two items share a prompt, such as {listing(examples[:2])}. {names.lead('prompt_column')} is "
        "for the name of a template that every item is run under, not an item's own text. Name such a "
        "column, or leave it out."
    )


@Sentence
def no_prompt_columns(names: Names, files: Sequence[str]) -> str:
    return (
        f"Two or more columns of scores are needed, one for each prompt or judge, and were not found in "
        f"{where(files)}. Name them with {names.of('score_column')}, joined by +."
    )


@Sentence
def prompts_read_as_runs(names: Names, header: str, as_run_column: bool) -> str:
    return (
        f"CHECK THE PROMPTS: scores that differ in {quoted(header)} were read as runs. If it names prompt "
        "templates or judges, equal systems will often seem to differ: use "
        f"{shown(names.option('prompt_column', header))}"
        + (f" in place of {names.of('run_column')}." if as_run_column else ".")
    )


@Sentence
def judge_and_people(names: Names, people: str, judge: str) -> str:
    return f"{quoted(judge)} is a judge's score, and {quoted(people)} is people's"


@Sentence
def judge_not_used(names: Names, people: str, judge: str) -> str:
    return (
        f"If {quoted(judge)} is a judge's score and {quoted(people)} is people's, the two can be used "
        f"together: give {shown(names.option('score_column', people))} and "
        f"{shown(names.option('judge_column', judge))}."
    )


@Sentence
def probabilities_not_used(names: Names, headers: Sequence[str]) -> str:
    option = (
        names.option("systems", list(headers)) if headers[1:] else names.option("score_column", headers[0])
    )
    return f"For an AUC, read the numbers in {listing(headers)} as the predictions: use {shown(option)}."


@Sentence
def judge_needs_scores(names: Names, role: str) -> str:
    held = "predictions" if role == "truth" else "counts of passes"
    return (
        f"{names.lead('judge_column')} needs a row for each run, with the people's score and the judge's. "
        f"These are {held}, so leave it out."
    )


@Sentence
def judge_for_each(names: Names, files: Sequence[str], headers: Sequence[str]) -> str:
    return (
        f"Each column of people's scores in {where(files)} needs its own column of the judge's, among "
        f"{listing(headers, 12)}. Name the people's with {names.of('score_column')} and the judge's with "
        f"{names.of('judge_column')}. In a wide table, write * for the system, as in *_human and *_judge."
    )


@Sentence
def one_side_is_blank(names: Names, people: bool) -> str:
    if not people:
        return f"The judge's scores are all blank. Fill them in, or leave out {names.of('judge_column')}."
    return (
        "The people's scores are all blank, so the judge cannot be corrected. Have people score a random "
        f"sample. To take the judge at its word, name it with {names.of('score_column')} in place of "
        f"{names.of('judge_column')}."
    )


@Sentence
def systems_without_people(names: Names, models: Sequence[str]) -> str:
    return (
        f"Left out the systems that people did not score: {listing(models)}. A judge can flatter one "
        "system, so each needs its own scores from people."
    )


@Sentence
def some_not_judged(names: Names, count: int) -> str:
    return f"The judge has no score beside {count:,} of the people's."


@Sentence
def predictions_are_numbers(names: Names, models: Sequence[str]) -> str:
    return (
        f"The predictions of {listing(models)} are numbers, not labels, and were kept as they are. "
        "They give an AUC, but no accuracy."
    )


@Sentence
def words_among_numbers(names: Names, count: int) -> str:
    return f"Left out {counted(count, 'prediction')} with no number, not counted as wrong."


@Sentence
def nothing_matches(names: Names, model: str, said: Sequence[str], right: Sequence[str]) -> str:
    return (
        f"CHECK THE PREDICTIONS: those of {quoted(model)}, such as {listing(said)}, are never among the "
        f"right answers, such as {listing(right)}, so all count as wrong. Write both the same way."
    )


@Sentence
def scores_follow_labels(names: Names, header: str, truth: str) -> str:
    return (
        f"CHECK THE SCORES: {quoted(header)} follows {quoted(truth)}, as a predicted probability would. "
        f"If it is one, a higher mean is not better: use {shown(names.option('truth_column', truth))} and "
        "compare by AUC."
    )
