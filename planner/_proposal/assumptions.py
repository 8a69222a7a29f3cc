"""A report's table of inputs, each marked with where it came from."""

from collections.abc import Iterator

from .._inputs.catalog import INPUTS
from .._planning.answers import Interval, Plan
from .._planning.provenance import InputRow, input_rows
from .._planning.sensitivity import usual_ranges
from .._wording.numbers import show
from .rules import assumption_rule, input_name
from .sheet import Cell, Sheet

_ORDER = ("given", "measured", "assumed")
_SETTINGS = ("alpha", "sides", "target_power", "test", "method", "goal", "comparisons", "assurance")
_LIMITS = ("max_cluster_size", "max_runs", "min_clusters")


def assumptions_sheet(answer: Plan | Interval) -> Sheet:
    """What describes the eval gets a row. Settings and costs go below, to keep the report short."""
    request = answer._request
    inputs = [row for row in input_rows(request) if row.name != "pilot"]
    minor = [row for row in inputs if _is_minor(row)]
    major = [row for row in inputs if row not in minor]
    rows = []
    for name, value, source in sorted(major, key=lambda row: _ORDER.index(row.source)):
        words = input_name(request, name)
        rows.append(
            (Cell(words[0].upper() + words[1:]), Cell(value), Cell(source, strong=source == "assumed"))
        )
    notes = list(_about_sources(answer))
    for source, lead in (("given", "Also given"), ("default", "By default")):
        if stated := [
            f"{input_name(request, row.name)} {row.value}" for row in minor if row.source == source
        ]:
            notes.append(f"{lead}: {'; '.join(stated)}.")
    return Sheet("", ("Input", "Value", "Source"), tuple(rows), tuple(notes))


def _is_minor(row: InputRow) -> bool:
    return row.source == "default" or row.name in (*_SETTINGS, *_LIMITS) or INPUTS[row.name].unit == "money"


def _about_sources(answer: Plan | Interval) -> Iterator[str]:
    request = answer._request
    ranges = {each.name: each for each in usual_ranges(request)}
    for name in answer.assumed:
        text = f"Assumed {input_name(request, name)}: {assumption_rule(request, name)}."
        if name in ranges:
            text += f" {ranges[name].sentence}"
        yield text
    if request.pilot is not None:
        yield (
            f"The pilot: {show('pilot', request.pilot)}. Measured values that set the variance are moved "
            "the unfavourable way, to allow for its noise."
        )
