"""Match predictions with the right answers."""

from __future__ import annotations

import unicodedata

import numpy as np
import pandas as pd

from ..column import Column, Floats, one_row_each
from ..score_values import interpret


def spelling(label: str) -> str:
    """The same for answers that differ only in letter case, or in how an accent is stored."""
    return unicodedata.normalize("NFC", label).casefold()


def matched(predictions: Column, truth: Column) -> tuple[Column, Column]:
    """Both on one set of labels, each spelled as it is first seen among the right answers."""
    meanings = [interpret(column) for column in (truth, predictions)]
    labels = np.concatenate([truth.labels, predictions.labels])
    values = np.concatenate([each.values for each in meanings])
    # Among words, the letters C, F and N are answers, not passes and fails.
    if any(each.unknown.any() for each in meanings):
        values = np.asarray(pd.to_numeric(labels, errors="coerce"), dtype=float)
    keys, is_word = values.astype(object), ~np.isfinite(values)
    keys[is_word] = list(map(spelling, labels[is_word]))
    codes, distinct = pd.factorize(keys)
    labels = labels[one_row_each(codes, len(distinct))]
    return Column(codes[len(truth.labels) :][predictions.codes], labels), Column(codes[truth.codes], labels)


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
