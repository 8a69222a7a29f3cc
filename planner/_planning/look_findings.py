"""What a verdict says about labeling in batches."""

from collections.abc import Iterator, Sequence

from .._study.batches import Taken, batches_of, has_looks, power_with_looks
from .._study.evaluate import cost_of, fixed_power_of
from .._study.study import Study
from .._wording import looks as say
from .._wording.finding import Finding
from .._wording.terms import Batch, Chance, UsualRange
from .solving import follow_up

OFFERED_LOOKS = 4
# An assumed input moves an answer much if its usual range spans this ratio of sizes, or this much power.
_MUCH_SIZE, _MUCH_POWER = 1.5, 0.15


def schedule_for(study: Study) -> list[Batch]:
    return batches_of(study, float(fixed_power_of(study))) if has_looks(study) else []


def about_batches(study: Study, batches: Sequence[Batch], taken: Sequence[Taken]) -> Iterator[Finding]:
    if taken:
        yield say.so_far(
            len(taken), taken[-1].items, taken[-1].next_items if taken[-1].action == "continue" else None
        )
    if not batches:
        return
    if_real = sum(batch.items * batch.ends_if_real for batch in batches)
    if_none = sum(batch.items * batch.ends_if_none for batch in batches)
    # The fixed plan that is as likely to succeed.
    power = power_with_looks(study, float(fixed_power_of(study)))
    fixed = follow_up(
        study,
        "items",
        looks=None,
        target_power=study.target_power if study.question != "power" and study.budget is None else power,
    )
    price = cost_of(study) / study.design.items
    yield say.savings(
        len(batches), if_real, if_none, fixed.items if fixed else None, price, study.margin is not None
    )


def offer(study: Study, ranges: Sequence[UsualRange]) -> Iterator[Finding]:
    if has_looks(study) or not any(map(_moves_much, ranges)):
        return
    if (
        study.paired
        and study.scheme == "plain"
        and study.models == 2
        and study.goal in ("difference", "non-inferiority")
    ):
        yield say.offer(OFFERED_LOOKS)


def _moves_much(usual: UsualRange) -> bool:
    low, high = usual.at_low, usual.at_high
    if isinstance(low, Chance) and isinstance(high, Chance):
        return abs(low.power - high.power) >= _MUCH_POWER
    if isinstance(low, Chance) or isinstance(high, Chance) or low.value is None or high.value is None:
        return True
    ratio = max(low.value / high.value, high.value / low.value)
    return (ratio**2 if low.quantity == "gap" else ratio) >= _MUCH_SIZE
