"""What the views under the verdict have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, ClassVar, TypeVar

import panel as pn

from planner._planning.plan import Plan

from ..state.latest import SLOW, Latest
from ..state.outcome import Outcome, explain
from ..state.session import Paint, Session
from ..widgets.chart import Chart
from ..widgets.component import markup, stack, tag

T = TypeVar("T")
_NO_ANSWER = "There is nothing to show here until there is an answer above."


class View(ABC):
    """A view is built when it is first opened, and kept up to date only while it is on show."""

    title: ClassVar[str]
    layout: pn.Column
    chart: Chart | None = None

    def __init__(self, session: Session) -> None:
        self.session = session

    @abstractmethod
    def prepare(self, outcome: Outcome) -> Paint:
        """Runs on a worker thread, so only the function that it returns may touch the page."""


class AnswerView(View):
    """A view with a body that is shown only while there is a plan for it to be about."""

    def arrange(self, *body: Any, after: tuple[Any, ...] = ()) -> None:
        self._body, self._excuse = stack(*body), markup()
        self.layout = stack(self._excuse, self._body, *after)

    def excuse_for(self, outcome: Outcome) -> str:
        """Why there is nothing to show; empty if there is something."""
        return "" if outcome.answer or outcome.ceiling else _NO_ANSWER

    @abstractmethod
    def prepare_body(self, outcome: Outcome) -> Paint: ...

    def prepare(self, outcome: Outcome) -> Paint:
        paint, excuse = None, self.excuse_for(outcome)
        try:
            paint = None if excuse else self.prepare_body(outcome)
        except Exception as error:
            excuse = explain(error)

        def show() -> None:
            if paint is None:
                self._withhold(excuse)
                return
            self._body.visible, self._excuse.visible = True, False
            try:
                paint()
            except Exception as error:
                self._withhold(explain(error))

        return show

    def _withhold(self, excuse: str) -> None:
        self._body.visible = False
        self._excuse.param.update(visible=True, object=tag("p", excuse, "empty"))


class PlanView(AnswerView):
    """A view about a comparison, which one score's error bar is not."""

    def excuse_for(self, outcome: Outcome) -> str:
        if outcome.draft.command == "interval":
            return "This view is for questions that compare two systems."
        return "" if outcome.answer else _NO_ANSWER

    @abstractmethod
    def prepare_plan(self, plan: Plan) -> Paint: ...

    def prepare_body(self, outcome: Outcome) -> Paint:
        assert isinstance(outcome.answer, Plan)
        return self.prepare_plan(outcome.answer)


class SlowPart:
    """Content that the verdict does not wait for. It is dimmed for as long as it is out of date."""

    def __init__(self, session: Session, *content: Any) -> None:
        self._jobs = Latest(SLOW, session.deliver)
        self._content, self._message = stack(*content, visible=False), markup(tag("p", "Working…", "empty"))
        self.layout = stack(self._message, self._content)

    def update(self, work: Callable[[], T], show: Callable[[T], None]) -> None:
        def finish(done: Future[T]) -> None:
            try:
                show(done.result())
            except Exception as error:
                self._message.param.update(object=tag("p", explain(error), "problem"), visible=True)
            else:
                self._message.visible = False
            self._content.visible = not self._message.visible
            if not self._jobs.superseded:
                self.layout.css_classes = ["stack"]

        self.layout.css_classes = ["stack", "outdated"]
        self._jobs.submit(work, finish)
