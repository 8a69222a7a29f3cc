"""Operations that take plain numbers or arrays alike.

One formula then serves a single question and a whole table. NumPy's own versions would too, but
on plain numbers they cost ten times as much, and a solve calls hundreds.
"""

import math
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy import ndarray
from numpy.typing import NDArray

Real: TypeAlias = Any  # a number, or an array with one number for each cell of a table
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]


def where(condition: Real, then: Real, otherwise: Real) -> Real:
    if isinstance(condition, ndarray):
        return np.where(condition, then, otherwise)
    return then if condition else otherwise


def minimum(first: Real, second: Real) -> Real:
    if isinstance(first, ndarray) or isinstance(second, ndarray):
        return np.minimum(first, second)
    return second if second < first else first


def maximum(first: Real, second: Real) -> Real:
    if isinstance(first, ndarray) or isinstance(second, ndarray):
        return np.maximum(first, second)
    return second if second > first else first


def clip(value: Real, low: Real, high: Real) -> Real:
    if isinstance(value, ndarray) or isinstance(low, ndarray) or isinstance(high, ndarray):
        return np.minimum(np.maximum(value, low), high)
    value = low if low > value else value
    return high if high < value else value


def anywhere(condition: Real) -> bool:
    return bool(condition.any() if isinstance(condition, ndarray) else condition)


def round_up(value: Real) -> Real:
    """The ceiling, forgiving rounding error: 30 clusters of 4.1 are 123 items, not 124."""
    lowered = value * (1 - 1e-13)
    return np.ceil(lowered) if isinstance(value, ndarray) else math.ceil(lowered)


def as_columns(*values: Real) -> list[Floats]:
    """The values as flat arrays of one length."""
    size = max(value.size if isinstance(value, ndarray) else 1 for value in values)
    return [
        value.astype(float)
        if isinstance(value, ndarray) and value.size == size
        else np.full(size, value, float)
        for value in values
    ]


def shaped_like(result: Floats, *values: Real) -> Real:
    """Undo `as_columns`: a plain number if every value was one."""
    return result if any(isinstance(value, ndarray) for value in values) else float(result[0])


def side_by_side(values: Iterable[Real]) -> Floats:
    """Along a new last axis."""
    values = list(values)
    if any(isinstance(value, ndarray) for value in values):
        return np.stack(np.broadcast_arrays(*values), axis=-1).astype(float)
    return np.array(values, float)
