"""One question, with its inputs and where each came from."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache, wraps
from typing import Any, TypeVar

import numpy as np

from .._catalog import INPUTS
from .._catalog.declaration import Scheme, Trait
from .._catalog.inputs import Inputs
from .._engine.decision import MARGIN_GOALS, Decision
from .._engine.elementwise import Real, anywhere, where
from .._engine.estimators import Estimator, OneScore
from .._engine.model import Design, signal_kept
from .guide import Guide

# One answer reads the same things off a study several times. Studies are told apart by identity.
remembered = lru_cache(maxsize=2)
T = TypeVar("T")


@dataclass(frozen=True, kw_only=True, eq=False)
class Study(Inputs):
    """Each input is as given, at its default, or None. In a table, any number may be an array.

    What is measured or assumed is never stored: `assumptions.fill` derives it from the rest, so it cannot go
    stale. `building.build` makes a study, `building.vary` another from it, and `sources` says what is what.
    """

    question: str
    estimator: Estimator
    given: Mapping[str, Any]  # just what the user gave
    guide: Guide
    known: dict[object, Any]  # what `at_any_size` has worked out
    clustered: bool = False  # some design of this study has clusters
    repeats: bool = False  # some design of this study has several runs
    scheme: Scheme = "plain"
    judged_per_item: Real = None  # in a search that chooses how many items are judged
    considered: frozenset[Trait] = frozenset()  # what other designs of the same search or table have

    def but(self, **changes: Real) -> Study:
        """A step in a search: other values, unchecked. `dataclasses.replace` takes ten times as long."""
        copy = object.__new__(Study)
        object.__setattr__(copy, "__dict__", {**self.__dict__, **changes, "known": {}})
        return copy

    def resized(self, items: Real, clusters: Real) -> Study:
        """With more or fewer clusters of the same kind. A pilot's caution follows their exact size."""
        copy = self.but(items=items, clusters=clusters)
        if self.pilot is None or not self.clustered:
            copy.__dict__["known"] = self.known
        return copy

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"known": {}}

    def cells(self, index: Any) -> Study:
        """Some cells of a table, or with a whole number, one of them."""
        arrays = {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        one = isinstance(index, int)
        return self.but(
            **{name: array.item(index) if one else array[index] for name, array in arrays.items()}
        )

    @property
    def cell_count(self) -> int | None:
        """None for a single question."""
        return next((value.size for value in vars(self).values() if isinstance(value, np.ndarray)), None)

    @property
    def design(self) -> Design:
        return Design(self.items, self.clusters, self.runs, self.cluster_cv)

    @property
    def known_gap(self) -> Real:
        """The gap of a study that is not, or is no longer, solving for it."""
        return self.gap

    @property
    def better(self) -> int:
        """The sign of a gap that is good news."""
        return -1 if self.lower_is_better else 1

    @property
    def decision(self) -> Decision:
        if Decision not in self.known:
            self.known[Decision] = decision_of(self)
        decision: Decision = self.known[Decision]
        return decision

    @property
    def graded(self) -> bool:
        return self.estimator.graded

    @property
    def of_one_score(self) -> bool:
        return isinstance(self.estimator, OneScore)

    @property
    def effect_input(self) -> str:
        """The input that says how fine a distinction is wanted."""
        return "gap" if self.margin is None else "margin"

    @property
    def traits(self) -> frozenset[Trait]:
        has_pilot = self.pilot is not None
        has_target = self.question != "interval" or self.has_bound
        return traits_of(
            self.graded,
            self.paired,
            self.goal,
            has_pilot,
            self.clustered,
            self.repeats,
            self.scheme,
            has_target,
        )

    @property
    def runs_per_score(self) -> int:
        """pass@K and pass^K make one score of all an item's runs: as many as the pilot had."""
        return (
            round(self.pilot.runs) if self.pilot is not None and self.pilot.measure.startswith("pass") else 1
        )

    @property
    def has_bound(self) -> bool:
        return self.below is not None or self.above is not None

    @property
    def seeks_size(self) -> bool:
        """Of a question about one score: whether the number of items is what it asks."""
        return self.question == "interval" and not is_sized(self.given)

    @property
    def run_noise(self) -> Real | None:
        """The given run variance of a difference."""
        return self.flip_rate if self.run_sd is None else 2 * self.run_sd**2

    def measures(self, name: str) -> bool:
        """Whether a pilot supplies this input."""
        return (
            self.pilot is not None and name not in self.given and getattr(self.pilot, name, None) is not None
        )

    def estimate(self, name: str) -> float:
        """The pilot's own value for an input that it `measures`."""
        value: float = getattr(self.pilot, name)
        return value

    def knows(self, name: str) -> bool:
        """Given or measured, not assumed."""
        return getattr(self, name) is not None or self.measures(name)

    def changed(self, name: str) -> bool:
        """Given, and not at its default."""
        return name in self.given and anywhere(self.given[name] != INPUTS[name].default)


def at_any_size(work_out: Callable[[Study], T]) -> Callable[[Study], T]:
    """Done once for a study and all its `resized` copies, which a search makes at every step."""

    @wraps(work_out)
    def once(study: Study) -> T:
        if work_out not in study.known:
            study.known[work_out] = work_out(study)
        found: T = study.known[work_out]
        return found

    return once


def is_sized(given: Container[str]) -> bool:
    return "items" in given or ("clusters" in given and "cluster_size" in given)


def decision_of(inputs: Inputs) -> Decision:
    """The one way from inputs to a decision, for a plan and for a comparison."""
    margin = (
        0.0 if inputs.margin is None else inputs.margin * signal_kept(inputs.label_error, inputs.grader_error)
    )
    # To the engine, higher is always better.
    direction = (
        1
        if inputs.gap is None
        else where(inputs.gap > 0 if inputs.lower_is_better else inputs.gap < 0, -1, 1)
    )
    against_baseline = inputs.comparisons == "vs-baseline"
    return Decision(
        inputs.goal,
        inputs.test,
        inputs.alpha,
        inputs.sides,
        margin,
        direction,
        inputs.models,
        against_baseline,
    )


@cache
def traits_of(
    graded: bool,
    paired: bool,
    goal: str,
    has_pilot: bool,
    clustered: bool,
    repeats: bool,
    scheme: Scheme = "plain",
    has_target: bool = True,
) -> frozenset[Trait]:
    holds: dict[Trait, bool] = {
        "graded": graded,
        "pass/fail": not graded,
        "paired": paired,
        "unpaired": not paired,
        "margin": goal in MARGIN_GOALS,
        "test": goal != "best",
        "pilot": has_pilot,
        "no pilot": not has_pilot,
        "clusters": clustered,
        "runs": repeats,
        "strata": scheme in ("one stratum", "strata"),
        "weights": scheme == "strata",
        "prompts": scheme == "prompts",
        "judge": scheme == "judge",
        "target": has_target,
    }
    return frozenset(trait for trait in holds if holds[trait])
