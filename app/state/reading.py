"""Result files, taken as far towards a pilot as they go."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from planner._analysis.estimating import estimate_with_notes
from planner._analysis.example import EXAMPLE_PILOT
from planner._inputs.pilot import Pilot
from planner._reading import Results, read_results
from planner._wording.names import LABELS
from planner._wording.numbers import listed

_SIMULATED = "The pilot is simulated: no real system made its scores."


@dataclass(frozen=True)
class Request:
    paths: tuple[Path, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # of `read_results`
    pair: tuple[str, str] = ("", "")  # the baseline and the candidate, as far as the user has chosen


@dataclass(frozen=True)
class Reading:
    request: Request
    results: Results | None = None
    pair: tuple[str, str] = ("", "")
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
        reading = replace(reading, results=results, pair=request.pair)
        return _estimated(reading, results)
    except Exception as error:
        return replace(reading, error=error)


def _estimated(reading: Reading, results: Results) -> Reading:
    """What the user has not chosen is left to `estimate`, as in the command."""
    chosen = reading.request.pair
    baseline, candidate = (name if name in results.models else None for name in chosen)
    pilot, notes = estimate_with_notes(results, baseline, candidate)
    warnings = [_SIMULATED] * (reading.request.paths == (EXAMPLE_PILOT,))
    if lost := [name for name in chosen if name and name not in results.models]:
        warnings.append(f"The files no longer hold {listed(lost)}. Check the pair under Pilot.")
    pilot = replace(pilot, notes=tuple(note.text(LABELS) for note in notes))
    pair = (baseline or "", candidate or "") if pilot.is_history else (pilot.baseline, pilot.candidate)
    return replace(reading, pilot=pilot, pair=pair, warnings=tuple(warnings))
