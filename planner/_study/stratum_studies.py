"""A study with strata, taken apart into a study of each."""

from dataclasses import replace

import numpy as np
from scipy import special

from .._catalog.estimates import Estimates
from .._engine.allocation import levelled
from .._engine.elementwise import Floats, Real, anywhere, maximum, side_by_side, where
from .caution import history_value, pilot_values
from .strata import gap_room, in_pilot, own_values, weights_of
from .study import Study, at_any_size


def _gaps(study: Study, weights: Floats) -> list[Real]:
    """The same in each, but that a stratum with too little room leaves the rest to the others."""
    gap = study.known_gap
    rooms = [where(gap < 0, *gap_room(study, own)) for own in own_values(study).values()]
    if not any(anywhere(room < abs(gap)) for room in rooms):
        return [gap] * len(rooms)
    sizes = levelled(-abs(gap), weights, -weights * side_by_side(rooms)) / -weights
    return [np.sign(gap) * each for each in np.moveaxis(sizes, -1, 0)]


@at_any_size
def strata_of(study: Study) -> list[Study]:
    """Each has the whole study's design, and serves only to describe the systems in that stratum."""
    weights, owns = np.array(list(weights_of(study).values())), own_values(study)
    shared = {name: value for name, value in study.given.items() if name != "strata"}
    whole = study.but(strata=None, scheme="plain")
    parts = [
        whole.but(given=shared | own, gap=gap, **own)
        for own, gap in zip(owns.values(), _gaps(study, weights), strict=True)
    ]
    if study.pilot is not None:
        return _measured(parts, study, study.pilot)
    return _pinned(parts, weights) if "discordance" in study.guide.pinned else parts


def _measured(parts: list[Study], study: Study, pilot: Estimates) -> list[Study]:
    """Each stratum has its own variance. Its ICC and run noise are the whole pilot's, which are surer."""
    overall, weights, assurance = pilot_values(study, pilot), weights_of(study), study.assurance
    if not pilot.is_history:  # the strata's errors partly cancel, so each needs less caution than their sum
        errors = [
            weights[name] / pilot.strata.get(in_pilot(study, name), pilot).items ** 0.5 for name in weights
        ]
        # Allocating by noisy variances costs some of that gain. The root was set by simulating pilots.
        left = np.linalg.norm(errors) / sum(errors)
        assurance = special.ndtr(special.ndtri(assurance) * left**0.5)

    def values(name: str, part: Study) -> dict[str, Real]:
        found = overall
        if (measured := pilot.strata.get(in_pilot(study, name))) is not None:
            own = part.but(pilot=measured, clustered=False, repeats=False, assurance=assurance)
            found = overall | pilot_values(own, measured)
            if measured.is_history and not study.graded:
                # Systems that are close overall can be far apart in a stratum, and the next pair may be too.
                least = history_value(own, measured, "variance") + part.known_gap**2
                found["discordance"] = maximum(found["discordance"], least)
        if study.graded or study.stratum_gap is None:
            return found
        # One discordance serves both gaps, and is at least the larger.
        return found | {
            "discordance": maximum(found["discordance"], maximum(study.stratum_gap, abs(part.known_gap)))
        }

    return [
        part.but(pilot=None, guide=replace(part.guide, pinned={**part.guide.pinned, **values(name, part)}))
        for name, part in zip(weights, parts, strict=True)
    ]


def _pinned(parts: list[Study], weights: Floats) -> list[Study]:
    """A plan file keeps the mean of the assumed discordances. Each is as far toward independence."""

    def ends(part: Study) -> tuple[Real, Real]:
        if part.discordance is not None:
            return part.discordance, part.discordance
        gap = part.known_gap
        accuracy = 0.5 - gap / 2 if part.accuracy is None else part.accuracy
        return abs(gap), 2 * accuracy * (1 - accuracy - gap) + gap

    spans, guide = [ends(part) for part in parts], parts[0].guide
    least, most = (side_by_side(list(end)) @ weights for end in zip(*spans, strict=True))
    way = (guide.pinned["discordance"] - least) / maximum(most - least, 1e-12)
    return [
        part.but(guide=replace(guide, pinned={**guide.pinned, "discordance": low + way * (high - low)}))
        for part, (low, high) in zip(parts, spans, strict=True)
    ]
