"""A solved study's findings, put in their places."""

from collections.abc import Iterator
from typing import Literal

from .._catalog import INPUTS
from .._study.allocation import covers_strata
from .._study.assumptions import open_values
from .._study.batches import Taken
from .._study.describing import aim_of, chance_of, name_of_pilot, quantity_of, size_of, stated_inputs
from .._study.evaluate import cost_of
from .._study.sources import accuracy_matters, assumed_names
from .._study.strata import having
from .._study.study import Study
from .._wording import answers, details, looks, prompts, strata
from .._wording.finding import Finding
from .._wording.terms import Chance, UsualRange
from .._wording.verdict import Verdict
from .findings import asides, findings
from .look_findings import about_batches, offer, schedule_for
from .scheme_findings import allocation_table
from .score_findings import assumed_perfect, score_findings, score_meaning
from .sensitivity import usual_ranges

_HEADLINES = {
    "power": answers.power,
    "items": answers.items_needed,
    "runs": answers.runs_needed,
    "clusters": answers.clusters_needed,
    "prompts": prompts.prompts_needed,
    "gap": answers.detectable_gap,
}


def verdict_on(
    study: Study, notes: tuple[Finding, ...], power: float | None, taken: tuple[Taken, ...]
) -> Verdict:
    """`power` is None for one score's interval."""
    ranges, batches = list(usual_ranges(study)), schedule_for(study)
    if power is None or study.of_one_score:
        headline, *more = score_findings(study)
    else:
        headline = _headline(study, chance_of(study, power))
        more = [*about_batches(study, batches, taken), *findings(study, power)]
    outcome: Literal["yes", "no", "answer"] = "answer"
    if power is not None and quantity_of(study.question, study.given.keys()) == "power":
        outcome = "yes" if power >= study.target_power and covers_strata(study) else "no"
    return Verdict(
        study.title,
        outcome,
        headline,
        None,
        (*more, *offer(study, ranges)),
        tuple(_inputs(study)),
        tuple(_assumptions(study, ranges)),
        notes,
        looks.schedule(batches, study.margin is not None) if batches else None,
        strata.allocation(allocation_table(study)) if study.strata is not None else None,
    )


def asides_on(study: Study, power: float | None) -> tuple[Finding, ...]:
    """What a verdict leaves out unless it is asked for."""
    if study.of_one_score:
        return () if study.has_bound else (score_meaning(study),)
    assert power is not None
    return tuple(asides(study, power))


def _headline(study: Study, chance: Chance) -> Finding:
    size, aim = size_of(study), aim_of(study)
    if study.question == "cheapest":
        return answers.cheapest(size, aim, chance, cost_of(study), study.budget)
    if study.question == "power" and study.stratum_gap and chance.resolves and not covers_strata(study):
        return strata.strata_fall_short(size, aim, chance, study.stratum_gap)
    return _HEADLINES[study.question](size, aim, chance)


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
    if "accuracy" in assumed_names(study) and study.has_bound:
        yield assumed_perfect(study)
    elif "accuracy" in assumed_names(study):
        tilted = (
            "accuracy" in study.guide.pinned
            or (study.label_error and not study.paired)
            or having(study, "accuracy")
        )
        yield details.assumed_accuracy(values["accuracy"], accuracy_matters(study), not tilted)
    for usual in ranges:
        name, guessed = usual.name, usual.name not in study.guide.pinned
        unsaid = (each for each, spec in INPUTS.items() if spec.guides == name and each not in study.given)
        leans = guessed and study.assurance > 0.5 and usual.low < usual.high
        yield details.assumed(
            name,
            values[name],
            study.paired,
            usual,
            leans,
            next(unsaid, None) if guessed else None,
            bool(
                study.strata
                and INPUTS[name].by_stratum
                and (having(study, name) or having(study, "accuracy"))
            ),
        )
