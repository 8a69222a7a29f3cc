"""Result files, taken as far towards a pilot as they go."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from planner._analysis.estimating import estimate_with_notes
from planner._analysis.example import EXAMPLE_PILOT
from planner._analysis.pairing import usual_baseline
from planner._inputs.pilot import Pilot
from planner._reading import Results, read_results
from planner._wording.names import LABELS

_SIMULATED = "The pilot is simulated: no real system made its scores."


@dataclass(frozen=True)
class Request:
    paths: tuple[Path, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # of `read_results`
    pair: tuple[str, ...] = ()  # the baseline and the candidate, once the user has chosen


@dataclass(frozen=True)
class Reading:
    request: Request
    results: Results | None = None
    pair: tuple[str, ...] = ()
    pilot: Pilot | None = None
    warnings: tuple[str, ...] = ()  # for beside the verdict
    error: Exception | None = None


def read(request: Request, earlier: Reading | None, progress: Callable[[float, str], None]) -> Reading:
    """The `earlier` results are used again if only the pair has changed."""
    reading = Reading(request)
    try:
        same_files = earlier is not None and replace(earlier.request, pair=request.pair) == request
        results = earlier.results if earlier and same_files else None
        results = results or read_results(request.paths, progress=progress, **request.options)
        reading = replace(reading, results=results, pair=_pair(results.models, request.pair))
        return _estimated(reading, results)
    except Exception as error:
        return replace(reading, error=error)


def _pair(systems: tuple[str, ...], chosen: tuple[str, ...]) -> tuple[str, ...]:
    """As much of the chosen pair as the files hold. The baseline is otherwise the one that the command takes."""
    if len(systems) < 2:
        return ()
    baseline, candidate = (name if name in systems else "" for name in chosen or ("", ""))
    baseline = baseline or usual_baseline([name for name in systems if name != candidate])
    others = [name for name in systems if name != baseline]
    return baseline, candidate or min(others, key=lambda name: "candidate" not in name.casefold())


def _estimated(reading: Reading, results: Results) -> Reading:
    request, pair, count = reading.request, reading.pair, len(results.models)
    baseline, candidate = pair if count > 2 or (pair and request.pair) else (None, None)
    pilot, notes = estimate_with_notes(results, baseline, candidate)
    warnings = [_SIMULATED] * (request.paths == (EXAMPLE_PILOT,))
    if pair != request.pair and (count > 2 or request.pair):
        warnings.append(
            f"Of the pilot's {count} systems, {pair[1]} was taken against {pair[0]}. Choose the pair under Pilot."
        )
    pilot = replace(pilot, notes=tuple(note.text(LABELS) for note in notes))
    return replace(reading, pilot=pilot, warnings=tuple(warnings))
