"""What a design adds to a comparison, a memo or a gate."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..._proposal.sheet import Sheet
from ..._wording.decisions import Gap
from ..._wording.finding import Finding
from ..analysis import Analysis
from ..judging import Judged
from ..missing import Missing
from ..rows import PairResult, as_data

_OPPOSITES = {"better": "worse", "worse": "better", "higher": "lower", "lower": "higher"}


class Outcome(NamedTuple):
    judged: Judged
    missing: Missing
    chosen: str | None

    @property
    def focus(self) -> PairResult | None:
        """The tested pair that bears most on the choice: the chosen or best system, and its best rival."""
        order = list(
            dict.fromkeys([*filter(None, [self.chosen]), *(each.name for each in self.judged.ranked)])
        )
        place = {name: index for index, name in enumerate(order)}
        return min(
            self.judged.pairs,
            key=lambda pair: sorted((place[pair.baseline], place[pair.candidate])),
            default=None,
        )

    def sides(self, pair: PairResult) -> tuple[str, str]:
        """The system that sentences are about, then its rival."""
        order = [self.chosen, *(each.name for each in self.judged.ranked)]
        first, second = sorted((pair.baseline, pair.candidate), key=order.index)
        return first, second

    def first_in(self, pair: PairResult) -> str:
        """The system whose lead is shown."""
        return self.sides(pair)[0] if has_many_baselines(self.judged.pairs) else pair.candidate


class Breakdown(NamedTuple):
    """One gap, seen in several ways, for a picture."""

    rows: dict[str, PairResult]
    subject: str

    def led_by(self, system: str) -> "Breakdown":
        return self._replace(rows={name: turned_to(system, pair) for name, pair in self.rows.items()})


class Account(NamedTuple):
    warnings: tuple[Finding, ...] = ()  # they belong to the decision
    summary: tuple[Finding, ...] = ()  # it follows the decision
    notes: tuple[Finding, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    long_sheets: Callable[[], tuple[Sheet, ...]] | None = None  # where there is room for every row
    memo_sheets: tuple[Sheet, ...] | None = None  # where there is room for less
    breakdown: Breakdown | None = None
    methods: Finding | None = None
    planned_and_run: tuple[tuple[str, str, str], ...] = ()
    results: Mapping[str, Any] = {}  # fields of the `Comparison`

    @property
    def all_sheets(self) -> tuple[Sheet, ...]:
        return self.sheets if self.long_sheets is None else self.long_sheets()


NOTHING = Account()


def design_data(account: Account, analysis: Analysis) -> dict[str, Any]:
    """As plain JSON; empty for a plain mean."""
    measure = analysis.design.measured.measure
    data = {name: as_data(value) for name, value in account.results.items()}
    return data | ({} if measure == "mean" else {"measure": measure})


def as_lead(
    gap: float, low: float | None, high: float | None, is_candidates: bool, analysis: Analysis
) -> Gap:
    """A gap as the candidate's lead, or the baseline's."""
    sign = analysis.direction.sign * (1 if is_candidates else -1)
    if low is not None and high is not None:
        low, high = sorted((sign * low, sign * high))
    return Gap(sign * gap, low, high, analysis.graded)


def lead_of(system: str, pair: PairResult, analysis: Analysis) -> Gap:
    return as_lead(pair.gap, pair.low, pair.high, system == pair.candidate, analysis)


def same_pair(pairs: tuple[PairResult, ...], like: PairResult) -> PairResult | None:
    return next(
        (each for each in pairs if (each.baseline, each.candidate) == (like.baseline, like.candidate)), None
    )


def has_many_baselines(pairs: Sequence[PairResult]) -> bool:
    """Then a system's lead has either sign, until its pairs are turned to it."""
    return len({pair.baseline for pair in pairs}) > 1


def turned_to(system: str, pair: PairResult) -> PairResult:
    """With this system's score first in the gap. Only for a test that has no direction."""
    if system != pair.baseline:
        return pair
    gap, low, high = (None if each is None else 0.0 - each for each in (pair.gap, pair.high, pair.low))
    return replace(
        pair,
        baseline=pair.candidate,
        candidate=system,
        gap=gap or 0.0,
        low=low,
        high=high,
        reading=_OPPOSITES.get(pair.reading, pair.reading),
    )
