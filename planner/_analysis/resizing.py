"""How many items it takes, by the noise in the scores so far."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .._inputs.pilot import Pilot
from .._planning.solving import attempt
from .._study.guide import USUAL
from . import pairing
from .gaps import Observed
from .pairing import System
from .pilots.pair_estimates import pilot_of
from .settling import Analysis

_LEAST_GROWTH = 1.1  # results that should have told, and did not, were unlucky: a few more will not do


def items_by(seen: Pilot, inputs: Mapping[str, Any]) -> int | None:
    """With these scores as the pilot. Which system leads does not change it."""
    if seen.accuracy is not None:  # it would only limit the gap, and by one system's score
        seen = replace(seen, accuracy=0.5, intervals=seen.intervals | {"accuracy": (0.0, 1.0)})
    found = attempt("items", {**inputs, "pilot": seen, "runs": round(seen.runs)}, USUAL)
    return None if found is None else int(found.design.items)


def more_items(
    pair: tuple[System, System], observed: Observed, gain: float, with_margin: bool, analysis: Analysis
) -> int | None:
    """To show a difference, or the margin's claim, if this is the true gain. None if no number would."""
    decision = analysis.decision if with_margin else analysis.decision.about_a_difference()
    distance, alpha = float(decision.nearest(gain)), decision.alpha / decision.comparisons
    if distance <= 1e-9:
        return None
    needed: float | None = (
        observed.items
        * (decision.errors_needed(analysis.target_power) * observed.means.error / distance) ** 2
    )
    if analysis.estimator.paired:
        inputs = {
            "goal": decision.goal,
            "gap": gain,
            "margin": decision.margin or None,
            "sides": decision.sides,
        }
        first, second, _ = pairing.shared_items(*pair)
        seen = pilot_of(first, second, analysis.graded)
        needed = items_by(seen, inputs | {"alpha": alpha, "target_power": analysis.target_power})
    return math.ceil(max(needed, _LEAST_GROWTH * observed.items)) - observed.items if needed else None
