"""Each system's scores as a table of prompts by items, with any holes filled."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..._engine.elementwise import Floats
from ..._errors import InputError
from ..._wording import compared_prompts as say
from ..._wording.finding import Finding
from ..pairing import System

MOST_FILLED = 0.25  # of a system's table
_SWEEPS = 50


class Table(NamedTuple):
    system: System  # each item's mean over the prompts, and its runs under them all
    scores: Floats  # prompts by all the results' items; NaN for an item that it lacks


class Tables(NamedTuple):
    prompts: tuple[str, ...]
    of: dict[str, Table]
    notes: tuple[Finding, ...]


def cells_of(by_prompt: pd.DataFrame, names: Sequence[str]) -> list[System]:
    """With an entry for each item under each prompt, numbered prompt by prompt."""
    model, item, cluster, prompt = (
        by_prompt[key].cat.codes.to_numpy().astype(np.int64) for key in ("model", "item", "cluster", "prompt")
    )
    cell = prompt * by_prompt["item"].cat.categories.size + item
    numbers = [by_prompt[key].to_numpy(float) for key in ("runs", "mean", "sum_squares")]
    every = System("", cell, cluster, *numbers)
    codes = by_prompt["model"].cat.categories.get_indexer(pd.Index(names))
    return [
        every.at(np.flatnonzero(model == code))._replace(name=name)
        for name, code in zip(names, codes, strict=True)
    ]


def tables_of(by_prompt: pd.DataFrame, cells: list[System], graded: bool) -> Tables:
    """Under the prompts that every one of these systems was run with."""
    prompts, items = (
        [str(name) for name in by_prompt["prompt"].cat.categories],
        by_prompt["item"].cat.categories.size,
    )
    has = np.array([np.bincount(each.item // items, minlength=len(prompts)) > 0 for each in cells])
    shared, used = has.all(axis=0), has.any(axis=0)
    if shared.sum() < min(used.sum(), 2):
        raise InputError(say.prompts_not_shared(int(shared.sum())))
    notes = [say.prompts_left_out([prompts[each] for each in np.flatnonzero(used & ~shared)])] * bool(
        (used & ~shared).any()
    )
    tables, holes = {}, {}
    for each in cells:
        scores, runs, squares = np.full((3, len(prompts), items), np.nan)
        for table, values in ((scores, each.mean), (runs, each.runs), (squares, each.sum_squares)):
            table.flat[each.item] = values
        cluster = np.zeros(items, np.int64)
        cluster[each.item % items] = each.cluster
        scores, item = scores[shared], np.flatnonzero(~np.isnan(scores[shared]).all(axis=0))
        if share := float(np.isnan(scores[:, item]).mean()):
            if share > MOST_FILLED:
                raise InputError(say.not_crossed(each.name, share, MOST_FILLED))
            holes[each.name] = int(np.isnan(scores[:, item]).sum())
            scores[:, item] = _completed(scores[:, item], graded)
        own, (runs, squares) = (
            scores[:, item],
            (np.nanmean(table[shared][:, item], axis=0) for table in (runs, squares)),
        )
        squares = len(own) * (squares + runs * own.var(axis=0))
        tables[each.name] = Table(
            System(each.name, item, cluster[item], len(own) * runs, own.mean(axis=0), squares), scores
        )
    notes += [say.holes_filled(holes)] * bool(holes)
    return Tables(tuple(prompts[each] for each in np.flatnonzero(shared)), tables, tuple(notes))


def _completed(table: Floats, graded: bool) -> Floats:
    """Each hole takes its item's level plus its prompt's, as fitted to the rest (Yates, 1933).

    That understates the residual, which errs toward a larger error and a larger `prompt_sd`.
    """
    prompt = np.zeros((len(table), 1))
    for _ in range(_SWEEPS):
        item, before = np.nanmean(table - prompt, axis=0), prompt
        prompt = np.nanmean(table - item, axis=1, keepdims=True)
        if np.abs(prompt - before).max() <= 1e-9 * np.abs(prompt).max():
            break
    fitted = item + prompt
    return np.where(np.isnan(table), fitted if graded else np.clip(fitted, 0, 1), table)
