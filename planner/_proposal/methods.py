"""The methods paragraph: the plan as a proposal or a paper states it."""

from collections.abc import Iterator

from .._catalog import GROUPED, INPUTS
from .._planning.plan import Interval, Plan, study_of
from .._study.describing import (
    aim_of,
    bound_of,
    chance_of,
    examples_in,
    level_of,
    name_of_pilot,
    size_of,
    stated_inputs,
    subject_of,
    test_of,
)
from .._study.evaluate import estimator_of
from .._study.strata import own_values
from .._study.study import Study
from .._wording import details
from .._wording import reports as say
from .._wording.bounds import will_bound
from .._wording.finding import Finding
from .._wording.looks import will_look
from .._wording.measures import name_of
from .._wording.numbers import is_even
from .._wording.strata import will_allocate


def methods_paragraph(answer: Plan | Interval) -> Iterator[Finding]:
    study = study_of(answer)
    confidence = study.decision.confidence
    if isinstance(answer, Plan):
        size = size_of(study)._replace(runs=study.runs * study.runs_per_score)
        measure = (
            None if study.pilot is None or study.pilot.measure == "mean" else name_of(study.pilot.measure)
        )
        yield say.will_compare(size, aim_of(study), test_of(study), level_of(study), measure)
        yield from [will_allocate(own_values(study), study.stratum_gap, study.graded)] * (
            study.scheme == "strata"
        )
        yield from [will_look(answer.looks)] * (answer.looks > 1)
        yield from _basis(study)
        yield say.then_has_power(aim_of(study), chance_of(study, answer.power), confidence, answer.half_width)
        yield say.computed_by(estimator_of(study).power_method(study.decision), answer.looks > 1)
    elif study.has_bound:
        yield will_bound(size_of(study), bound_of(study), chance_of(study))
        yield from _basis(study)
    else:
        yield say.will_score(size_of(study), study.graded, study.method, 1 - study.alpha, study.sides)
        yield from _basis(study)
        yield say.then_has_error_bar(
            answer.half_width, study.graded, is_even(answer.accuracy, answer.low, answer.high)
        )


def _basis(study: Study) -> Iterator[Finding]:
    rows = sorted(stated_inputs(study), key=lambda row: GROUPED.index(row.name))
    rows = [row for row in rows if INPUTS[row.name].role == "world" and row.value != INPUTS[row.name].default]
    given, measured, forced, assumed = (
        [row for row in rows if row.source == source] for source in ("given", "measured", "forced", "assumed")
    )
    if given:
        yield say.plan_for(subject_of(study), given)
    if measured and study.pilot is not None:
        yield say.take_from_pilot(subject_of(study), measured, name_of_pilot(study.pilot), study.assurance)
    if forced:
        yield say.leave_room_for(subject_of(study), forced)
    if assumed:
        yield say.assume(subject_of(study), assumed)
    if examples := examples_in(study):
        yield details.examples(examples)
