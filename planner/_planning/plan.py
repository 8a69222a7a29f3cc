"""What a question returns: a Plan, or an Interval. Each is the flat public view of a solved study."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping
from dataclasses import InitVar, dataclass, field, fields, make_dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from .._catalog import ACCEPTED, INPUTS, taken_by
from .._catalog.declaration import COMPARISONS, ONE_SCORE
from .._catalog.inputs import Inputs
from .._errors import InputError
from .._inputs.pilot import Pilot
from .._study.allocation import allocation_of, covers_strata
from .._study.assumptions import open_values
from .._study.batches import Taken, at_bound, batches_of, power_with_looks
from .._study.building import build
from .._study.evaluate import cost_of, design_effect_of, estimator_of, power_of, score_interval
from .._study.guide import USUAL, Guide
from .._study.populations import population_of
from .._study.sources import assumed_names, measured_names, sources_of
from .._study.study import Study
from .._wording import conflicts
from .._wording.finding import Finding, verbatim
from .._wording.verdict import Verdict
from .asking import answered, revised
from .notes import notes_on
from .unreachable import best_design


class _Origin(NamedTuple):
    study: Study
    notes: tuple[Finding, ...]
    taken: tuple[Taken, ...] = ()


def _fields_for(questions: frozenset[str]) -> type:
    """A base class with a field for each input that these questions take."""
    declared = [
        (name, Inputs.__annotations__[name], field(hash=spec.unit != "strata"))
        for name, spec in taken_by(*questions).items()
    ]
    return make_dataclass("Declared", declared, frozen=True, kw_only=True, init=False, repr=False, eq=False)


if TYPE_CHECKING:
    _ComparisonInputs = Inputs
    _IntervalInputs = Inputs
else:
    _ComparisonInputs, _IntervalInputs = _fields_for(COMPARISONS), _fields_for(ONE_SCORE)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Answer:
    question: str
    effective_items: float
    design_effect: float
    cost: float
    assumed: tuple[str, ...]
    notes: tuple[str, ...]
    # Not a field, so that it stays out of DataFrames; `dataclasses.replace` still hands it on.
    _origin: InitVar[_Origin | None] = None

    def __post_init__(self, origin: _Origin | None) -> None:
        """Only `dataclasses.replace` comes this way. The question is asked again with what it changed."""
        if origin is None:
            raise InputError(conflicts.made_by_hand())
        before = vars(_viewed(origin))
        changes = {name: value for name, value in vars(self).items() if value != before[name]}
        notes = changes.pop("notes", None)
        askable = ACCEPTED["interval"] if origin.study.of_one_score else taken_by(*COMPARISONS)
        if results := [name for name in changes if name not in askable]:
            raise InputError(conflicts.result_replaced(results))
        if changes:
            study = revised(origin.study, changes)
            origin = _Origin(study, notes_on(study), origin.taken)
        vars(self).update(
            vars(_viewed(origin if notes is None else origin._replace(notes=tuple(map(verbatim, notes)))))
        )

    @cached_property
    def _verdict(self) -> Verdict:
        """It takes several more searches, so it waits until someone reads it."""
        from .verdict import verdict_on

        study, notes, taken = vars(self)["_origin"]
        return verdict_on(study, notes, power_in(self), taken)

    @property
    def sources(self) -> dict[str, str]:
        """For each input in use: "given", "measured", "assumed", "default" or "solved"."""
        return dict(sources_of(study_of(self)))

    @property
    def findings(self) -> list[dict[str, Any]]:
        """What the verdict says, and what it leaves out: each a "kind", a "text" and its "values"."""
        return [finding.to_dict() for finding in verdict_of(self, details=True).findings]

    def __str__(self) -> str:
        return self._verdict.text()

    def _repr_html_(self) -> str:
        return self._verdict.html()

    def to_dict(self) -> dict[str, Any]:
        """Every input and result as plain JSON data."""
        values = {each.name: _plain(getattr(self, each.name)) for each in fields(self)}
        return {"question": self.question} | values | {"sources": self.sources, "findings": self.findings}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a plan file, which `load` and `--from` read."""
        from .plan_format import save

        save(study_of(self), vars(self), taken_in(self), path)


@dataclass(frozen=True, kw_only=True)
class Plan(Answer, _ComparisonInputs):
    """A design for comparing systems: every input as resolved, and what follows. `str(plan)` is the verdict.

    power: the chance of a significant result in the right direction (for goal "best", of topping the table).
    resolves: whether `power` reaches `target_power`, and each stratum has the items for any `stratum_gap`.
    effective_items: how many independent items, run once, the design is worth.
    design_effect: items / effective_items.
    half_width: of the interval to be expected around the observed gap.
    assumed, measured: the names of the inputs that were assumed, or taken from the pilot.
    schedule: for each look, the "items" labelled by then, and its "success_z" and "futility_z".
    expected_items: how many are labelled on average if the gap is real; `items` is the most.
    allocation: the items of each stratum; empty without `strata`.
    looks_taken: the looks that `next_batch` has recorded.
    """

    items: int
    clusters: int
    cluster_size: float
    gap: float
    pilot: Pilot | None
    measured: tuple[str, ...]
    half_width: float
    power: float
    resolves: bool
    expected_items: float
    schedule: list[dict[str, float]] = field(hash=False)
    looks_taken: list[dict[str, Any]] = field(hash=False)
    allocation: dict[str, int] = field(hash=False)


@dataclass(frozen=True, kw_only=True)
class Interval(Answer, _IntervalInputs):
    """The error bar on one system's score. For graded scores without a `mean`, it surrounds 0.

    With `sides=1`, each of `low` and `high` holds by itself.
    """

    items: int
    clusters: int
    cluster_size: float
    half_width: float
    low: float
    high: float
    standard_error: float


@dataclass(frozen=True, kw_only=True)
class IntervalWithBound(Interval):
    """With `below` or `above`: `power` is the chance of showing it, and `resolves` whether that is enough."""

    power: float
    resolves: bool


Viewed = TypeVar("Viewed", bound=Answer)


def ask(
    question: str, inputs: Mapping[str, Any], guide: Guide = USUAL, notes: tuple[Finding, ...] = ()
) -> Plan | Interval:
    """Any question, by its command's name. Every face comes through here."""
    study = answered(question, inputs, guide)
    return _viewed(_Origin(study, notes_on(study) + notes))


def ceiling_of(question: str, inputs: Mapping[str, Any], guide: Guide = USUAL) -> Plan | Interval:
    """For a question that is out of reach: the nearest that it comes, to draw a curve or a table around."""
    return _viewed(_Origin(best_design(build(question, inputs, guide)), ()))


def study_of(answer: Answer) -> Study:
    origin: _Origin = vars(answer)["_origin"]
    return origin.study


def power_in(answer: Answer) -> float | None:
    """None for an interval with no bound to show."""
    return getattr(answer, "power", None)


def taken_in(answer: Answer) -> tuple[Taken, ...]:
    origin: _Origin = vars(answer)["_origin"]
    return origin.taken


def with_looks_taken(answer: Viewed, taken: tuple[Taken, ...]) -> Viewed:
    return cast(Viewed, _viewed(vars(answer)["_origin"]._replace(taken=taken))) if taken else answer


def verdict_of(answer: Answer, details: bool = False) -> Verdict:
    verdict = answer._verdict
    return replace(verdict, details=(*verdict.details, *asides_of(answer))) if details else verdict


def asides_of(answer: Answer) -> tuple[Finding, ...]:
    from .verdict import asides_on

    return asides_on(study_of(answer), power_in(answer))


def _plain(value: Any) -> Any:
    return value.to_dict() if isinstance(value, Pilot) else list(value) if isinstance(value, tuple) else value


_DEFAULTS = {
    question: {
        name: INPUTS[name].default if name in accepted else None
        for name in taken_by(*(ONE_SCORE if question == "interval" else COMPARISONS))
    }
    for question, accepted in ACCEPTED.items()
}


def _viewed(origin: _Origin) -> Plan | Interval:
    study = origin.study
    design, effect = study.design, float(design_effect_of(study))
    kind: Any = Plan if not study.of_one_score else IntervalWithBound if study.has_bound else Interval
    # Filled directly: a frozen dataclass's constructor takes as long as a whole clustered search.
    answer: Plan | Interval = object.__new__(kind)
    values = answer.__dict__
    values.update(_DEFAULTS[study.question])
    values.update(study.given)
    values.update({name: float(value) for name, value in open_values(study).items()})
    values.update(
        design._asdict(),
        question=study.question,
        cluster_size=design.items / design.clusters,
        effective_items=design.items / effect,
        design_effect=effect,
        cost=float(cost_of(study)),
        assumed=assumed_names(study),
        notes=tuple(map(str, origin.notes)),
        _origin=origin,
    )
    values.update(_of_interval(study) if study.of_one_score else _of_plan(study, origin.taken))
    return answer


def _of_interval(study: Study) -> dict[str, Any]:
    bounds = score_interval(study)
    numbers = {name: float(value) for name, value in bounds._asdict().items()}
    numbers |= {"half_width": float(bounds.half_width)}
    if study.has_bound:
        power = float(power_of(study))
        numbers |= {"power": power, "resolves": power >= study.target_power}
    return numbers | {"method": study.method, "sides": study.sides}


def _of_plan(study: Study, taken: tuple[Taken, ...]) -> dict[str, Any]:
    population, design, decision = population_of(study), study.design, study.decision
    estimator = estimator_of(study)
    fixed_power = float(estimator.power(population, design, decision))
    power, batches = power_with_looks(study, fixed_power), batches_of(study, fixed_power)
    at_end = at_bound(decision, batches[-1].success_z) if len(batches) > 1 else decision
    return {
        "gap": study.gap,
        "test": study.test,
        "comparisons": "vs-baseline"
        if study.models > 2 and decision.with_baseline_only
        else study.comparisons,
        "measured": measured_names(study),
        "power": power,
        "resolves": bool(power >= study.target_power and covers_strata(study)),
        "prompts": study.prompts,
        "judged": study.judged,
        "strata": study.strata and copy.deepcopy(study.strata),
        "allocation": allocation_of(study),
        "half_width": float(estimator.half_width(population, design, at_end)),
        "expected_items": sum(batch.items * batch.ends_if_real for batch in batches),
        "schedule": [
            {"items": batch.items, "success_z": batch.success_z, "futility_z": batch.futility_z}
            for batch in batches
        ],
        "looks_taken": [
            {name: value for name, value in look._asdict().items() if name not in ("rule", "fingerprint")}
            for look in taken
        ],
    }
