"""The back-test's outcome, as tables and as data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .._analysis.pilots.history import CLOSE_PAIR
from .._planning.notes import cautions
from .._planning.plan import study_of
from .._proposal.exporting import Exportable
from .._proposal.sheet import Cell, Sheet
from .._wording import backtests as say
from .._wording.finding import Finding
from .._wording.names import KEYWORDS, Names
from .cases import GROUPS, Case
from .knowing_little import SMALLEST_GAP, Record

NEAR_80 = (0.75, 0.85)


class Outcome(NamedTuple):
    case: Case
    observed: float


class Coverage(NamedTuple):
    input: str
    pairs: int
    inside: float
    worse: float  # beyond the end of the range that costs more items


class Errors(NamedTuple):
    """Planned minus observed power, as fractions."""

    group: str
    cases: int
    mean_error: float
    most_understated: float
    most_overstated: float
    worst_unwarned: float  # among the plans whose verdict carries no warning


@dataclass(frozen=True)
class Backtest(Exportable):
    records: tuple[Record, ...]
    outcomes: tuple[Outcome, ...]
    coverage: tuple[Coverage, ...]
    trials: int
    seed: int
    notes: tuple[Finding, ...]

    def errors(self) -> Iterator[Errors]:
        selections = {
            group.name: [each for each in self.outcomes if each.case.group == group] for group in GROUPS
        }
        near = [
            each for each in selections[GROUPS[0].name] if NEAR_80[0] <= each.case.plan.power <= NEAR_80[1]
        ]
        by_benchmark: dict[str, list[Outcome]] = {}
        for each in sorted(near, key=lambda each: each.case.benchmark):
            by_benchmark.setdefault(f"Near 80%: {each.case.benchmark}", []).append(each)
        for name, outcomes in ({f"{GROUPS[0].name}, near 80%": near} | selections | by_benchmark).items():
            if outcomes:
                misses = np.array([each.case.plan.power - each.observed for each in outcomes])
                unwarned = [not any(cautions(study_of(each.case.plan))) for each in outcomes]
                worst = (-misses, misses, np.abs(misses[unwarned]))
                yield Errors(
                    name,
                    misses.size,
                    float(np.abs(misses).mean()),
                    *(float(each.max(initial=0)) for each in worst),
                )

    def to_dict(self) -> dict[str, Any]:
        design = (
            "gap",
            "discordance",
            "flip_rate",
            "sd_diff",
            "icc",
            "items",
            "clusters",
            "cluster_cv",
            "runs",
            "test",
        )
        return {
            "trials": self.trials,
            "seed": self.seed,
            "without_true_inputs": [record._asdict() for record in self.records],
            "groups": [errors._asdict() for errors in self.errors()],
            "coverage": [coverage._asdict() for coverage in self.coverage],
            "cases": [
                {
                    "group": case.group.name,
                    "benchmark": case.benchmark,
                    "baseline": case.pair.names[0],
                    "candidate": case.pair.names[1],
                }
                | {name: getattr(case.plan, name) for name in design}
                | {"planned": case.plan.power, "observed": observed, "notes": list(case.plan.notes)}
                for case, observed in self.outcomes
            ],
            "notes": list(map(str, self.notes)),
        }

    def _sheets(self, names: Names = KEYWORDS) -> list[Sheet]:
        accuracy = Sheet(
            "With the true inputs: planned against observed power, in points",
            ("Cases", "Count", "Mean error", "Most understated", "Most overstated", "Worst with no warning"),
            tuple(
                (
                    Cell(group),
                    Cell(f"{count:,}", count, "#,##0"),
                    *(Cell(f"{100 * miss:.1f}", 100 * miss, "0.0") for miss in misses),
                )
                for group, count, *misses in self.errors()
            ),
            (
                str(say.about_cases(self.trials, self.seed, 0.4 / self.trials**0.5, NEAR_80)),
                *(note.text(names) for note in self.notes),
            ),
        )
        coverage = Sheet(
            "How often the usual ranges hold real pairs",
            ("Assumed input", "Pairs", "Inside the range", "Beyond its costly end"),
            tuple(
                (
                    Cell(name),
                    Cell(f"{count:,}", count, "#,##0"),
                    *(Cell(f"{share:.0%}", share, "0%") for share in shares),
                )
                for name, count, *shares in self.coverage
            ),
            (str(say.about_pairs(CLOSE_PAIR)),),
        )
        return [*[self._records_sheet()] * bool(self.records), accuracy, *[coverage] * bool(self.coverage)]

    def _records_sheet(self) -> Sheet:
        return Sheet(
            "Plans for 80% power, made without the true inputs",
            ("Planned from", "Plans", "Mean power", "Under 70%", "Large enough", "Median size", "90th"),
            tuple(
                (
                    Cell(record.inputs),
                    Cell(f"{record.plans:,}", record.plans, "#,##0"),
                    *(Cell(f"{share:.1%}", share, "0.0%") for share in record[2:5]),
                    *(Cell(f"{size:.2f}", size, "0.00") for size in record[5:]),
                )
                for record in self.records
            ),
            (str(say.about_knowing_little(SMALLEST_GAP, CLOSE_PAIR)),),
        )
