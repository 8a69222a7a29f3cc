"""The boxes for strata: a name and a weight for each, and behind a fold its own values."""

from planner._catalog import BY_STRATUM, INPUTS
from planner._catalog.declaration import MAX_STRATA
from planner._wording.names import capitalised
from planner._wording.numbers import label, number

from ..state.boxes import Typo, unit_of
from ..state.draft import Draft
from ..state.strata import NAME, WEIGHT, Row, Rows, cell_text, described, with_cell
from ..widgets.controls import Control, Edit, Section

_REMOVE = "remove"
_WEIGHTS = "A weight is how much a kind of item counts in the overall score. They need not add up to 100."
_PILOTS = "Each counts by its share of the pilot, until you enter weights."
_OWN = "Where a box is empty, the stratum has the value of the whole plan, or the pilot's."


def weight_boxes(draft: Draft) -> list[Control]:
    rows, is_pilots = draft.rows, bool(draft.rows) and "strata" not in draft.entries
    counts = draft.pilot.stratum_items if draft.pilot else {}
    controls = [Control("strata", "Strata", "heading", source="example" * ("strata" in draft.guide.examples))]
    for place, (name, cells) in enumerate((*rows, Row("", {}))[:MAX_STRATA]):
        is_new, lead = place == len(rows), f"Stratum {place + 1}"
        share = number(100 * counts[name] / sum(counts.values()), 3) if name in counts else ""
        controls += [
            Control(
                f"strata-{place}-{NAME}",
                f"{lead}: name",
                "text",
                text=name,
                placeholder="Name" if not is_new else "Add another" if rows else "e.g. billing",
                wanted=not name and not (is_new and rows),
                css="stratum",
            ),
            Control(
                f"strata-{place}-{WEIGHT}",
                f"{lead}: weight",
                "number",
                text=cell_text(WEIGHT, cells.get(WEIGHT)),
                error=_error(cells.get(WEIGHT)),
                placeholder=share or "weight",
                wanted=WEIGHT not in cells and not (is_new or is_pilots),
                unit="%",
                css="weight",
            ),
            Control(
                f"strata-{place}-{_REMOVE}", f"Remove {lead.lower()}", "button", text="×", disabled=is_new
            ),
        ]
    return [*controls, Control("strata-help", "", "heading", _PILOTS if is_pilots else _WEIGHTS, css="hint")]


def own_section(draft: Draft) -> Section:
    rows, names = draft.rows, [name for name in BY_STRATUM if name in draft.applicable]
    controls = [Control("own-help", "", "heading", _OWN)] * bool(rows)
    for place, row in enumerate(rows):
        controls.append(Control(f"own-{place}", row.name or capitalised(described(rows, place)), "heading"))
        controls += [
            Control(
                f"strata-{place}-{name}",
                INPUTS[name].label,
                "number",
                text=cell_text(name, row.cells.get(name)),
                error=_error(row.cells.get(name)),
                unit=unit_of(name, False),
                spoken=f"Stratum {place + 1}: {label(name)}",
            )
            for name in names
        ]
    count = sum(name in row.cells for row in rows for name in names)
    return Section("Each stratum's own values", controls, not count, f"{count} set" * bool(count), "own")


def edited_rows(rows: Rows, edit: Edit) -> Rows:
    _, place, key = edit.name.split("-")
    if key == _REMOVE:
        return (*rows[: int(place)], *rows[int(place) + 1 :])
    return with_cell(rows, int(place), key, edit.text)


def _error(cell: object) -> str:
    return cell.message if isinstance(cell, Typo) else ""
