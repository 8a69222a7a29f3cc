"""What a small run says about two systems."""

import html
from dataclasses import fields
from typing import Any

from .._catalog.estimates import Estimates
from .._wording.pilots import summary


class Pilot(Estimates):
    """Estimates for one run, under the planning keywords' names; None where the pilot cannot tell.

    `intervals` holds a 95% interval for each. `observed_gap` is never the gap that is planned for.
    `covariance` is that of the total, cluster and run variances, and sets how cautious a plan must be.

    From the history of three or more `systems`, the estimates are medians over their comparable `pairs`,
    `intervals` hold 95% of such pairs, and `ranges` are the 10th, 50th and 90th percentiles that plans use.
    """

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        data = {each.name: getattr(self, each.name) for each in fields(self)}
        data["intervals"] = {name: list(ends) for name, ends in self.intervals.items()}
        data["covariance"] = [list(row) for row in self.covariance]
        data["ranges"] = {name: list(ends) for name, ends in self.ranges.items()}
        data["notes"] = list(self.notes)
        return data

    def __str__(self) -> str:
        return summary(self, self.notes)

    def _repr_html_(self) -> str:
        return f'<pre style="white-space:pre-wrap">{html.escape(str(self))}</pre>'
