"""Where each of a plan's inputs came from."""

from typing import Literal, NamedTuple

from .._inputs.assumed import assumed_names, fill, measured_names, resolved_values
from .._inputs.catalog import ACCEPTED
from .._inputs.request import MARGIN_GOALS, Request
from .._wording.numbers import show


class InputRow(NamedTuple):
    name: str
    value: str  # with its unit
    source: Literal["given", "measured", "assumed", "default"]


def input_rows(request: Request) -> list[InputRow]:
    """Each input that is given, measured or assumed, and the defaults that shape the answer."""
    values = resolved_values(request, fill(request))
    assumed, measured = assumed_names(request), measured_names(request)
    defaults = {"alpha"} if request.question == "interval" else {"alpha", "sides", "target_power"}
    defaults -= {"alpha", "sides"} if request.goal == "best" else set()
    defaults |= {"assurance"} if request.pilot is not None else set()
    defaults |= {"gap"} if request.goal in MARGIN_GOALS else set()
    rows = []
    for name, spec in ACCEPTED[request.question].items():
        if name in assumed or name in measured:
            value = show(name, values.get(name, getattr(request, name)), request.graded, 3)
            if (
                name in measured
                and (estimate := show(name, getattr(request.pilot, name), request.graded, 3)) != value
            ):
                value += f" (the pilot's estimate is {estimate})"
            rows.append(InputRow(name, value, "assumed" if name in assumed else "measured"))
        elif name in request.given and name != "title" and request.given[name] != spec.default:
            rows.append(InputRow(name, show(name, request.given[name], request.graded), "given"))
        elif name in defaults:
            rows.append(InputRow(name, show(name, getattr(request, name), request.graded), "default"))
    return rows
