"""Drop in a small run's results, see how they were read, and plan from them."""

import os
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from planner._analysis.estimating import estimate
from planner._analysis.example import EXAMPLE_PILOT
from planner._inputs.pilot import Pilot
from planner._reading import LIST_OPTIONS, MAX_UPLOAD_BYTES, READ_OPTIONS, Results, read_results
from planner._wording.numbers import counted, label, listed, show
from planner._wording.pilots import estimate_rows

from ..state.outcome import Outcome, explain
from ..state.session import Paint, Session
from ..widgets.buttons import Buttons, Press
from ..widgets.component import Announcement, markup, stack, table, tag
from ..widgets.controls import Control, Edit, Section, choice
from ..widgets.form import Form
from ..widgets.task import Progress, Task
from ..widgets.upload import Upload
from .base import View

_INTRODUCTION = (
    "Not sure of your discordance, ICC or flip rate? A small run of two systems measures them. "
    "Tables (CSV, Excel, JSON) and the output of Inspect AI, lm-evaluation-harness and promptfoo are read."
)
_SIMULATED = "This example is simulated: no real system made these scores."


class PilotView(View):
    title = "Pilot"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._paths: list[Path] = []
        self._options: dict[str, str] = {}
        self._results: Results | None = None
        self._pair: dict[str, str] = {}
        self._task, self._buttons = Task(session), Buttons(session)
        self._form = Form(self._edit, "pair")
        self._account, self._problem, self._estimates = markup(), Announcement(), markup()
        upload = Upload(
            session,
            self._open,
            prompt="Drop all the result files here, or choose them",
            multiple=True,
            most_bytes=MAX_UPLOAD_BYTES,
            if_too_large="Use `planner pilot` in a terminal for these, and open the plan that it saves.",
        )
        self.layout = stack(
            markup(tag("p", _INTRODUCTION)),
            upload,
            self._buttons,
            self._task.bar,
            self._problem,
            self._account,
            self._form,
            self._estimates,
        )

    def prepare(self, outcome: Outcome) -> Paint:
        pilot = outcome.draft.pilot

        def paint() -> None:
            actions = [Press("Try a simulated example", lambda: self._open([EXAMPLE_PILOT]))]
            if pilot is not None:
                actions.append(Press("Stop using the pilot", self._stop_using))
            elif self._pair:
                actions.append(Press("Plan from these results", self._estimate))
            self._buttons.offer(*actions)
            self._estimates.object = _estimates(pilot) if pilot else ""

        return paint

    def _stop_using(self) -> None:
        self.session.change(self.session.draft.with_value("pilot", None))

    def _open(self, paths: list[Path]) -> None:
        self._paths, self._options = paths, {}
        self._read()

    def _edit(self, edit: Edit) -> None:
        if edit.name in READ_OPTIONS:
            self._options[edit.name] = edit.text
            self._read()
        elif self._pair:
            other = "candidate" if edit.name == "baseline" else "baseline"
            if self._pair[other] == edit.text:
                self._pair[other] = self._pair[edit.name]
            self._pair[edit.name] = edit.text
            self._estimate()

    def _read(self) -> None:
        paths = self._paths
        options: dict[str, Any] = {
            name: text.split(",") if name in LIST_OPTIONS else text for name, text in self._options.items()
        }
        self._results, self._pair, self._account.object, self._problem.html = None, {}, "", ""
        self._show_form()

        def work(progress: Progress) -> tuple[Results, str]:
            results = read_results(paths, progress=progress, **options)
            return results, str(results)

        self._task.start("Reading", work, self._show_results)

    def _show_results(self, done: Future[tuple[Results, str]]) -> None:
        try:
            self._results, account = done.result()
        except Exception as error:
            self._refuse(error)
            return
        simulated = tag("p", _SIMULATED, "note") if self._paths == [EXAMPLE_PILOT] else ""
        self._account.object = (
            simulated + tag("h2", "How the files were read") + tag("pre", self._bare(account))
        )
        models = self._results.models
        self._pair = {"baseline": models[0], "candidate": models[1]} if len(models) > 1 else {}
        self._estimate()

    def _estimate(self) -> None:
        results, pair = self._results, dict(self._pair)
        assert results is not None
        self._problem.html = ""
        self._show_form()
        self._task.start("Estimating", lambda _: estimate(results, **pair), self._use)

    def _use(self, done: Future[Pilot]) -> None:
        try:
            pilot = done.result()
        except Exception as error:
            self._refuse(error)
        else:
            before = self.session.draft
            after = before.with_pilot(pilot)
            replaced = [
                f"{label(name)} {show(name, value, before.graded)}"
                for name, value in before.inputs.items()
                if name not in after.inputs
            ]
            self.session.load(
                after, [f"The pilot replaced what was entered: {listed(replaced)}."] if replaced else []
            )

    def _refuse(self, error: Exception) -> None:
        kept = " The plan still uses the earlier pilot, shown below." * (self.session.draft.pilot is not None)
        self._problem.html = tag("p", self._bare(explain(error)) + kept, "problem")
        self._show_form(needs_options=self._results is None)
        self.session.refresh()

    def _bare(self, text: str) -> str:
        """Files go by their own names, without the folder that they were put in."""
        return text.replace(f"{self._paths[0].parent}{os.sep}", "")

    def _show_form(self, needs_options: bool = False) -> None:
        models = {name: name for name in self._results.models} if self._results else {}
        pair = [choice(role, role.capitalize(), models, name) for role, name in self._pair.items()]
        options = [
            Control(
                name,
                name.replace("_", " ").capitalize(),
                "text",
                help + " Separate several with commas." * (name in LIST_OPTIONS),
                self._options.get(name, ""),
            )
            for name, help in READ_OPTIONS.items()
        ]
        folded = not (needs_options or any(self._options.values()))
        self._form.draw([Section("", pair), Section("Read the files differently", options, folded)])


def _estimates(pilot: Pilot) -> str:
    rows = [
        [tag("td", name), tag("td", value, "figure"), tag("td", span)]
        for name, value, span in estimate_rows(pilot)
    ]
    return "".join(
        [
            tag(
                "h2",
                f"In use: {pilot.candidate} against {pilot.baseline}, {counted(pilot.items, 'item')}",
            ),
            table(("Estimate", "Value", "95% interval"), rows),
            *(tag("p", f"Note: {note}", "note") for note in pilot.notes),
            tag(
                "p",
                "The sliders show the values that the plan uses, which allow for the pilot's own noise. "
                "Move one to use your own instead. The gap stays yours: a pilot's is too noisy to plan on.",
                "help",
            ),
        ]
    )
