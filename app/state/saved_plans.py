"""A plan file, opened as a draft."""

from planner._errors import InputError, Unreachable
from planner._planning.notes import notes_on
from planner._planning.plan import study_of, verdict_of
from planner._planning.plan_file import restore
from planner._planning.plan_format import parse
from planner._wording import files as say
from planner._wording.names import LABELS

from .draft import Draft
from .unused import about_looks, not_taken


def open_plan(content: bytes, name: str) -> tuple[Draft, list[str]]:
    """The draft, and what to tell the user. Raises InputError for a file that the command refuses."""
    saved = parse(content, name)
    notices, pinned = [f"Opened {name}."], {}
    try:
        answer = restore(saved)
    except InputError as error:
        raise InputError(say.in_plan_file(name, error.finding)) from None
    except Unreachable:  # the page says why, as the command does
        pinned = {} if saved.edited else saved.assumed
    else:
        pinned, own = dict(study_of(answer).guide.pinned), notes_on(study_of(answer))
        notices += [note.text(LABELS) for note in verdict_of(answer).notes if note not in own]
    draft = Draft.of(saved.question, saved.given, pinned)
    return draft, notices + not_taken(draft, saved.given, "plan file") + about_looks(len(saved.taken))
