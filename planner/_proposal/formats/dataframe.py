"""A table for pandas."""

import math

import pandas as pd

from ..sheet import Sheet


def dataframe(sheet: Sheet) -> pd.DataFrame:
    numeric = sheet.numeric_columns
    records = [
        [
            (math.nan if cell.number is None else cell.number) if is_number else cell.text
            for cell, is_number in zip(row, numeric, strict=True)
        ]
        for row in sheet.rows
    ]
    frame = pd.DataFrame(records, columns=list(sheet.flat_header))
    frame.attrs.update(caption=sheet.caption, footnotes=list(sheet.footnotes))
    return frame
