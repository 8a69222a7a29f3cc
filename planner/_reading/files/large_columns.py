"""Columns of a large CSV, without a string for every row: that alone costs five times the parsing."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from importlib import import_module
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner._errors import InputError

from .. import names
from ..column import Codes, Column, NumberLabels, one_row_each

WORD, WIDEST = 8, 80
FLOATS = "float64"
# Blocks of this many rows stay in the processor's cache.
AT_ONCE = 8192
# With more rows, too few bits are left for their hashes.
MOST_SORTED = 2**21
ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def dtype_for(header: str, sample: list[str]) -> Any:
    """Floats for finely graded scores, fixed bytes for short cells, or text."""
    is_score = names.rank(header, names.SCORE) or names.last_word(header) in names.METRIC_WORDS
    if is_score and sum(bool(re.fullmatch(r"-?\d+\.\d{4,}", cell)) for cell in sample) > len(sample) / 4:
        return FLOATS
    lengths = [len(cell.encode()) for cell in sample if cell] or [0]
    room = max(4, max(lengths) - min(lengths))  # For cells to grow further down.
    if (width := (max(lengths) + room) // WORD * WORD + WORD) <= WIDEST:
        return f"S{width}"
    try:
        return pd.ArrowDtype(import_module("pyarrow").string())
    except ImportError:
        return object


def columns_of(chunks: Iterable[pd.DataFrame], dtypes: list[Any]) -> list[Column]:
    """Empty if it has to be parsed again as text: a cell may have been cut, or is a word among numbers."""
    parts: list[list[NDArray[Any]]] = [[] for _ in dtypes]
    # Each distinct text is kept once, however often it comes.
    texts = [defaultdict[str, int](count().__next__) for _ in dtypes]
    try:
        for chunk in chunks:
            for (_, cells), dtype, own, known in zip(chunk.items(), dtypes, parts, texts, strict=True):
                own.append(np.asarray(cells, dtype) if isinstance(dtype, str) else _codes_of(cells, known))
    except ValueError as error:
        if isinstance(error, InputError | UnicodeError) or FLOATS not in dtypes:
            raise
        return []
    columns = [_column_of(np.concatenate(parts.pop(0)), list(texts.pop(0))) for _ in dtypes]
    return [] if None in columns else [column for column in columns if column is not None]


def _codes_of(cells: pd.Series[Any], known: defaultdict[str, int]) -> Codes:
    texts = np.asarray(cells, object)
    return np.fromiter(map(known.__getitem__, texts), np.intp, len(texts))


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


def _column_of(cells: NDArray[Any], texts: list[str]) -> Column | None:
    if cells.dtype.kind == "i":
        return Column.of_distinct(cells, texts)
    if cells.dtype.kind == "f":
        numbers = cells + 0.0  # Without -0.0, equal numbers have equal bits.
        codes, first = _numbered(numbers.view(np.uint64)[:, None]) or _factorize(numbers.view(np.uint64))
        labels: Any = NumberLabels(numbers[first])
        return Column(codes, labels)
    words: NDArray[np.uint64] = cells.view(np.uint64).reshape(len(cells), -1)
    if not (numbered := _numbered(words)):
        return None
    codes, first = numbered
    for start in range(0, len(first), AT_ONCE):
        letters = words.take(first[start : start + AT_ONCE], axis=0).view(np.uint8)
        if letters[:, -1].any() or (letters == ord("\n")).any():
            return None
        letters[:, -1] = ord("\n")
        texts += letters[letters != 0].tobytes().decode().split("\n")[:-1]
    return Column.of_distinct(codes, texts)
