"""A pilot, read back from a plan file or a link."""

from dataclasses import fields
from typing import Any

from .._catalog import INPUTS
from .._catalog.estimates import MEASURES
from .._errors import InputError
from .._wording.files import pilot_damaged
from .._wording.finding import Finding
from .pilot import Pilot


def pilot_from_dict(data: Any) -> Pilot:
    """The reverse of `Pilot.to_dict`, for plan files and links."""
    try:
        numbers = {name: float(data[name]) for name in MEASURES if data.get(name) is not None}
        pilot = Pilot(
            baseline=str(data["baseline"]),
            candidate=str(data["candidate"]),
            items=int(data["items"]),
            clusters=int(data["clusters"]),
            runs=float(data["runs"]),
            observed_gap=float(data["observed_gap"]),
            intervals={
                name: (float(data["intervals"][name][0]), float(data["intervals"][name][1]))
                for name in numbers
            },
            covariance=tuple(tuple(float(data["covariance"][i][j]) for j in range(3)) for i in range(3)),
            notes=tuple(str(note) for note in data.get("notes", ())),
            systems=int(data.get("systems", 2)),
            pairs=int(data.get("pairs", 1)),
            ranges={
                name: (float(low), float(middle), float(high))
                for name, (low, middle, high) in data.get("ranges", {}).items()
            },
            **numbers,
        )
        problem = _flaw(pilot, set(data))
    except KeyError as error:
        problem = pilot_damaged("missing", str(error))
    except (AttributeError, IndexError, OverflowError, TypeError, ValueError) as error:
        problem = pilot_damaged("other", str(error))
    if problem:
        raise InputError(problem)
    return pilot


def _flaw(pilot: Pilot, keys: set[str]) -> Finding | None:
    if unknown := keys - {each.name for each in fields(pilot)}:
        return pilot_damaged("unknown", min(unknown))
    if pilot.sd_diff is None and None in (pilot.accuracy, pilot.discordance):
        return pilot_damaged("no variance")
    for name in pilot.intervals:
        low, high = (
            (-10, 1)
            if "icc" in name
            else (0, 1)
            if INPUTS[name].unit == "percent"
            else (name == "cluster_size", 1e12)
        )
        if not low <= getattr(pilot, name) <= high:
            return pilot_damaged("range", name)
    spread = {"excess", "independence"} if pilot.sd_diff is None else {"variance"}
    if pilot.is_history and not spread <= pilot.ranges.keys():
        return pilot_damaged("missing", "one of its ranges")
    if any(not 0 <= low <= middle <= high < 1e60 for low, middle, high in pilot.ranges.values()):
        return pilot_damaged("range", "ranges")
    others = [pilot.runs, pilot.observed_gap, *sum(pilot.covariance, ()), *sum(pilot.intervals.values(), ())]
    if not (
        2 <= pilot.clusters <= pilot.items
        and pilot.runs >= 1
        and all(abs(number) < 1e60 for number in others)
    ):
        return pilot_damaged("counts")
    return None
