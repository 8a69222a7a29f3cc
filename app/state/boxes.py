"""Numbers as a box beside a slider shows and takes them: 10 beside "points" is 0.10."""

from typing import Any, NamedTuple

from planner._catalog import INPUTS, bounds_of, is_share
from planner._catalog.declaration import MAX_SCORE
from planner._errors import InputError
from planner._inputs.checking import check_value
from planner._inputs.typed import parse_typed
from planner._wording.names import LABELS
from planner._wording.numbers import number, show


class Typo(NamedTuple):
    text: str
    message: str


def unit_of(name: str, graded: bool) -> str:
    if is_share(name, graded):
        return "%" if INPUTS[name].unit == "percent" else "points"
    return "$" if INPUTS[name].unit == "money" else ""


def box_text(name: str, value: float, graded: bool, digits: int = 6) -> str:
    return number(100 * value if is_share(name, graded) else value, digits)


def spelled_out(name: str, text: str, graded: bool) -> str:
    """The text with the unit that stands beside its box."""
    text = text.strip()
    return f"{text}%" if is_share(name, graded) and text[-1:] in tuple("0123456789.") else text


def entry_of(name: str, text: str, graded: bool) -> Any:
    """As `read_box`, but what cannot be read is kept as a Typo."""
    try:
        return read_box(name, text, graded)
    except InputError as error:
        return Typo(text, error.finding.text(LABELS))


def read_box(name: str, text: str, graded: bool) -> Any:
    """The value that was typed; None for an empty box."""
    spec = INPUTS[name]
    if not text.strip():
        return None
    if not spec.numeric:
        return check_value(name, parse_typed({name: [text]}, {})[name][0])
    # No scale is known here, so a graded score's gap takes no unit.
    known = {"sd": MAX_SCORE} if graded else {}
    try:
        (value,) = parse_typed({name: [spelled_out(name, text, graded)]}, known)[name]
        if spec.unit == "correlation" and "%" not in text:
            value = parse_typed({"cluster_cv": [text]}, {})["cluster_cv"][0]  # 3 is no percentage here
    except InputError:
        raise InputError(
            f"{spec.label} is “{text.strip()}”, which is not a plain number. "
            "Type one number, with a point for decimals."
        ) from None
    try:
        return check_value(name, value, graded)
    except InputError:
        raise InputError(
            f"{spec.label} is {spelled_out(name, text, graded)}, but {_allowed(name, graded)}."
        ) from None


def _allowed(name: str, graded: bool) -> str:
    spec = INPUTS[name]
    low, high = bounds_of(name, graded)
    just_above_zero = 0 < low < 1e-9
    least = f"{'above' if spec.open_low or just_above_zero else 'at least'} "
    least += show(name, 0 if just_above_zero else low, graded)
    most = f"{'below' if spec.open_high else 'at most'} {show(name, high, graded)}"
    return f"must be {'a whole number, ' * (spec.unit == 'count')}{least} and {most}"
