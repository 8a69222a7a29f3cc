"""A pilot of each stratum, beside the overall one."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from ..._inputs.pilot import Pilot
from ..._reading import item_labels_of
from .gauge import PairGauge
from .pair_estimates import Pair, is_measurable


def with_strata(
    pilot: Pilot, gauge: PairGauge, pairs: Iterable[Pair], pool: Callable[[list[Pilot]], Pilot | None]
) -> Pilot:
    """`pool` makes one pilot of those that the `pairs` give in a stratum."""
    if (labels := item_labels_of(gauge.results, "stratum")) is None:
        return pilot
    names, has_item = [str(name) for name in labels.categories], np.zeros(len(labels), bool)
    found: dict[str, list[Pilot]] = {name: [] for name in names}
    for first, second in pairs:
        has_item[first.item] = True
        for code, name in enumerate(names):
            is_inside = labels.codes == code
            rows = np.flatnonzero(is_inside[first.item])
            if is_measurable(part := first.at(rows)) and (
                own := gauge.pilot(part, second.at(rows), is_inside)
            ):
                found[name].append(own)
    counts = np.bincount(labels.codes[has_item], minlength=len(names)).tolist()
    return replace(
        pilot,
        strata={
            name: own for name, some in found.items() if some and (own := pool(some)) and own.sd_diff != 0
        },
        stratum_items=dict(zip(names, counts, strict=True)),
    )
