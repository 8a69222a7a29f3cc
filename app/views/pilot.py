"""Plan from a small run: drop its files, see how they were read, and let its estimates move the sliders."""

import time
from concurrent.futures import Future
from dataclasses import replace

from planner._analysis.example import EXAMPLE_PILOT
from planner._errors import InputError
from planner._inputs.pilot import Pilot
from planner._reading import MAX_UPLOAD_BYTES
from planner._study.describing import name_of_pilot
from planner._wording.measures import name_of
from planner._wording.numbers import counted
from planner._wording.pilots import estimate_rows, stratum_rows

from ..state.outcome import Outcome, explain
from ..state.reading import Reading, Request, read, read_added
from ..state.session import Paint, Session
from ..state.uploads import Uploads
from ..widgets.buttons import button_row, press
from ..widgets.component import Announcement, markup, stack, table, tag, text_table
from ..widgets.controls import Control, Edit, Section
from ..widgets.form import Form
from ..widgets.task import Progress, Task
from ..widgets.upload import FileDrop
from .base import View
from .reading_panel import ReadingPanel

_INTRODUCTION = (
    "Not sure of your discordance, ICC or flip rate? A small run of two systems measures them. "
    "Tables and the output of common evaluation tools are read. You can add files in several steps."
)
_READ_ALONE = "The new files were read by themselves. Tick the earlier ones to read them all together."
_NOT_IN_USE = "These files are not in use. Files that you add now take their place."


class PilotView(View):
    title = "Pilot"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._uploads, self._request, self._task = Uploads(), Request(), Task(session)
        self._reading: Reading | None = None
        self._is_busy = False
        self._beside: object = None  # the plan's pilot when the reading ended, which may be None
        self._remarks: list[str] = []
        self._files, self._panel = Form(self._tick, "files"), ReadingPanel(self._read)
        self._status, self._estimates = Announcement(), markup()
        self._example = press("Try a simulated example", lambda: self._read(Request((EXAMPLE_PILOT,))))
        self._resume = press("Plan from these files", lambda: self._read(self._request))
        self._stop = press("Stop using the pilot", lambda: session.step(session.draft.with_pilot(None)))
        self._remove = press("Remove the files", self._remove_files)
        self._drops = (
            FileDrop("Add result files", self._add, MAX_UPLOAD_BYTES, multiple=True),
            FileDrop("Add a folder", self._add, MAX_UPLOAD_BYTES, "folder", multiple=True),
        )
        self.layout = stack(
            markup(tag("p", _INTRODUCTION)),
            stack(*self._drops, css="side-by-side"),
            self._files,
            button_row(self._example, self._resume, self._stop, self._remove),
            self._task.bar,
            self._status,
            self._panel.layout,
            self._estimates,
        )
        session.closing.callback(self._uploads.clear)
        session.on_step.append(lambda _: self._leave_behind())

    @property
    def _is_current(self) -> bool:
        """Whether the files belong with the plan on show. Nothing is said about those that do not."""
        return self._is_busy or self._beside == self.session.draft.entries.get("pilot")

    def _leave_behind(self) -> None:
        """The plan was replaced. Back can return to these files' pilot, but not to their problems."""
        self._task.stop()
        self._is_busy, self._remarks = False, []
        self._beside = self._reading.pilot or False if self._reading else None

    def prepare(self, outcome: Outcome) -> Paint:
        return self._show

    def _show(self) -> None:
        pilot, has_files = self.session.draft.entries.get("pilot"), bool(self._uploads.entries)
        reading = self._reading if self._is_current else None
        failed = reading is not None and reading.pilot is None
        self._example.visible, self._remove.visible, self._stop.visible = (
            not has_files,
            has_files,
            bool(pilot),
        )
        self._resume.visible = has_files and not self._is_current
        self._files.draw([Section("", self._ticks(), css="ticks")])
        self._files.visible = has_files
        self._status.say(
            "".join(tag("p", problem, "note") for problem in self._remarks)
            + tag("p", _NOT_IN_USE, "help") * self._resume.visible
        )
        self._panel.show(reading, self._request)
        if pilot is None:
            self._estimates.object = ""
        elif failed:
            self._estimates.object = tag(
                "p", f"The plan still uses the earlier pilot: {_named(pilot)}.", "note"
            )
        else:
            self._estimates.object = _estimates(pilot)

    def _ticks(self) -> list[Control]:
        return [
            Control(
                f"file-{name}",
                f"{name} ({counted(count, 'file')})" if count else name,
                "flag",
                text=str(name not in self._uploads.left_out).lower(),
            )
            for name, count in self._uploads.entries.items()
        ]

    def _tick(self, edit: Edit) -> None:
        name, left_out = edit.name.removeprefix("file-"), self._uploads.left_out
        self._remarks = []
        self._uploads.left_out = left_out - {name} if edit.text == "true" else left_out | {name}
        self._read_uploads()

    def _add(self, name: str, content: bytes) -> None:
        if not (self._is_current and self._uploads.entries):
            self._forget_files()
        if not self._is_busy:
            self._remarks = []
        try:
            if self._uploads.add(name, content):
                self._remarks.append(
                    f"{name.lstrip('/')} took the place of the earlier file of that name. "
                    "To read both, rename one, or add the folders that they are in."
                )
        except InputError as error:
            self._remarks.append(explain(error))
        self._reading = None  # its files may have changed under the same names
        self._read_uploads()

    def _forget_files(self) -> None:
        self._task.stop()
        self._uploads.clear()
        self._request, self._reading, self._is_busy, self._remarks = Request(), None, False, []

    def _remove_files(self) -> None:
        in_use = self._is_current and self._reading is not None and self._reading.pilot is not None
        self._forget_files()
        if in_use:
            self.session.step(self.session.draft.with_pilot(None))
        self._show()

    def _read_uploads(self) -> None:
        self._read(replace(self._request, paths=tuple(self._uploads.paths)))

    def _read(self, request: Request) -> None:
        self._request, earlier, self._is_busy = request, self._reading, True

        added = tuple(path for path in request.paths if path.name in self._uploads.fresh)

        def work(progress: Progress) -> Reading:
            while any(drop.is_receiving for drop in self._drops):
                progress(0.0, "Receiving")  # stops here if a newer job has started
                time.sleep(0.05)
            return read_added(request, added, progress) if added else read(request, earlier, progress)

        self._task.start("Reading", work, self._use)
        self._show()

    def _use(self, done: Future[Reading]) -> None:
        self._reading = reading = done.result()
        session, problems, self._is_busy = self.session, self._remarks, False
        if earlier := {path.name for path in self._request.paths if path not in reading.request.paths}:
            self._uploads.left_out |= earlier
            problems.append(_READ_ALONE)
        self._request, self._uploads.fresh = reading.request, set()
        if reading.pilot is not None:
            session.step(session.draft.with_pilot(reading.pilot, reading.warnings))
        self._beside, self._remarks = session.draft.entries.get("pilot"), problems
        self._show()


def _named(pilot: Pilot) -> str:
    return str(name_of_pilot(pilot))


def _estimates(pilot: Pilot) -> str:
    rows = [
        [tag("td", name), tag("td", value, "figure"), tag("td", span)]
        for name, value, span in estimate_rows(pilot)
    ]
    return "".join(
        [
            tag(
                "h2",
                f"In use: {_named(pilot)}" + f", by {name_of(pilot.measure)}" * (pilot.measure != "mean"),
            ),
            table(("Estimate", "Value", "Most pairs" if pilot.is_history else "95% interval"), rows),
            text_table(strata) if (strata := stratum_rows(pilot)) else "",
            *(tag("p", f"Note: {note}", "note") for note in pilot.notes),
            tag(
                "p",
                "The sliders show the values that the plan uses, which allow for the pilot's own noise. "
                "Move one to use your own instead. The gap stays yours: a pilot's is too noisy to plan on.",
                "help",
            ),
        ]
    )
