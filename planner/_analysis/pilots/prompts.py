"""How far the gap between two systems moves from one prompt to the next."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import special

from ..._engine.elementwise import Floats
from ..._engine.prompts import variance_parts
from ..._engine.significance import ClusterSums
from ..._inputs.pilot import Pilot
from .. import pairing
from ..pairing import System
from .pair_estimates import TAIL, Estimate, Pair, as_fields, pooled_pilot


def tables_of(scores: pd.DataFrame) -> dict[str, Floats]:
    """Each system's runs, means and sums of squares, by prompt and item. Without a score, it has no runs."""
    model, prompt, item = (scores[key].cat for key in ("model", "prompt", "item"))
    tables = np.zeros((len(model.categories), len(prompt.categories), len(item.categories), 3))
    tables[model.codes, prompt.codes, item.codes] = scores[["runs", "mean", "sum_squares"]]
    return dict(zip(model.categories, np.moveaxis(tables, -1, 1), strict=True))


def pilot_over_prompts(pair: Pair, tables: dict[str, Floats], graded: bool) -> Pilot | None:
    """From a full table of prompts and items: the largest that the prompts with most items give."""
    cells = [tables[system.name][..., system.item] for system in pair]
    has_both = (cells[0][0] > 0) & (cells[1][0] > 0)
    order = np.argsort(-has_both.sum(axis=1), kind="stable")
    is_full = np.logical_and.accumulate(has_both[order])
    last = int((is_full.sum(axis=1) * np.arange(1, order.size + 1)).argmax())
    rows = np.flatnonzero(is_full[last])
    item, cluster = pair[0].item[rows], pair[0].cluster[rows]
    if np.unique(cluster).size < 2:
        return None
    first, second = (
        [System(system.name, item, cluster, *own[:, prompt, rows]) for prompt in order[: last + 1]]
        for system, own in zip(pair, cells, strict=True)
    )
    pilot = pooled_pilot(pairs := list(zip(first, second, strict=True)), graded)
    return replace(pilot, **as_fields({"prompt_sd": _prompt_sd(pairs)}, pilot)) if last else pilot


def _prompt_sd(pairs: list[Pair]) -> Estimate:
    """The interval is that of the variance among the prompts' gaps, less what the items' own noise adds."""
    sizes, *sums = pairing.cluster_sums(pairs[0][0].cluster, *(pairing.differences(*pair) for pair in pairs))
    _, between, residual = variance_parts(ClusterSums(np.array(sums), sizes))
    noise, freedom = residual / sizes.size, len(pairs) - 1
    ends = (between + noise) * special.fdtri((sizes.size - 1) * freedom, freedom, [TAIL, 1 - TAIL]) - noise
    return Estimate(*np.sqrt(np.maximum([between, *ends], 0.0)).tolist())
