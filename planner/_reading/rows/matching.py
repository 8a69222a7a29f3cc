"""Match predictions with the right answers."""

from __future__ import annotations

import unicodedata

import numpy as np

from ..column import Column, Floats
from ..score_values import NUMBER, interpret


def spelling(label: str) -> str:
    """The same for answers that differ only in letter case, or in how an accent is stored."""
    return unicodedata.normalize("NFC", label).casefold()


def matched(predictions: Column, truth: Column) -> tuple[Column, Column]:
    """Both on one set of labels, each spelled as it is first seen among the right answers."""
    both = Column.stacked([truth, predictions])
    values, unknown, _ = interpret(both)
    if unknown.any():  # Among words, the letters C, F and N are answers, not passes and fails.
        values = np.array([float(label) if NUMBER.fullmatch(label) else np.nan for label in both.labels])
    first: dict[object, str] = {}
    pairs = zip(both.labels, values.tolist(), strict=True)
    both = both.renamed([first.setdefault(n if n == n else spelling(text), text) for text, n in pairs])
    right, said = np.split(both.codes, 2)
    return Column(said, both.labels), Column(right, both.labels)


def numbers_in(predictions: Column) -> Floats:
    """NaN for a word, unless all are words such as yes and no."""
    values, unknown, _ = interpret(predictions)
    numbers: Floats = values[predictions.codes]
    if unknown.any():
        numbers[predictions.where(str.isalpha)] = np.nan
    return numbers


def score_predictions(predictions: Column, truth: Column) -> Column:
    """1 where the prediction is the right answer, 0 where it is not, and blank where either is missing."""
    is_right = np.equal(*(each.codes for each in matched(predictions, truth)))
    is_error = predictions.where(lambda label: label.casefold() in ("error", "timeout", "nan")) & ~is_right
    return Column.of(np.where(truth.equals("") | predictions.equals("") | is_error, np.nan, is_right))
