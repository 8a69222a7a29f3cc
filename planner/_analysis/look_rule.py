"""What one look decides, from the scores so far and the looks before it."""

import json
import zlib
from collections.abc import Sequence

from .._catalog import taken_by
from .._engine import sequential
from .._engine.decision import Decision, Sample
from .._engine.elementwise import round_up
from .._engine.model import signal_kept
from .._inputs.pilot import Pilot
from .._study.batches import Taken, schedule_of
from .._study.study import Study
from .resizing import items_by

_AS_ASKED = 0.95  # of the items that were asked for. A smaller batch is an extra look, not a planned one


def rule_of(study: Study) -> str:
    names = [
        name
        for name in (*taken_by("compare"), "gap", "looks")
        if name not in ("title", "test", "lower_is_better")
    ]
    values = {name: getattr(study, name) for name in names if study.changed(name)}
    values["direction"] = study.decision.direction
    values["test"] = study.given.get("test", "auto")
    return f"{zlib.crc32(json.dumps(values, sort_keys=True).encode()):08x}"


def most_items(study: Study, seen: Pilot, test: str) -> int | None:
    """The plan's size again, with the scores so far as its pilot."""
    kept = signal_kept(study.label_error, study.grader_error)
    inputs = {
        name: getattr(study, name)
        for name in ("goal", "alpha", "sides", "target_power", "looks", "assurance")
    }
    inputs |= {"gap": study.known_gap * kept, "margin": study.margin and study.margin * kept, "test": test}
    return items_by(seen, inputs)


def judged(
    study: Study,
    taken: Sequence[Taken],
    sample: Sample,
    decision: Decision,
    seen: Pilot,
    lower_is_better: bool = False,
) -> Taken:
    """In `sample` good news is positive. `seen` holds the estimates from all the scores so far."""
    items, size = seen.items, seen.items / seen.clusters
    before, left = (
        (taken[-1].most_items, taken[-1].looks_left) if taken else (study.design.items, study.looks)
    )
    asked = taken[-1].next_items if taken else study.design.items / study.looks
    left = max(left - (items >= _AS_ASKED * asked), 0)
    most = most_items(study, seen, decision.test) or before
    if left == 0 or most - items < size:
        most, left = items, 0

    earlier = [sequential.Bounds(look.items, look.success_z, look.futility_z) for look in taken]
    success = futility = sequential.success_bound(earlier, items, items / most, decision.level)
    if left:
        drift = schedule_of(study).drift / most**0.5
        futility = min(
            sequential.futility_bound(earlier, items, items / most, 1 - study.target_power, drift), success
        )

    forward = decision.has_margin or decision.direction > 0
    opposite = decision.about_a_difference()._replace(direction=-1 if forward else 1)
    z, reading = float(decision.z_toward(sample)), "inconclusive"
    if z >= success:
        reading = "no-worse" if decision.has_margin else "better" if forward else "worse"
    elif z < futility and opposite.z_toward(sample) >= success:
        reading = "worse" if forward else "better"
    following = items + round_up(round_up((most - items) / size / left) * size) if left else items
    action = "continue" if futility <= z < success else "stop"
    names = seen.baseline, seen.candidate
    return Taken(
        items,
        z,
        success,
        futility,
        action,
        reading,
        most,
        following,
        left,
        *names,
        lower_is_better,
        rule_of(study),
    )
