"""What one look decides, from the scores so far and the looks before it."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import replace

from .._catalog import taken_by
from .._engine import sequential
from .._engine.decision import Decision, Sample
from .._engine.elementwise import round_up
from .._engine.model import signal_kept
from .._inputs.pilot import Pilot
from .._planning.solving import attempt
from .._study.batches import Taken, schedule_of
from .._study.guide import USUAL
from .._study.study import Study

_AS_ASKED = 0.95  # of the items that were asked for. A smaller batch is an extra look, not a planned one


def rule_of(study: Study) -> str:
    names = [name for name in (*taken_by("compare"), "gap", "looks") if name not in ("title", "test")]
    values = {name: getattr(study, name) for name in names if study.changed(name)}
    values["test"] = study.given.get("test", "auto")
    return f"{zlib.crc32(json.dumps(values, sort_keys=True).encode()):08x}"


def most_items(study: Study, seen: Pilot, test: str) -> int | None:
    """The plan's size again, with the scores so far as its pilot. Who leads does not change it."""
    kept = signal_kept(study.label_error, study.grader_error)
    inputs = {
        name: getattr(study, name)
        for name in ("goal", "alpha", "sides", "target_power", "looks", "assurance")
    }
    inputs |= {"gap": study.known_gap * kept, "margin": study.margin and study.margin * kept, "test": test}
    if seen.accuracy is not None:  # it would only limit the gap, and by a score that is not blind
        seen = replace(seen, accuracy=0.5, intervals=seen.intervals | {"accuracy": (0.0, 1.0)})
    found = attempt("items", inputs | {"pilot": seen, "runs": round(seen.runs)}, USUAL)
    return None if found is None else int(found.design.items)


def judged(study: Study, taken: Sequence[Taken], sample: Sample, decision: Decision, seen: Pilot) -> Taken:
    """`seen` holds the estimates from all the scores so far."""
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
    return Taken(items, z, success, futility, action, reading, most, following, left, *names, rule_of(study))
