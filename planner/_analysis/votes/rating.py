"""From a file of votes to ratings, tested pairs and what more votes would do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from ..._catalog import INPUTS
from ..._catalog.thresholds import FEW_CLUSTERS, FEW_VOTES
from ..._engine.elementwise import Floats
from ..._engine.estimators import of_gap
from ..._engine.significance import Means
from ..._errors import InputError
from ..._reading import Results, notes_of, votes_of
from ..._wording import comparisons
from ..._wording import votes as say
from ..._wording.finding import Finding
from .. import pairing
from ..analysis import Analysis
from ..gaps import Observed
from ..judging import Judged, Seen, judge_family
from ..measuring import Pair
from ..rows import SystemResult
from ..settling import MAX_SYSTEMS, settle
from .fitting import Fit, Votes, fit
from .links import check_links
from .separating import Separation, votes_to_separate

AVERAGE, PER_LOG_ODDS = 1000.0, 400 / float(np.log(10))  # Elo's scale
_USED = ("alpha", "target_power", "title")
_MISFIT = 0.001  # the chance of saying that votes go in circles where they do not


class Rated(NamedTuple):
    analysis: Analysis  # with all the notes
    judged: Judged
    models: tuple[SystemResult, ...]  # `items` counts a system's votes
    separations: tuple[Separation, ...]
    sizes: Floats  # of the clusters


def rate(results: Results, baseline: Any, candidate: Any, keywords: Mapping[str, Any]) -> Rated:
    """Every vote counts, also when only one pair is asked about."""
    _refuse_unused(keywords)
    if len(names := results.models) > MAX_SYSTEMS:
        raise InputError(comparisons.too_many_systems(len(names), MAX_SYSTEMS))
    settled = settle(results, None, baseline, candidate, {name: keywords.get(name) for name in _USED})
    votes = _numbered(votes_of(results), len(names))
    check_links(votes, names)
    found = fit(votes)
    analysis = replace(
        settled,
        decision=settled.decision._replace(test="t"),
        estimator=of_gap(graded=True, paired=True),
        notes=(*notes_of(results), *_cautions(votes, found, names)),
    )
    place, ratings = {name: row for row, name in enumerate(names)}, AVERAGE + PER_LOG_ODDS * found.strength
    systems = pairing.systems_of(results, analysis.systems)
    ranked = sorted(systems, key=lambda system: -ratings[place[system.name]].round(6))
    (judged,) = judge_family([Seen(ranked, _observed(votes, found, place, analysis.systems), {})], analysis)
    reach = -special.stdtrit(found.freedom(), analysis.score_alpha / 2) * PER_LOG_ODDS * found.errors()
    ends, tiers = np.array([ratings, ratings - reach, ratings + reach]).T.tolist(), judged.tiers()
    models = tuple(
        SystemResult(system.name, system.item.size, 1, rating, low, high, tiers[system.name])
        for system in ranked
        for rating, low, high in [ends[place[system.name]]]
    )
    separations = _separations(votes, found, place, judged, analysis)
    return Rated(analysis, judged, models, separations, np.bincount(votes.cluster).astype(float))


def _refuse_unused(keywords: Mapping[str, Any]) -> None:
    """A value that asks for just what votes get anyway is let through."""
    usual = {name: spec.default for name, spec in INPUTS.items() if name != "models"} | {"measure": "mean"}
    if unused := [
        name
        for name, value in keywords.items()
        if name not in _USED and value is not None and value != usual.get(name)
    ]:
        raise InputError(say.not_for_votes(unused))


def _numbered(table: pd.DataFrame | None, systems: int) -> Votes:
    assert table is not None
    first, second = (np.asarray(table[side].cat.codes, np.int64) for side in ("model_a", "model_b"))
    return Votes(first, second, table["share"].to_numpy(float), pd.factorize(table["cluster"])[0], systems)


def _observed(
    votes: Votes, found: Fit, place: Mapping[str, int], systems: Sequence[str]
) -> dict[Pair, Observed]:
    """A pair's `items` are the votes between the two, which may be none."""
    points, freedom = votes.points(), found.gap_freedom()
    gaps = (found.strength - found.strength[:, None]).round(12)
    tables = np.array([PER_LOG_ODDS * gaps, PER_LOG_ODDS * found.gap_errors(), freedom, points + points.T])
    seen = {}
    for first, second in combinations(systems, 2):
        gap, error, degrees, games = tables[:, place[first], place[second]].tolist()
        means = Means(gap, error, degrees, games, graded=True)
        seen[first, second] = Observed(means, means, round(games), [])
    return seen


def _separations(
    votes: Votes, found: Fit, place: Mapping[str, int], judged: Judged, analysis: Analysis
) -> tuple[Separation, ...]:
    close = [pair for pair in pairwise(each.name for each in judged.ranked) if pair not in judged.ahead]
    # Holm's level, for the next pair to be told apart.
    tail = analysis.decision.tail / max(len(judged.seen) - len(judged.ahead), 1)
    rows = [(place[ahead], place[behind]) for ahead, behind in close]
    counts = votes_to_separate(votes, found, rows, tail, analysis.target_power)
    gaps = [
        round(PER_LOG_ODDS * float(found.strength[one] - found.strength[other]), 9) for one, other in rows
    ]
    return tuple(
        Separation(*pair, abs(gap), *each) for pair, gap, each in zip(close, gaps, counts, strict=True)
    )


def _cautions(votes: Votes, found: Fit, names: Sequence[str]) -> Iterator[Finding]:
    points = votes.points()
    games, wins = points + points.T, points - votes.ties() / 2
    for is_top, counts in (True, wins.sum(axis=0)), (False, wins.sum(axis=1)):
        if never := [name for name, count in zip(names, counts, strict=True) if count == 0]:
            yield say.rests_on_ties(never, is_top)
    if few := [name for name, count in zip(names, games.sum(axis=1), strict=True) if count < FEW_VOTES]:
        yield say.few_votes(few, FEW_VOTES)
    if found.worth.min() < FEW_CLUSTERS:
        is_few = votes.clusters < FEW_CLUSTERS
        yield comparisons.few_clusters(votes.clusters) if is_few else say.few_vote_clusters(found.worth.min())
    if (pair := _misfit(votes, found)) is not None:
        expected = float(special.expit(found.strength[pair[0]] - found.strength[pair[1]]))
        yield say.goes_in_circles(names[pair[0]], names[pair[1]], float(points[pair] / games[pair]), expected)


def _misfit(votes: Votes, found: Fit) -> tuple[int, int] | None:
    """The system and its rival whose votes the ratings fit worst, if that is more than chance."""
    size, sign = votes.systems, np.sign(votes.second - votes.first)
    pair = np.minimum(votes.first, votes.second) * size + np.maximum(votes.first, votes.second)
    chance = special.expit(found.strength[votes.first] - found.strength[votes.second])
    excess = sign * (votes.share - chance)
    place, cells = pd.factorize(votes.cluster * size**2 + pair)
    squares = np.bincount(cells % size**2, np.bincount(place, excess) ** 2)
    z = np.bincount(pair, excess) / np.sqrt(
        np.maximum(squares, np.bincount(pair, chance * (1 - chance))) + 1e-300
    )
    worst = int(np.abs(z).argmax())
    if abs(z[worst]) < -special.ndtri(_MISFIT / size / (size - 1)):
        return None
    first, second = divmod(worst, size)
    return (first, second) if z[worst] > 0 else (second, first)
