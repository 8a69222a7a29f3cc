"""Tell columns of scores from columns that only describe the items."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .column import Column, Floats
from .column_names import NOT_A_SYSTEM, words
from .score_values import interpret
from .table import Table, unnamed

# Enough rows to tell text from scores, without working through a million distinct prompts.
SAMPLE_ROWS = 2000


def looks_like_scores(table: Table, header: str, score_map: Sequence[str] = ()) -> bool:
    return len(_sampled_scores(table, header, score_map)) > 0


def filled_scores(table: Table, header: str) -> Floats:
    column = table.column(header)
    return np.nan_to_num(interpret(column).values)[column.codes]


def system_columns(table: Table, headers: Sequence[str], score_map: Sequence[str]) -> list[str]:
    """The headers whose cells are scores on a common scale."""
    samples = {
        header: values
        for header in headers
        if not NOT_A_SYSTEM.intersection(words(header)[-1:]) and header != unnamed(0)
        if len(values := _sampled_scores(table, header, score_map))
    }
    # Counted by cell rather than by extreme, so that a totals row does not disqualify its column.
    shares = [h for h, values in samples.items() if np.mean((values >= 0) & (values <= 1)) > 0.75]
    in_words = any(not any(map(str.isdigit, "".join(table.column(h).labels[:2]))) for h in shares)
    # Columns of nothing but 1 may be the low end of a rating scale.
    on_own_scale = any(samples[header].min() < 1 for header in shares) and (
        len(shares) > 1 or len(samples) == 2
    )
    return shares if in_words or on_own_scale else list(samples)


def _sampled_scores(table: Table, header: str, score_map: Sequence[str]) -> Floats:
    """Scores from rows all through the column, or none if it is mostly other text."""
    cells = table.cells[header]
    sample = Column.of(cells.iloc[np.linspace(0, len(cells) - 1, min(len(cells), SAMPLE_ROWS), dtype=int)])
    if sample.is_blank:
        sample = table.column(header)
    meanings = interpret(sample, score_map)
    values = meanings.values[sample.codes]
    values = values[~np.isnan(values)]
    return values if len(values) > np.count_nonzero(meanings.unknown[sample.codes]) else values[:0]
