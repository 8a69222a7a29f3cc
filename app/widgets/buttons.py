"""Buttons. What is copied or downloaded is made at the click, from the inputs of that moment."""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

import panel as pn
import param

from planner._errors import InputError
from planner._planning.plan import Interval, Plan
from planner._proposal.exporting import TABLE_FORMATS, Exportable, as_file, as_html
from planner._wording.names import LABELS

from ..state.outcome import Outcome, explain, outcome_of
from ..state.session import Session
from .component import Component, stack, styled

T = TypeVar("T")
# One thread, since Matplotlib's settings are global.
_EXPORTS = ThreadPoolExecutor(1, "planner-export")


def button_row(*buttons: Any) -> pn.Column:
    return stack(*buttons, css="button-row")


def press(label: str, act: Callable[[], None], visible: bool = True) -> pn.widgets.Button:
    return pn.widgets.Button(label=label, on_click=lambda _: act(), visible=visible, **styled("", "button"))


def answer_in(outcome: Outcome) -> Plan | Interval:
    if outcome.answer is None:
        raise InputError(outcome.problem)
    return outcome.answer


def _made(session: Session, make: Callable[[Outcome], T]) -> Future[T]:
    draft = session.draft
    return _EXPORTS.submit(lambda: make(outcome_of(draft)))


class Download(pn.widgets.FileDownload):
    def __init__(
        self, session: Session, label: str, filename: str, content: Callable[[Outcome], bytes]
    ) -> None:
        async def make() -> io.BytesIO:
            return io.BytesIO(await asyncio.wrap_future(_made(session, content)))

        super().__init__(callback=make, label=label, filename=filename, **styled("download", "button"))  # type: ignore[no-untyped-call, unused-ignore]
        self._session = session

    async def _async_sync_data(self) -> None:
        """Panel would only log a failure, and the click would seem to do nothing."""
        try:
            await super()._async_sync_data()  # type: ignore[no-untyped-call, unused-ignore]
        except Exception as error:
            notice = f"{self.filename} could not be made. {explain(error)}"
            self._session.deliver(lambda: self._session.say(notice))


class Copy(Component):
    """Panel has no button that copies rich text, nor text that is made after the click."""

    _esm = "copy.js"
    label = param.String()
    rich = param.Boolean()

    def __init__(
        self,
        session: Session,
        label: str,
        text: Callable[[Outcome], str],
        html: Callable[[Outcome], str] | None = None,  # for editors that paste rich text
    ) -> None:
        super().__init__("copy", "button", label=label, rich=html is not None)
        self._session = session
        self._makers = {"text/plain": text} | ({"text/html": html} if html else {})

    def _handle_msg(self, data: Any) -> None:
        def reply(made: Future[dict[str, str]]) -> None:
            try:
                content = made.result()
            except Exception as error:
                content = {"error": explain(error)}
            self._send_msg(content)

        job = _made(
            self._session, lambda outcome: {kind: make(outcome) for kind, make in self._makers.items()}
        )
        job.add_done_callback(lambda made: self._session.deliver(lambda: reply(made)))


def table_buttons(session: Session, what: str, make: Callable[[Outcome], Exportable]) -> pn.Column:
    """To copy a table, and to download it in each format."""

    def file(suffix: str) -> Callable[[Outcome], bytes]:
        return lambda outcome: as_file(make(outcome), suffix, LABELS)

    copy = Copy(
        session,
        f"Copy the {what}",
        lambda outcome: file(".md")(outcome).decode(),
        lambda outcome: as_html(make(outcome), LABELS),
    )
    stem = what.replace(" ", "-")
    return button_row(
        copy,
        *(Download(session, name, stem + suffix, file(suffix)) for suffix, name in TABLE_FORMATS.items()),
    )
