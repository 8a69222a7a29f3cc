"""How well a judge's differences between two systems follow people's."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from ..._engine.elementwise import Floats, Ints
from ..._inputs.pilot import Pilot
from .. import pairing
from . import components as parts
from .pair_estimates import TAIL, Estimate, Pair, as_fields, critical, is_measurable

_SUREST = 1 - 1e-9
# Where few clusters tell the systems apart, a pilot can miss this many on which the judge is wrong, or right.
_UNSEEN = 3


def judged_by_item(scores: pd.DataFrame) -> dict[str, Floats]:
    model, item = scores["model"].cat, scores["item"].cat
    table = np.full((len(model.categories), len(item.categories)), np.nan)
    table[model.codes, item.codes] = scores["mean"]
    return dict(zip(model.categories, table, strict=True))


def with_judge(pilot: Pilot, pair: Pair, judged: dict[str, Floats], among: NDArray[np.bool_] | bool) -> Pilot:
    """`judged` has the judge's score of every item, or NaN. Only the items `among` these are counted."""
    gaps = judged[pair[1].name] - judged[pair[0].name]
    pilot = replace(pilot, judged_items=int(np.count_nonzero(among & ~np.isnan(gaps))))
    first, second = (each.at(np.flatnonzero(~np.isnan(gaps[each.item]))) for each in pair)
    if not is_measurable(first):
        return pilot
    as_judged = (each._replace(mean=judged[each.name][each.item]) for each in (first, second))
    found = _correlation(pairing.differences(first, second), pairing.differences(*as_judged), first.cluster)
    return pilot if found is None else replace(pilot, **as_fields({"judge_correlation": found}, pilot))


def _correlation(people: Floats, judge: Floats, cluster: Ints) -> Estimate | None:
    """None if either gives every item the same difference."""
    if not (np.ptp(people) and np.ptp(judge)):
        return None
    people, judge = ((each - each.mean()) / each.std() for each in (people, judge))

    def covariance(first: Floats, second: Floats) -> Floats:
        return parts.average(first * second, cluster) - parts.average(first, cluster) * parts.average(
            second, cluster
        )

    spreads = np.maximum(covariance(people, people) * covariance(judge, judge), 0.0)
    correlation = np.clip(
        covariance(people, judge) / np.sqrt(np.where(spreads > 1e-12, spreads, np.inf)), -1.0, 1.0
    )
    # On Fisher's scale, the wider of the jackknife's interval (clusters, heavy tails) and the usual one.
    z = np.arctanh(_SUREST * correlation)
    reach = max(critical(z) * parts.error_of(z), -special.ndtri(TAIL) / (people.size - 3) ** 0.5)
    value, (low, high) = float(correlation[0]), np.tanh([z[0] - reach, z[0] + reach]).tolist()
    _, carried = pairing.cluster_sums(cluster, people**2)
    unseen = _UNSEEN / (_UNSEEN + float(carried.sum() ** 2 / (carried @ carried)))
    return Estimate(value, min(low, value * (1 - unseen) ** 0.5), max(high, value + (1 - value) * unseen))
