"""What the given values leave possible for the others."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from .._catalog.declaration import MAX_SCORE, SMALLEST
from .._engine.elementwise import Real, maximum, minimum, where
from .._engine.model import score_variance
from .strata import gap_room, own_values, weights_of
from .study import Study

ROUNDING = 1e-9
# What `feasible_range` takes. Each has a range that follows from the gap and from those before it.
BOUNDED = ("accuracy", "discordance", "flip_rate", "run_sd")


def working_accuracy(study: Study) -> Real:
    """The given accuracy; otherwise the one that centres the systems on 50%, which leaves most room."""
    if study.accuracy is not None:
        return study.accuracy
    # To show a bound, nothing is worst: the best case is the usual question.
    return float(study.below is None) if study.has_bound else 0.5 - study.known_gap / 2


def discordance_ceiling(accuracy: Real, gap: Real) -> Real:
    return 1 - abs(2 * accuracy + gap - 1)


def discordance_at(independence: Real, accuracy: Real, gap: Real) -> Real:
    """This share of the way from the least possible to that of systems that pass items independently."""
    return abs(gap) + independence * (score_variance(accuracy, gap) + gap**2 - abs(gap))


def _run_ceilings(study: Study) -> list[Real]:
    """Upper bounds on the run variance, whatever is assumed for the inputs that are not given."""
    outside_clusters = 1 - study.icc if study.clustered and study.icc is not None else 1.0
    if study.graded:
        total = (
            2 * study.sd**2
            if study.sd is not None
            else (MAX_SCORE if study.sd_diff is None else study.sd_diff) ** 2
        )
        return [outside_clusters * total]
    gap, accuracy = study.known_gap, working_accuracy(study)
    scores = score_variance(accuracy, gap)
    if not study.paired:
        return [outside_clusters * scores]
    if study.discordance is not None:
        total = study.discordance - gap**2
        return [scores, 2 * scores - total, outside_clusters * total]
    passes = 2 * accuracy + gap
    return [
        scores,
        2 * scores + gap**2 - abs(gap),
        2 * scores * outside_clusters / (1 + outside_clusters),
        outside_clusters * (passes - gap**2),
        outside_clusters * (2 - passes - gap**2),
    ]


def rooms(study: Study) -> Iterator[tuple[str, Real]]:
    """Quantities that must not be negative, each with the input to blame.

    For gaps of one sign each is a concave quadratic in the gap, which `gap_range` relies on.
    """
    gap = study.known_gap
    if not study.graded:
        accuracy = working_accuracy(study)
        yield "accuracy", 1 - accuracy - gap
        yield "accuracy", accuracy + gap
        if study.pilot is not None and study.measures("accuracy"):
            low, high = study.pilot.intervals["accuracy"]
            yield "pilot", 1 - low - gap
            yield "pilot", high + gap
        if study.discordance is not None:
            yield "discordance", study.discordance - abs(gap)
            yield "discordance", 2 * accuracy + gap - study.discordance
            yield "discordance", 2 - 2 * accuracy - gap - study.discordance
        if study.strata is not None:
            fall, rise = weighted_room(study)
            yield "strata", rise - gap
            yield "strata", fall + gap
    if (run := study.run_noise) is not None:
        for ceiling in _run_ceilings(study):
            yield (
                study.estimator.run_input,
                (ceiling - run) / (maximum(run, SMALLEST**2) if study.graded else 1.0),
            )


def weighted_room(study: Study) -> tuple[Real, Real]:
    """The largest fall and rise in the weighted score."""
    pairs = zip(weights_of(study).values(), own_values(study).values(), strict=True)
    fall, rise = zip(
        *([weight * room for room in gap_room(study, own)] for weight, own in pairs), strict=True
    )
    return sum(fall), sum(rise)


def feasible_range(study: Study, name: str) -> tuple[float, float]:
    """What one of `BOUNDED` can be, beside the inputs before it."""
    gap = study.known_gap
    if name == "accuracy":
        return max(0.0, -gap), min(1.0, 1 - gap)
    if name == "discordance":
        return abs(gap), discordance_ceiling(working_accuracy(study), gap)
    ceiling = max(min(_run_ceilings(study)), 0.0)
    return 0.0, (ceiling / 2) ** 0.5 if study.graded else ceiling


def gap_limits(study: Study) -> Iterator[tuple[str, Real, Real]]:
    """For each constraint: the input behind it, and the smallest and largest improvement that it allows."""
    at_zero, at_half, at_one = (list(rooms(study.but(gap=gap * study.better))) for gap in (0.0, 0.5, 1.0))
    for (name, start), (_, middle), (_, end) in zip(at_zero, at_half, at_one, strict=True):
        if study.graded:
            yield name, 0.0, where(start < -ROUNDING, 0.0, MAX_SCORE)
            continue
        bend = 4 * middle - 2 * start - 2 * end  # room = start + slope·gap - bend·gap²
        slope = end - start + bend
        root = maximum(slope**2 + 4 * bend * start, 0.0) ** 0.5
        curved = bend > ROUNDING
        with np.errstate(all="ignore"):
            crossing = np.divide(-start, slope)
            low = where(curved, np.divide(slope - root, 2 * bend), where(slope > ROUNDING, crossing, 0.0))
            high = where(curved, np.divide(slope + root, 2 * bend), where(slope < -ROUNDING, crossing, 1.0))
        peak = where(curved, start + slope**2 / maximum(4 * bend, ROUNDING), maximum(start, end))
        yield name, low, where(peak < -ROUNDING, 0.0, high)


def gap_range(study: Study) -> tuple[Real, Real]:
    """The sizes of improvement that the given values allow."""
    limits = list(gap_limits(study))
    low = reduce(maximum, (limit[1] for limit in limits), SMALLEST)
    return low, reduce(minimum, (limit[2] for limit in limits), MAX_SCORE if study.graded else 1.0)
