"""Parquet, if pyarrow is installed."""

from __future__ import annotations

from importlib import import_module
from typing import IO

from planner._errors import InputError
from planner._wording.reading import files as say

from .. import limits
from ..table import Table, table_of_frame


def read_parquet(stream: IO[bytes], file: str) -> Table:
    try:
        pyarrow, files = import_module("pyarrow"), import_module("pyarrow.parquet")
    except ImportError:
        raise InputError(say.parquet_needs_extra(file)) from None
    try:
        parquet = files.ParquetFile(stream)
        about = parquet.metadata
        limits.check_rows(file, about.num_rows, about.num_columns)
        limits.check_size(
            file, sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
        )
        cells = parquet.read(use_threads=False)
        while any(map(pyarrow.types.is_struct, cells.schema.types)):  # Nested fields get dotted names.
            cells = cells.flatten()
        return table_of_frame(cells.to_pandas(), file, "Parquet")
    except (InputError, MemoryError):
        raise
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise InputError(say.damaged(file)) from error
