"""The answer in words: its headline above the views, and the rest below them."""

from planner._catalog import ASSUMABLE
from planner._planning.plan import verdict_of
from planner._wording.names import LABELS
from planner._wording.numbers import label, listed
from planner._wording.verdict import Verdict

from ..state.outcome import Outcome
from ..state.session import Session
from ..widgets.buttons import Buttons, Copy, Press
from ..widgets.component import Announcement, markup, stack, tag


class VerdictCards:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._headline, self._remedy, self._details = Announcement(), Buttons(session), markup()
        self._notices = Announcement()
        self.notices = stack(
            self._notices, Buttons(session, Press("Dismiss", self._dismiss)), css="card notices"
        )
        self.headline = stack(self._headline, self._remedy, css="card headline")
        self.details = stack(
            self._details,
            Buttons(session, Copy("Copy the verdict", lambda answer: verdict_of(answer).text(LABELS))),
            css="card details",
        )

    def show(self, outcome: Outcome) -> None:
        self._notices.html = "".join(tag("p", notice) for notice in self._session.notices)
        self.notices.visible = bool(self._session.notices)
        self.details.visible = outcome.answer is not None
        if outcome.answer is None:
            lead = "Out of reach." if outcome.unreachable else "No answer yet: an input needs changing."
            kind = "no" if outcome.unreachable else "invalid"
            self._headline.html = _headline(kind, outcome.draft.inputs.get("title"), lead, outcome.problem)
            self._details.object = ""
        else:
            verdict = verdict_of(outcome.answer)
            self._headline.html = _headline(
                verdict.outcome, verdict.title, verdict.headline.text(LABELS), verdict.meaning.text(LABELS)
            )
            self._details.object = _details(verdict)
        names = [name for name in outcome.impossible if name in ASSUMABLE]
        remedies = (
            [Press(f"Set {listed(map(label, names))} to “Not sure”", lambda: self._waive(names))]
            if names
            else []
        )
        self._remedy.offer(*remedies)

    def _waive(self, names: list[str]) -> None:
        draft = self._session.draft
        for name in names:
            draft = draft.with_value(name, None)
        self._session.change(draft)

    def _dismiss(self) -> None:
        self._session.load(self._session.draft)


def _headline(kind: str, title: str | None, lead: str, rest: str) -> str:
    heading = tag("p", title, "plan-title") if title else ""
    return f'<div class="verdict {kind}">{heading}{tag("p", lead, "lead")}{tag("p", rest, "meaning")}</div>'


def _details(verdict: Verdict) -> str:
    return "".join(
        [
            *(tag("p", f"Note: {note.text(LABELS)}", "note") for note in verdict.notes),
            f'<ul class="findings">{"".join(tag("li", each.text(LABELS)) for each in verdict.details)}</ul>',
            *(tag("p", line.text(LABELS), "basis") for line in (*verdict.inputs, *verdict.assumptions)),
        ]
    )
