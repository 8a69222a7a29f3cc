"""What a comparison says about its prompts."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy import special

from ..._catalog.thresholds import FEW_PROMPTS, FEWEST_PROMPTS
from ..._engine.prompts import squares_of
from ..._engine.significance import ClusterSums, jackknife
from ..._proposal.sheet import Cell, Sheet
from ..._wording import compared_prompts as say
from ..analysis import Analysis
from ..comparison_sheets import caption_of, gap_cell, score_cell
from ..gaps import gap_interval
from ..rows import PairResult
from .account import Account, Breakdown, Outcome
from .prompt_tables import Tables
from .rows import PromptNoise

_MOST_COLUMNS, _MOST_PICTURED = 4, 20


def account_of_prompts(
    tables: Tables, by_prompt: ClusterSums | None, outcome: Outcome, analysis: Analysis
) -> Account:
    """`by_prompt` has the differences of the pair that bears most on the choice."""
    count, order, focus = len(tables.prompts), [each.name for each in outcome.judged.ranked], outcome.focus
    account = Account(
        summary=(say.over_prompts(count),),
        notes=(say.two_prompts(),) * (count < FEWEST_PROMPTS),
        sheets=(_sheet(tables, order, None, analysis),),
        methods=say.methods(count),
        planned_and_run=()
        if analysis.plan is None
        else (("Prompts", f"{analysis.plan.prompts:,}", f"{count:,}"),),
    )
    if focus is None or by_prompt is None:
        return account
    noise = _noise(tables, by_prompt, focus, outcome, analysis.score_alpha / 2)
    first, second = outcome.sides(focus)
    gains = [gap * analysis.direction.sign * (1 if first == focus.candidate else -1) for gap in noise.gaps]
    moves = say.gap_moves(first, second, min(gains), max(gains), analysis.graded)
    sd = say.prompt_sd(
        noise.prompt_sd, noise.low, noise.high, noise.share, count, count < FEW_PROMPTS, analysis.graded
    )
    shown = [name for name in order if name in list(dict.fromkeys([first, second, *order]))[:_MOST_COLUMNS]]
    return account._replace(
        summary=(*account.summary, moves, sd),
        sheets=(_sheet(tables, shown, noise, analysis),),
        long_sheets=partial(_every_system, tables, order, noise, analysis),
        breakdown=_breakdown(tables, by_prompt, focus, analysis).led_by(outcome.first_in(focus))
        if count <= _MOST_PICTURED
        else None,
        results={"prompts": noise},
    )


def _noise(
    tables: Tables, by_prompt: ClusterSums, focus: PairResult, outcome: Outcome, tail: float
) -> PromptNoise:
    observed, count = outcome.judged.seen[focus.baseline, focus.candidate], len(tables.prompts)
    squares = squares_of(by_prompt, (observed.bare or observed.means).error ** 2)
    gaps = by_prompt.sums.sum(axis=-1) / by_prompt.sizes.sum()
    freedoms = (by_prompt.sizes.size - 1) * (count - 1), count - 1
    ratios = np.append(1.0, special.fdtri(*freedoms, [tail, 1 - tail]))
    sd, low, high = np.sqrt(count * np.maximum(ratios * squares.prompts - squares.residual, 0.0)).tolist()
    share = float((squares.prompts - squares.residual) / max(squares.variance, 1e-300))
    pair = focus.baseline, focus.candidate
    return PromptNoise(*pair, tables.prompts, tuple(gaps.tolist()), sd, low, high, share)


def _every_system(tables: Tables, order: list[str], noise: PromptNoise, analysis: Analysis) -> tuple[Sheet]:
    return (_sheet(tables, order, noise, analysis),)


def _sheet(tables: Tables, systems: list[str], noise: PromptNoise | None, analysis: Analysis) -> Sheet:
    graded = analysis.graded
    columns = [
        [score_cell(float(each), graded) for each in np.nanmean(tables.of[name].scores, axis=1)]
        for name in systems
    ]
    header, footnotes = ["Prompt", *systems], []
    if noise is not None:
        header.append("Gap" if graded else "Gap (points)")
        columns.append([gap_cell(gap, graded) for gap in noise.gaps])
        footnotes.append(str(say.about_sheet(noise.candidate, noise.baseline, len(systems), len(tables.of))))
    rows = tuple(zip(map(Cell, tables.prompts), *columns, strict=True))
    return Sheet(caption_of(analysis, "scores by prompt"), tuple(header), rows, tuple(footnotes))


def _breakdown(tables: Tables, by_prompt: ClusterSums, focus: PairResult, analysis: Analysis) -> Breakdown:
    rows = {}
    for name, sums in zip(tables.prompts, by_prompt.sums, strict=True):
        means = jackknife(ClusterSums(sums, by_prompt.sizes), True)
        low, high = gap_interval(means, analysis.decision)
        rows[name] = replace(focus, gap=float(means.gap), low=low, high=high, reading="higher")
    return Breakdown(rows, say.BY_PROMPT)
