"""A pilot, read back from a plan file or a link."""

from dataclasses import fields
from typing import Any

from .._errors import InputError
from .pilot import _SHARES, ESTIMATE_LABELS, Pilot


def pilot_from_dict(data: Any) -> Pilot:
    """The reverse of `Pilot.to_dict`, for plan files and links."""
    try:
        numbers = {name: float(data[name]) for name in ESTIMATE_LABELS if data.get(name) is not None}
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
            **numbers,
        )
        problem = _flaw(pilot, set(data))
    except KeyError as error:
        problem = f"{error} is missing"
    except (AttributeError, IndexError, OverflowError, TypeError, ValueError) as error:
        problem = str(error)
    if problem:
        raise InputError(f"The stored pilot is damaged: {problem}. Estimate it again from the result files.")
    return pilot


def _flaw(pilot: Pilot, keys: set[str]) -> str:
    if unknown := keys - {each.name for each in fields(pilot)}:
        return f"{min(unknown)!r} is not one of its numbers"
    if pilot.sd_diff is None and None in (pilot.accuracy, pilot.discordance):
        return "it needs either sd_diff, or accuracy and discordance"
    for name in pilot.intervals:
        low, high = (
            (0, 1) if name in _SHARES else (-10, 1) if "icc" in name else (name == "cluster_size", 1e12)
        )
        if not low <= getattr(pilot, name) <= high:
            return f"{name} is out of range"
    others = [pilot.runs, pilot.observed_gap, *sum(pilot.covariance, ()), *sum(pilot.intervals.values(), ())]
    if not (
        2 <= pilot.clusters <= pilot.items
        and pilot.runs >= 1
        and all(abs(number) < 1e60 for number in others)
    ):
        return "its counts, intervals or covariance are out of range"
    return ""
