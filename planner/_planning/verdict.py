"""A solved study's findings, put in their places."""

from collections.abc import Iterator
from typing import Literal

from .._catalog import INPUTS
from .._study.assumptions import fill, open_values
from .._study.batches import Taken
from .._study.describing import aim_of, chance_of, name_of_pilot, size_of, stated_inputs
from .._study.evaluate import cost_of, cost_parts, design_effect_of, score_interval
from .._study.sources import assumed_names
from .._study.study import Study
from .._wording import answers, details, looks
from .._wording.finding import Finding
from .._wording.numbers import is_even
from .._wording.terms import Chance, UsualRange
from .._wording.verdict import Verdict
from .findings import findings
from .look_findings import about_batches, offer, schedule_for
from .notes import FEW_CLUSTERS
from .sensitivity import usual_ranges

_HEADLINES = {
    "power": answers.power,
    "items": answers.items_needed,
    "runs": answers.runs_needed,
    "clusters": answers.clusters_needed,
    "gap": answers.detectable_gap,
}


def verdict_on(
    study: Study, notes: tuple[Finding, ...], power: float | None, taken: tuple[Taken, ...]
) -> Verdict:
    """`power` is None for one score's interval."""
    outcome: Literal["yes", "no", "answer"] = "answer"
    ranges, batches = list(usual_ranges(study)), schedule_for(study)
    if power is None:
        headline, meaning, *more = _of_interval(study)
    else:
        chance = chance_of(study, power)
        headline, meaning = _headline(study, chance), answers.meaning(aim_of(study), chance)
        more = [*about_batches(study, batches, taken), *findings(study, power)]
        if study.question == "power" or study.budget is not None:
            outcome = "yes" if chance.resolves else "no"
    basis = tuple(_inputs(study)), (*_assumptions(study, ranges), *offer(study, ranges))
    schedule = looks.schedule(batches, study.margin is not None) if batches else None
    return Verdict(study.title, outcome, headline, meaning, tuple(more), *basis, notes, schedule)


def _headline(study: Study, chance: Chance) -> Finding:
    if study.question == "cheapest":
        return answers.cheapest(size_of(study), aim_of(study), chance, cost_of(study), study.budget)
    return _HEADLINES[study.question](size_of(study), aim_of(study), chance)


def _of_interval(study: Study) -> Iterator[Finding]:
    """The headline, its meaning, and then the details."""
    bounds, size, graded = score_interval(study), size_of(study), study.graded
    score, confidence = study.mean if graded else fill(study).accuracy, study.decision.confidence
    interval = answers.interval(size, score, bounds.low, bounds.high, bounds.half_width, confidence, graded)
    if study.half_width is None:
        yield interval
    else:
        even = is_even(score, bounds.low, bounds.high)
        yield answers.items_for_precision(size, study.half_width, graded, even)
    yield answers.interval_meaning(confidence, size.clusters < min(size.items, FEW_CLUSTERS))
    if study.half_width is not None:
        yield interval
    if bounds.standard_error:
        yield answers.standard_error(bounds.standard_error, graded)
    if study.clustered or study.repeats:
        yield answers.interval_worth(size.items, size.items / design_effect_of(study))
    if cost := cost_of(study):
        yield details.cost(cost, cost_parts(study))
    yield answers.interval_method(study.method)


def _inputs(study: Study) -> Iterator[Finding]:
    rows = stated_inputs(study)
    if given := [row for row in rows if row.source == "given" and not INPUTS[row.name].in_headline]:
        yield details.given(given)
    if examples := [row for row in rows if row.source == "example"]:
        yield details.examples(examples)
    if study.pilot is not None and (measured := [row for row in rows if row.source == "measured"]):
        yield details.measured(name_of_pilot(study.pilot), measured)


def _assumptions(study: Study, ranges: list[UsualRange]) -> Iterator[Finding]:
    values = open_values(study)
    if "accuracy" in assumed_names(study):
        tilted = "accuracy" in study.guide.pinned or (study.label_error and not study.paired)
        yield details.assumed_accuracy(values["accuracy"], study.discordance is None, not tilted)
    for usual in ranges:
        name, guessed = usual.name, usual.name not in study.guide.pinned
        unsaid = (each for each, spec in INPUTS.items() if spec.guides == name and each not in study.given)
        leans = guessed and study.assurance > 0.5 and usual.low < usual.high
        yield details.assumed(
            name, values[name], study.paired, usual, leans, next(unsaid, None) if guessed else None
        )
