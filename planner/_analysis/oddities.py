"""Scores so far from what was expected that the wrong way may have been taken as good."""

from .._planning.plan import Plan, study_of
from .._reading import score_of
from .._wording import decisions as say
from .._wording.finding import Finding
from .analysis import Analysis
from .designs.choosing import planned_measure
from .pairing import System

# A score is grossly off if it is clearly this far from the plan's, and is across 50% or at odds this many
# times as long. A poor guess, such as 90% for 60% or 60% for 40%, is neither.
_FAR, _ODDS = 0.25, 50
_TAIL = 0.025


def odd_scores(systems: list[System], analysis: Analysis) -> Finding | None:
    """For use unless the direction came with these results."""
    design, plan, lower = analysis.design, analysis.plan, analysis.direction.lower_is_better
    if design.measured.measure.startswith("auc"):
        highs = (design.score_interval(each, _TAIL)[1] for each in systems)
        is_reversed = not lower and all(high is not None and high < 0.5 for high in highs)
        return say.all_under_chance(max(map(design.score, systems))) if is_reversed else None
    if plan is None or analysis.graded or score_of(design.results).lower_is_better == lower:
        return None
    if (expected := _expected(plan)) is None or design.measured.measure != planned_measure(plan):
        return None
    # Among many systems with no baseline, any one could be the one that the plan had in mind.
    meant = systems[:1] if len(systems) == 2 or analysis.decision.with_baseline_only else systems
    if not all(_is_far(expected, *design.score_interval(each, _TAIL)) for each in meant):
        return None
    return say.unlike_the_plan(
        meant[0].name, analysis.direction.score, design.score(meant[0]), expected, lower
    )


def _expected(plan: Plan) -> float | None:
    study = study_of(plan)
    return study.estimate("accuracy") if study.measures("accuracy") else study.given.get("accuracy")


def _is_far(expected: float, low: float | None, high: float | None) -> bool:
    if low is None or high is None:
        return False
    less, more = sorted((expected, min(max(expected, low), high)))
    return more - less > _FAR and (less < 0.5 < more or more * (1 - less) > _ODDS * less * (1 - more))
