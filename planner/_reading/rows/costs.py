"""Each system's mean cost per run, from the column that was named."""

import numpy as np

from planner._errors import InputError
from planner._wording.finding import Finding
from planner._wording.reading import costs as say

from ..score_values import interpret
from .long import Rows


def mean_costs(rows: Rows, notes: list[Finding]) -> dict[str, float]:
    """Runs with no score count too, since they were paid for."""
    if (column := rows.labels.get("cost")) is None:
        return {}
    column = column.renamed([str(label).strip("$€£ ") for label in column.labels])
    meanings = interpret(column)
    amounts = meanings.values[column.codes]
    if (wrong := meanings.unknown[column.codes] | (amounts < 0)).any():
        raise InputError(say.not_a_cost(column.at(wrong.argmax()), rows.model.at(wrong.argmax())))
    if (blank := np.isnan(amounts)).all():
        raise InputError(say.no_costs())
    notes += [say.some_blank(int(blank.sum()))] if blank.any() else []
    models, count = rows.model.codes[~blank], len(rows.model.labels)
    totals, priced = np.bincount(models, amounts[~blank], count), np.bincount(models, minlength=count)
    return {
        name: float(total / n) for name, total, n in zip(rows.model.labels, totals, priced, strict=True) if n
    }
