"""Settle which systems there are, across all the files."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from .column import Column, group_rows
from .options import FILE_COLUMN, flag, require_name
from .scored_rows import ScoredRows
from .wording import listing


def short_names(files: Sequence[str]) -> dict[str, str]:
    """Each file's name without its folder and extension, as far as the names then still differ."""
    distinct = [PurePosixPath(file) for file in dict.fromkeys(files)]
    stems = [PurePosixPath(path.name.removesuffix(".gz")).stem for path in distinct]
    folders = [str(path.parent) for path in distinct]
    both = [str(path.parent / stem) for path, stem in zip(distinct, stems, strict=True)]
    chosen = next(
        (form for form in (stems, folders, both) if len(set(form)) == len(form) and "." not in form), None
    )
    return dict(zip(dict.fromkeys(files), chosen or dict.fromkeys(files), strict=True))


def separate_namesakes(parts: list[ScoredRows], notes: list[str]) -> list[ScoredRows]:
    """One name with scores for the same items in two files may be a rerun or a changed setup.

    Keeping them apart cannot give a wrong score, and pooling them can.
    """
    holders = defaultdict(list)
    for place, part in enumerate(parts):
        for model in part.model.labels:
            holders[model].append(place)
    clashes = {
        model: clashing
        for model, places in holders.items()
        if len(places) > 1 and (clashing := _clashing(model, {place: parts[place] for place in places}))
    }
    if not clashes:
        return parts
    short = short_names([part.origin or part.file for part in parts])
    times_named: Counter[tuple[str, str]] = Counter()

    def name(model: str, place: int) -> str:
        if place not in clashes.get(model, ()):
            return model
        part = parts[place]
        origin = short[part.origin or part.file]
        label = model if origin == model else f"{model} ({origin})"
        times_named[label, part.file] += 1
        return label if (times := times_named[label, part.file]) == 1 else f"{label} #{times}"

    notes.append(
        f"More than one file scores the same items for {listing(clashes)}, so each file counts as a system "
        f"of its own. If the files are repeated runs, use {flag('run_column', FILE_COLUMN)}."
    )
    return [
        replace(part, model=part.model.renamed([name(model, place) for model in part.model.labels]))
        for place, part in enumerate(parts)
    ]


def _clashing(model: str, parts: dict[int, ScoredRows]) -> set[int]:
    own = [part.keep(part.model.equals(model)) for part in parts.values()]
    runs = [part.run for part in own if part.run is not None]
    item = Column.stacked([part.item for part in own])
    groups, count = group_rows(item, Column.stacked(runs) if len(runs) == len(own) else None)
    place = np.repeat(list(parts), [len(part.score) for part in own])
    first, last = np.full(count, place.max()), np.zeros(count, dtype=int)
    np.minimum.at(first, groups, place)
    np.maximum.at(last, groups, place)
    return set(place[(first != last)[groups]].tolist())


def keep_systems(rows: ScoredRows, wanted: Sequence[str], notes: list[str]) -> ScoredRows:
    present = list(rows.model.labels)
    kept = {require_name("systems", name, present, "the systems that have scores") for name in wanted}
    if others := [model for model in present if model not in kept]:
        notes.append(f"Left out the systems that were not asked for: {listing(others)}.")
    return rows.keep(rows.model.where(kept.__contains__))
