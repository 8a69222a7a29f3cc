"""What to do next about a set."""

from collections.abc import Iterator, Mapping, Sequence

from ..._wording import audits as say
from ..._wording.finding import Finding
from .difficulty import Agreement
from .parts import Part

_WEAK_LINK = 0.3  # a correlation: labels that cannot reach it are of little use


def standing_of(whole: Part, target: float, unit: str = "item") -> say.Standing:
    assert whole.reliability is not None
    assert whole.reliability_interval is not None
    return say.Standing(
        whole.reliability, *whole.reliability_interval, target, whole.items, whole.items_needed, unit
    )


def could_be_first(ranks: Mapping[str, tuple[int, int]]) -> list[str]:
    return [name for name, (best, _) in ranks.items() if best == 1]


def about_size(standing: say.Standing, ranks: Mapping[str, tuple[int, int]], in_doubt: bool) -> list[Finding]:
    if len(first := could_be_first(ranks)) == len(ranks):
        return [say.tells_none_apart(standing)]
    if standing.needed is None:
        advice = say.add_prompts if standing.value > 0 else say.mostly_alike
    else:
        advice = say.grow_the_set if standing.needed > standing.size else say.keep_the_set
    return [advice(standing), *[say.first_place(first, in_doubt, standing.unit)] * bool(first)]


def repairs(
    suspects: int, strata: Sequence[Part], agreements: Sequence[Agreement], whole: say.Standing
) -> Iterator[Finding]:
    if suspects:
        yield say.check_labels(suspects)
    weak = [str(each.name) for each in strata if (each.reliability or 0.0) < whole.target]
    if weak and whole.value >= whole.target:  # or else it goes without saying
        yield say.weak_strata(weak, whole.target)
    poor = [each for each in agreements if each.reading == "partly" or (each.high or 1.0) < _WEAK_LINK]
    for reading in ("reversed", "partly", "inconclusive"):
        if found := [each.stratum for each in poor if each.reading == reading]:
            yield say.relabel(reading, [] if None in found else list(map(str, found)))
