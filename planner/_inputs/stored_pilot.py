"""A pilot, as a plan file or a link holds it."""

from dataclasses import fields
from typing import Any

from .._catalog.estimates import MEASURE_NAME, MEASURES
from .._errors import InputError
from .._wording.files import pilot_damaged
from .._wording.finding import Finding
from .pilot import Pilot

_OF_HISTORY = ("systems", "pairs", "ranges")
_USUAL_BOUNDS = (0, 1e12)
_BOUNDS = {
    **dict.fromkeys(("accuracy", "discordance", "flip_rate", "prompt_noise", "positive_share"), (0, 1)),
    **dict.fromkeys(("icc", "icc_scores"), (-10, 1)),
    "cluster_size": (1, 1e12),
    "judge_correlation": (-1, 1),
    "prompts": (1, 1e12),
}


def pilot_to_store(pilot: Pilot) -> dict[str, Any]:
    """Without what it does not use. TOML has no None."""
    unused = () if pilot.is_history else _OF_HISTORY
    data = {
        name: value for name, value in pilot.to_dict().items() if value is not None and name not in unused
    }
    if pilot.strata:
        data["strata"] = {name: pilot_to_store(stratum) for name, stratum in pilot.strata.items()}
    return data


def pilot_from_dict(data: Any) -> Pilot:
    """The reverse of `Pilot.to_dict`, for plan files and links."""
    try:
        return _checked(data, is_stratum=False)
    except InputError:
        raise
    except KeyError as error:
        problem = pilot_damaged("missing", str(error))
    except (AttributeError, IndexError, OverflowError, TypeError, ValueError) as error:
        problem = pilot_damaged("other", str(error))
    raise InputError(problem)


def _checked(data: Any, is_stratum: bool) -> Pilot:
    if is_stratum and data.get("strata"):
        raise InputError(pilot_damaged("range", "strata"))
    numbers: dict[str, Any] = {name: float(data[name]) for name in MEASURES if data.get(name) is not None}
    pilot = Pilot(
        baseline=str(data["baseline"]),
        candidate=str(data["candidate"]),
        items=int(data["items"]),
        clusters=int(data["clusters"]),
        runs=float(data["runs"]),
        observed_gap=float(data["observed_gap"]),
        intervals={
            name: (float(data["intervals"][name][0]), float(data["intervals"][name][1])) for name in numbers
        },
        covariance=tuple(tuple(float(data["covariance"][i][j]) for j in range(3)) for i in range(3)),
        notes=tuple(str(note) for note in data.get("notes", ())),
        systems=int(data.get("systems", 2)),
        pairs=int(data.get("pairs", 1)),
        ranges={
            name: (float(low), float(middle), float(high))
            for name, (low, middle, high) in data.get("ranges", {}).items()
        },
        strata={str(name): _checked(each, is_stratum=True) for name, each in data.get("strata", {}).items()},
        stratum_items={str(name): int(count) for name, count in data.get("stratum_items", {}).items()},
        prompts=int(data.get("prompts", 1)),
        judged_items=int(data.get("judged_items", 0)),
        measure=str(data.get("measure", "mean")),
        positive_share=float(data.get("positive_share", 0.0)),
        step=float(data.get("step", 1.0)),
        **numbers,
    )
    if problem := _flaw(pilot, set(data)) or _flaw_in_extras(pilot):
        raise InputError(problem)
    return pilot


def _flaw(pilot: Pilot, keys: set[str]) -> Finding | None:
    if unknown := keys - {each.name for each in fields(pilot)}:
        return pilot_damaged("unknown", min(unknown))
    if pilot.sd_diff is None and None in (pilot.accuracy, pilot.discordance):
        return pilot_damaged("no variance")
    for name in (*pilot.intervals, "prompts", "judged_items", "positive_share", "step"):
        low, high = _BOUNDS.get(name, _USUAL_BOUNDS)
        if not low <= getattr(pilot, name) <= high:
            return pilot_damaged("range", name)
    spread = {"excess", "independence", "variance"} if pilot.sd_diff is None else {"variance"}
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


def _flaw_in_extras(pilot: Pilot) -> Finding | None:
    if not MEASURE_NAME.fullmatch(pilot.measure):
        return pilot_damaged("range", "measure")
    if (pilot.prompt_sd, pilot.prompt_noise) != (None, None) and pilot.prompts < 2:
        return pilot_damaged("range", "prompts")
    if pilot.judge_correlation is not None and pilot.judged_items < 2:
        return pilot_damaged("range", "judged_items")
    if pilot.strata.keys() - pilot.stratum_items.keys():
        return pilot_damaged("missing", "one of its stratum_items")
    if any(not 0 <= count < 1e12 for count in pilot.stratum_items.values()):
        return pilot_damaged("range", "stratum_items")
    if any((each.sd_diff is None) != (pilot.sd_diff is None) for each in pilot.strata.values()):
        return pilot_damaged("range", "strata")
    return None
