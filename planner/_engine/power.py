"""The power of any test. A new test is a module with a `power`, and a line here."""

from typing import Protocol

from scipy import special

from . import mcnemar, normal, student, tango, two_proportions
from .elementwise import Real, minimum
from .model import Design, Population, Rule, distances, standard_error

ENUMERATED_TESTS = ("mid-p", "exact", "score")


class EnumeratedTest(Protocol):
    def power(self, population: Population, design: Design, rule: Rule) -> Real: ...

    def sawtooth(self, population: Population, rule: Rule, items: float) -> tuple[float, float]: ...


def enumerated_test(paired: bool, rule: Rule) -> EnumeratedTest:
    if not paired:
        return two_proportions
    return mcnemar if rule.goal == "difference" else tango


def power(population: Population, design: Design, rule: Rule) -> Real:
    """The chance of a significant result in the right direction."""
    if rule.test == "t":
        return student.power(population, design, rule)
    if rule.test == "normal":
        return normal.power(population, design, rule)
    return enumerated_test(design.paired, rule).power(population, design, rule)


def rough_growth(population: Population, design: Design, rule: Rule, target: Real) -> Real:
    """About how many times as large the design must be. It only starts a search."""
    spans = distances(population, rule.goal)
    nearest = minimum(spans[0], spans[-1])
    if len(spans) == 2:  # a gap midway between the margins can fail on either side
        target = target + (1 - target) / 2 * (2 * nearest / (spans[0] + spans[1])) ** 6
    level = 0.5 if rule.goal == "best" else rule.level
    z = special.ndtri(target) - special.ndtri(level)
    return minimum(z * standard_error(population, design) / nearest, 1e12) ** 2


def critical_value(test: str, freedom: Real, tail: Real) -> Real:
    """In standard errors: Student's for the t test, and otherwise the normal's."""
    return -(special.stdtrit(freedom, tail) if test == "t" else special.ndtri(tail))


def half_width(population: Population, design: Design, test: str, tail: Real) -> Real:
    """Of the interval to be expected around the observed gap."""
    return critical_value(test, design.degrees_of_freedom, tail) * standard_error(population, design)
