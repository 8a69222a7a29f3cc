"""Each input checked on its own."""

import numbers
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from .._catalog import ACCEPTED, BY_STRATUM, INPUTS, SPREADS, bounds_of
from .._catalog.declaration import Input
from .._errors import InputError
from .._wording import bad_values as say
from .._wording import strata as strata_words
from .pilot import Pilot
from .strata import check_weights, entries_of

_MAX_TITLE = 300


class UnknownInput(InputError, TypeError):
    """Python raises TypeError for an unknown keyword, so callers may expect either."""


def check_question(question: Any) -> str:
    if isinstance(question, str) and question in ACCEPTED:
        return question
    raise InputError(say.unknown_question(question, tuple(ACCEPTED)))


def check_name(question: str, name: str) -> None:
    if name in ACCEPTED[question]:
        return
    if name not in INPUTS:
        raise UnknownInput(say.unknown_input(name, tuple(ACCEPTED[question])))
    if name == question or (question == "cheapest" and INPUTS[name].role == "size"):
        raise UnknownInput(say.is_worked_out(name))
    takers = [other for other, inputs in ACCEPTED.items() if name in inputs]
    raise UnknownInput(say.for_other_questions(name, question, takers))


def is_graded(inputs: Mapping[str, Any]) -> bool:
    if isinstance(pilot := inputs.get("pilot"), Pilot) and pilot.sd_diff is not None:
        return True
    if isinstance(strata := inputs.get("strata"), Mapping) and any(
        isinstance(own, Mapping) and any(own.get(name) is not None for name in SPREADS)
        for own in strata.values()
    ):
        return True
    return any(inputs.get(name) is not None for name in SPREADS)


def check_values(question: str, inputs: Mapping[str, Any]) -> dict[str, Any]:
    """The inputs as plain Python values. None counts as not given."""
    accepted, graded = ACCEPTED[question], is_graded(inputs)
    given = {}
    for name, value in inputs.items():
        if name not in accepted and (value is not None or name not in INPUTS):
            check_name(question, name)
        if value is not None:
            given[name] = check_value(name, value, graded)
    return given


def check_value(name: str, value: Any, graded: bool = False) -> Any:
    spec = INPUTS[name]
    if type(value) in (float, int) and spec.low < value < spec.high:  # the usual case, kept quick
        if spec.unit in ("percent", "points", "correlation"):
            return float(value)
        if spec.unit == "count" and type(value) is int:
            return value
    return _check_number(name, value, spec, graded) if spec.numeric else _check_other(name, value, spec)


def _check_other(name: str, value: Any, spec: Input) -> Any:
    is_flag = isinstance(value, bool | np.bool_)
    if spec.unit == "strata":
        return _check_strata(name, value)
    if spec.unit == "choice":
        if isinstance(value, str | numbers.Real) and not is_flag and value in spec.choices:
            return next(choice for choice in spec.choices if choice == value)
        raise InputError(say.not_a_choice(name, value))
    if spec.unit == "flag" and not is_flag:
        raise InputError(say.not_a_flag(name, value))
    if spec.unit == "pilot" and not isinstance(value, Pilot):
        raise InputError(say.not_a_pilot(type(value).__name__))
    if spec.unit == "text" and not (isinstance(value, str) and len(value) <= _MAX_TITLE):
        raise InputError(say.not_short_text(name, _MAX_TITLE))
    return bool(value) if is_flag else value


def _check_strata(name: str, value: Any) -> dict[str, Any]:
    """If one stratum has values of its own, each becomes a dict, which keeps their order in a plan file."""
    entries = {
        stratum: dict(entry) if isinstance(entry, Mapping) else {"weight": entry}
        for stratum, entry in entries_of(name, value).items()
    }
    weights = check_weights(
        name, {stratum: own.pop("weight", None) for stratum, own in entries.items()}, False
    )
    if not any(entries.values()):
        return weights
    return {
        stratum: {"weight": weights[stratum]} | _check_own(stratum, own) for stratum, own in entries.items()
    }


def _check_own(stratum: str, own: Mapping[str, Any]) -> dict[str, float]:
    try:
        if unknown := [str(name) for name in own if name not in BY_STRATUM]:
            raise InputError(strata_words.not_by_stratum(unknown[0], BY_STRATUM))
        return {name: check_value(name, value) for name, value in own.items() if value is not None}
    except InputError as error:
        raise InputError(strata_words.in_stratum(stratum, error.finding)) from None


def _check_number(name: str, value: Any, spec: Input, graded: bool) -> float:
    low, high = bounds_of(name, graded)
    if isinstance(value, bool | np.bool_) or not isinstance(value, numbers.Real | Decimal):
        raise InputError(say.not_a_number(name, value))
    amount = float(max(min(value, 1e300), -1e300)) if isinstance(value, int) else float(value)
    inside = (low < amount or (amount == low and not spec.open_low)) and (
        amount < high or (amount == high and not spec.open_high)
    )
    if inside and spec.unit != "count":
        return amount
    if inside and amount.is_integer():
        return int(amount)
    raise InputError(say.out_of_range(name, amount, graded, only_fractional=inside))


def check_whole(name: str, value: Any, low: int, high: int) -> None:
    """For counts that are not a study's inputs, such as trials."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not low <= int(value) <= high:
        raise InputError(say.not_whole(name, value, low, high))
