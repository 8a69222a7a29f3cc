"""A wide table with two columns for each system: the people's scores and a judge's."""

from __future__ import annotations

import re

from planner._wording.reading import designs as say

from ..layout import Layout
from ..options import Options, find_name
from ..question import NotResults
from ..table import Table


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
