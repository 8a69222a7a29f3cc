"""What an edit in the plan's form does to the draft."""

from ..state.boxes import box_text, entry_of
from ..state.draft import QUESTIONS, Draft
from ..state.schemes import BOUNDS, SCHEMES
from ..widgets.controls import Edit
from .strata_form import edited_rows


def edited(draft: Draft, edit: Edit) -> Draft:
    name, text = edit.name, edit.text
    if name == "question" and text in QUESTIONS:
        return draft.with_question(text)
    if name == "scores":
        return draft.with_scores(text == "graded")
    if name == "scheme" and text in ("", *SCHEMES):
        return draft.with_scheme(text)
    if name == "bound" and text in ("", *BOUNDS):
        return draft.with_bound(text)
    if name.startswith("strata-") and "strata" in draft.applicable:
        return draft.with_rows(edited_rows(draft.rows, edit))
    if name not in draft.applicable:
        return draft  # its control was on the way out
    if edit.waive is not None:
        draft = draft.with_waiver(name, edit.waive)
        if edit.waive or name in draft.in_use:
            return draft  # otherwise nothing was kept, and the value on show becomes the user's
    if edit.value is not None:
        text = box_text(name, edit.value, draft.graded, 12)
    return draft.with_value(name, entry_of(name, text, draft.graded))
