"""Give every item one stratum and one difficulty, and every score a prompt."""

from __future__ import annotations

from pathlib import PurePosixPath

import numpy as np

from planner._errors import InputError
from planner._wording.finding import Finding
from planner._wording.reading import designs as say

from ..column import Column, count_groups
from ..file_names import path_parts
from ..options import Options
from .clusters import label_of_each
from .long import Rows


def with_short_paths(rows: Rows, options: Options) -> Rows:
    """A stratum or a prompt that is a file goes by the file's name; or if all have one name, its folder's."""
    for role in options.named_by_paths:
        if options.parts(f"{role}_column") == ["file"] and set(rows.labels[role].labels) <= set(
            rows.file.labels
        ):
            files = list(rows.labels[role].labels)
            stems = path_parts(files, "filename")
            folders = [PurePosixPath(file).parent.name or stems[0] for file in files]
            rows = rows.relabelled(
                **{role: rows.labels[role].renamed(folders if len(set(stems)) == 1 else stems)}
            )
    return rows


def with_ids_apart(rows: Rows, notes: list[Finding]) -> Rows:
    """Ids restart if a system has most of them in several strata. A few such ids are more likely mistakes."""
    if (stratum := rows.labels.get("stratum")) is None:
        return rows
    named = rows.keep(~stratum.equals(""))
    if not len(named.score):
        return rows
    own, keys = named.labels["stratum"], (named.model, named.item, named.run, named.prompt)
    pairs = count_groups(own, named.item)
    if pairs == len(named.item.labels) or count_groups(*keys, own) == count_groups(*keys):
        return rows
    sizes = np.bincount(
        np.unique(own.codes * len(named.item.labels) + named.item.codes) // len(named.item.labels)
    )
    if pairs - len(named.item.labels) <= (pairs - sizes.max()) / 2:
        return rows
    notes.append(say.ids_restart_in_strata())
    return rows.relabelled(item=stratum.joined(rows.item))


def check_prompts(rows: Rows) -> None:
    if (prompt := rows.prompt) is None:
        return
    if (blank := prompt.equals("")).any():
        row = blank.argmax()
        raise InputError(say.no_prompt(int(blank.sum()), rows.model.at(row), rows.item.at(row)))
    if len(rows.item.labels) > 1 and count_groups(prompt, rows.item) == len(prompt.labels):
        raise InputError(say.prompts_are_not_shared(prompt.examples()))


def item_labels(rows: Rows, role: str, columns: dict[str, str], notes: list[Finding]) -> Column:
    """A row for each of the item's labels. Only a difficulty may be blank. `columns` names each role's."""
    item, column = rows.item, rows.labels[role]
    codes, clash = label_of_each(item, column, ~column.equals(""))
    if clash:
        apart = f"{columns[role]}+{columns['item']}"
        raise InputError(say.item_has_two(role, *clash, apart))
    if len(blank := item.labels[codes < 0]):
        if role == "stratum" or len(blank) == len(codes):
            raise InputError(say.items_without(role, list(blank[:3]), len(blank)))
        notes.append(say.some_without_difficulty(len(blank), len(codes)))
    return Column(codes, np.append(column.labels, "")).take(slice(None))


def check_nesting(cluster: Column, stratum: Column, columns: dict[str, str]) -> None:
    """Both have a row for each item."""
    if clash := label_of_each(cluster, stratum, np.ones(len(cluster), dtype=bool))[1]:
        raise InputError(say.cluster_spans_strata(*clash, f"{columns['stratum']}+{columns['cluster']}"))
