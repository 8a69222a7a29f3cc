"""How the answer depends on what was assumed, and how far an input can move before a yes becomes a no."""

from collections.abc import Iterator
from dataclasses import replace

from .._engine.elementwise import Real
from .._engine.search import smallest_whole
from .._study.assumptions import fill, open_values
from .._study.bounds import feasible_range
from .._study.describing import result_of
from .._study.evaluate import power_of
from .._study.guide import FAVOURABLE, UNFAVOURABLE, Guide
from .._study.sources import assumed_names
from .._study.study import Study
from .._wording.details import Limit
from .._wording.numbers import rounded_down
from .._wording.terms import UsualRange
from .solving import ask_again

_STEPS = 2000


def leaning_to(study: Study, name: str, end: Guide) -> Guide:
    pinned = {other: value for other, value in study.guide.pinned.items() if other != name}
    return replace(study.guide, pinned=pinned, leaning={**study.guide.leaning, name: end.leaning[name]})


def usual_ranges(study: Study) -> Iterator[UsualRange]:
    for name in assumed_names(study):
        if name == "accuracy":
            continue
        ends = []
        for guide in (leaning_to(study, name, FAVOURABLE), leaning_to(study, name, UNFAVOURABLE)):
            answer = ask_again(study, guide)
            # At this end the answer may be a design that has no use for the input.
            values = open_values(study.but(guide=guide)) | (open_values(answer) if answer else {})
            ends.append((float(values[name]), result_of(study, answer)))
        (low, at_low), (high, at_high) = sorted(ends, key=lambda end: end[0])
        yield UsualRange(name, low, high, at_low, at_high)


def breaking_point(study: Study, name: str) -> Limit | None:
    """The highest discordance, sd_diff, sd or ICC that meets the target as printed; None if none does."""
    filled, run = fill(study), study.run_noise or 0.0
    outside_clusters = max(1 - study.icc if study.clustered and study.icc is not None else 1.0, 1e-12)
    if name == "icc":
        low, high = 0.0, max(1 - run / max(filled.total, 1e-300), 0.0)
        if "discordance" in assumed_names(study):  # or it would rise to make room for the ICC
            study = study.but(discordance=filled.discordance)
    elif name == "discordance":
        low, high = feasible_range(study, name)
        low = min(max(low, study.known_gap**2 + run / outside_clusters), high)
    else:
        systems = 1 if study.paired else 2
        current = (filled.total / systems) ** 0.5
        low, high = max((run / outside_clusters / systems) ** 0.5, current / 100), 10 * current

    def value_at(step: float) -> float:
        return float(low + (high - low) * (step / _STEPS) ** 2)

    def falls_short(step: float) -> Real:
        trial = {name: value_at(step)}
        return power_of(study.but(given={**study.given, **trial}, **trial)) < study.target_power

    first_no = smallest_whole(falls_short, _STEPS // 2, 0, _STEPS, _STEPS)
    if first_no != first_no:
        return Limit(name, None)
    if first_no == 0:
        return None
    limit = value_at(first_no - 1)
    now = {"icc": filled.icc, "discordance": filled.discordance}.get(name) or getattr(study, name) or 0.0
    # More digits where two would put it below what is possible, or below the plan's own value.
    roundings = (rounded_down(limit, digits) for digits in (2, 3, 4))
    shown = next((value for value in roundings if value >= low and not value < now <= limit), None)
    return None if shown is None else Limit(name, shown)
