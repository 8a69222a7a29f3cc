"""The answer in words: its headline and what it rests on above the views, and the rest below them."""

from collections.abc import Iterable

from planner._catalog import ASSUMABLE
from planner._planning.plan import verdict_of
from planner._wording import details, notes
from planner._wording.finding import Finding
from planner._wording.names import LABELS
from planner._wording.numbers import label, listed
from planner._wording.verdict import Verdict

from ..state.outcome import Outcome
from ..state.session import Session
from ..state.unused import kept_words
from ..widgets.buttons import Copy, answer_in, button_row, press
from ..widgets.component import Announcement, markup, stack, tag
from .schedule import Schedule

# These change what the headline means, so they stand beside it.
_BESIDE_HEADLINE = (
    details.assumed,
    details.assumed_accuracy,
    details.examples,
    notes.nothing_searched,
    notes.clusters_of_one,
)
_DERIVED_ANEW = "The inputs differ from the saved plan's, so its assumed values were derived anew."


class VerdictCards:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._notices, self._headline, self._details = Announcement(), Announcement(), markup()
        self._schedule = Schedule()
        self._remedy = press("", self._waive, visible=False)
        self._adopt = press("Use the example values as mine", lambda: session.change(session.draft.adopted()))
        self._copy = Copy(session, "Copy the verdict", _as_text)
        self.notices = stack(self._notices, press("Dismiss", session.say), css="card notices")
        self.headline = stack(self._headline, self._remedy, css="card headline")
        self.details = stack(
            self._details, self._schedule.layout, button_row(self._copy, self._adopt), css="card details"
        )

    def show(self, outcome: Outcome) -> None:
        self._notices.html = "".join(tag("p", notice) for notice in self._session.notices)
        self.notices.visible = bool(self._session.notices)
        self._headline.html, self._details.object = headline_of(outcome), details_of(outcome)
        self._schedule.show(
            verdict_of(outcome.answer).schedule if outcome.answer else None, self._session.dark
        )
        self.details.visible = bool(self._details.object)
        self._copy.visible, self._adopt.visible = (
            outcome.answer is not None,
            bool(outcome.draft.guide.examples),
        )
        if names := _waivable(outcome):
            self._remedy.label = f"Leave {listed(map(label, names))} to the planner"
        self._remedy.visible = bool(names)

    def _waive(self) -> None:
        draft = self._session.draft
        for name in _waivable(self._session.outcome):
            draft = draft.with_waiver(name, True)
        self._session.change(draft)


def _waivable(outcome: Outcome) -> list[str]:
    return [name for name in outcome.impossible if name in ASSUMABLE]


def _as_text(outcome: Outcome) -> str:
    warnings = (f"\nNote: {warning}" for warning in _pilot_warnings(outcome))
    return verdict_of(answer_in(outcome)).text(LABELS) + "".join(warnings)


def _pilot_warnings(outcome: Outcome) -> tuple[str, ...]:
    return outcome.draft.pilot_warnings if outcome.draft.pilot else ()


def _said(findings: Iterable[Finding], element: str, css: str = "", lead: str = "") -> str:
    return "".join(tag(element, lead + finding.text(LABELS), css) for finding in findings)


def _parted(findings: tuple[Finding, ...], beside: bool) -> list[Finding]:
    return [finding for finding in findings if (finding.sentence in _BESIDE_HEADLINE) == beside]


def headline_of(outcome: Outcome) -> str:
    title = tag("p", outcome.draft.given.get("title", ""), "plan-title")
    caveats = "".join(tag("p", warning, "caveat warning") for warning in _pilot_warnings(outcome))
    tone: str
    if outcome.answer is None:
        tone, lead = (
            outcome.kind,
            tag("p", _instead_of_an_answer(outcome), "lead") + tag("p", outcome.problem, "reason"),
        )
    else:
        verdict = verdict_of(outcome.answer)
        tone, lead = (
            verdict.outcome,
            _said([verdict.headline], "p", "lead"),
        )
        caveats += _caveats(verdict)
    caveats += _said(outcome.examples, "p", "caveat example")
    return f'<div class="verdict {tone}">{title}{lead}{caveats}</div>'


def _instead_of_an_answer(outcome: Outcome) -> str:
    if outcome.kind == "incomplete":
        names = outcome.draft.missing
        return f"Enter {listed(f'the {label(name)}' for name in names) if names else 'a cost'} for an answer."
    return "Out of reach." if outcome.kind == "unreachable" else "No answer yet: an input needs changing."


def _caveats(verdict: Verdict) -> str:
    # Those with a range come first: they say how far the answer could move.
    assumptions = sorted(
        _parted(verdict.assumptions, True), key=lambda finding: finding.sentence is not details.assumed
    )
    return _said(_parted(verdict.notes, True), "p", "caveat warning") + _said(
        assumptions, "p", "caveat assumed"
    )


def details_of(outcome: Outcome) -> str:
    draft, html = outcome.draft, ""
    if outcome.answer is not None:
        verdict = verdict_of(outcome.answer)
        html = (
            _said(_parted(verdict.notes, False), "p", "note", "Note: ")
            + f'<ul class="findings">{_said(verdict.details, "li")}</ul>'
            + _said(_parted((*verdict.inputs, *verdict.assumptions), False), "p", "basis")
        )
        if draft.pinned and not draft.guide.pinned:
            html += tag("p", _DERIVED_ANEW, "basis")
    return html + (tag("p", kept, "basis") if (kept := kept_words(draft)) else "")
