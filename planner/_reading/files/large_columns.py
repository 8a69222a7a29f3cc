"""Columns of a large CSV, without a string for every row: that alone costs five times the parsing."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import names
from ..column import Codes, Column, NumberLabels, one_row_each

WORD, WIDEST = 8, 96
FEW_LABELS = 12
# Blocks of this many rows stay in the processor's cache.
AT_ONCE = 8192
# With more rows, too few bits are left for their hashes.
MOST_SORTED = 2**21
ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def dtype_for(header: str, sample: list[str]) -> str:
    """Floats for finely graded scores, categories for a few names, fixed bytes for short cells, or text."""
    is_score = names.rank(header, names.SCORE) or names.last_word(header) in names.METRIC_WORDS
    if is_score and sum(bool(re.fullmatch(r"-?\d+\.\d{4,}", cell)) for cell in sample) > len(sample) / 4:
        return "float64"
    lengths = [len(cell.encode()) for cell in sample if cell] or [0]
    room = max(4, max(lengths) - min(lengths))  # For cells to grow further down.
    width = (max(lengths) + room) // WORD * WORD + WORD
    if width > WORD and len(set(sample)) <= FEW_LABELS:
        return "category"
    return f"S{width}" if width <= WIDEST else "object"


def _factorize(keys: NDArray[Any]) -> tuple[Codes, Codes]:
    """Each row's code, and each code's first row. A table sized for every row is slow for few labels."""
    codes, distinct = pd.factorize(keys, size_hint=1000 if _are_few(keys) else None)
    return codes, one_row_each(codes, len(distinct))


def _are_few(keys: NDArray[Any]) -> bool:
    return len(np.unique(keys[:: len(keys) // 1000 + 1])) < 500


def _factorize_by_sorting(hashes: NDArray[np.uint64]) -> tuple[Codes, Codes]:
    """Faster for many labels. The row number takes the place of the low bits, so hashes can collide."""
    bits = np.uint64(len(hashes).bit_length())
    packed = hashes >> bits
    packed <<= bits
    packed |= np.arange(len(hashes), dtype=np.uint64)
    packed.sort()
    rows = (packed & ((np.uint64(1) << bits) - np.uint64(1))).view(np.int64)
    packed >>= bits
    starts = np.flatnonzero(np.append(True, packed[1:] != packed[:-1]))
    leaders = np.empty(len(rows), dtype=np.intp)
    leaders[rows] = np.repeat(rows[starts], np.diff(starts, append=len(rows)))
    first = np.flatnonzero(leaders == np.arange(len(rows)))
    rows[first] = np.arange(len(first))
    return rows[leaders], first


def _numbered(words: NDArray[np.uint64]) -> tuple[Codes, Codes] | None:
    """None if different rows have one hash."""
    if words.shape[1] == 1 and (len(words) > MOST_SORTED or _are_few(words[:, 0])):
        return _factorize(words[:, 0])
    hashes = np.concatenate([_hashes(words[at : at + AT_ONCE]) for at in range(0, len(words), AT_ONCE)])
    can_sort = len(words) <= MOST_SORTED and not _are_few(hashes)
    for number in (_factorize_by_sorting, _factorize)[not can_sort :]:
        codes, first = number(hashes)
        blocks = (slice(at, at + AT_ONCE) for at in range(0, len(words), AT_ONCE))
        if all(np.array_equal(words.take(first[codes[rows]], axis=0), words[rows]) for rows in blocks):
            return codes, first
    return None


def _hashes(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    hashes = np.zeros(len(words), dtype=np.uint64)
    for word in words.T:
        hashes += word
        hashes ^= hashes >> np.uint64(29)
        hashes *= ODD_MULTIPLIER
    return hashes


def column_of(cells: pd.Series[Any], dtype: str) -> Column | None:
    """None if it has to be parsed again as text, because a cell may have been cut."""
    if dtype == "object":
        return Column.of(np.asarray(cells))
    if dtype == "category":
        codes, first = _factorize(cells.cat.codes.to_numpy())
        return Column.of_distinct(codes, cells.iloc[first].tolist())
    if dtype == "float64":
        numbers = np.asarray(cells) + 0.0  # Without -0.0, equal numbers have equal bits.
        codes, first = _numbered(numbers.view(np.uint64)[:, None]) or _factorize(numbers.view(np.uint64))
        labels: Any = NumberLabels(numbers[first])
        return Column(codes, labels)
    packed = np.ascontiguousarray(cells, dtype=dtype)
    words: NDArray[np.uint64] = packed.view(np.uint64).reshape(len(packed), -1)
    if not (numbered := _numbered(words)):
        return None
    codes, first = numbered
    texts: list[str] = []
    for start in range(0, len(first), AT_ONCE):
        letters = words.take(first[start : start + AT_ONCE], axis=0).view(np.uint8)
        if letters[:, -1].any() or (letters == ord("\n")).any():
            return None
        letters[:, -1] = ord("\n")
        texts += letters[letters != 0].tobytes().decode().split("\n")[:-1]
    return Column.of_distinct(codes, texts)
