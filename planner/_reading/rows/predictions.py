"""Predictions that are probabilities or other numbers, which no right answer equals."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from planner._wording.finding import Finding
from planner._wording.reading import designs as say

from ..column import Floats
from .long import Rows
from .matching import matched, numbers_in

# With more right answers than this, they are free answers and not classes.
MOST_CLASSES = 20


def with_numbers_kept(rows: Rows, notes: list[Finding]) -> tuple[Rows, tuple[str, ...]]:
    """Also the systems that give numbers. Their scores become those numbers."""
    if "truth" not in rows.labels:
        return rows, ()
    said, right = matched(rows.labels["prediction"], rows.labels["truth"])
    scored, numbers = rows.has_score, numbers_in(rows.labels["prediction"])
    classes = np.unique(right.codes[scored])
    is_stray = ~np.isin(said.codes, classes)
    are_classes = len(classes) <= MOST_CLASSES and not (numbers_in(right.take(scored)) % 1 > 0).any()
    numeric, score = [], rows.score.copy()
    for code, model in enumerate(rows.model.labels):
        if not (own := scored & (rows.model.codes == code)).any():
            continue
        if are_classes and _are_numbers(numbers[own & is_stray], int(own.sum()), len(classes)):
            numeric.append(model)
            score[own] = numbers[own]
        elif is_stray[own].all():
            notes.append(say.nothing_matches(model, said.take(own).examples(), right.take(own).examples()))
    if not numeric:
        return rows, ()
    notes.append(say.predictions_are_numbers(numeric))
    if lost := int((scored & np.isnan(score)).sum()):
        notes.append(say.words_among_numbers(lost))
    return replace(rows, score=score), tuple(numeric)


def _are_numbers(strays: Floats, predictions: int, classes: int) -> bool:
    """`strays` are no class. One such value, as -1 for no answer, is only a wrong prediction."""
    strays = strays[~np.isnan(strays)]
    fractions = np.count_nonzero(strays % 1)
    if classes > 2:
        return bool(fractions > predictions / 2)
    return bool(fractions or (len(np.unique(strays)) > 1 and len(strays) > predictions / 4))
