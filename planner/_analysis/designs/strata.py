"""Strata: a weighted mean of each one's own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ..._catalog.declaration import Scheme
from ..._engine.decision import Decision
from ..._engine.elementwise import Ints
from ..._engine.partial import scaled
from ..._engine.significance import Means, jackknife
from ..._engine.strata import weighted
from ..._errors import InputError
from ..._planning.plan import Plan, study_of
from ..._reading import item_labels_of
from ..._study.strata import weights_of
from ..._wording import compared_strata as say
from ..._wording.decisions import Growth
from ..._wording.finding import Finding
from .. import measuring, pairing, resizing
from ..all_pairs import apart, gaps_of_all, table_of
from ..analysis import Analysis
from ..gaps import Observed, interval_around, measure_gap
from ..judging import Seen, judge_family, seen_in
from ..measuring import Pair
from ..pairing import System
from ..resolution import resolution_of
from .account import Account, Outcome
from .base import Design
from .strata_account import Stratum, account_of_strata
from .weights import are_heavy, fresh_among, weights_for


@dataclass(frozen=True, eq=False)
class Strata(Design):
    stratum: Ints  # each item's place among the weights
    weights: dict[str, float]
    source: str  # of the weights: "weights", "plan" or "items"
    fresh: str | None

    @property
    def scheme(self) -> Scheme:
        return "strata" if len(self._counting) > 1 else "one stratum"

    @property
    def _counting(self) -> dict[int, float]:
        return {place: weight for place, weight in enumerate(self.weights.values()) if weight}

    def _within(self, system: System, *places: int) -> System:
        is_held = np.zeros(len(self.weights), bool)
        is_held[list(places)] = True
        return system.at(np.flatnonzero(is_held[self.stratum[system.item]]))

    def departures(self, plan: Plan) -> Iterator[Finding]:
        if not plan.strata:
            return
        planned = {name.casefold(): weight for name, weight in weights_of(study_of(plan)).items()}
        if any(
            abs(planned.get(name.casefold(), 0.0) - weight) > 1e-4 for name, weight in self.weights.items()
        ):
            yield say.other_weights()
        found = dict(zip(map(str.casefold, self.weights), np.bincount(self.stratum).tolist(), strict=False))
        if short := {
            name: (count, found.get(name.casefold(), 0))
            for name, count in (plan.allocation or {}).items()
            if found.get(name.casefold(), 0) < count
        }:
            yield say.fewer_than_planned(short)

    def score(self, system: System) -> float:
        places = self.stratum[system.item]
        sums, counts = np.bincount(places, system.mean), np.bincount(places)
        return float(sum(weight * sums[place] / counts[place] for place, weight in self._counting.items()))

    def score_interval(self, system: System, tail: float) -> tuple[float, float] | tuple[None, None]:
        system, graded = self._within(system, *self._counting), self.measured.results.graded
        if self.scheme != "strata":
            return super().score_interval(system, tail)
        score = self._weighted([system], lambda each: jackknife(pairing.scores_of(each), graded))
        clusters = self._clusters(system)
        units = 1 / sum(
            weight**2 / count for weight, count in zip(self._counting.values(), clusters, strict=True)
        )
        low, high = interval_around(score, units, tail)
        return float(low), float(high)

    def observe_pairs(self, systems: list[System], analysis: Analysis) -> measuring.Found:
        systems = [self._within(system, *self._counting) for system in systems]
        plain, notes = super().observe_pairs(systems, analysis)
        if self.scheme != "strata":
            return plain, notes
        estimator, by_name = analysis.estimator, {system.name: system for system in systems}
        known, seen = self._together(systems, analysis) if estimator.paired else {}, {}
        for pair, observed in plain.items():
            if (means := known.get(pair)) is None:
                both = [by_name[name] for name in pair]
                both = list(pairing.shared_items(both[0], both[1])[:2]) if estimator.paired else both
                if empty := self._empty(both[0]):
                    notes[pair] = say.nothing_shared(pair, empty[0])
                    continue
                means = self._weighted(
                    both, lambda *each: measure_gap(each[0], each[1], estimator, Decision()).means
                )
            seen[pair] = observed.under(means.mirrored() if analysis.direction.lower_is_better else means)
        return seen, notes

    def check_filled(self, system: System) -> None:
        """Raises InputError if a stratum has too little of this system to bear its weight."""
        if empty := self._empty(system):
            raise InputError(say.empty_stratum(system.name, empty[0], self.weights[empty[0]]))
        names, clusters = [name for name, weight in self.weights.items() if weight], self._clusters(system)
        for name, count, is_heavy in zip(
            names, clusters, are_heavy(list(self._counting.values()), clusters), strict=True
        ):
            if is_heavy and count < 2:
                raise InputError(say.too_tiny(name, self.weights[name], self.results.clustered))

    def _clusters(self, system: System) -> list[int]:
        """In each stratum that counts."""
        place = np.full(system.cluster.max() + 1, -1)
        place[system.cluster] = self.stratum[system.item]
        counts = np.bincount(place[place >= 0], minlength=len(self.weights))
        return [int(counts[each]) for each in self._counting]

    def _empty(self, system: System) -> list[str]:
        """Those that count, and in which it has no item."""
        counts = np.bincount(self.stratum[system.item], minlength=len(self.weights))
        return [
            name
            for (name, weight), count in zip(self.weights.items(), counts, strict=True)
            if weight and not count
        ]

    def _weighted(self, systems: list[System], means_of: Callable[..., Means]) -> Means:
        """Of one system's score, or of the gap between two."""
        groups = [[self._within(system, place) for system in systems] for place in self._counting]
        is_lone = [min(map(pairing.cluster_count, group)) < 2 for group in groups]
        parts = [
            _borrowed(means_of(*systems), systems, group, sum(is_lone)) if lone else means_of(*group)
            for group, lone in zip(groups, is_lone, strict=True)
        ]
        return weighted(parts, list(self._counting.values()))

    def _together(self, systems: list[System], analysis: Analysis) -> dict[Pair, Means]:
        names, scores, item, cluster = table_of(systems, analysis.graded)
        places = self.stratum[item]
        columns = [np.flatnonzero(places == place) for place in self._counting]
        if len(names) < 3 or any(np.unique(cluster[each]).size < 2 for each in columns):
            return {}
        parts = [gaps_of_all(scores[:, each], cluster[each], analysis.graded) for each in columns]
        means = apart(weighted([part.means for part in parts], list(self._counting.values())))
        comparable = np.all(np.broadcast_arrays(*(part.comparable for part in parts)), axis=0)
        reliable = (np.any([part.reliable for part in parts], axis=0) & comparable).tolist()
        pairs = combinations(names, 2)
        return {
            pair: each for pair, each, is_reliable in zip(pairs, means, reliable, strict=True) if is_reliable
        }

    def more(
        self,
        pair: tuple[System, System],
        observed: Observed,
        gain: float,
        decision: Decision,
        analysis: Analysis,
    ) -> Growth | None:
        if self.scheme != "strata":
            first, second = (self._within(system, *self._counting) for system in pair)
            return super().more((first, second), observed, gain, decision, analysis)
        count = resizing.more_alike(observed, gain, decision, analysis)
        return Growth(count, how=say.SAME_MIX) if count else None

    def by_stratum(self, systems: list[System], analysis: Analysis) -> list[Stratum]:
        """Each by itself, with all their claims in one Holm family."""
        systems = sorted(systems, key=lambda system: analysis.systems.index(system.name))
        plain = self.plainly(analysis, systems, analysis.graded) if len(self.weights) > 1 else analysis
        groups: list[Seen] = []
        for place in range(len(self.weights)):
            present = [own for system in systems if (own := self._within(system, place)).item.size]
            groups.append(seen_in(present, plain) if present else Seen([], {}, {}))
        family = judge_family(groups, plain)
        count = sum(len(judged.pairs) for judged in family)
        return [
            Stratum(
                name,
                weight,
                judged,
                plain,
                resolution_of(self.results, judged.ranked, list(judged.tested.values()), plain, count)
                if judged.pairs
                else None,
            )
            for (name, weight), judged in zip(self.weights.items(), family, strict=True)
            if judged.ranked
        ]

    def account(self, outcome: Outcome, analysis: Analysis) -> Account:
        strata, as_fails = self.by_stratum(outcome.judged.ranked, analysis), outcome.missing.as_fails
        filled = self.by_stratum(as_fails.ranked, analysis) if as_fails else []
        return account_of_strata(strata, filled, self.source, self.fresh, outcome, analysis)


def _borrowed(whole: Means, systems: list[System], lone: list[System], lonely: int) -> Means:
    """A stratum of one cluster shows no variance of its own, so it takes that of the whole set's clusters."""
    clusters = min(map(pairing.cluster_count, systems))
    gap = lone[-1].mean.mean(axis=-1) - (lone[0].mean.mean(axis=-1) if len(lone) > 1 else 0.0)
    spread = whole.spread and scaled(whole.spread, 1 / clusters, clusters)._replace(clusters=1)
    return Means(
        gap, whole.error * clusters**0.5, whole.freedom / lonely, lone[0].item.size, whole.graded, spread
    )


def strata_design(plain: Design, names: Sequence[str], plan: Plan | None, weights: Any, fresh: Any) -> Strata:
    labels, systems = item_labels_of(plain.results, "stratum"), plain.systems(names)
    assert labels is not None
    stratum, strata = labels.codes.astype(np.int64), [str(name) for name in labels.categories]
    in_play = np.zeros(stratum.size, bool)
    for system in systems:
        in_play[system.item] = True
    items = dict(zip(strata, np.bincount(stratum[in_play], minlength=len(strata)).tolist(), strict=True))
    design = Strata(
        plain.results, plain.measured, stratum, *weights_for(items, plan, weights), fresh_among(strata, fresh)
    )
    for system in systems:
        design.check_filled(system)
    return design
