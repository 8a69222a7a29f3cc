"""What a small run says about two systems."""

from __future__ import annotations

import html
from dataclasses import dataclass, field, fields
from typing import Any

ESTIMATE_LABELS = {
    "accuracy": "Baseline accuracy",
    "discordance": "Discordance",
    "flip_rate": "Flip rate",
    "sd_diff": "SD of differences",
    "run_sd": "SD across runs",
    "icc": "ICC of the differences",
    "icc_scores": "ICC of the scores",
    "cluster_size": "Items per cluster",
    "cluster_cv": "Cluster size CV",
}
_SHARES = ("accuracy", "discordance", "flip_rate")


@dataclass(frozen=True, kw_only=True)
class Pilot:
    """Estimates for one run, under the planning keywords' names; None where the pilot cannot tell.

    `intervals` holds a 95% interval for each. `observed_gap` is never the gap that is planned for.
    `covariance` is that of the total, cluster and run variances, and sets how cautious a plan must be.
    """

    baseline: str
    candidate: str
    items: int
    clusters: int
    runs: float
    observed_gap: float
    accuracy: float | None = None
    discordance: float | None = None
    flip_rate: float | None = None
    sd_diff: float | None = None
    run_sd: float | None = None
    icc: float | None = None
    icc_scores: float | None = None
    cluster_size: float | None = None
    cluster_cv: float | None = None
    intervals: dict[str, tuple[float, float]] = field(hash=False)
    covariance: tuple[tuple[float, ...], ...]
    notes: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        data = {each.name: getattr(self, each.name) for each in fields(self)}
        data["intervals"] = {name: list(ends) for name, ends in self.intervals.items()}
        data["covariance"] = [list(row) for row in self.covariance]
        data["notes"] = list(self.notes)
        return data

    def __str__(self) -> str:
        design = f"{self.items:,} items"
        design += f" in {self.clusters:,} clusters" if self.clusters < self.items else ""
        design += f", {self.runs:.3g} runs each" if self.runs > 1 else ", one run each"
        lines = [f"Pilot of {self.candidate} (candidate) against {self.baseline} (baseline): {design}.", ""]
        lines += [
            f"  {label:<24}{value:>7}   95% interval {span}" for label, value, span in estimate_rows(self)
        ]
        gap = (
            f"{self.observed_gap:+.3g}"
            if self.sd_diff is not None
            else f"{100 * self.observed_gap:+.1f} points"
        )
        lines += [
            "",
            f"The pilot's own gap is {gap}. It is too noisy to plan on: name the gap that you care about.",
        ]
        return "\n".join([*lines, *(f"Note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        return f'<pre style="white-space:pre-wrap">{html.escape(str(self))}</pre>'


def estimate_rows(pilot: Pilot) -> list[tuple[str, str, str]]:
    """Each estimate's label, value and interval, as text."""
    rows = []
    for name, label in ESTIMATE_LABELS.items():
        if (value := getattr(pilot, name)) is not None:
            style = ".1%" if name in _SHARES else ".3g" if "sd" in name else ".2f"
            low, high = pilot.intervals[name]
            rows.append((label, f"{value:{style}}", f"{low:{style}} to {high:{style}}"))
    return rows
