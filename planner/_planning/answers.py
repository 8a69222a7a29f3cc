"""What a question returns: a Plan, or an Interval."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from .._engine.power import half_width
from .._inputs.assumed import assumed_names, fill, measured_names, resolved_values
from .._inputs.catalog import ACCEPTED, INPUTS
from .._inputs.pilot import Pilot
from .._inputs.request import Request
from .evaluate import cost_of, design_effect_of, population_of, power_of, score_interval
from .notes import notes_on

if TYPE_CHECKING:
    from .verdict import Verdict


@dataclass(frozen=True, kw_only=True)
class Answer:
    question: str
    title: str | None
    items: int
    clusters: int
    cluster_size: float
    cluster_cv: float
    runs: int
    accuracy: float | None
    flip_rate: float | None
    sd: float | None
    run_sd: float | None
    icc: float | None
    alpha: float
    cost_per_item: float
    cost_per_cluster: float
    cost_per_run: float
    effective_items: float
    design_effect: float
    half_width: float
    cost: float
    assumed: tuple[str, ...]
    notes: tuple[str, ...]
    _request: Request = field(repr=False, compare=False)

    @cached_property
    def _verdict(self) -> Verdict:
        """It takes several more searches, so it waits until someone reads it."""
        from .verdict import interval_verdict, plan_verdict

        if isinstance(self, Plan):
            return plan_verdict(self._request, self.power, self.notes)
        return interval_verdict(self._request, self.notes)

    def __str__(self) -> str:
        return self._verdict.text()

    def _repr_html_(self) -> str:
        return self._verdict.html()

    def to_dict(self) -> dict[str, Any]:
        """Every input and result as plain JSON data."""
        values = ((each.name, getattr(self, each.name)) for each in fields(self) if each.name != "_request")
        return {
            name: value.to_dict()
            if isinstance(value, Pilot)
            else list(value)
            if isinstance(value, tuple)
            else value
            for name, value in values
        }

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a plan file, which `load` and `--from` read."""
        from .plan_file import save

        save(self, path)


@dataclass(frozen=True, kw_only=True)
class Plan(Answer):
    """A design for comparing systems: every input as resolved, and what follows. `str(plan)` is the verdict.

    power: the chance of a significant result in the right direction (for goal "best", of topping the table).
    resolves: whether `power` reaches `target_power`.
    effective_items: how many independent items, run once, the design is worth.
    design_effect: items / effective_items.
    half_width: of the interval to be expected around the observed gap.
    assumed, measured: the names of the inputs that were assumed, or taken from the pilot.
    """

    gap: float
    discordance: float | None
    sd_diff: float | None
    paired: bool
    label_error: float
    grader_error: float
    target_power: float
    sides: int
    test: str
    models: int
    comparisons: str
    goal: str
    margin: float | None
    budget: float | None
    max_cluster_size: int | None
    max_runs: int | None
    min_clusters: int | None
    pilot: Pilot | None
    assurance: float
    measured: tuple[str, ...]
    power: float
    resolves: bool


@dataclass(frozen=True, kw_only=True)
class Interval(Answer):
    """The error bar on one system's score. For graded scores without a `mean`, it surrounds 0."""

    mean: float | None
    method: str
    low: float
    high: float
    standard_error: float


A = TypeVar("A", bound=Answer)
_DEFAULTS = {
    question: {name: accepted[name].default if name in accepted else None for name in INPUTS if name in names}
    for question, accepted in ACCEPTED.items()
    for names in [{each.name for each in fields(Interval if question == "interval" else Plan)}]
}


def _frozen(kind: type[A], request: Request, notes: tuple[str, ...], **results: Any) -> A:
    effect = float(design_effect_of(request))
    # Filled directly: a frozen dataclass's constructor takes as long as a whole clustered search.
    answer = object.__new__(kind)
    vars(answer).update(_DEFAULTS[request.question] | request.given)
    vars(answer).update(
        {name: float(value) for name, value in resolved_values(request, fill(request)).items()}
    )
    vars(answer).update(
        question=request.question,
        items=request.items,
        clusters=request.clusters,
        cluster_size=request.items / request.clusters,
        cluster_cv=request.cluster_cv,
        runs=request.runs,
        effective_items=request.items / effect,
        design_effect=effect,
        cost=float(cost_of(request)),
        assumed=assumed_names(request),
        notes=notes_on(request) + notes,
        _request=request,
        **results,
    )
    return answer


def answer_to(request: Request, notes: tuple[str, ...] = ()) -> Plan | Interval:
    """The result for a solved request."""
    if request.question == "interval":
        bounds = score_interval(request)
        results = {
            name: float(getattr(bounds, name)) for name in ("low", "high", "standard_error", "half_width")
        }
        return _frozen(Interval, request, notes, method=request.method, **results)
    power = float(power_of(request))
    width = half_width(population_of(request), request.design, request.test, request.alpha / request.sides)
    return _frozen(
        Plan,
        request,
        notes,
        gap=request.gap,
        test=request.test,
        measured=measured_names(request),
        power=power,
        resolves=power >= request.target_power,
        half_width=float(width),
    )
