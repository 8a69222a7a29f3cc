"""Where values come from that the user did not give. docs/inputs.md has the evidence for these."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Guide:
    independence: float = 0.45  # discordance, from its minimum (0) to that of independent systems (1)
    run_share: float = 0.45  # of the variance of a paired difference
    icc_differences: float = 0.2
    icc_scores: float = 0.6
    pinned: Mapping[str, float] = field(default_factory=dict)  # assumed values kept from a plan file
    cautious: bool = True  # allow for a pilot's own noise
    examples: frozenset[str] = frozenset()  # inputs that stand as given, but came with an example in the app


USUAL = Guide()
# The ends of the usual ranges (10th and 90th percentiles), by what they do to power.
FAVOURABLE = Guide(0.25, 0.7, 0.01, 0.04)
UNFAVOURABLE = Guide(0.65, 0.2, 0.3, 0.62)
