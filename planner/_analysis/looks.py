"""After each batch: stop, or label how many more."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np

from .._catalog.thresholds import SKEW_MATTERS_BELOW
from .._errors import InputError
from .._planning.plan import Plan, study_of, taken_in, with_looks_taken
from .._reading import Results, notes_of, votes_of
from .._study.batches import Taken, at_bound, has_looks
from .._study.study import Study
from .._wording import comparisons, decisions
from .._wording import looks as say
from .._wording.finding import Finding, verbatim
from .._wording.verdict import Verdict, verdict_at
from . import fingerprints, pairing
from .analysis import Analysis
from .gaps import gap_interval, observe
from .look_rule import judged, rule_of
from .measures.strays import strays_of, with_strays
from .missing import missing_in, unscored_in
from .oddities import odd_scores
from .pairing import System
from .pilots.pair_estimates import pilot_of
from .settling import direction_to_repeat, settle

# The skewness of the mean difference, past which tests/benchmarks/batches.py finds the error rates off.
_LOPSIDED = 0.2
_ABOUT_A_FIXED_TEST = (comparisons.fewer_items, comparisons.fewer_clusters, comparisons.baseline_guessed)


@dataclass(frozen=True, repr=False)
class Look:
    """What to do after a batch. `str(look)` says it in words.

    action: "continue" or "stop".
    reading: "better", "worse" or "no-worse" if that is shown of the candidate, and otherwise "inconclusive".
    items: the total to have by the next look; after a stop, those labelled.
    plan: the plan with this look recorded. Pass it to the next call, or save it.
    low, high: an interval on `gap` that holds at every look at once.

    Where missing scores could decide it, no look is taken: `action` is "continue", `plan` and `number` stay
    as they were, and `items` is how many there will be once the failed runs are made again.
    """

    action: str
    reading: str
    items: int
    number: int
    labelled: int
    most_items: int
    gap: float
    low: float | None
    high: float | None
    z: float
    success_z: float
    futility_z: float
    baseline: str
    candidate: str
    notes: tuple[str, ...]
    plan: Plan
    _verdict: Verdict = field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, as `planner next --json` prints it."""
        data = {each.name: getattr(self, each.name) for each in fields(self) if each.name != "_verdict"}
        return data | {
            "text": str(self._verdict.headline),
            "notes": list(self.notes),
            "plan": self.plan.to_dict(),
        }

    def __str__(self) -> str:
        return self._verdict.text()

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return self._verdict.html()


def next_batch(
    results: Results,
    plan: Plan,
    baseline: str | None = None,
    *,
    candidate: str | None = None,
    lower_is_better: bool | None = None,
) -> Look:
    """Take a look at all the results so far, under a plan with `looks`. It writes no file.

    After the first look the plan knows the two systems, and their names may be left out.
    """
    look, analysis = look_at(results, plan, baseline, candidate, lower_is_better)
    systems = analysis.design.systems(analysis.systems)
    if not plan.looks_taken and lower_is_better is None and (oddity := odd_scores(systems, analysis)):
        raise InputError(oddity)
    # Under a margin, "worse" claims no success, and a gate fails on the scored runs alone too.
    if look.reading == "inconclusive" or (look.reading == "worse" and analysis.decision.has_margin):
        return look
    shares, as_fails = missing_in(
        systems, replace(analysis, decision=at_bound(analysis.decision, look.success_z))
    )
    if as_fails is None or as_fails.pairs[0].reading == look.reading:
        return look
    measured = analysis.design.measured
    verdict = replace(
        verdict_at(look),
        headline=say.run_again(with_strays(shares, strays_of(measured, analysis.systems)), measured.fail),
        meaning=say.not_recorded(look.reading, look.candidate, look.baseline),
        details=(),
    )
    return replace(
        look,
        action="continue",
        reading="inconclusive",
        items=as_fails.pairs[0].items,
        number=len(plan.looks_taken),
        plan=plan,
        _verdict=verdict,
    )


def look_at(
    results: Results, plan: Plan, baseline: str | None, candidate: str | None, lower_is_better: bool | None
) -> tuple[Look, Analysis]:
    """On the scored runs alone."""
    if votes_of(pairing.require_results(results)) is not None:
        raise InputError(comparisons.not_of_votes("next"))
    if not isinstance(plan, Plan) or not has_looks(study_of(plan)):
        raise InputError(say.needs_looks())
    study, taken = study_of(plan), taken_in(plan)
    analysis, guessed = _analysis(results, plan, baseline, candidate, lower_is_better)
    systems = analysis.design.systems(analysis.systems)
    observed, left_out = observe(systems[0], systems[1], analysis)
    if observed is None:
        raise InputError(comparisons.nothing_comparable(left_out or verbatim("")))
    first, second, _ = pairing.shared_items(*systems)
    direction = analysis.direction
    ids = pairing.item_names(results, first.item)

    notes = [*notes_of(results), *guessed, *filter(None, [left_out])]
    notes += [note for note in analysis.notes if note.sentence not in _ABOUT_A_FIXED_TEST]
    if taken and _is_repeat(study, taken, ids, first, second):
        notes.append(say.nothing_new())
    else:
        notes += [say.went_on()] * bool(taken and taken[-1].action == "stop")
        look = judged(
            study,
            taken,
            observed.sample,
            analysis.decision,
            pilot_of(first, second, results.graded),
            direction.lower_is_better,
        )
        earlier = (each._replace(fingerprint="") for each in taken)
        # While the eval goes on, failed runs may be made again, so their items are not held to their scores.
        unscored = unscored_in(results, analysis.systems, "item") if look.action == "continue" else {}
        kept = np.flatnonzero(~np.isin(first.item, [item for (each,) in unscored.values() for item in each]))
        mark = fingerprints.fingerprint([ids[row] for row in kept], first.at(kept), second.at(kept))
        taken = (*earlier, look._replace(fingerprint=mark))
    notes += [say.lopsided()] * (results.graded and is_lopsided(first, second))

    look, gap = taken[-1], direction.sign * float(observed.sample.gap)
    as_scored = observed.sample.mirrored() if direction.lower_is_better else observed.sample
    low, high = gap_interval(as_scored, at_bound(analysis.decision, look.success_z))
    early = look.reading != "inconclusive" and look.looks_left > 0
    seen = say.so_far_seen(len(taken), look.items, gap, low, high, results.graded, early)
    size = look.items / pairing.cluster_count(first)
    headline, *details = _findings(study, taken, size, results.graded)
    taken_as = (decisions.direction_taken(direction.lower_is_better, direction.source),) * (len(taken) == 1)
    return Look(
        action=look.action,
        reading=look.reading,
        items=look.next_items if look.action == "continue" else look.items,
        number=len(taken),
        labelled=look.items,
        most_items=look.most_items,
        gap=gap,
        low=low,
        high=high,
        z=look.z,
        success_z=look.success_z,
        futility_z=look.futility_z,
        baseline=look.baseline,
        candidate=look.candidate,
        notes=tuple(map(str, notes)),
        plan=with_looks_taken(plan, taken),
        _verdict=Verdict(plan.title, "answer", headline, seen, tuple(details), (), taken_as, tuple(notes)),
    ), analysis


def _analysis(
    results: Results, plan: Plan, baseline: str | None, candidate: str | None, lower_is_better: bool | None
) -> tuple[Analysis, list[Finding]]:
    """With a note if the baseline was guessed: giving up depends on it, even under a two-sided test."""
    named = pairing.named_pair(results, baseline, candidate)
    if taken := taken_in(plan):
        recorded = taken[-1].baseline, taken[-1].candidate
        if any(
            name not in (None, was) or was not in results.models
            for name, was in zip(named, recorded, strict=True)
        ):
            raise InputError(say.other_systems(*recorded))
        if lower_is_better not in (None, taken[-1].lower_is_better):
            raise InputError(say.rule_changed())
        named = recorded
        if lower_is_better is None:
            lower_is_better = direction_to_repeat(results, plan, taken[-1].lower_is_better)
    analysis = settle(results, plan, *named, {"lower_is_better": lower_is_better})
    if analysis.direction.in_doubt:
        raise InputError(decisions.which_way(analysis.direction.score, "When to stop"))
    if len(analysis.systems) != 2:
        raise InputError(say.needs_a_pair(results.models))
    guessed = named == (None, None) and not (plan.pilot and plan.pilot.baseline == analysis.systems[0])
    return analysis, [comparisons.baseline_guessed(analysis.systems[0])] * guessed


def _is_repeat(study: Study, taken: tuple[Taken, ...], ids: list[str], first: System, second: System) -> bool:
    """Whether these are the latest look's results. Raises InputError unless they are, or add to them."""
    last = taken[-1]
    if last.rule != rule_of(study):
        raise InputError(say.rule_changed())
    missing, changed = fingerprints.differences(last.fingerprint, ids, first, second)
    if missing or changed or len(ids) < last.items:
        raise InputError(say.results_differ(last.items, len(ids), missing, changed))
    if len(ids) > last.items and (last.reading != "inconclusive" or not last.looks_left):
        raise InputError(say.already_ended(len(taken), last.items))
    return len(ids) == last.items


def is_lopsided(first: System, second: System) -> bool:
    """Or too small to tell: the rare large differences may not have turned up yet."""
    sizes, sums = pairing.cluster_sums(first.cluster, pairing.differences(first, second))
    parts = sums - sizes * sums.sum() / sizes.sum()
    return sizes.size < SKEW_MATTERS_BELOW or bool(
        np.abs((parts**3).sum()) > _LOPSIDED * (parts**2).sum() ** 1.5
    )


def _findings(study: Study, taken: tuple[Taken, ...], cluster_size: float, graded: bool) -> Iterator[Finding]:
    look = taken[-1]
    if look.action == "continue":
        more = look.next_items - look.items
        clusters = round(more / cluster_size) if cluster_size > 1 else None
        yield say.go_on(more, look.next_items, clusters, look.looks_left == 1)
        yield say.corrected_size(
            look.most_items, taken[-2].most_items if len(taken) > 1 else study.design.items
        )
    elif look.reading == "inconclusive":
        yield say.not_there(
            look.candidate,
            look.baseline,
            study.better * study.known_gap,
            study.margin,
            graded,
            not look.looks_left,
        )
    else:
        yield say.shown(look.reading, look.candidate, look.baseline, study.margin, graded)
    yield say.against_bounds(look.z, look.success_z, look.futility_z, study.margin is not None)
