"""What becomes of one design's power if the inputs that nobody measured are somewhat off."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .._catalog import GROUPED, INPUTS, bounds_of
from .._study.assumptions import fill, open_names, open_values, spread_of, strata_written_out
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
    fixed: dict[str, Any] = {
        name: wanted.pop(name) for name in list(wanted) if INPUTS[name].if_missing != "assumed"
    }
    if study.strata is not None and study.paired:  # every stratum's variance moves by the same factor
        name, now = study.estimator.spread_input, _value_of(study, study.estimator.spread_input)
        fixed |= {"strata": strata_written_out(study, values.get(name, now) / max(now, 1e-12))}
        known |= dict.fromkeys(("accuracy", name))
        fixed.pop(name, None)
    given = {name: value for name, value in study.given.items() if name not in (*known, "pilot")} | fixed
    return study.but(given=given, pilot=None, guide=Guide(pinned=wanted), **dict.fromkeys(known), **fixed)


def _value_of(study: Study, name: str) -> float:
    if name == study.estimator.spread_input and study.strata is not None:
        return float(spread_of(study, fill(study)))
    return float(study.given[name] if name in study.given else open_values(study)[name])


def chance_at(study: Study, values: Mapping[str, float]) -> Chance:
    return chance_of(_at(study, values))


def _off(study: Study, name: str, value: float) -> tuple[float, float]:
    """A worse value and a better one."""
    if name == "icc":
        return max(value * _SHARE_OFF, value + _LEAST_ICC_OFF), max(
            min(value / _SHARE_OFF, value - _LEAST_ICC_OFF), 0
        )
    if name == "judge_correlation":
        return value / _VARIANCE_OFF, 1 - (1 - value) / _VARIANCE_OFF
    if name == "prompt_sd":
        return value * _SHARE_OFF, value / _SHARE_OFF
    is_runs = name == study.estimator.run_input
    factor = (1 / _SHARE_OFF if is_runs else _VARIANCE_OFF) ** (0.5 if study.graded else 1)
    return value * factor, value / factor


def nearby(study: Study) -> Iterator[Shift]:
    """Each input that sets the variance and was not measured. An assumed one goes across its usual range."""
    for name in GROUPED:
        spec = INPUTS[name]
        sets_variance = spec.role == "world" and spec.if_missing != "nothing" and name != "accuracy"
        if not (sets_variance and spec.matters(study.traits)) or study.measures(name):
            continue
        value = _value_of(study, name)
        if name not in open_names(study):
            most = bounds_of(name, study.graded)[1]
            ends = [
                open_values(_at(study, {name: min(end, most)})).get(name, min(end, most))
                for end in _off(study, name, value)
            ]
        else:
            ends = [
                open_values(study.but(guide=leaning_to(study, name, end)))[name]
                for end in (UNFAVOURABLE, FAVOURABLE)
            ]
        yield Shift(name, float(value), *map(float, ends))
