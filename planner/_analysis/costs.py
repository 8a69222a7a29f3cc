"""What one run of each system costs."""

from collections.abc import Mapping, Sequence
from typing import Any

from .._errors import InputError
from .._inputs.checking import check_value
from .._reading import Results, costs_in
from .._wording import decisions as say
from . import pairing


def costs_of(results: Results, systems: Sequence[str], costs: Any) -> dict[str, float]:
    """Empty if none are known. Those that are given outrank a column's."""
    if costs is not None and not isinstance(costs, Mapping):
        raise InputError(say.costs_are_not_a_mapping(type(costs).__name__))
    known = costs_in(results)
    for name, cost in (costs or {}).items():
        system = pairing.find_system(results, name, "costs")
        try:
            known[system] = check_value("cost_per_run", cost)
        except InputError:
            raise InputError(say.bad_cost(system, cost)) from None
    if known and (unpriced := [name for name in systems if name not in known]):
        raise InputError(say.unpriced(unpriced))
    return {name: known[name] for name in systems if known}
