"""Drop a batch or the finished run, and see what to do; or audit the set."""

import time
from concurrent.futures import Future
from dataclasses import replace

from planner._analysis.example import EXAMPLE_PILOT
from planner._errors import InputError
from planner._planning.plan import IntervalWithBound, Plan, taken_in, with_looks_taken
from planner._planning.plan_file import text_of
from planner._reading import MAX_UPLOAD_BYTES, Results
from planner._wording.names import LABELS
from planner._wording.numbers import counted
from planner._wording.verdict import verdict_at

from ..state.deciding import Asked, Decided, are_votes, decided, labels_in
from ..state.outcome import Outcome, explain
from ..state.reading import Request
from ..state.session import Paint, Session
from ..state.uploads import Uploads
from ..widgets.buttons import Download, button_row, press
from ..widgets.component import Announcement, markup, stack, tag
from ..widgets.controls import Edit
from ..widgets.form import Form
from ..widgets.task import Progress, Task
from ..widgets.upload import FileDrop
from .base import View
from .decide_form import aim_picker, edited, sections_of
from .reading_panel import ReadingPanel
from .run_files import RunFiles

_INTRODUCTION = (
    "Add the finished run's results, and see which system to choose. With a plan in batches, add all the "
    "results so far, and see whether to stop."
)
_OF_AN_AUDIT = (
    "Add the results of several systems on one set, or a file of votes. See which ranks would hold, how many "
    "items would make the set reliable, and which items to check."
)
_PLAN_UNUSED = (
    "The plan on show, with its weights, is not used here, because it still has example values. "
    "Tick “Analyse as the plan on show” to use it."
)
_CHECKS_THE_BOUND = (
    "These results are checked against the bound on show. To compare systems, ask another question."
)
_VOTES_WITHOUT_PLAN = "Votes are rated without the plan on show, which is for scored items."


class DecideView(View):
    title = "Decide"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._uploads, self._task, self._asked = Uploads(), Task(session), Asked()
        self._decided: Decided | None = None
        self._as_planned: bool | None = None  # until the user says, a plan is used unless it is an example
        self._remark = ""
        self._status, self._result = Announcement(), markup(css="sheet")
        self._form, self._panel = Form(self._edit, "pair"), ReadingPanel(self._read, holds_extras=False)
        self._drops = (
            FileDrop("Add the run's files", self._add, MAX_UPLOAD_BYTES, multiple=True),
            FileDrop("Add its folder", self._add, MAX_UPLOAD_BYTES, "folder", multiple=True),
        )
        self._example = press("Try a simulated run", lambda: self._read(Request((EXAMPLE_PILOT,))))
        self._remove = press("Remove these files", self._remove_files)
        self._record = press("Record this look", self._record_look)
        self._forget = press("Forget the recorded looks", lambda: self._keep_looks(None))
        self._plan_file = Download(session, "Plan file with its looks", "plan.toml", self._plan_text)
        self._files, self._aims, self._introduction = RunFiles(session), Form(self._aim, "aim"), markup()
        self.layout = stack(
            self._aims,
            self._introduction,
            stack(*self._drops, css="side-by-side"),
            button_row(self._example, self._remove),
            self._task.bar,
            self._status,
            button_row(self._record, self._plan_file, self._forget),
            self._form,
            self._panel.extras,
            self._result,
            self._files.layout,
            self._panel.layout,
        )
        session.closing.callback(self._uploads.clear)

    def prepare(self, outcome: Outcome) -> Paint:
        return lambda: self._ask(self._asked, outcome)

    def _plan(self, outcome: Outcome) -> Plan | None:
        wanted = not outcome.draft.guide.examples if self._as_planned is None else self._as_planned
        if not (wanted and isinstance(outcome.answer, Plan)):
            return None
        return with_looks_taken(outcome.answer, self.session.taken if outcome.answer.looks > 1 else ())

    def _ask(self, asked: Asked, outcome: Outcome | None = None, files_changed: bool = False) -> None:
        outcome = outcome or self.session.outcome
        bound = (
            outcome.answer if isinstance(outcome.answer, IntervalWithBound) and not asked.is_audit else None
        )
        asked = replace(asked, plan=None if asked.is_audit else self._plan(outcome), bound=bound)
        earlier = None if files_changed or self._decided is None else self._decided.reading

        def work(progress: Progress) -> Decided:
            while any(drop.is_receiving for drop in self._drops):
                progress(0.0, "Receiving")  # stops here if a newer job has started
                time.sleep(0.05)
            return decided(asked, earlier, progress)

        if asked.request.paths and (asked != self._asked or files_changed):
            self._decided = None if files_changed else self._decided
            self._task.start("Auditing" if asked.is_audit else "Comparing", work, self._use)
        self._asked = asked
        self._show()

    def _use(self, done: Future[Decided]) -> None:
        self._decided = done.result()
        self._show()

    def _show(self) -> None:
        # What was decided for other inputs is never left on show.
        found = self._decided if self._decided and self._decided.asked == self._asked else None
        look, has_files = found and found.look, bool(self._asked.request.paths)
        is_simulated = self._asked.request.paths == (EXAMPLE_PILOT,)
        self._example.visible, self._remove.visible = not has_files, has_files
        self._record.visible = bool(look and look.number > len(self.session.taken) and not is_simulated)
        self._plan_file.visible = self._forget.visible = bool(self.session.taken)
        self._files.show(found.result if found else None)
        self._aims.draw(aim_picker(self._asked))
        self._introduction.object = tag("p", _OF_AN_AUDIT if self._asked.is_audit else _INTRODUCTION)
        results = self._decided.reading.results if self._decided else None
        self._result.object = found.html if found else ""
        self._status.say(
            "".join(
                tag("p", text, css)
                for text, css in (
                    (self._remark, "note"),
                    ("This run is simulated: no real system made its scores." * is_simulated, "note"),
                    (_VOTES_WITHOUT_PLAN * (are_votes(results) and self._asked.plan is not None), "help"),
                    (_PLAN_UNUSED * bool(results is not None and self._leaves_plan_out(results)), "note"),
                    (_CHECKS_THE_BOUND * (results is not None and self._asked.bound is not None), "help"),
                    (found.problem if found else "", "problem"),
                    (
                        " ".join(each.text(LABELS) for each in verdict_at(look).findings[:3]) if look else "",
                        "result",
                    ),
                    (_recorded(len(self.session.taken)), "help"),
                )
                if text
            )
        )
        has_plan = isinstance(self.session.outcome.answer, Plan)
        self._form.visible = results is not None and self._asked.bound is None
        self._form.draw(sections_of(self._asked, results, has_plan) if results else [])
        reading = self._decided.reading if self._decided else None
        self._panel.show(reading, self._asked.request, has_pair=not self._asked.is_audit)

    def _leaves_plan_out(self, results: Results) -> bool:
        """Whether its weights would have changed the answer, and the user has not turned it off."""
        answer = self.session.outcome.answer
        has_weights = isinstance(answer, Plan) and bool(answer.strata and labels_in(results, "stratum"))
        return (
            has_weights and self._as_planned is None and self._asked.plan is None and not self._asked.is_audit
        )

    def _aim(self, edit: Edit) -> None:
        self._ask(replace(self._asked, is_audit=edit.text == "audit"))

    def _edit(self, edit: Edit) -> None:
        if edit.name == "as_planned":
            self._as_planned = edit.text == "true"
        results = self._decided and self._decided.reading.results
        self._ask(edited(self._asked, results, edit) if results else self._asked)

    def _read(self, request: Request) -> None:
        self._ask(replace(self._asked, request=request))

    def _add(self, name: str, content: bytes) -> None:
        try:
            replaced = self._uploads.add(name, content)
            self._remark = f"{name.lstrip('/')} took the place of the earlier file of that name." * replaced
        except InputError as error:
            self._remark = explain(error)
        request = replace(self._asked.request, paths=tuple(self._uploads.paths))
        self._ask(replace(self._asked, request=request), files_changed=True)

    def _remove_files(self) -> None:
        self._task.stop()
        self._uploads.clear()
        self._decided, self._remark = None, ""
        self._ask(Asked(is_audit=self._asked.is_audit))

    def _record_look(self) -> None:
        if self._decided and self._decided.look:
            self._keep_looks(self._decided.look.plan)

    def _keep_looks(self, plan: Plan | None) -> None:
        self.session.taken = () if plan is None else taken_in(plan)
        self._ask(self._asked)

    def _plan_text(self, outcome: Outcome) -> bytes:
        if not isinstance(outcome.answer, Plan) or outcome.answer.looks == 1:
            raise InputError("The plan on show has no batches. Go back to the plan that these looks are of.")
        return text_of(with_looks_taken(outcome.answer, self.session.taken)).encode(errors="replace")


def _recorded(looks: int) -> str:
    words = f"{counted(looks, 'look')} recorded. Only the plan file keeps them: a link or a reload does not."
    return words * bool(looks)
