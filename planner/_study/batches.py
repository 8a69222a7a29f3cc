"""A study that is labelled in batches.

A design's power under one fixed test says how far its z is expected to drift, whatever the test. That drift
then gives the power with looks, so every solver and table serves both.
"""

from typing import NamedTuple

import numpy as np
from scipy import special

from .._engine import sequential
from .._engine.decision import Decision
from .._engine.elementwise import Real, anywhere, clip, round_up
from .._wording.terms import Batch
from .study import Study

LEAST_IN_BATCH = 2  # clusters, or single items
_MARGIN = 1e-9  # of power, so that a size that is found never misses the target by the root's own error


class Taken(NamedTuple):
    """A look that was taken, as a plan file keeps it."""

    items: int
    z: float
    success_z: float
    futility_z: float
    action: str
    reading: str
    most_items: int  # as corrected at this look
    next_items: int
    looks_left: int
    baseline: str
    candidate: str
    lower_is_better: bool
    rule: str  # a checksum of the inputs that must not change between looks
    fingerprint: str = ""  # of each item's scores; only the latest look needs it


def has_looks(study: Study) -> bool:
    return "looks" in study.given and anywhere(study.looks > 1)


def schedule_of(study: Study) -> sequential.Schedule:
    return sequential.schedule(int(study.looks), float(study.decision.level), float(study.target_power))


def drift_at(fixed_power: Real, level: Real) -> Real:
    return special.ndtri(clip(fixed_power, 1e-15, 1 - 1e-15)) - special.ndtri(level)


def _by_schedule(study: Study, values: Real) -> list[tuple[Real, sequential.Schedule, float]]:
    """The cells that share a schedule, with it and its level. Those with one look are left out."""
    settings = np.stack(
        np.broadcast_arrays(study.looks, study.decision.level, study.target_power, values)[:3], axis=-1
    )
    return [
        ((settings == each).all(axis=-1), sequential.schedule(int(each[0]), each[1], each[2]), each[1])
        for each in np.unique(settings.reshape(-1, 3), axis=0).tolist()
        if each[0] > 1
    ]


def power_with_looks(study: Study, fixed_power: Real) -> Real:
    if not has_looks(study):
        return fixed_power
    if study.cell_count is None:
        return float(schedule_of(study).power(drift_at(fixed_power, study.decision.level)))
    power = np.array(np.broadcast_to(fixed_power, study.cell_count), float)
    for cells, schedule, level in _by_schedule(study, power):
        power[cells] = schedule.power(drift_at(power[cells], level))
    return power


def fixed_target(study: Study) -> Real:
    """The power that the whole design needs under one fixed test."""
    if not has_looks(study):
        return study.target_power
    target = np.array(np.broadcast_to(study.target_power, study.cell_count or 1), float)
    for cells, schedule, level in _by_schedule(study, target):
        target[cells] = special.ndtr(schedule.drift + special.ndtri(level)) + _MARGIN * (1 - target[cells])
    return target if study.cell_count else target.item()


def at_bound(decision: Decision, success_z: float) -> Decision:
    """The plain test that a look comes to. Its interval is the repeated one, which holds at every look."""
    return decision._replace(alpha=decision.sides * float(special.ndtr(-success_z)))


def batches_of(study: Study, fixed_power: float) -> list[Batch]:
    items, clusters, _, _ = study.design
    if not has_looks(study):
        z = -float(special.ndtri(study.decision.level))
        return [Batch(items, clusters, z, z, 1.0, 1.0)]
    schedule = schedule_of(study)
    if_real, if_none = (
        schedule.stopping(drift) for drift in (drift_at(fixed_power, study.decision.level), 0.0)
    )
    counts = [round_up(clusters * look.size) for look in schedule.looks]
    return [
        Batch(round_up(count * items / clusters), count, look.success, look.futility, *chances)
        for count, look, *chances in zip(counts, schedule.looks, if_real, if_none, strict=True)
    ]
