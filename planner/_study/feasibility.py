"""Values that cannot hold together, such as a gap of 10 points on top of 95% accuracy."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from .._catalog import GROUPED, INPUTS
from .._catalog.declaration import MAX_ITEMS, SMALLEST
from .._engine.elementwise import Real, maximum, round_up
from .._errors import InputError
from .._wording import bounds, conflicts, judges, looks, strata
from .._wording.finding import Finding
from .allocation import fewest_clusters, least_in_stratum, unit_costs
from .batches import LEAST_IN_BATCH, has_looks
from .bounds import BOUNDED, ROUNDING, feasible_range, gap_range, rooms, weighted_room, working_accuracy
from .strata import gap_room, having, own_values
from .stratum_studies import strata_of
from .study import Study

_LEAST_TARGET, _MOST_ALPHA = 0.5, 0.2  # with looks


class Fault(NamedTuple):
    present: Real
    cause: str  # as `conflicts.impossible` takes it, for a table's footnote
    explain: Callable[[], Finding]  # for a single question


def require_feasible(study: Study) -> None:
    for fault in faults(study):
        if fault.present:
            raise InputError(fault.explain())


def faults(study: Study) -> Iterator[Fault]:
    """Every check in order. Each may rely on those before it having passed."""
    if study.items is not None and study.clusters is not None:
        yield from _design_faults(study.items, study.clusters, study.cluster_size)
    if not study.of_one_score:
        yield from _decision_faults(study)
    if has_looks(study):
        yield from _look_faults(study)
    if study.has_bound:
        yield _bound_fault(study)
    if (
        study.judged is not None
        and (items := study.clusters if study.items is None else study.items) is not None
    ):
        judged = study.judged
        yield Fault(items > judged, "judged", lambda: judges.more_labels_than_judged(items, judged))
    if study.gap is None:
        low, high = gap_range(study)
        yield Fault(high <= maximum(low - ROUNDING, SMALLEST), "any gap", lambda: _no_gap(study))
    else:
        for name, room in rooms(study):
            yield Fault(room < -ROUNDING, name, partial(_explain, study, name))
    if study.strata is not None:
        yield from _strata_faults(study)


def _bound_fault(study: Study) -> Fault:
    name, accuracy = "above" if study.below is None else "below", working_accuracy(study)
    limit = getattr(study, name)
    wrong_side = accuracy <= limit if name == "above" else accuracy >= limit
    return Fault(wrong_side, "bound", lambda: bounds.wrong_side(name, limit, accuracy))


def _strata_faults(study: Study) -> Iterator[Fault]:
    owns, least = own_values(study), least_in_stratum(study)
    if (count := study.items if study.clusters is None else study.clusters) is not None:
        too_few = count < fewest_clusters(study)
        yield Fault(
            too_few, "few for strata", lambda: strata.too_few(count, len(owns), least, study.clustered)
        )
    if having(study, "cost_per_item"):
        costs = unit_costs(study, 1.0)
        free = list(owns)[int(costs.argmin()) % len(owns)]
        yield Fault(
            (costs.min(axis=-1) == 0) & (costs.max(axis=-1) > 0), "free", partial(strata.no_price, free)
        )
    parts = strata_of(study.but(gap=0.0 if study.gap is None else study.gap, pilot=None))
    for (stratum, own), part in zip(owns.items(), parts, strict=True):
        if own.keys() & {"accuracy", "discordance"}:
            for name, room in rooms(part.but(flip_rate=None)):
                yield Fault(room < -ROUNDING, name, partial(_explain_in, stratum, part, name))
        if (size := study.stratum_gap) is not None:
            most = maximum(*gap_room(study, own))
            yield Fault(
                size > most + ROUNDING, "stratum_gap", partial(strata.no_room_alone, stratum, size, most)
            )


def _explain_in(stratum: str, part: Study, name: str) -> Finding:
    return strata.in_stratum(stratum, _explain(part, name))


def _design_faults(items: int, clusters: int, size: Real) -> Iterator[Fault]:
    yield Fault(items > MAX_ITEMS, "limit", lambda: conflicts.too_many_items(items))
    yield Fault(
        clusters > items, "empty clusters", lambda: conflicts.more_clusters_than_items(items, clusters)
    )
    yield Fault(clusters < 2, "one cluster", lambda: conflicts.one_cluster(items, size))
    if size is not None:
        product = round_up(clusters * size)
        yield Fault(
            (round_up(items / size) != clusters) & (product != items),
            "sizes",
            lambda: conflicts.sizes_disagree(items, clusters, size, product),
        )


def _decision_faults(study: Study) -> Iterator[Fault]:
    gap, margin, decision, target = study.gap, study.margin, study.decision, study.target_power
    yield Fault(target <= decision.luck, "target", lambda: conflicts.target_is_luck(target, decision.luck))
    if gap is None:
        return
    if margin is not None:
        yield Fault(
            decision._replace(margin=margin).nearest(study.better * gap) <= margin * ROUNDING,
            "margin",
            lambda: conflicts.gap_outside_margin(
                gap, margin, study.goal, study.graded, study.lower_is_better
            ),
        )
        return
    yield Fault(abs(gap) < SMALLEST, "zero gap", lambda: conflicts.gap_is_zero(gap))
    if decision.only_ranks:
        yield Fault(study.better * gap < 0, "lead", lambda: conflicts.lead_is_negative(gap, study.graded))


def _look_faults(study: Study) -> Iterator[Fault]:
    several = study.looks > 1
    yield Fault(several & (study.models > 2), "looks", looks.with_many_models)
    lax = (study.target_power < _LEAST_TARGET) | (study.alpha > _MOST_ALPHA)
    yield Fault(several & lax, "looks", lambda: looks.too_lax(_LEAST_TARGET, _MOST_ALPHA))
    if (count := study.items if study.clusters is None else study.clusters) is not None:
        too_few = count < LEAST_IN_BATCH * study.looks
        yield Fault(too_few, "looks", lambda: looks.too_many(study.looks, count, study.clustered))


def _beside(study: Study, names: Iterable[str]) -> dict[str, Any]:
    """Those of the inputs that have a value, and bear on this study."""
    values = {name: getattr(study, name) for name in names if name != "icc" or study.clustered}
    return {name: value for name, value in values.items() if value is not None}


def _bounding() -> list[str]:
    """The inputs that bound one another."""
    return [name for name in GROUPED if name in (*BOUNDED, "icc") or INPUTS[name].sets_scale]


def _explain(study: Study, name: str) -> Finding:
    if name == "pilot":
        return conflicts.pilot_leaves_no_room(study.known_gap, study.estimate("accuracy"))
    if name == "strata":
        return strata.no_room(study.known_gap, weighted_room(study)[study.known_gap > 0])
    if name == "accuracy":
        return conflicts.accuracy_leaves_no_room(study.known_gap, study.given[name])
    others = ["gap"] * (not (study.graded or study.of_one_score))
    others += ["accuracy"] if name == "discordance" else [each for each in _bounding() if each != name]
    low, high = feasible_range(study, name)
    return conflicts.outside_feasible_range(
        name, getattr(study, name), low, high, _beside(study, others), study.graded
    )


def _no_gap(study: Study) -> Finding:
    name, _ = min(rooms(study.but(gap=2 * ROUNDING * study.better)), key=lambda room: room[1])
    if study.graded:  # then the gap has no bearing on it
        return _explain(study, name)
    return conflicts.no_gap_fits(name, _beside(study, _bounding()), study.graded)
