"""A report's table of inputs, each marked with where it came from."""

from collections.abc import Iterator

from .._catalog import INPUTS
from .._planning.sensitivity import usual_ranges
from .._study.describing import name_of_pilot, stated_inputs, subject_of
from .._study.sources import assumed_names
from .._study.study import Study
from .._wording import reports as say
from .._wording.finding import Finding
from .._wording.names import capitalised
from .._wording.terms import Stated
from .assumption_rules import assumption_rule
from .sheet import Cell, Sheet

_ORDER = ("given", "measured", "forced", "assumed", "example")


def inputs_sheet(study: Study) -> Sheet:
    """What describes the eval gets a row. Settings and costs go below, to keep the report short."""
    inputs, subject = stated_inputs(study), subject_of(study)
    major = sorted((row for row in inputs if not _is_minor(row)), key=lambda row: _ORDER.index(row.source))
    rows = tuple(
        (
            Cell(capitalised(subject.name_of(row.name))),
            Cell(row.value_words),
            Cell(say.source_words(row.source), strong=row.source not in ("given", "measured")),
        )
        for row in major
    )
    notes = list(_about_sources(study))
    for source in ("given", "default"):
        if minor := [row for row in inputs if _is_minor(row) and row.source == source]:
            notes.append(say.minor_inputs(subject, minor))
    return Sheet("", ("Input", "Value", "Source"), rows, tuple(map(str, notes)))


def _is_minor(row: Stated) -> bool:
    spec = INPUTS[row.name]
    return row.source != "example" and (
        row.source == "default" or spec.role == "setting" or spec.unit == "money"
    )


def _about_sources(study: Study) -> Iterator[Finding]:
    ranges = {each.name: each for each in usual_ranges(study)}
    for name in assumed_names(study):
        yield say.assumed(name, subject_of(study), assumption_rule(study, name), ranges.get(name))
    if study.pilot is not None:
        yield say.pilot(name_of_pilot(study.pilot))
