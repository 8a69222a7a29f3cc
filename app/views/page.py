"""One tab's page: the form on one side, and the verdict with its views on the other."""

from typing import Any

import panel as pn

from ..state.draft import Draft
from ..state.outcome import Outcome
from ..state.presets import PRESETS
from ..state.session import Paint, Painter, Session
from ..widgets.browser import Browser
from ..widgets.component import markup, stack, styled
from ..widgets.controls import Edit, Section, choice
from ..widgets.form import Form
from ..widgets.touch_ups import TouchUps
from .base import View
from .cost import CostView
from .curve import CurveView
from .decide import DecideView
from .noise import NoiseView
from .pilot import PilotView
from .plan_edits import edited
from .plan_form import sections_of
from .power_map import MapView
from .share import ShareView
from .simulation import SimulationView
from .table import TableView
from .verdict import VerdictCards

VIEWS: dict[str, type[View]] = {
    view.title.lower(): view
    for view in (
        CurveView,
        CostView,
        MapView,
        NoiseView,
        TableView,
        PilotView,
        SimulationView,
        DecideView,
        ShareView,
    )
}
_MASTHEAD = "<h1>Eval planner</h1><p>Is your eval big enough to tell two systems apart?</p>"


class Page:
    def __init__(self, session: Session, browser: Browser, *buttons: Any) -> None:
        self._session, self._browser = session, browser
        self._form = Form(
            lambda edit: session.change(edited(session.draft, edit)), "inputs", dims_answer=True
        )
        self._examples, self._cards = Form(self._open_example, "examples"), VerdictCards(session)
        self._built: dict[str, View] = {}
        self._stages = {name: stack() for name in VIEWS}
        titled = ((VIEWS[name].title, stage) for name, stage in self._stages.items())
        self._tabs = pn.Tabs(*titled, **styled("views", "tabs"))
        self._tabs.param.watch(self._pick, "active")
        cards = self._cards
        results = (
            cards.notices,
            cards.headline,
            cards.allocation,
            stack(self._tabs, css="card tabbed"),
            cards.details,
        )
        self.layout = stack(
            stack(markup(_MASTHEAD, "masthead"), self._examples, *buttons, browser, TouchUps(), css="top"),
            stack(self._form, stack(*results, css="results"), css="columns"),
            css="page",
        )
        if session.snapshot.view and session.snapshot.view not in VIEWS:
            session.notices.append(f"The link's view was left out: “{session.snapshot.view}” is not known.")
        session.paint_with(self._start_painting)

    def _open_example(self, edit: Edit) -> None:
        self._session.step(PRESETS.get(edit.text, self._session.draft))

    def _pick(self, _: Any) -> None:
        if (name := list(VIEWS)[self._tabs.active]) != self._view_name():
            self._session.show(self._session.snapshot._replace(view=name))

    def _view_name(self) -> str:
        draft, view, _ = self._session.snapshot
        return view if view in VIEWS else "cost" if draft.question == "cheapest" else "curve"

    def _start_painting(self) -> Painter:
        name = self._view_name()
        self._tabs.active = list(VIEWS).index(name)
        if name not in self._built:
            self._built[name] = VIEWS[name](self._session)
        view = self._built[name]
        form_edits, example_edits = self._form.edits_seen, self._examples.edits_seen

        def painter(outcome: Outcome) -> Paint:
            paint_cards, paint_view = self._cards.prepare(outcome), view.prepare(outcome)

            def paint() -> None:
                paint_cards()
                paint_view()
                self._bring_forward(name)
                self._form.draw(sections_of(outcome), form_edits)
                self._examples.draw(_example_picker(outcome.draft), example_edits)
                self._browser.follow()

            return paint

        return painter

    def _bring_forward(self, name: str) -> None:
        """Tabs are as tall as the tallest, so the others are hidden. That also hides what is out of date."""
        if not self._stages[name].objects:
            self._stages[name].append(self._built[name].layout)
        for other, view in self._built.items():
            view.layout.visible = other == name
            if view.chart and other != name:
                view.chart.put_away()


def _example_picker(draft: Draft) -> list[Section]:
    current = next((name for name, preset in PRESETS.items() if preset == draft), "")
    options = ({} if current else {"": "Choose…"}) | {name: name for name in PRESETS}
    return [Section("", [choice("example", "Example", options, current)])]
