"""Take the plan away: as a report, a link, a plan file, a Python call or a command."""

from planner._analysis.look_rule import rule_of
from planner._errors import InputError
from planner._planning.plan import Plan, study_of, with_looks_taken
from planner._planning.plan_file import text_of
from planner._planning.plan_format import MAX_BYTES, parse
from planner._planning.reproduce import command, python_call
from planner._proposal.reports import REPORT_FORMATS, render_report
from planner._wording.names import LABELS

from ..state.links import query_of
from ..state.outcome import Outcome, explain
from ..state.saved_plans import open_plan
from ..state.session import Paint, Session
from ..widgets.buttons import Copy, Download, answer_in, button_row
from ..widgets.component import Announcement, markup, stack, tag
from ..widgets.upload import FileDrop
from .base import View

_NO_REPORT = "A report and a plan file need an answer above."


class ShareView(View):
    title = "Share"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._code, self._problem, self._excuse = (
            markup(),
            Announcement(),
            markup(tag("p", _NO_REPORT, "help")),
        )
        plan_file = Download(
            session,
            "Plan file",
            "plan.toml",
            self._plan_text,
        )
        self._files = stack(
            _heading(
                "Report and plan file", "The recommendation, methods, assumptions and chart, for a proposal."
            ),
            button_row(*(self._report(suffix, name) for suffix, name in REPORT_FORMATS.items()), plan_file),
        )
        self._repeats = stack(
            self._code,
            button_row(
                Copy(session, "Copy the Python", _script),
                Copy(session, "Copy the command", lambda outcome: command(outcome.centre)),
            ),
        )
        self.layout = stack(
            _heading("Link", "It holds all that you entered, and opens wherever this app is running."),
            button_row(
                Copy(session, "Copy the link", lambda _: f"{session.address}?{query_of(session.snapshot)}")
            ),
            self._excuse,
            self._files,
            self._repeats,
            self._problem,
            FileDrop("Open a plan file", self._open, MAX_BYTES),
        )
        session.on_new_plan.append(lambda: self._problem.say(""))

    def prepare(self, outcome: Outcome) -> Paint:
        code = ""
        if outcome.answer or outcome.ceiling:
            # Worked out here, off the event loop: for a plan from a pilot, each takes a search.
            code = tag("h2", "The same answer in Python and in a terminal")
            code += tag("pre", _script(outcome)) + tag("pre", command(outcome.centre))

        def paint() -> None:
            self._code.object, self._repeats.visible = code, bool(code)
            self._files.visible, self._excuse.visible = outcome.answer is not None, outcome.answer is None

        return paint

    def _plan_text(self, outcome: Outcome) -> bytes:
        """With any looks that were taken under this plan's rule."""
        answer, taken = answer_in(outcome), self.session.taken
        if isinstance(answer, Plan) and taken and taken[-1].rule == rule_of(study_of(answer)):
            answer = with_looks_taken(answer, taken)
        return text_of(answer).encode(errors="replace")

    def _report(self, suffix: str, name: str) -> Download:
        def content(outcome: Outcome) -> bytes:
            return render_report(answer_in(outcome), suffix, LABELS)

        return Download(self.session, f"{name} report", f"report{suffix}", content)

    def _open(self, name: str, content: bytes) -> None:
        try:
            draft, notices = open_plan(content, name)
        except InputError as error:
            self._problem.say(tag("p", f"{explain(error)} The plan on show is unchanged.", "problem"))
        else:
            self.session.taken = parse(content, name).taken
            self.session.step(draft, notices)


def _heading(title: str, help: str) -> object:
    return markup(tag("h2", title) + tag("p", help, "help"))


def _script(outcome: Outcome) -> str:
    caveat = "".join(f"# {finding.text(LABELS)}\n" for finding in outcome.examples)
    return f"import planner\n{caveat}print({python_call(outcome.centre)})"
