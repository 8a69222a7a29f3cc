"""The answer in words. Its headline, what it rests on and what to do go above the views, the rest below."""

from collections.abc import Iterable

from planner._catalog import ASSUMABLE
from planner._planning.plan import verdict_of
from planner._wording import bounds, details, judges, notes, prompts, strata
from planner._wording.finding import Finding
from planner._wording.names import LABELS
from planner._wording.numbers import label, listed
from planner._wording.verdict import Verdict

from ..state.outcome import Outcome
from ..state.session import Paint, Session
from ..state.unused import kept_words
from ..widgets.buttons import Copy, answer_in, button_row, press
from ..widgets.component import Announcement, markup, stack, tag
from .allocation import AllocationCard
from .schedule import Schedule

# These change what the headline means, so they stand beside it.
_BESIDE_HEADLINE = (
    details.assumed,
    details.assumed_accuracy,
    bounds.assumed_perfect,
    details.examples,
    notes.nothing_searched,
    notes.clusters_of_one,
)
# These say what to do, and follow it.
_ADVICE = (
    details.size_needed,
    details.size_would_do,
    details.no_size_would_do,
    strata.strata_not_resolved,
    prompts.more_prompts,
    prompts.one_prompt,
    judges.judge_more,
    judges.labels_saved,
    judges.not_worth_it,
)
_UNFOLD = "More detail"
_DERIVED_ANEW = "The inputs differ from the saved plan's, so its assumed values were derived anew."


class VerdictCards:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._notices, self._headline, self._details = Announcement(), Announcement(), markup()
        self._schedule, self._allocation = Schedule(), AllocationCard(session)
        self._remedy = press("", self._waive, visible=False)
        self._adopt = press("Use the example values as mine", lambda: session.change(session.draft.adopted()))
        self._copy = Copy(session, "Copy the verdict", lambda outcome: _as_text(outcome, self._is_unfolded))
        self._fold, self._is_unfolded = press(_UNFOLD, self._turn_fold), False
        self.notices = stack(self._notices, press("Dismiss", session.say), css="card notices")
        self.headline = stack(self._headline, self._remedy, css="card headline")
        self.allocation = self._allocation.layout
        buttons = button_row(self._fold, self._copy, self._adopt)
        self.details = stack(self._details, self._schedule.layout, buttons, css="card details")

    def prepare(self, outcome: Outcome) -> Paint:
        """What is behind the fold takes another search, so it is worked out off the event loop."""
        verdict = verdict_of(outcome.answer) if outcome.answer else None
        headline, details = headline_of(outcome), details_of(outcome, self._is_unfolded)

        def paint() -> None:
            self._notices.html = "".join(tag("p", notice) for notice in self._session.notices)
            self.notices.visible = bool(self._session.notices)
            self._headline.html, self._details.object = headline, details
            self._schedule.show(verdict.schedule if verdict else None, self._session.dark)
            self._allocation.show(verdict.allocation if verdict else None)
            self.details.visible = bool(details)
            self._copy.visible = verdict is not None
            self._fold.visible = verdict is not None and not outcome.draft.bound  # a bound has no more to say
            self._adopt.visible = bool(outcome.draft.guide.examples)
            if names := _waivable(outcome):
                self._remedy.label = f"Leave {listed(map(label, names))} to the planner"
            self._remedy.visible = bool(names)

        return paint

    def _turn_fold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self._fold.label = "Less detail" if self._is_unfolded else _UNFOLD
        self._session.refresh()

    def _waive(self) -> None:
        draft = self._session.draft
        for name in _waivable(self._session.outcome):
            draft = draft.with_waiver(name, True)
        self._session.change(draft)


def _waivable(outcome: Outcome) -> list[str]:
    return [name for name in outcome.impossible if name in ASSUMABLE]


def _as_text(outcome: Outcome, unfolded: bool) -> str:
    warnings = (f"\nNote: {warning}" for warning in _pilot_warnings(outcome))
    return verdict_of(answer_in(outcome), unfolded).text(LABELS) + "".join(warnings)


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
    return (
        _said(_parted(verdict.notes, True), "p", "caveat warning")
        + _said(assumptions, "p", "caveat assumed")
        + _said((each for each in verdict.details if each.sentence in _ADVICE), "p", "advice")
    )


def details_of(outcome: Outcome, unfolded: bool = False) -> str:
    draft, html = outcome.draft, ""
    if outcome.answer is not None:
        verdict = verdict_of(outcome.answer, unfolded)
        rest = (each for each in verdict.details if each.sentence not in _ADVICE)
        html = (
            _said(_parted(verdict.notes, False), "p", "note", "Note: ")
            + f'<ul class="findings">{_said(rest, "li")}</ul>'
            + _said(_parted((*verdict.inputs, *verdict.assumptions), False), "p", "basis")
        )
        if draft.pinned and not draft.guide.pinned:
            html += tag("p", _DERIVED_ANEW, "basis")
    return html + (tag("p", kept, "basis") if (kept := kept_words(draft)) else "")
