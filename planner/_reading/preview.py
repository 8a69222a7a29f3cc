"""The first rows of what was read, and the part that each column plays."""

from typing import NamedTuple

from .layout import Layout
from .table import Table

ROWS_SHOWN = 20


class Preview(NamedTuple):
    """`roles` has the columns in use, as far as they were settled before any question.

    A role is the start of an option, such as model for `model_column`; or metric, scorer or filter. Where
    there are several score columns, `across` says what each stands for: a model, item, run or prompt.
    """

    files: tuple[str, ...]
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    row_count: int
    roles: dict[str, str]
    across: str


def preview(table: Table, layout: Layout) -> Preview:
    rows = tuple(tuple(table.row(position)) for position in range(min(len(table), ROWS_SHOWN)))
    roles = {
        h: role for role, headers in reversed(layout.roles.items()) for h in headers if h in table.columns
    }
    return Preview(tuple(table.files), tuple(table.headers), rows, len(table), roles, layout.across)


def previews_of(outcome: object) -> tuple[Preview, ...]:
    """Of the `Results` or the `InputError` that a reading ended in. An error's own table comes last."""
    return tuple(getattr(outcome, "_previews", ()))
