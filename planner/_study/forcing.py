"""A pilot's values that had to give way to other inputs, and to which."""

from typing import NamedTuple

import numpy as np

from .._catalog import INPUTS
from .._engine.elementwise import Real
from .assumptions import open_values
from .caution import pilot_values
from .study import Study, remembered

_NOTICEABLE = 0.02  # of the value; a plan's gap differs from the pilot's, and nudges the others this much


class Forced(NamedTuple):
    name: str
    value: Real
    raised: bool
    causes: tuple[str, ...]  # the given inputs that leave it no room; or just the gap


def _moves(study: Study) -> dict[str, Real]:
    """How far each measured value is from the pilot's cautious one, as a share of that."""
    assert study.pilot is not None
    wanted: dict[str, Real] = {"accuracy": study.pilot.accuracy} | pilot_values(study, study.pilot)
    return {
        name: (value - wanted[name]) / np.maximum(wanted[name], 1e-9)
        for name, value in open_values(study).items()
        if study.measures(name) and wanted.get(name) is not None
    }


def _eased_without(study: Study, name: str, others: list[str]) -> bool:
    given = {other: value for other, value in study.given.items() if other not in others}
    freed = study.but(given=given, **{other: INPUTS[other].default for other in others})
    return bool(np.any(np.abs(_moves(study)[name]) - np.abs(_moves(freed).get(name, 0.0)) > _NOTICEABLE / 2))


@remembered
def forced_values(study: Study) -> list[Forced]:
    if study.pilot is None or study.strata is not None:  # the allocation shows each stratum's values
        return []
    overrides = [name for name in study.given if INPUTS[name].measurable and INPUTS[name].role == "world"]
    found = []
    for name, move in _moves(study).items():
        if np.any(np.abs(move) > (1e-9 if name == "accuracy" else _NOTICEABLE)):
            causes = [other for other in overrides if _eased_without(study, name, [other])]
            causes = causes or overrides * _eased_without(study, name, overrides)
            largest = np.ravel(move)[np.argmax(np.abs(move))]
            found.append(Forced(name, open_values(study)[name], bool(largest > 0), tuple(causes or ["gap"])))
    return found


def overruled_names(study: Study) -> tuple[str, ...]:
    """What the pilot measured, but the user's own values decide."""
    return tuple(each.name for each in forced_values(study) if each.causes != ("gap",))
