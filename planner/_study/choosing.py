"""The test or the interval that suits a design."""

from collections.abc import Set

from .._catalog.declaration import Trait
from .._engine.decision import Decision
from .._engine.estimators import Estimator, OneScore
from .._errors import InputError
from .._wording import conflicts

_COMPLICATIONS: tuple[Trait, ...] = ("graded", "weights", "prompts", "judge", "clusters", "runs")


def complication_of(traits: Set[Trait]) -> Trait | None:
    """The first thing that a design has beyond independent pass/fail items run once."""
    return next((trait for trait in _COMPLICATIONS if trait in traits), None)


def choose_test(asked: Decision, estimator: Estimator, traits: Set[Trait]) -> str:
    test = asked.test
    if asked.only_ranks:
        if test not in ("auto", "normal"):
            raise InputError(conflicts.test_with_ranking(test))
        return "normal"
    complication, on_counts = complication_of(traits), estimator.enumerated_tests(asked.has_margin)
    if test == "auto":
        return "t" if complication or not on_counts else on_counts[0]
    if asked.enumerates and complication:
        raise InputError(conflicts.test_needs_plain_design(test, complication))
    if asked.enumerates and test not in on_counts:
        raise InputError(
            conflicts.test_with_margin(test, asked.goal, on_counts)
            if asked.has_margin
            else conflicts.test_needs_pairing(test, on_counts)
        )
    return test


def choose_method(method: str, estimator: OneScore, traits: Set[Trait], one_sided: bool) -> str:
    """Next to 0% a one-sided Wilson bound fails too often, so that one is exact unless asked for."""
    if one_sided and not estimator.graded and method in ("auto", "exact"):
        return "exact"
    if method in ("auto", estimator.usual_method):
        return estimator.usual_method
    if method == "exact" and not complication_of(traits):
        return method
    raise InputError(conflicts.method_unsupported(method, estimator.usual_method, estimator.graded))
