"""Each input checked on its own."""

import difflib
import math
import numbers
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from .._errors import InputError
from .._wording.numbers import listed
from .catalog import ACCEPTED, FUNCTION_NAMES, INPUTS, bounds_of, is_share
from .declaration import Input
from .pilot import Pilot

_MAX_TITLE = 300
# Names that other tools use.
_SYNONYMS = {
    "n": "items",
    "power": "target_power",
    "effect": "gap",
    "delta": "gap",
    "mde": "gap",
    "epochs": "runs",
}


class UnknownInput(InputError, TypeError):
    """Python raises TypeError for an unknown keyword, so callers may expect either."""


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known name, or lists them."""
    options = list(known)
    meant = word.lower() if word.lower() in options else _SYNONYMS.get(word.lower(), word.lower())
    close = difflib.get_close_matches(meant, options, n=1)
    return f"Did you mean {close[0]}?" if close else f"Use one of: {', '.join(options)}."


def check_question(question: Any) -> str:
    if isinstance(question, str) and question in ACCEPTED:
        return question
    raise InputError(f"{question!r} is not a question. {nearest(str(question), ACCEPTED)}")


def check_name(question: str, name: str) -> None:
    if name in ACCEPTED[question]:
        return
    if (name == question and name in INPUTS) or (question == "cheapest" and name in ("items", "clusters")):
        raise UnknownInput(
            f"{name} is what this question works out. Leave it out, or ask power about that design."
        )
    if name in INPUTS:
        takers = [FUNCTION_NAMES[other] for other, inputs in ACCEPTED.items() if name in inputs]
        raise UnknownInput(
            f"{name} is not supported by {FUNCTION_NAMES[question]}; "
            f"it is for {listed(takers)}. Leave it out."
        )
    raise UnknownInput(f"There is no input called {name!r}. {nearest(name, ACCEPTED[question])}")


def is_graded(inputs: Mapping[str, Any]) -> bool:
    if isinstance(pilot := inputs.get("pilot"), Pilot) and pilot.sd_diff is not None:
        return True
    return inputs.get("sd_diff") is not None or inputs.get("sd") is not None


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
    if spec.unit == "choice":
        if isinstance(value, str | numbers.Real) and not is_flag and value in spec.choices:
            return spec.choices[spec.choices.index(value)]
        raise InputError(f"{name} is {value!r}, but must be {listed(map(repr, spec.choices), 'or')}.")
    if spec.unit == "flag" and not is_flag:
        raise InputError(f"{name} is {value!r}, but must be True or False.")
    if spec.unit == "pilot" and not isinstance(value, Pilot):
        raise InputError(
            f"pilot is a {type(value).__name__}, but must be a Pilot. "
            "Make one with estimate(read_results(files))."
        )
    if spec.unit == "text" and not (isinstance(value, str) and len(value) <= _MAX_TITLE):
        raise InputError(f"{name} must be text of at most {_MAX_TITLE} characters.")
    return bool(value) if is_flag else value


def _check_number(name: str, value: Any, spec: Input, graded: bool) -> float:
    low, high = bounds_of(name, graded)
    if isinstance(value, bool | np.bool_) or not isinstance(value, numbers.Real | Decimal):
        example = "a fraction such as 0.10" if spec.unit in ("percent", "points") else "a number"
        raise InputError(f"{name} is {value!r}, which is not a number. Give {example}, without quotes.")
    amount = float(max(min(value, 1e300), -1e300)) if isinstance(value, int) else float(value)
    inside = (low < amount or (amount == low and not spec.open_low)) and (
        amount < high or (amount == high and not spec.open_high)
    )
    if inside and spec.unit != "count":
        return amount
    if inside and amount.is_integer():
        return int(amount)

    is_fraction = is_share(name, graded) or spec.unit == "correlation"
    allowed = f"{'above' if spec.open_low or 0 < low < 1e-9 else 'at least'} {_bound(low, is_fraction)} and "
    allowed += f"{'below' if spec.open_high else 'at most'} {_bound(high, is_fraction)}"
    message = f"{name} is {amount:,.10g}, but must be {'a whole number, ' * (spec.unit == 'count')}{allowed}."
    if is_fraction and abs(amount) > 1 and low <= amount / 100 <= high:
        fraction = amount / 100
        spelled = f"{fraction:.2f}" if round(fraction, 2) == round(fraction, 12) else f"{fraction:g}"
        message += f" Shares are fractions: for {amount:g}%, write {spelled}."
        message += " For graded scores, give sd_diff too." if name == "gap" else ""
    elif inside:
        message += f" Try {math.ceil(amount):,}."
    elif name == "icc" and -1 <= amount < 0:
        message += " A negative estimate is noise: plan with 0."
    elif name == "clusters" and amount == 1:
        message += " One cluster gives no error bar; if the items are independent, leave clusters out."
    raise InputError(message)


def _bound(bound: float, is_fraction: bool) -> str:
    if abs(bound) < 1e-9:
        return "0"
    return f"{bound:g} ({100 * bound:g}%)" if is_fraction else f"{bound:,.0f}"
