"""The plain design, tested by swapping the two systems' answers a cluster at a time."""

from ..._engine.decision import Decision
from ..._errors import InputError
from ..._wording import comparisons as say
from .. import measuring, pairing
from ..analysis import Analysis
from ..measures import flipped
from ..missing import Filled
from ..pairing import System
from .base import Design

PERMUTATION = "permutation"
_MOST_WORK = 2e5  # pairs × clusters, times how many more draws than usual the level takes: about a minute
_USUAL_LEVEL = 1e-3


class Permuted(Design):
    own_test = PERMUTATION

    def check(self, decision: Decision, paired: bool) -> None:
        if decision.has_margin or not paired:
            raise InputError(say.permutation_with("margin" if paired else "paired"))

    def observe_pairs(self, systems: list[System], analysis: Analysis) -> measuring.Found:
        seen, notes = super().observe_pairs(systems, analysis)
        level = analysis.decision.alpha / 2 / max(len(seen), 1)
        clusters = max(map(pairing.cluster_count, systems))
        is_drawn = analysis.graded or analysis.clustered or analysis.repeats
        if is_drawn and len(seen) * clusters * max(_USUAL_LEVEL / level, 1) > _MOST_WORK:
            raise InputError(say.too_many_swaps(len(seen), clusters))
        by_name = {system.name: system for system in systems}
        for pair, observed in seen.items():
            baseline, candidate, _ = pairing.shared_items(by_name[pair[0]], by_name[pair[1]])
            sample = flipped(self.measured.swaps(baseline, candidate), level)
            seen[pair] = observed._replace(
                sample=sample.mirrored() if analysis.direction.lower_is_better else sample
            )
        return seen, notes

    def with_fails(self, systems: list[System], analysis: Analysis) -> tuple[Filled, Design]:
        """A classifier's swaps know only the predictions that were made, so the t test stands in."""
        filled, _ = super().with_fails(systems, analysis)
        return filled, Design(self.results, self.measured) if self.measured.of_classes else self
