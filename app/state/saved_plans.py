"""A plan file, opened as a draft."""

from planner._errors import InputError, Unreachable
from planner._planning.plan import study_of
from planner._planning.plan_file import restore
from planner._planning.plan_format import parse

from .draft import Draft
from .outcome import explain, outcome_of


def open_plan(content: bytes, name: str) -> tuple[Draft, list[str]]:
    """The draft, and what to tell the user. A plan with no answer still opens, to be mended."""
    saved = parse(content, name)
    draft, notices = Draft.of(saved.question, saved.given), [f"Opened {name}."]
    fresh = outcome_of(draft).answer
    try:
        answer = restore(saved)
    except (InputError, Unreachable) as error:
        if fresh is not None:
            notices.append(f"{explain(error)} For now, the assumed values were derived anew.")
    else:
        draft = Draft.of(saved.question, saved.given, study_of(answer).guide.pinned)
        if fresh is not None and not draft.pinned:
            notices += [note for note in answer.notes if note not in fresh.notes]
    draft, changes = draft.made_usable("plan file")
    return draft, notices + changes
