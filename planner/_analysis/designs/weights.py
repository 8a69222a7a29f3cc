"""How much each stratum counts, and which of them is fresh."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..._catalog.declaration import MAX_STRATA
from ..._errors import InputError
from ..._inputs.strata import check_weights
from ..._planning.plan import Plan, study_of
from ..._study.strata import weights_of
from ..._wording import compared_strata as say

_HEAVY_SHARE, _HEAVY_ITEMS = 0.25, 1.5  # of the expected variance; and times the weight of the usual item


def weights_for(items: Mapping[str, int], plan: Plan | None, given: Any) -> tuple[dict[str, float], str]:
    """For the strata with these counts of items, adding up to 1; and which input they are from."""
    if len(items) > MAX_STRATA:
        raise InputError(say.too_many(len(items), MAX_STRATA))
    weights: Mapping[str, float]
    if given is not None:
        weights, source = check_weights("weights", given), "weights"
    elif plan is not None and plan.strata:
        weights, source = weights_of(study_of(plan)), "plan"
    else:
        weights, source = items, "items"
    matched: dict[str, float] = {}
    for name, weight in weights.items():
        stratum = find_stratum(name, list(items), source)
        if stratum in matched:
            raise InputError(say.weighted_twice(stratum))
        matched[stratum] = weight
    if left_out := [name for name in items if name not in matched]:
        raise InputError(say.unweighted(source, left_out))
    total = sum(matched.values())
    return {name: matched[name] / total for name in items}, source


def are_heavy(weights: Sequence[float], clusters: Sequence[int]) -> list[bool]:
    """For each stratum, whether it is weighted up so far that much of the error is its own."""
    each = np.array(weights) / clusters
    is_heavy = (each * weights >= _HEAVY_SHARE * (each @ weights)) & (each * sum(clusters) >= _HEAVY_ITEMS)
    return list(map(bool, is_heavy))


def find_stratum(wanted: Any, strata: Sequence[str], role: str) -> str:
    """Letter case may differ, where that leaves no doubt."""
    text = str(wanted).strip()
    matches = [text] if text in strata else [name for name in strata if name.casefold() == text.casefold()]
    if len(matches) != 1:
        raise InputError(say.unknown_stratum(role, text, strata))
    return matches[0]


def fresh_among(strata: Sequence[str], given: Any) -> str | None:
    """As given, or else the one that is called so."""
    if given is None:
        return next((name for name in strata if name.casefold() == "fresh" and len(strata) > 1), None)
    fresh = find_stratum(given, strata, "fresh")
    if len(strata) == 1:
        raise InputError(say.nothing_but_fresh(fresh))
    return fresh
