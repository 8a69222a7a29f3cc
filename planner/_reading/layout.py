"""Which columns of a table play which part. A format declares it, and a plain table's is worked out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from planner._wording.reading import options as say

from .column import Column
from .file_names import PATH_COLUMNS
from .names import plain
from .options import Options, find_name
from .question import NotResults
from .table import Table

KEY_ROLES = ("model", "item", "run", "cluster", "stratum", "prompt", "difficulty")
ROLES = (*KEY_ROLES, "score", "attempts", "truth", "cost", "judge")


@dataclass
class Layout:
    # A role with no headers was turned off by an option; one that is absent is still open.
    roles: dict[str, list[str]] = field(default_factory=dict)
    # The role that several score columns stand for.
    across: str = ""
    # The column that shows whether one id means one question everywhere.
    question: str = ""
    # What the format's own words for a score mean.
    words: Mapping[str, float] = field(default_factory=dict)
    score_name: str = ""
    lower_is_better: bool | None = None
    # What the score columns stand for, if not for their headers.
    titles: Sequence[str] = ()

    def __getitem__(self, role: str) -> list[str]:
        return self.roles.get(role, [])

    def is_open(self, role: str) -> bool:
        return role not in self.roles

    def spare(self, table: Table) -> list[str]:
        used = {header for headers in self.roles.values() for header in headers}
        return [header for header in table.headers if header not in used]

    def labels(self, table: Table, role: str) -> Column | None:
        if not self[role]:
            return None
        joined = reduce(Column.joined, (table[header] for header in self[role]))
        if role == "cluster" and len(self[role]) > 1 and self["stratum"] == self[role][:1]:
            # An item with no cluster does not get its whole stratum as one.
            blank = table[self[role][-1]].equals("")
            return Column(np.where(blank, -1, joined.codes), np.append(joined.labels, "")).take(slice(None))
        return joined

    def systems(self, table: Table) -> Column:
        """What tells the systems apart, as far as is known yet."""
        return self.labels(table, "model") or table.file


def find_column(wanted: str, headers: Sequence[str]) -> str | None:
    """By its name, the end of its path, or a loose spelling."""
    ending = f".{wanted.casefold()}"
    nested = sorted((h for h in headers if h.casefold().endswith(ending)), key=lambda h: h.startswith("log."))
    loose = [header for header in headers if plain(wanted) and plain(header) == plain(wanted)]
    return find_name(wanted, headers) or next(iter([*nested, *loose]), None)


def named_columns(
    option: str,
    options: Options,
    headers: Sequence[str],
    file: str = "",
    offered: Sequence[str] = (),
    several: bool = False,
) -> list[str]:
    if whole := find_name(getattr(options, option), headers):
        return [whole]
    can_join = several or option.removesuffix("_column") in KEY_ROLES
    found = []
    for name in options.parts(option) if can_join else [getattr(options, option)]:
        header = find_column(name, headers) or (name if can_join and name in PATH_COLUMNS else None)
        if header is None:
            raise NotResults(say.not_among(option, name, list(offered or headers), file))
        found.append(header)
    return found
