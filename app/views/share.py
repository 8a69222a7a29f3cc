"""Take the plan away: as a report, a link, a plan file, a Python call or a command."""

from pathlib import Path

import panel as pn

from planner._errors import InputError
from planner._planning.plan import Interval, Plan, study_of
from planner._planning.plan_file import text_of
from planner._planning.plan_format import MAX_BYTES
from planner._planning.reproduce import command, python_call
from planner._proposal.reports import REPORT_FORMATS, render_report
from planner._wording.names import LABELS

from ..state.draft import Draft
from ..state.links import query_of
from ..state.saved_plans import open_plan
from ..state.session import Paint, Session
from ..widgets.buttons import Buttons, Copy, Download
from ..widgets.component import Announcement, markup, tag
from ..widgets.upload import Upload
from .base import AnswerView


class ShareView(AnswerView):
    title = "Share"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._python, self._command, self._problem = markup(), markup(), Announcement()
        upload = Upload(
            session,
            self._open,
            prompt="Open a plan file: drop it here, or choose it",
            most_bytes=MAX_BYTES,
            if_too_large="A plan file is a small .toml file; result files go under Pilot.",
        )
        plan_file = Download(
            "Plan file", "plan.toml", lambda answer: text_of(answer).encode(errors="replace")
        )
        self.arrange(
            _heading("Report", "The recommendation, methods, assumptions and chart, ready for a proposal."),
            Buttons(session, *(_report(suffix, name) for suffix, name in REPORT_FORMATS.items())),
            _heading(
                "Link and plan file",
                "Each holds the whole plan. The link opens wherever this app is running.",
            ),
            Buttons(session, Copy("Copy the link", self._link), plan_file),
            self._python,
            self._command,
            Buttons(session, Copy("Copy the Python", _script), Copy("Copy the command", command)),
            after=(upload, self._problem),
        )

    def prepare_body(self, answer: Plan | Interval) -> Paint:
        # Worked out here, off the event loop: for a plan from a pilot, each takes a search.
        python = tag("h2", "The same answer in Python and in a terminal") + tag("pre", _script(answer))
        shell = tag("pre", command(answer))

        def paint() -> None:
            self._python.object, self._command.object = python, shell

        return paint

    def _link(self, answer: Plan | Interval) -> str:
        study = study_of(answer)
        draft = Draft.of(answer.question, study.given, study.guide.pinned)
        return f"{self.session.address}?{query_of(draft)}"

    def _open(self, paths: list[Path]) -> None:
        try:
            self.session.load(*open_plan(paths[0].read_bytes(), paths[0].name))
        except InputError as error:
            self._problem.html = tag("p", f"{error} The plan on show is unchanged.", "problem")
        else:
            self._problem.html = ""


def _heading(title: str, help: str) -> pn.pane.HTML:
    return markup(tag("h2", title) + tag("p", help, "help"))


def _report(suffix: str, name: str) -> Download:
    return Download(f"{name} report", f"report{suffix}", lambda answer: render_report(answer, suffix, LABELS))


def _script(answer: Plan | Interval) -> str:
    return f"import planner\nprint({python_call(answer)})"
