"""How many items it takes, by the noise in the scores so far."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from .._engine.decision import Decision
from .._engine.elementwise import Real
from .._engine.model import NO_VARIANCE
from .._engine.power import student
from .._inputs.pilot import Pilot
from .._planning.solving import attempt
from .._study.guide import USUAL
from . import pairing
from .analysis import Analysis
from .gaps import Observed
from .pairing import System
from .pilots.pair_estimates import pilot_of

_LEAST_GROWTH = 1.1  # results that should have told, and did not, were unlucky: a few more will not do
GROWTHS = _LEAST_GROWTH * 1.03 ** np.arange(400)  # times the items


def items_by(seen: Pilot, inputs: Mapping[str, Any]) -> int | None:
    """With these scores as the pilot. Which system leads does not change it."""
    if seen.accuracy is not None:  # it would only limit the gap, and by one system's score
        seen = replace(seen, accuracy=0.5, intervals=seen.intervals | {"accuracy": (0.0, 1.0)})
    found = attempt("items", {**inputs, "pilot": seen, "runs": round(seen.runs)}, USUAL)
    return None if found is None else int(found.design.items)


def more_items(
    pair: tuple[System, System], observed: Observed, gain: float, decision: Decision, analysis: Analysis
) -> int | None:
    """For the decision's claim, if this is the true gain. None if no number would do."""
    distance, alpha = float(decision.nearest(gain)), decision.alpha / decision.comparisons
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


def would_tell(variance: Real, freedom: Real, gain: float, decision: Decision, analysis: Analysis) -> Real:
    """Whether each of these designs has the target power."""
    variance, freedom = np.broadcast_arrays(variance, freedom)
    error = np.sqrt(np.maximum(variance, NO_VARIANCE)).ravel()
    power = student.power(gain, error, freedom.ravel(), decision).total
    return (power >= analysis.target_power).reshape(variance.shape) & (variance > 0)


def first_that_tells(tells: Real, items: int) -> int | None:
    """How many items to add to these, from whether each of `GROWTHS` would tell."""
    return math.ceil(GROWTHS[tells.argmax()] * items) - items if tells.any() else None


def more_alike(observed: Observed, gain: float, decision: Decision, analysis: Analysis) -> int | None:
    """Where every part of the error shrinks with the items."""
    means = observed.means
    variance = means.error_against(decision.margin) ** 2 / GROWTHS
    tells = would_tell(variance, means.freedom * GROWTHS, gain, decision, analysis)
    return first_that_tells(tells, observed.items)
