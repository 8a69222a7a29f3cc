"""The planner as a Panel component, for a notebook cell or a page of the user's own."""

import atexit
from typing import Any

import panel as pn

from planner._errors import InputError
from planner._planning.plan import Interval, Plan, ask, study_of, taken_in

from .delivery import to_document, to_notebook
from .server import USUAL_PORT
from .state.draft import Draft
from .state.outcome import outcome_of
from .state.presets import OPENING
from .state.session import Session
from .state.snapshot import Snapshot
from .state.unused import about_looks, not_taken
from .views.page import Page
from .widgets.browser import Browser
from .widgets.buttons import press


class Explorer(pn.viewable.Viewer):
    """The planner, live. `plan` is the answer on show."""

    def __init__(self, plan: Plan | Interval | None = None) -> None:
        super().__init__()  # type: ignore[no-untyped-call, unused-ignore]
        draft, notices = _draft_of(plan)
        pn.extension("filedropper", inline=True)
        document = pn.state.curdoc
        if document is not None and document.session_context is not None:
            deliver = to_document(document, lambda: document.session_context is not None)
        else:
            deliver = to_notebook()
        self._session = session = Session(Snapshot(draft), notices, deliver)
        session.taken = () if plan is None else taken_in(plan)
        session.address = f"http://127.0.0.1:{USUAL_PORT}/"
        atexit.register(session.closing.close)  # uploads go when the kernel does
        # The browser's Back belongs to the notebook.
        self._earlier: list[Snapshot] = []
        self._undo = press("Undo", self._go_back, visible=False)
        session.on_step.append(self._remember)
        self._page = Page(session, Browser(session, owns_page=False), self._undo)

    def __panel__(self) -> Any:
        return self._page.layout

    def __repr__(self) -> str:
        return "<The planner, live>"

    @property
    def plan(self) -> Plan | Interval:
        """Raises InputError or Unreachable while the page has no answer."""
        draft = self._session.draft
        if draft.typos or draft.missing:
            raise InputError(f"The planner has no answer yet. {outcome_of(draft).problem}")
        return ask(draft.command, draft.given, draft.guide)

    def _remember(self, before: Snapshot) -> None:
        self._earlier.append(before)
        self._undo.visible = True

    def _go_back(self) -> None:
        if self._earlier:
            self._session.show(self._earlier.pop(), [])
        self._undo.visible = bool(self._earlier)


def _draft_of(plan: Plan | Interval | None) -> tuple[Draft, list[str]]:
    if plan is None:
        return OPENING, []
    if not isinstance(plan, Plan | Interval):
        raise InputError(
            f"plan is a {type(plan).__name__}, but must be a Plan or an Interval, as the questions return. "
            "Open a plan file with load(path)."
        )
    study = study_of(plan)
    draft = Draft.of(plan.question, study.given, study.guide.pinned)
    return draft, not_taken(draft, study.given, "plan") + about_looks(len(taken_in(plan)))
