"""Columns of a large CSV, without a string for every row: that alone costs five times the parsing."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import names
from ..column import Codes, Column, NumberLabels, one_row_each

WORD, WIDEST = 8, 48
FEW_LABELS = 12
LABELS_AT_ONCE = 50_000
ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def dtype_for(header: str, sample: list[str]) -> str:
    """Floats for finely graded scores, categories for a few names, fixed bytes for short cells, or text."""
    is_score = names.rank(header, names.SCORE) or names.last_word(header) in names.METRIC_WORDS
    if is_score and sum(bool(re.fullmatch(r"-?\d+\.\d{4,}", cell)) for cell in sample) > len(sample) / 4:
        return "float64"
    longest = max((len(cell.encode()) for cell in sample), default=0)
    width = (longest + 4) // WORD * WORD + WORD  # With room for ids to grow further down.
    if width > WORD and len(set(sample)) <= FEW_LABELS:
        return "category"
    return f"S{width}" if width <= WIDEST else "object"


def _factorize(keys: NDArray[Any]) -> tuple[Codes, NDArray[Any]]:
    """A hash table sized for every row is slow where there are few labels."""
    is_few = len(np.unique(keys[:: len(keys) // 1000 + 1])) < 500
    return pd.factorize(keys, size_hint=1000 if is_few else None)


def column_of(cells: pd.Series[Any], dtype: str) -> Column | None:
    """None if it has to be parsed again as text, because a cell may have been cut."""
    if dtype == "object":
        return Column.of(np.asarray(cells))
    if dtype == "category":
        codes, used = _factorize(cells.cat.codes.to_numpy())
        return Column.of_distinct(codes, cells.cat.categories[used].tolist())
    if dtype == "float64":
        codes, numbers = pd.factorize(np.asarray(cells), use_na_sentinel=False)
        labels: Any = NumberLabels(numbers)
        return Column(codes, labels)
    packed = np.ascontiguousarray(cells, dtype=dtype)
    words: NDArray[np.uint64] = packed.view(np.uint64).reshape(len(packed), -1)
    keys = words[:, 0]
    for word in words.T[1:]:
        keys = (keys ^ (keys >> np.uint64(29))) * ODD_MULTIPLIER + word
    codes, distinct = _factorize(keys)
    first = one_row_each(codes, len(distinct))
    if words.shape[1] > 1 and any((word[first][codes] != word).any() for word in words.T):
        return None
    texts: list[str] = []
    for start in range(0, len(first), LABELS_AT_ONCE):
        letters = words[first[start : start + LABELS_AT_ONCE]].view(np.uint8)
        if letters[:, -1].any() or (letters == ord("\n")).any():
            return None
        letters[:, -1] = ord("\n")
        texts += letters[letters != 0].tobytes().decode().split("\n")[:-1]
    return Column.of_distinct(codes, texts)
