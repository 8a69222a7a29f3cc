"""The opening of a proposal."""

from collections.abc import Iterator

from .._planning.nearby import chance_at, nearby
from .._planning.plan import Interval, Plan, study_of
from .._planning.score_findings import assumed_perfect
from .._planning.solving import follow_up
from .._study.describing import aim_of, chance_of, examples_in, size_of
from .._study.evaluate import cost_parts, power_of
from .._wording import details
from .._wording import requests as say
from .._wording.finding import Finding
from .blocks import Block, Paragraph
from .sheet import Cell, Sheet


def request_blocks(answer: Plan | Interval) -> Iterator[Block]:
    study = study_of(answer)
    expected = answer.expected_items / answer.items if isinstance(answer, Plan) else 1.0
    size = size_of(study)._replace(runs=study.runs * study.runs_per_score)
    asked = say.request(size, 1 if study.of_one_score else study.models)
    yield Paragraph(str(say.price(cost_parts(study), expected)), lead=str(asked))
    if study.pilot is not None and study.pilot.is_history:
        yield Paragraph(str(say.counts_the_set(study.pilot.items)))
    if examples := examples_in(study):
        yield Paragraph(str(details.examples(examples)))
    if study.has_bound and "accuracy" in answer.assumed:
        yield Paragraph(str(assumed_perfect(study)))
    if isinstance(answer, Plan):
        rows = say.outcomes(
            aim_of(study), chance_of(study, answer.power), answer.half_width, _no_worse(answer)
        )
        if study.scheme == "strata":
            rows.append(say.loses_a_stratum(study.stratum_gap, study.graded))
        yield Sheet("", say.OUTCOMES_HEADER, tuple((Cell(result), Cell(action)) for result, action in rows))
        yield Paragraph(str(_main_risk(answer)), lead=say.RISK)


def _no_worse(plan: Plan) -> tuple[float, float] | None:
    margin = float(f"{abs(plan.gap) / 2:.2g}")
    aim = {
        "goal": "non-inferiority",
        "margin": margin,
        "gap": 0.0,
        "test": None,
        "looks": None,
        "models": None,
    }
    equal = follow_up(study_of(plan), "power", None, **aim) if plan.goal == "difference" else None
    return None if equal is None else (margin, float(power_of(equal)))


def _main_risk(plan: Plan) -> Finding:
    study = study_of(plan)
    planned, shifts = chance_of(study, plan.power), list(nearby(study))
    if plan.looks > 1:
        return say.corrects_itself()
    if not plan.resolves:
        return say.too_small(planned)
    then = {shift: chance_at(study, {shift.name: shift.worse}) for shift in shifts}
    worst = min(then, key=lambda shift: then[shift].power, default=None)
    if worst is None or str(then[worst]) == str(planned):
        return say.plain_luck(planned) if plan.pilot is None else say.pilot_misleads(plan.assurance)
    together = chance_at(study, {shift.name: shift.worse for shift in shifts}) if len(shifts) > 1 else None
    guessed = worst.name in plan.assumed
    return say.input_is_off(
        worst.name, worst.value, worst.worse, guessed, study.graded, planned, then[worst], together
    )
