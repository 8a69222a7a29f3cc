"""Result files, read, and taken as far towards a pilot as they go."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from planner._analysis.example import EXAMPLE_PILOT
from planner._analysis.pilots.estimating import estimate_with_notes
from planner._errors import InputError
from planner._inputs.pilot import Pilot
from planner._reading import Preview, Question, Results, notes_of, previews_of, read_results, warnings_of
from planner._wording.finding import Finding
from planner._wording.names import LABELS
from planner._wording.numbers import listed

from .reading_advice import values_offered

_MOST, _LONGEST = 3, 500  # warnings, and their letters: a link holds them
_SIMULATED = "The pilot is simulated: no real system made its scores."


@dataclass(frozen=True)
class Request:
    paths: tuple[Path, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # of `read_results`
    pair: tuple[str, str] = ("", "")  # the baseline and the candidate, as far as the user has chosen
    measure: str = ""  # empty for the mean, or for that of a plan's pilot

    def with_options(self, changes: Mapping[str, Any]) -> Request:
        """An empty value takes its option away."""
        return replace(
            self, options={name: value for name, value in {**self.options, **changes}.items() if value}
        )


@dataclass(frozen=True)
class Reading:
    request: Request
    is_run: bool = False  # to decide from, and not to plan from
    results: Results | None = None
    pair: tuple[str, str] = ("", "")
    pilot: Pilot | None = None
    warnings: tuple[str, ...] = ()  # for beside the verdict
    error: Exception | None = None
    offered: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # what each option could be

    @property
    def previews(self) -> tuple[Preview, ...]:
        return previews_of(self.error if self.results is None else self.results)

    @property
    def findings(self) -> tuple[Finding, ...]:
        """The messages on show."""
        error = self.error
        problem = (
            [error.about if isinstance(error, Question) else error.finding]
            if isinstance(error, InputError)
            else []
        )
        return (*problem, *(notes_of(self.results) if self.results else ()))


def read(
    request: Request, earlier: Reading | None, progress: Callable[[float, str], None], for_pilot: bool = True
) -> Reading:
    """The `earlier` results are used again if only the pair or the measure has changed."""
    reading = Reading(request, not for_pilot)
    if not request.paths:
        return replace(reading, error=InputError("No file is ticked. Tick one, or add another."))
    try:
        same_files = earlier is not None and (earlier.request.paths, earlier.request.options) == (
            request.paths,
            request.options,
        )
        results = earlier.results if earlier and same_files else None
        results = results or read_results(request.paths, progress=progress, **request.options)
        reading = replace(reading, results=results, pair=request.pair)
        reading = _estimated(reading, results) if for_pilot else reading
    except Exception as error:
        reading = replace(reading, error=error)
    # Once an option is chosen, or has gone wrong, the reader no longer says what else it could be.
    same_paths = earlier is not None and earlier.request.paths == request.paths
    offered = (
        {name: dict.fromkeys(values) for name, values in earlier.offered.items()}
        if earlier and same_paths
        else {}
    )
    choices = reading.error.choices if isinstance(reading.error, Question) else ()
    for name, value in values_offered(reading.findings, reading.previews, choices):
        offered.setdefault(name, {})[value] = None
    return replace(reading, offered={name: tuple(values) for name, values in offered.items()})


def read_added(request: Request, added: tuple[Path, ...], progress: Callable[[float, str], None]) -> Reading:
    """Files that make a pilot by themselves are read by themselves, so that two pilots never mix unasked."""
    if added == request.paths:
        return read(request, None, progress)
    alone = read(Request(added), None, progress)
    if alone.pilot is None and (request.options or request.measure):
        as_before = read(Request(added, request.options, measure=request.measure), None, progress)
        alone = as_before if as_before.pilot else alone
    if alone.pilot is not None:
        return alone
    together = read(request, None, progress)
    if together.pilot is not None or not isinstance(alone.error, Question):
        return together
    # What the new files hold is not known until their question is answered.
    before = replace(request, paths=tuple(path for path in request.paths if path not in added))
    return (
        together if isinstance(together.error, Question) and not read(before, None, progress).pilot else alone
    )


def _estimated(reading: Reading, results: Results) -> Reading:
    """What the user has not chosen is left to `estimate`, as in the command."""
    chosen = reading.request.pair
    baseline, candidate = (name if name in results.models else None for name in chosen)
    pilot, notes = estimate_with_notes(results, baseline, candidate, reading.request.measure or None)
    warnings = [_SIMULATED] * (reading.request.paths == (EXAMPLE_PILOT,))
    warnings += [textwrap.shorten(note.text(LABELS), _LONGEST) for note in warnings_of(results)[:_MOST]]
    if lost := [name for name in chosen if name and name not in results.models]:
        warnings.append(f"The files no longer hold {listed(lost)}. Check the pair under Pilot.")
    pilot = replace(pilot, notes=tuple(note.text(LABELS) for note in notes))
    pair = (baseline or "", candidate or "") if pilot.is_history else (pilot.baseline, pilot.candidate)
    return replace(reading, pilot=pilot, pair=pair, warnings=tuple(warnings))
