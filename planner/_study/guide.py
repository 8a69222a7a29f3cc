"""What is usual among real pairs of systems, for the values that the user did not give.

tests/benchmarks/guesses.py fits these, and docs/inputs.md has the evidence.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from scipy import special

from .._engine.elementwise import Real, maximum, where

END = float(special.ndtri(0.9))  # in SDs, from the middle of a range to its ends


class Range(NamedTuple):
    """The 10th, 50th and 90th percentiles."""

    low: float
    middle: float
    high: float

    def at(self, sds: Real) -> Real:
        """Each half is taken as bell-shaped in the square root, which suits shares and variances."""
        middle = self.middle**0.5
        reach = where(sds > 0, self.high**0.5 - middle, middle - self.low**0.5)
        return maximum(middle + reach * sds / END, 0.0) ** 2


# By what is guessed, and the kind of pair or cluster that the user named.
RANGES: Mapping[tuple[str, str | None], Range] = {
    # Discordance, from its minimum (0) to that of independent systems (1).
    ("independence", None): Range(0.25, 0.435, 0.67),
    ("independence", "different"): Range(0.265, 0.445, 0.68),
    ("independence", "similar"): Range(0.155, 0.315, 0.485),
    # Run noise, as a share of the variance of a paired difference.
    ("run_share", None): Range(0.22, 0.42, 0.73),
    # A judge's correlation of differences is about its kappa to this power. On two sets it was 0.93 to 1.47;
    # so few call for a wider range.
    ("kappa_exponent", None): Range(0.9, 1.3, 1.8),
    # Clusters of an unknown kind are planned as the costlier kind.
    ("icc_differences", None): Range(0.005, 0.2, 0.3),
    ("icc_differences", "variations"): Range(0.02, 0.2, 0.3),
    ("icc_differences", "topic"): Range(0.005, 0.02, 0.07),
    ("icc_scores", None): Range(0.04, 0.38, 0.62),
    ("icc_scores", "variations"): Range(0.08, 0.38, 0.62),
    ("icc_scores", "topic"): Range(0.04, 0.05, 0.1),
}


@dataclass(frozen=True)
class Guide:
    # For an input, how many SDs to the costly side of what is usual. Otherwise `assurance` decides.
    leaning: Mapping[str, float] = field(default_factory=dict)
    pinned: Mapping[str, float] = field(default_factory=dict)  # assumed values kept from a plan file
    cautious: bool = True  # allow for a pilot's own noise
    ranges: Mapping[tuple[str, str | None], Range] = field(default_factory=lambda: RANGES)
    examples: frozenset[str] = frozenset()  # inputs that stand as given, but came with an example in the app


_GUESSED = ("discordance", "icc", "flip_rate", "run_sd", "judge_correlation")
USUAL = Guide()
# The ends of the usual ranges, by what they do to power.
FAVOURABLE = Guide(dict.fromkeys(_GUESSED, -END))
UNFAVOURABLE = Guide(dict.fromkeys(_GUESSED, END))
