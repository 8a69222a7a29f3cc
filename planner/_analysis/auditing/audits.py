"""Would this set give the same ranking again?"""

import numbers
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..._errors import InputError
from ..._reading import Results, item_labels_of, judge_scores_of, prompt_scores_of, votes_of
from ..._wording import audits as say
from ..._wording import comparisons, decisions
from ..._wording import votes as of_votes
from ..._wording.finding import Finding
from .. import pairing
from ..analysis import Analysis
from ..designs.strata import Strata
from ..examining import Examined, examine
from ..judging import Judged
from ..measuring import observe_pairs
from ..rows import SystemResult
from ..scoring import system_result
from ..votes.rating import rate
from . import advice
from .audit import Audit, Context
from .difficulty import agreements_of
from .item_table import COLUMNS, item_table_of
from .parts import Part, part_of, strata_of
from .ranks import ranks_of, safe_leads, sizes_in


def audit(
    results: Results,
    reliability: float = 0.9,
    difficulty: Sequence[str] | None = None,
    *,
    measure: str | None = None,
    weights: Mapping[str, float] | None = None,
    lower_is_better: bool | None = None,
    alpha: float | None = None,
    target_power: float | None = None,
    title: str | None = None,
) -> Audit:
    """Say how well a set tells its systems apart, which ranks would hold, and which items to look at.

    `reliability` is the one to reach. `difficulty` lists the labels of `difficulty_column` from easy to hard.
    The other keywords mean what they do in `compare`.
    """
    keywords = {name: value for name, value in locals().items() if name not in ("results", "reliability")}
    pairing.require_results(results)
    if not (isinstance(reliability, numbers.Real) and 0 < float(reliability) < 1):
        raise InputError(say.bad_reliability(reliability))
    if votes_of(results) is not None:
        return _of_votes(results, float(reliability), keywords)
    if len(results.models) < 2:
        raise InputError(say.needs_two_systems(results.models[0]))
    if judge_scores_of(results) is not None:
        raise InputError(say.judge_unsupported())
    if keywords.pop("difficulty") is not None and item_labels_of(results, "difficulty") is None:
        raise InputError(say.difficulty_needs_column())
    return _of_scores(results, _examined(results, keywords), float(reliability), difficulty)


def _examined(results: Results, keywords: dict[str, Any]) -> Examined:
    try:
        return examine(results, None, None, None, keywords)
    except InputError as error:  # its advice is to test without pairing, which an audit cannot
        if error.finding.sentence is comparisons.nothing_comparable:
            raise InputError(say.needs_shared_items()) from None
        raise


def _of_scores(results: Results, examined: Examined, target: float, difficulty: Any) -> Audit:
    analysis, judged, missing = examined.analysis, examined.judged, examined.missing
    direction, safe = analysis.direction, judged._replace(ahead=safe_leads(judged, analysis))
    tiers = safe.tiers()
    ranks = ranks_of(list(tiers), safe.ahead)
    lasting = 0.0 if prompt_scores_of(results) is None else _prompts_share(judged, analysis)
    whole = part_of(None, judged.seen, sizes_in(judged.ranked), analysis, target, lasting)
    strata, standing = strata_of(results, judged.ranked, analysis, target), advice.standing_of(whole, target)
    items = item_table_of(results, judged.ranked, analysis, systems_differ=bool(judged.ahead))
    agreements, about_labels = agreements_of(results, items.items, difficulty, analysis)
    urgent: list[Finding] = []
    notes = [*examined.notes, *[say.leads_not_counted()] * (safe.ahead != judged.ahead)]
    if isinstance(design := analysis.design, Strata) and len(design.weights) > 1:
        notes.append(say.strata_weighted(design.weights, design.source == "items"))
    if missing.as_fails is not None:
        otherwise = ranks_of(list(tiers), safe_leads(missing.as_fails, analysis))
        moves_first = advice.could_be_first(otherwise) != advice.could_be_first(ranks)
        if otherwise != ranks:
            found = say.missing_moves_ranks(missing.shares, analysis.graded, moves_first)
            (urgent if moves_first else notes).append(found)
    lead = (
        advice.about_size(standing, ranks, direction.in_doubt, advice.race_of(judged, ranks, analysis)),
        [*urgent, *advice.repairs(items, strata, agreements, standing)],
        list(_about_direction(analysis)),
    )
    context = Context(
        replace(analysis, notes=tuple(notes)),
        tuple(tuple(paragraph) for paragraph in lead if paragraph),
        whole,
        standing,
        (say.methods(analysis.test),),
        items.notes,
        about_labels,
        items.graded,
    )
    models = [
        system_result(each, tiers[each.name], analysis, missing.shares[each.name]) for each in safe.ranked
    ]
    return _audit(context, models, ranks, items.table, strata=strata, difficulty=agreements)


def _prompts_share(judged: Judged, analysis: Analysis) -> float:
    """Of the noise: what is there beyond that of each item's mean over the prompts."""
    plain, _ = observe_pairs(judged.ranked, analysis)
    of_items, in_all = (
        np.sum([each.means.error**2 for each in seen.values()]) for seen in (plain, judged.seen)
    )
    return max(1 - float(of_items / in_all), 0.0) if in_all else 0.0


def _about_direction(analysis: Analysis) -> Iterator[Finding]:
    direction = analysis.direction
    if direction.in_doubt:
        yield decisions.which_way(direction.score, "Which end of the ranking is the best")
    else:
        yield decisions.direction_taken(direction.lower_is_better, direction.source)


def _of_votes(results: Results, target: float, keywords: dict[str, Any]) -> Audit:
    rated = rate(results, None, None, keywords)
    analysis, judged = rated.analysis, rated.judged
    ranks = ranks_of([system.name for system in rated.models], judged.ahead)
    whole = part_of(None, judged.seen, rated.sizes, analysis, target)
    standing = advice.standing_of(whole, target, "vote")
    lead = tuple(advice.about_size(standing, ranks, in_doubt=False)), (of_votes.about_scale(),)
    methods = of_votes.methods(whole.items, whole.clusters), say.methods(None)
    context = Context(analysis, lead, whole, standing, methods)
    return _audit(context, rated.models, ranks, pd.DataFrame(columns=COLUMNS), votes_needed=rated.separations)


def _audit(
    context: Context,
    models: Sequence[SystemResult],
    ranks: dict[str, tuple[int, int]],
    item_table: pd.DataFrame,
    **rest: Any,
) -> Audit:
    whole: Part = context.whole
    standing = context.standing
    return Audit(
        advice=" ".join(map(str, context.lead[0])),
        reliability=standing.value,
        reliability_interval=(standing.low, standing.high),
        target_reliability=standing.target,
        items=whole.items,
        items_needed=whole.items_needed,
        items_needed_interval=whole.items_needed_interval,
        smallest_significant_gap=whole.smallest_significant_gap,
        detectable_gap=whole.detectable_gap,
        models=tuple(models),
        ranks=ranks,
        notes=tuple(map(str, context.analysis.notes)),
        item_table=item_table,
        _context=context,
        **rest,
    )
