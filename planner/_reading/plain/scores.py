"""Find the column of scores, or the columns of a wide table. Each step settles it, asks, or passes it on."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from planner._errors import InputError
from planner._wording.reading import account
from planner._wording.reading import tables as say

from .. import names
from ..column import count_groups
from ..file_names import PATH_COLUMNS
from ..layout import Layout
from ..options import COLUMNS, Options, find_name
from ..question import Choice, NotResults, PerhapsResults, Question
from ..score_values import PASS_WORDS, is_score
from ..table import Table
from . import evidence
from .candidates import Candidates
from .keys import guess_item, pairs_systems
from .named_scores import by_name
from .predictions import marks_predictions, truth_choices, truths

RUN_HEADER = re.compile(r"(run|epoch|trial|attempt|seed|repeat|rep|sample|score)\d+")
SYSTEM_NAME = re.compile(
    r"(?i)gpt|claude|llama|gemini|gemma|mistral|qwen|deepseek|sonnet|opus|baseline|model|system|"
    r"ckpt|checkpoint|^(old|new|before|after|control|treatment|candidate|ours|v\d+)$"
)


def find_scores(table: Table, layout: Layout, options: Options, declared: Sequence[str]) -> None:
    """`declared` are the metrics of a known export."""
    columns = Candidates(table, layout, options)
    wanted = [find_name(name, columns.spare) for name in options.systems]
    metrics = [header for header in declared if header in columns.values and not names.describes(header)]
    if wanted and all(wanted) and not layout["model"]:
        columns.take(list(filter(None, wanted)), "model")
    elif metrics and not any(names.plain(header) in names.VERDICT for header in metrics):
        columns.take_or_ask(metrics)
    elif not by_name(columns):
        if layout.is_open("item") and not layout["model"]:
            guess_item(table, layout)
            columns = Candidates(table, layout, options)
        _by_content(columns)


def _by_content(columns: Candidates) -> None:
    table, layout = columns.table, columns.layout
    found = columns.comparable(list(columns.values))
    if beside := truths(table, layout):
        marks = [header for header in found if marks_predictions(table, header, beside)]
        if not marks or set(found) - {*marks, *beside}:
            if columns.beside_people(found):
                choices = [*columns.choices(found), *truth_choices(table, layout)]
                raise Question(say.which_score(table.files), choices)
            choices = [*truth_choices(table, layout), *columns.choices(found)]
            raise Question(say.predictions_beside_truth(table.files), choices)
        found = marks
    if len(unflagged := [h for h in found if not names.is_flag(h)]) > 1 and not layout["model"]:
        found = found if _are_metrics(columns, unflagged) else unflagged
    if len(found) < 2 and not any(map(names.is_metric, found)):
        columns.refuse_if_unscored()
    systems_are_named = layout["model"] or len(table.files) > 1
    found = found or _only_outcome(columns)
    if found and not layout["model"] and all(names.last_word(h) in names.DECISION_WORDS for h in found):
        raise columns.doubt([*columns.worded(), *found])
    if not found:
        _in_words(columns)
    elif not systems_are_named and (twins := _worded_twins(columns, found)):
        columns.take([header for header in columns.spare if header in (*found, *twins)], "model")
    elif len(found) == 1:
        _lone(columns, found[0])
    elif systems_are_named and all(RUN_HEADER.fullmatch(names.plain(header)) for header in found):
        columns.take(found, "run")
    elif sum(names.last_word(header) in ("runs", "attempts", "trials") for header in found) > 1:
        raise InputError(say.counts_for_each_system(table.files, found))
    elif not layout["model"] and not _are_metrics(columns, found):
        columns.take(found, "model")
    elif layout["model"] and not layout["item"] and len(layout.systems(table).labels) > len(table) / 20:
        _items_across(columns, found)
    else:
        columns.take_or_ask(found)


def _only_outcome(columns: Candidates) -> list[str]:
    """Beside a system and an item, and with no call for it to be about, a status can only be the score."""
    found = [header for header in columns.values if names.plain(header) in ("status", "errors")]
    others = [header for header in columns.spare if header not in found]
    if len(found) != 1 or not (columns.layout["model"] and columns.layout["item"]) or columns.worded():
        return []
    is_varied = columns.is_binary(found[0]) and len(np.unique(columns.values[found[0]])) > 1
    return found if is_varied and not any(map(names.is_about_a_call, others)) else []


def _worded_twins(columns: Candidates, found: list[str]) -> list[str]:
    """Systems that say 'fail' like the others, but whose other word is not known."""
    table, first = columns.table, columns.table[found[0]]
    if not evidence.holds_verdicts(first) or _are_metrics(columns, found) or any(map(names.is_metric, found)):
        return []
    texts = [h for h in columns.spare if h not in columns.values and not names.describes(h)]
    outcomes = {label for label in first.labels if is_score(label)}
    return [h for h in texts if evidence.holds_few_words(table[h]) and outcomes.intersection(table[h].labels)]


def _in_words(columns: Candidates) -> None:
    """Reading what is taken here will ask what its words mean."""
    table, worded = columns.table, columns.worded()
    texts = [h for h in columns.spare if h not in columns.values and evidence.holds_few_words(table[h])]
    alike = [
        h for h in texts if any(h != o and evidence.share_among(table[h], table[o]) > 0.5 for o in texts)
    ]
    if alike and not columns.layout["model"] and set(worded) <= set(alike):
        columns.take(alike, "model")
    elif len(worded) == 1:
        columns.take(worded)
    elif offered := [*worded, *(texts if columns.responses else ()), *columns.values]:
        raise columns.doubt(offered, wide=False)
    else:
        raise NotResults(say.no_score_column(table.files, table.headers))


def _lone(columns: Candidates, header: str) -> None:
    worded = [other for other in columns.worded() if other != header]
    others = [other for other in columns.values if other != header]
    # These were set aside only for being on another scale.
    ratings = [h for h in others if columns.is_whole(h) and 1 < columns.values[h].max() <= 10]
    ratings = list(filter(columns.could_be_score, ratings))
    is_judged = not (names.METRIC_WORDS | names.JUDGMENT_WORDS).isdisjoint(names.words(header))
    labels = [h for h in others if names.plain(h) == "label" and columns.is_binary(header) and not is_judged]
    is_count = columns.is_whole(header) and columns.values[header].max() > 100
    is_measurement = is_count or (not is_judged and (others or columns.responses))
    is_doubtful = not columns.is_binary(header) and (worded or is_measurement)
    is_doubtful = is_doubtful or ratings or labels or columns.is_constant(header)
    is_doubtful = is_doubtful or (not is_judged and _may_describe_data(columns, header))
    if (is_doubtful and not names.is_metric(header)) or names.matching(worded, names.SCORE):
        raise columns.doubt([*worded, header, *ratings, *labels])
    columns.take([header])
    columns.table.notes.append(say.took_as("score", header))


def _may_describe_data(columns: Candidates, header: str) -> bool:
    """Whether it may be a flag on the item or the call. With no sign of a system, it may be a data set."""
    table, layout = columns.table, columns.layout
    if columns.is_binary(header) and names.is_circumstance(header):
        return True
    if layout["model"] or any(map(names.is_about_a_call, table.headers)) or SYSTEM_NAME.search(header):
        return False
    if PASS_WORDS.intersection(names.words(header)) or evidence.holds_verdicts(table[header]):
        return False
    texts = [*names.matching(table.headers, names.QUESTION), *filter(names.is_truth, columns.spare)]
    same_item = [table[each] for each in (*layout["item"], *texts)]
    differs = same_item and count_groups(*same_item, table[header]) > count_groups(*same_item)
    return names.is_flag(header) or (bool(texts) and not differs)


def _items_across(columns: Candidates, found: list[str]) -> None:
    """A row for each system may hold its items, or only its totals."""
    table = columns.table
    are_numbered = len({re.sub(r"\d+", "", header) for header in found}) == 1
    is_alone = count_groups(columns.layout.systems(table), columns.layout.labels(table, "run")) == len(table)
    are_items = (
        are_numbered
        or (len(found) > (1 if is_alone else 4) and all(map(columns.is_whole, found)))
        or len(found) > 20
    )
    if columns.options.item_column == COLUMNS or (are_items and not all(map(names.is_metric, found))):
        columns.take(found, "item")
    elif len(columns.layout.systems(table).labels) < len(table):
        raise PerhapsResults(say.which_score(table.files), columns.choices(found))
    else:
        as_items = Choice(account.plays(found, "item"), tuple(found[:4]), {"item_column": COLUMNS})
        raise PerhapsResults(say.only_a_summary(table.files), [as_items])


def _are_metrics(columns: Candidates, found: list[str]) -> bool:
    """Rather than systems."""
    table, layout = columns.table, columns.layout
    # Files with the same columns and the same items are the systems.
    options = columns.options
    are_parts = options.files_are_runs or options.named_by_paths or set(PATH_COLUMNS) & set(layout["item"])
    if (
        len(table.files) > 1
        and not are_parts
        and all(pairs_systems(table, layout, h) for h in layout["item"])
    ):
        return True
    shared = set.intersection(*(set(names.words(header)) for header in found))
    own_words = [" ".join(word for word in names.words(h) if word not in shared) for h in found]
    last_words = set(map(names.last_word, found))
    are_named_so = (
        any(names.is_metric(own) or names.is_flag(own) or own == "ok" for own in own_words)
        or len(list(filter(names.QUALITY.fullmatch, last_words))) > 1
        or any(names.CHECK_WORDS & set(names.words(header.rpartition(".")[0])) for header in found)
        or ("human" in own_words and not all(map(names.could_name_system, own_words)))
    )
    if len(last_words & names.METRIC_WORDS) > 1 or (
        are_named_so and not all(map(SYSTEM_NAME.search, own_words))
    ):
        return True
    fractions = [np.mean(columns.values[h] % 1 > 0) for h in found if len(columns.values[h]) >= 10]
    scales_differ = bool(fractions and min(fractions) == 0 and max(fractions) > 0.5)
    return (len(columns.responses) == 1 or scales_differ) and not any(map(SYSTEM_NAME.search, found))
