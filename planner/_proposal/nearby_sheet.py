"""A report's table of the design's power if the inputs that nobody measured are off."""

from .._planning.nearby import chance_at, nearby
from .._study.describing import subject_of
from .._study.sources import assumed_names
from .._study.study import Study
from .._wording import reports as say
from .._wording.names import capitalised
from .._wording.numbers import show
from .cells import power_cell
from .sheet import Cell, Sheet


def nearby_sheets(study: Study) -> list[Sheet]:
    shifts = [] if study.of_one_score else list(nearby(study))
    if not shifts:
        return []

    def power(values: dict[str, float]) -> Cell:
        return power_cell(chance_at(study, values).power, study.target_power)

    rows = [
        (
            Cell(capitalised(subject_of(study).name_of(name))),
            *(cell for end in ends for cell in (Cell(show(name, end, study.graded, 2)), power({name: end}))),
        )
        for name, _, *ends in shifts
    ]
    if len(shifts) > 1:
        worse, better = (
            {shift.name: getattr(shift, side) for shift in shifts} for side in ("worse", "better")
        )
        rows.append((Cell("All together"), Cell(""), power(worse), Cell(""), power(better)))
    given = [shift.name not in assumed_names(study) for shift in shifts]
    measure = "Chance" if study.decision.only_ranks else "Power"
    header = ("Input", "If worse", f"{measure} then", "If better", f"{measure} then")
    return [
        Sheet(
            "If the inputs are off", header, tuple(rows), (str(say.about_nearby(any(given), not all(given))),)
        )
    ]
