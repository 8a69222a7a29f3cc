"""Where several columns name an item, one of them may be its cluster."""

from __future__ import annotations

from planner._wording.reading import tables as say

from .. import names
from ..column import count_groups
from ..file_names import PATH_COLUMNS
from ..layout import Layout
from ..table import Table

SOURCE_WORDS = frozenset(("ticket", "document", "doc", "passage", "article", "conversation", "problem"))


def cluster_among(table: Table, layout: Layout, parts: list[str]) -> str:
    """As `cluster_column` would name it, or "". Ids that only restart in each task or file group nothing."""
    if not layout.is_open("cluster") or len(parts) < 2:
        return ""
    size = {header: len(table[header].labels) for header in parts}
    tasks = [
        h for h in names.matching(parts, (*names.TASK, "domain", "topic")) if size[h] < max(size.values())
    ]
    broad = [header for header in parts if header in (*tasks, *PATH_COLUMNS, *layout["stratum"])]
    own, items = [h for h in parts if h not in broad], count_groups(*(table[h] for h in parts))
    shared = [header for header in own if 1 < size[header] < items]
    if len(own) < 2 or not shared:
        return ""
    best = max(shared, key=lambda h: (not SOURCE_WORDS.isdisjoint(names.words(h)), size[h]))
    columns = [table[header] for header in (*broad, best)]
    is_nested = count_groups(*columns) == count_groups(*columns, layout.labels(table, "stratum"))
    return "+".join([*broad, best]) if is_nested and count_groups(*columns) < items else ""


def warn_of_clusters(table: Table, layout: Layout) -> None:
    if cluster := cluster_among(table, layout, layout["item"]):
        table.notes.append(say.items_share(cluster))
