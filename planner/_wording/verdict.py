"""A verdict: the answer, what it rests on and what to do, as text or as HTML."""

from dataclasses import dataclass
from html import escape
from typing import Literal

from .finding import Finding
from .looks import schedule_html
from .names import KEYWORDS, Names


def verdict_at(result: object) -> "Verdict":
    """Of a look or a gate, for a face to word in its own way."""
    verdict: Verdict = vars(result)["_verdict"]
    return verdict


@dataclass(frozen=True)
class Verdict:
    title: str | None
    outcome: Literal["yes", "no", "answer"]
    headline: Finding
    meaning: Finding | None  # a plan has none
    details: tuple[Finding, ...]
    inputs: tuple[Finding, ...]  # what was given, and what was measured
    assumptions: tuple[Finding, ...]
    notes: tuple[Finding, ...]
    schedule: Finding | None = None
    allocation: Finding | None = None

    @property
    def findings(self) -> tuple[Finding, ...]:
        parts = self.headline, self.meaning, *self.inputs, *self.assumptions, *self.details
        return tuple(filter(None, (*parts, self.schedule, self.allocation, *self.notes)))

    def text(self, names: Names = KEYWORDS) -> str:
        blocks = [
            [self.title] if self.title else [],
            [line.text(names) for line in (self.headline, self.meaning) if line],
            [line.text(names) for line in (*self.inputs, *self.assumptions)],
            [f"- {detail.text(names)}" for detail in self.details],
            [table.text(names) for table in (self.schedule, self.allocation) if table],
            [f"Note: {note.text(names)}" for note in self.notes],
        ]
        return "\n\n".join("\n".join(block) for block in blocks if block)

    def html(self, names: Names = KEYWORDS) -> str:
        def said(finding: Finding) -> str:
            return escape(finding.text(names))

        parts = [f"<h4>{escape(self.title)}</h4>"] if self.title else []
        meaning = f" {said(self.meaning)}" if self.meaning else ""
        parts.append(f"<p><strong>{said(self.headline)}</strong>{meaning}</p>")
        parts += [f"<p>{said(line)}</p>" for line in (*self.inputs, *self.assumptions)]
        parts.append("<ul>" + "".join(f"<li>{said(detail)}</li>" for detail in self.details) + "</ul>")
        parts += [schedule_html(**self.schedule.values)] if self.schedule else []
        parts += [self.allocation.values["allocation"].html()] if self.allocation else []
        parts += [f"<p><em>Note:</em> {said(note)}</p>" for note in self.notes]
        # The classes keep notebooks from reading dollar amounts as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
