"""A study as the plain terms that sentences take."""

from collections.abc import Callable, Set

from .._catalog import INPUTS
from .._catalog.estimates import Estimates
from .._engine.elementwise import Real, anywhere
from .._wording.bounds import Bound
from .._wording.terms import Aim, Chance, Level, PilotName, Result, Size, Stated, Subject, Test
from .assumptions import fill, open_values
from .evaluate import cost_of, power_of, score_interval
from .forcing import overruled_names
from .judging import judged_of
from .sources import sources_of
from .study import Study, is_sized


def size_of(study: Study) -> Size:
    items, clusters, runs, _ = study.design
    per_system = not (study.estimator.paired or study.of_one_score)
    return Size(
        items,
        clusters,
        study.cluster_size or items / clusters,
        runs,
        per_system,
        study.looks,
        study.prompts,
        judged_of(study) if study.scheme == "judge" else None,
        len(study.strata or ()),
    )


def aim_of(study: Study) -> Aim:
    return Aim(study.goal, study.known_gap, study.margin, study.models, study.graded, study.question == "gap")


def bound_of(study: Study) -> Bound:
    side = "above" if study.below is None else "below"
    return Bound(side, getattr(study, side), fill(study).accuracy)


def chance_of(study: Study, power: float | None = None) -> Chance:
    power = float(power_of(study)) if power is None else power
    return Chance(power, study.target_power, study.decision.only_ranks)


def test_of(study: Study) -> Test:
    # A search may have considered clusters or runs, and then chosen a design without them.
    items, clusters, runs, _ = study.design
    return Test(
        study.test, study.goal, study.paired, anywhere(clusters < items), anywhere(runs > 1), study.scheme
    )


def level_of(study: Study) -> Level:
    decision = study.decision
    return Level(decision.goal, decision.alpha, decision.sides, decision.tail, decision.comparisons)


def subject_of(study: Study) -> Subject:
    return Subject(study.paired, study.of_one_score)


def name_of_pilot(pilot: Estimates) -> PilotName:
    return PilotName(pilot.baseline, pilot.candidate, pilot.items, pilot.systems)


def quantity_of(question: str, given: Set[str]) -> str:
    """What a question's answer is: power, items, runs, clusters, prompts, gap, cost or half_width."""
    if question == "cheapest":
        return "power" if "budget" in given else "cost"
    if question == "interval":
        if "half_width" in given or not is_sized(given):
            return "items"
        return "half_width" if given.isdisjoint(("below", "above")) else "power"
    return question


def read_off(solved: Study, quantity: str) -> float:
    """A number, or in a table an array."""
    measures: dict[str, Callable[[Study], Real]] = {
        "power": power_of,
        "cost": cost_of,
        "half_width": lambda study: score_interval(study).half_width,
    }
    value: float = measures[quantity](solved) if quantity in measures else getattr(solved, quantity)
    return value


def result_of(asked: Study, solved: Study | None) -> Result | Chance:
    """The bare answer to a question; `solved` is None where it is out of reach."""
    quantity = quantity_of(asked.question, asked.given.keys())
    if solved is None:
        return Result(quantity, None)
    return (
        chance_of(solved)
        if quantity == "power"
        else Result(quantity, read_off(solved, quantity), asked.graded)
    )


def stated_inputs(study: Study) -> list[Stated]:
    """Each input that is given, measured or assumed, and the defaults that shape the answer."""
    values, rows = open_values(study), []
    for name, source in sources_of(study).items():
        spec, value = INPUTS[name], values.get(name, getattr(study, name))
        if name in overruled_names(study):
            rows.append(Stated(name, value, "forced", study.graded, study.estimate(name)))
        elif source == "solved" or not (spec.varies or name in study.guide.examples):
            continue
        elif source in ("measured", "assumed"):
            estimate = study.estimate(name) if source == "measured" else None
            rows.append(Stated(name, value, source, study.graded, estimate))
        elif study.changed(name):
            source = "example" if name in study.guide.examples else "given"
            rows.append(Stated(name, study.given[name], source, study.graded))
        elif spec.role == "aim" or (
            spec.role == "setting"
            and spec.in_analysis
            and not spec.in_headline
            and spec.matters(study.traits)
        ):
            rows.append(Stated(name, value, "default", study.graded))
    return rows


def examples_in(study: Study) -> list[Stated]:
    return [row for row in stated_inputs(study) if row.source == "example"] if study.guide.examples else []
