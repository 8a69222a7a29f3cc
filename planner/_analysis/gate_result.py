"""What a release gate returns."""

from copy import deepcopy
from dataclasses import dataclass, field, fields
from typing import Any

from .._proposal.blocks import Block, Bullets, Heading, Paragraph
from .._proposal.exporting import written
from .._wording.names import KEYWORDS, Names
from .._wording.verdict import Verdict


@dataclass(frozen=True, repr=False)
class Gate:
    """`outcome` is "pass", "fail" or "inconclusive". `str(gate)` says why.

    more_items: about how many would settle an inconclusive gate, if items are what it lacks.
    missing: for each of the two systems, the share of its runs that have no score.
    broke, fixed: the items on which the candidate does worse, and better, the largest change first.
    """

    outcome: str
    baseline: str | None
    candidate: str
    gap: float | None
    low: float | None
    high: float | None
    margin: float | None
    p_value: float
    test: str
    items: int
    more_items: int | None
    missing: dict[str, float] = field(hash=False)
    broke: tuple[str, ...]
    fixed: tuple[str, ...]
    notes: tuple[str, ...]
    _verdict: Verdict = field(compare=False)
    _design: dict[str, Any] = field(compare=False)  # as JSON

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, as `planner gate --json` prints it."""
        values = ((each.name, getattr(self, each.name)) for each in fields(self) if each.name[0] != "_")
        data = {name: list(value) if isinstance(value, tuple) else value for name, value in values}
        return data | {"text": f"{self._verdict.headline} {self._verdict.meaning}"} | deepcopy(self._design)

    def to_markdown(self) -> str:
        """A summary for a pull request."""
        return markdown_of(self._verdict, KEYWORDS)

    def __str__(self) -> str:
        return self._verdict.text()

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return self._verdict.html()

    def __bool__(self) -> bool:
        """So that `assert gate(…)` cannot pass a release that did not."""
        return self.outcome == "pass"


@dataclass(frozen=True, repr=False)
class GateWithBound(Gate):
    """With `below` or `above`. It has no `baseline`, `gap` or `margin`.

    score: on the scored runs.
    low, high: one-sided bounds on it. The one that faces the claim counts missing scores against it.
    effective_items: how many independent items that bound takes the results to be worth.
    """

    score: float
    below: float | None
    above: float | None
    effective_items: float


def markdown_of(verdict: Verdict, names: Names) -> str:
    lines = (*verdict.details, *verdict.inputs, *verdict.assumptions, *verdict.notes)
    blocks: list[Block] = [
        Heading(verdict.title or "Release gate", 3),
        Paragraph(verdict.meaning.text(names) if verdict.meaning else "", lead=verdict.headline.text(names)),
        Bullets(tuple(line.text(names) for line in lines)),
    ]
    return written(blocks, ".md").decode()
