"""A column of right answers, and the systems' predictions beside it."""

from __future__ import annotations

from planner._errors import InputError
from planner._wording.reading import account
from planner._wording.reading import tables as say

from .. import names
from ..layout import Layout
from ..options import Options, find_name
from ..question import Choice, Question
from ..score_values import is_binary
from ..table import Table
from .evidence import scores_in, share_among

# Of a column's cells, at least this share are among the right answers if it holds predictions.
LEAST_OVERLAP = 0.3


def find_predictions(table: Table, layout: Layout, options: Options) -> None:
    spare = layout.spare(table)
    named = [name for wanted in options.systems if (name := find_name(wanted, spare))]
    found = named or _predictions(table, layout, layout["truth"][0])
    if not found:
        raise InputError(say.no_predictions(table.files, layout["truth"][0]))
    if len(found) > 1 and not named and (layout["model"] or len(table.files) > 1):
        choices = [
            Choice(account.plays([h], "prediction"), table[h].examples(), {"score_column": h}) for h in found
        ]
        raise Question(say.which_score(table.files), choices)
    layout.roles["score"], layout.across = found, "model" if named or len(found) > 1 else ""


def truth_choices(table: Table, layout: Layout) -> list[Choice]:
    """One for each column that is named like right answers and has predictions beside it."""
    choices = []
    for truth in names.matching(layout.spare(table), names.TRUTH):
        if names.plain(truth) == "correct" and len(values := scores_in(table, truth)) and is_binary(values):
            continue
        found = _predictions(table, layout, truth)
        if any(share_among(table[truth], table[header]) >= LEAST_OVERLAP for header in found):
            choices.append(
                Choice(account.plays([truth], "truth"), table[truth].examples(), {"truth_column": truth})
            )
    return choices


def _predictions(table: Table, layout: Layout, truth: str) -> list[str]:
    overlap = {
        header: share_among(table[header], table[truth]) for header in layout.spare(table) if header != truth
    }
    is_loose = len(table[truth].labels) > 20  # With free answers, a wrong one matches nothing.
    alike = [header for header, share in overlap.items() if share >= (0.02 if is_loose else LEAST_OVERLAP)]
    said = [h for h in alike if {*names.RESPONSE_WORDS, "answer", "choice"}.intersection(names.words(h))]
    taken = names.VERDICT + names.MEASURE + names.TRUTH
    return said or [
        header for header in alike if not names.describes(header) and not names.rank(header, taken)
    ]
