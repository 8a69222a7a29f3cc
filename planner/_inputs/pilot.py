"""What a small run says about two systems."""

import html
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from .._catalog.estimates import EXTRAS, Estimates, extras_of
from .._wording.pilots import summary


class Pilot(Estimates):
    """Estimates for one run, under the planning keywords' names; None where the pilot cannot tell.

    `intervals` holds a 95% interval for each. `observed_gap` is never the gap that is planned for.
    `covariance` is that of the total, cluster and run variances, and sets how cautious a plan must be.

    From the history of three or more `systems`, the estimates are medians over their comparable `pairs`,
    `intervals` hold 95% of such pairs, and `ranges` are the 10th, 50th and 90th percentiles that plans use.

    `strata` holds a pilot for each stratum that is large enough to measure. With several `prompts`, the other
    estimates are still for one run under one prompt. With a judge, they are of people's scores, and
    `judged_items` counts all that the judge scored. Gaps and SDs are those of its `measure`.
    """

    strata: Mapping[str, "Pilot"]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        unused = set().union(*EXTRAS).difference(extras_of(self))
        data = {each.name: getattr(self, each.name) for each in fields(self) if each.name not in unused}
        data["intervals"] = {name: list(ends) for name, ends in self.intervals.items()}
        data["covariance"] = [list(row) for row in self.covariance]
        data["ranges"] = {name: list(ends) for name, ends in self.ranges.items()}
        data["notes"] = list(self.notes)
        if self.stratum_items:
            data["stratum_items"] = dict(self.stratum_items)
            data["strata"] = {name: stratum.to_dict() for name, stratum in self.strata.items()}
        return data

    def __str__(self) -> str:
        return summary(self, self.notes)

    def _repr_html_(self) -> str:
        return f'<pre style="white-space:pre-wrap">{html.escape(str(self))}</pre>'
