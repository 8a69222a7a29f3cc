"""What becomes of one design's power if the inputs that nobody measured are somewhat off."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .._catalog import GROUPED, INPUTS
from .._study.assumptions import open_values
from .._study.describing import chance_of
from .._study.guide import FAVOURABLE, UNFAVOURABLE, Guide
from .._study.study import Study
from .._wording.terms import Chance
from .sensitivity import leaning_to

# How far off a given value is taken to be. Real pairs on one benchmark differ by about this much.
_VARIANCE_OFF, _SHARE_OFF, _LEAST_ICC_OFF = 1.25, 1.5, 0.05


class Shift(NamedTuple):
    name: str
    value: float
    worse: float
    better: float


def _at(study: Study, values: Mapping[str, float]) -> Study:
    """The same design. Values are only preferred, so that what cannot hold together gives way."""
    known = {name: getattr(study, name) for name in study.given if INPUTS[name].if_missing == "assumed"}
    known.pop("accuracy", None)
    wanted = {**open_values(study), **known, **values}
    spreads = {name: wanted.pop(name) for name in list(wanted) if INPUTS[name].sets_scale}
    given = {name: value for name, value in study.given.items() if name not in (*known, "pilot")} | spreads
    return study.but(given=given, pilot=None, guide=Guide(pinned=wanted), **dict.fromkeys(known), **spreads)


def chance_at(study: Study, values: Mapping[str, float]) -> Chance:
    return chance_of(_at(study, values))


def _off(study: Study, name: str, value: float) -> tuple[float, float]:
    """A worse value and a better one."""
    if name == "icc":
        return max(value * _SHARE_OFF, value + _LEAST_ICC_OFF), max(
            min(value / _SHARE_OFF, value - _LEAST_ICC_OFF), 0
        )
    is_runs = name == study.estimator.run_input
    factor = (1 / _SHARE_OFF if is_runs else _VARIANCE_OFF) ** (0.5 if study.graded else 1)
    return value * factor, value / factor


def nearby(study: Study) -> Iterator[Shift]:
    """Each input that sets the variance and was not measured. An assumed one goes across its usual range."""
    for name in GROUPED:
        spec = INPUTS[name]
        sets_variance = spec.sets_scale or (spec.if_missing == "assumed" and name != "accuracy")
        if not (sets_variance and spec.matters(study.traits)) or study.measures(name):
            continue
        if name in study.given:
            value = study.given[name]
            ends = [
                open_values(_at(study, {name: min(end, spec.high)})).get(name, end)
                for end in _off(study, name, value)
            ]
        else:
            value = open_values(study)[name]
            ends = [
                open_values(study.but(guide=leaning_to(study, name, end)))[name]
                for end in (UNFAVOURABLE, FAVOURABLE)
            ]
        yield Shift(name, float(value), *map(float, ends))
