"""What an edit in the plan's form does to the draft."""

from ..state.boxes import box_text, entry_of
from ..state.draft import QUESTIONS, Draft
from ..widgets.controls import Edit


def edited(draft: Draft, edit: Edit) -> Draft:
    name, text = edit.name, edit.text
    if name == "question" and text in QUESTIONS:
        return draft.with_question(text)
    if name == "scores":
        return draft.with_scores(text == "graded")
    if name not in draft.applicable:
        return draft  # its control was on the way out
    if edit.waive is not None:
        draft = draft.with_waiver(name, edit.waive)
        if edit.waive or name in draft.in_use:
            return draft  # otherwise nothing was kept, and the value on show becomes the user's
    if edit.value is not None:
        text = box_text(name, edit.value, draft.graded, 12)
    return draft.with_value(name, entry_of(name, text, draft.graded))
