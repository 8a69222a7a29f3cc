"""One tab's page: the form on one side, and the verdict with its views on the other."""

from ..state.draft import Draft
from ..state.links import query_of
from ..state.outcome import Outcome
from ..state.presets import PRESETS
from ..state.session import Paint, Painter, Session
from ..widgets.browser import Browser
from ..widgets.component import markup, stack
from ..widgets.controls import Edit, Section, choice
from ..widgets.form import Form
from ..widgets.tabs import Tabs
from .base import View
from .cost import CostView
from .curve import CurveView
from .noise import NoiseView
from .pilot import PilotView
from .plan_form import edited, sections_of
from .power_map import MapView
from .share import ShareView
from .simulation import SimulationView
from .table import TableView
from .verdict import VerdictCards

_VIEWS: dict[str, type[View]] = {
    view.title: view
    for view in (CurveView, CostView, MapView, NoiseView, TableView, PilotView, SimulationView, ShareView)
}
_MASTHEAD = "<h1>Eval planner</h1><p>Is your eval big enough to tell two systems apart?</p>"


class Page:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._form = Form(
            lambda edit: session.change(edited(session.draft, edit)), "inputs", dims_answer=True
        )
        self._examples = Form(self._open_example, "examples")
        self._browser, self._cards, self._tabs = Browser(session), VerdictCards(session), Tabs(self._pick)
        self._built: dict[str, View] = {}
        self._stage = stack()
        self._title, self._question = CurveView.title, ""
        cards = self._cards
        results = (
            cards.notices,
            cards.headline,
            stack(self._tabs, self._stage, css="card views"),
            cards.details,
        )
        self.layout = stack(
            stack(markup(_MASTHEAD, "masthead"), self._examples, self._browser, css="top"),
            stack(self._form, stack(*results, css="results"), css="columns"),
            css="page",
        )
        session.paint_with(self._start_painting)

    def _open_example(self, edit: Edit) -> None:
        self._session.load(PRESETS.get(edit.text, self._session.draft))

    def _pick(self, title: str) -> None:
        self._title = title
        self._session.refresh()

    def _view_for(self, draft: Draft) -> View:
        if draft.question == "cheapest" != self._question and self._title == CurveView.title:
            self._title = CostView.title
        self._question = draft.question
        if not _VIEWS[self._title].suits(draft):
            self._title = CurveView.title
        if self._title not in self._built:
            self._built[self._title] = _VIEWS[self._title](self._session)
        return self._built[self._title]

    def _start_painting(self) -> Painter:
        view = self._view_for(self._session.draft)
        form_edits, example_edits = self._form.edits_seen, self._examples.edits_seen

        def painter(outcome: Outcome) -> Paint:
            paint_view = view.prepare(outcome)

            def paint() -> None:
                self._cards.show(outcome)
                paint_view()
                self._bring_forward(view, outcome.draft)
                self._form.draw(sections_of(outcome), form_edits)
                self._examples.draw(_example_picker(outcome.draft), example_edits)
                self._browser.query = query_of(outcome.draft)

            return paint

        return painter

    def _bring_forward(self, view: View, draft: Draft) -> None:
        titles = [title for title, kind in _VIEWS.items() if kind.suits(draft)]
        self._tabs.param.update(titles=titles, active=view.title)
        if view.layout not in self._stage.objects:
            self._stage.append(view.layout)
        for layout in self._stage.objects:
            layout.visible = layout is view.layout


def _example_picker(draft: Draft) -> list[Section]:
    current = next((name for name, preset in PRESETS.items() if preset == draft), "")
    options = ({} if current else {"": "Choose…"}) | {name: name for name in PRESETS}
    return [Section("", [choice("example", "Example", options, current)])]
