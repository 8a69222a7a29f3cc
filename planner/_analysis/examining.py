"""From results to tested pairs, before anything is decided from them."""

from dataclasses import replace
from typing import Any, NamedTuple

from .._errors import InputError
from .._planning.plan import Plan
from .._reading import Results, notes_of
from .._study.batches import at_bound
from .._wording import looks
from .._wording.finding import Finding
from .._wording.verdict import verdict_at
from . import pairing
from .analysis import Analysis
from .cautions import cautions
from .designs.choosing import DESIGN_KEYWORDS, planned_measure
from .judging import Judged, judge
from .looks import Look, look_at
from .missing import Missing, missing_in
from .oddities import odd_scores
from .settling import direction_to_repeat, settle


class Examined(NamedTuple):
    analysis: Analysis
    look: Look | None
    judged: Judged
    missing: Missing
    notes: tuple[Finding, ...]
    oddity: Finding | None  # the scores suggest that the wrong way is taken as good


def examine(
    results: Results, plan: Plan | None, baseline: str | None, candidate: str | None, keywords: dict[str, Any]
) -> Examined:
    analysis, look = _analysis_for(results, plan, baseline, candidate, keywords)
    systems = analysis.design.systems(analysis.systems)
    judged = judge(systems, analysis)
    notes = (
        *notes_of(results),
        *dict.fromkeys([*analysis.notes, *judged.omissions]),
        *cautions(judged.tested, judged.ranked, analysis),
    )
    is_settled = keywords.get("lower_is_better") is not None or (plan is not None and plan.looks_taken)
    oddity = None if is_settled else odd_scores(systems, analysis)
    return Examined(analysis, look, judged, missing_in(systems, analysis), notes, oddity)


def _analysis_for(
    results: Results, plan: Plan | None, baseline: str | None, candidate: str | None, keywords: dict[str, Any]
) -> tuple[Analysis, Look | None]:
    """Under a plan with batches, the test is that of the look that these results are."""
    if not isinstance(plan, Plan) or plan.looks == 1:
        return settle(pairing.require_results(results), plan, baseline, candidate, keywords), None
    free = {name: keywords.get(name) for name in ("title", "lower_is_better")}
    planned = vars(plan) | dict.fromkeys(DESIGN_KEYWORDS) | {"measure": planned_measure(plan)}
    if changed := [
        name for name, value in keywords.items() if name not in free and value not in (None, planned[name])
    ]:
        raise InputError(looks.keywords_with_looks(changed))
    look, _ = look_at(results, plan, baseline, candidate, free["lower_is_better"])
    if plan.looks_taken and free["lower_is_better"] is None:
        free["lower_is_better"] = direction_to_repeat(results, plan, plan.looks_taken[-1]["lower_is_better"])
    analysis = settle(results, plan, look.baseline, look.candidate, free)
    recorded = len(plan.looks_taken) == look.number
    notes = [note for note in verdict_at(look).notes if note not in (*notes_of(results), looks.nothing_new())]
    notes.insert(0, looks.tested_at_look(look.number, plan.alpha, recorded, look.action == "continue"))
    return replace(analysis, decision=at_bound(analysis.decision, look.success_z), notes=tuple(notes)), look
