"""Two columns for each system: the people's scores and a judge's."""

from __future__ import annotations

import re

import numpy as np

from planner._wording.reading import designs as say

from .. import names
from ..layout import Layout
from ..options import Options, find_name
from ..question import NotResults
from ..table import Table
from .evidence import row_scores, scores_in


def find_pairs(table: Table, layout: Layout, options: Options) -> None:
    """In '*_judge', the star stands for each system. The people's columns have just its name by default."""
    judge, people = options.judge_column or "", options.score_column or "*"
    if "*" not in judge or judge in table.columns:
        return
    pattern = re.compile(re.escape(judge).replace(r"\*", "(.+)", 1), re.IGNORECASE)
    judged = {match[1]: match[0] for match in map(pattern.fullmatch, table.headers) if match}
    labelled = [find_name(people.replace("*", system), table.headers) for system in judged]
    if not judged or not all(labelled) or "*" not in people:
        raise NotResults(say.judge_for_each(table.files, table.headers))
    layout.roles |= {"score": list(filter(None, labelled)), "judge": list(judged.values()), "model": []}
    layout.across, layout.titles = "model", list(judged)


def judge_beside_people(table: Table, one: str, other: str) -> dict[str, str]:
    """The options for two columns of scores, if their names or the people's blanks say which is which."""
    for people, judge in ((one, other), (other, one)):
        is_human, is_judge = _is_human(people), not (names.could_name_system(judge) or _is_human(judge))
        if not (is_human or (is_judge and names.could_name_system(people))):
            continue
        if (is_human and is_judge) or _scored(table, people) < 0.9 * _scored(table, judge):
            return {"score_column": people, "judge_column": judge}
    return {}


def offer_judge(table: Table, layout: Layout) -> None:
    if layout.across or any(layout[role] for role in ("judge", "truth", "attempts")):
        return
    for header in layout.spare(table):
        is_named = _is_human(header) or not names.could_name_system(header)
        if not is_named or (names.describes(header) and names.last_word(header) not in names.JUDGMENT_WORDS):
            continue
        if len(scores_in(table, header)) and (pair := judge_beside_people(table, layout["score"][0], header)):
            table.notes.append(say.judge_not_used(*pair.values()))
            return


def _is_human(header: str) -> bool:
    return not {"human", "humans", "people", "expert", "manual"}.isdisjoint(names.words(header))


def _scored(table: Table, header: str) -> int:
    return int(np.count_nonzero(~np.isnan(row_scores(table, header))))
