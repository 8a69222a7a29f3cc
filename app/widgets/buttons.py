"""A row of buttons. What is copied or downloaded is made at the click, from the inputs of that moment."""

import base64
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import param

from planner._errors import InputError
from planner._planning.plan import Interval, Plan

from ..state.outcome import explain, outcome_of
from ..state.session import Session
from .component import Component

# One thread, since Matplotlib's settings are global.
_EXPORTS = ThreadPoolExecutor(1, "planner-export")


class Press(NamedTuple):
    label: str
    act: Callable[[], None]


class Copy(NamedTuple):
    label: str
    text: Callable[[Plan | Interval], str]
    html: Callable[[Plan | Interval], str] | None = None  # for editors that paste rich text


class Download(NamedTuple):
    label: str
    filename: str
    content: Callable[[Plan | Interval], bytes]


class Buttons(Component):
    _esm = "buttons.js"
    buttons = param.List()

    def __init__(self, session: Session, *actions: Press | Copy | Download) -> None:
        super().__init__(css_classes=["buttons"])
        self._session = session
        self.offer(*actions)

    def offer(self, *actions: Press | Copy | Download) -> None:
        self._actions = {action.label: action for action in actions}
        self.buttons = [
            {
                "label": action.label,
                "kind": type(action).__name__,
                "rich": bool(getattr(action, "html", None)),
            }
            for action in actions
        ]
        self.visible = bool(actions)

    def _handle_msg(self, data: Any) -> None:
        action = self._actions.get(data["label"])
        if isinstance(action, Press):
            action.act()
        elif action is not None:
            draft = self._session.draft

            def make() -> dict[str, str]:
                outcome = outcome_of(draft)
                if outcome.answer is None:
                    raise InputError(outcome.problem)
                return _made(action, outcome.answer)

            def reply(made: Future[dict[str, str]]) -> None:
                try:
                    content = made.result()
                except Exception as error:
                    content = {"error": explain(error)}
                self._send_msg({"label": action.label, **content})

            _EXPORTS.submit(make).add_done_callback(lambda made: self._session.deliver(lambda: reply(made)))


def _made(action: Copy | Download, answer: Plan | Interval) -> dict[str, str]:
    if isinstance(action, Download):
        return {"filename": action.filename, "base64": base64.b64encode(action.content(answer)).decode()}
    return {"text/plain": action.text(answer)} | ({"text/html": action.html(answer)} if action.html else {})
