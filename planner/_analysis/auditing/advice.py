"""What to do next about a set."""

from collections.abc import Iterator, Mapping, Sequence

from ..._wording import audits as say
from ..._wording.decisions import Gap
from ..._wording.finding import Finding
from ..analysis import Analysis
from ..judging import Judged, either_way
from .difficulty import Agreement
from .item_table import ItemTable
from .parts import Part

_WEAK_LINK = 0.3  # a correlation: labels that cannot reach it are of little use


def standing_of(whole: Part, target: float, unit: str = "item") -> say.Standing:
    assert whole.reliability is not None
    assert whole.reliability_interval is not None
    return say.Standing(
        whole.reliability,
        *whole.reliability_interval,
        target,
        whole.items,
        whole.items_needed,
        whole.items_needed_interval,
        unit,
    )


def could_be_first(ranks: Mapping[str, tuple[int, int]]) -> list[str]:
    return [name for name, (best, _) in ranks.items() if best == 1]


def race_of(judged: Judged, ranks: Mapping[str, tuple[int, int]], analysis: Analysis) -> say.Race | None:
    """Between the first two of those that could be first."""
    rivals = [system for system in judged.ranked if ranks[system.name][0] == 1][:2]
    pair = tuple(system.name for system in rivals)
    found = next((each for each in judged.seen if each in (pair, pair[::-1])), None)
    if found is None:
        return None
    observed, decision = judged.seen[found], either_way(analysis.decision)
    gain, (first, second) = abs(float(observed.means.gap)), rivals if found == pair else rivals[::-1]
    growth = None
    if gain > 1e-9:
        growth = analysis.design.more((first, second), observed, gain, decision, analysis)
    return say.Race(pair[0], pair[1], Gap(gain, None, None, analysis.graded), growth)


def about_size(
    standing: say.Standing, ranks: Mapping[str, tuple[int, int]], in_doubt: bool, race: say.Race | None = None
) -> list[Finding]:
    if len(first := could_be_first(ranks)) == len(ranks):
        return [say.tells_none_apart(standing)]
    if standing.needed is None:
        advice = say.add_prompts if standing.value > 0 else say.mostly_alike
    else:
        advice = say.grow_the_set if standing.needed > standing.size else say.keep_the_set
    return [advice(standing), *[say.first_place(first, in_doubt, standing.unit, race)] * bool(first)]


def repairs(
    table: ItemTable, strata: Sequence[Part], agreements: Sequence[Agreement], whole: say.Standing
) -> Iterator[Finding]:
    if table.chance.is_exceeded:
        yield say.check_labels(int(table.items.suspect.sum()), table.chance.expected, table.graded)
    weak = [str(each.name) for each in strata if (each.reliability or 0.0) < whole.target]
    if weak and whole.value >= whole.target:  # or else it goes without saying
        yield say.weak_strata(weak, whole.target)
    poor = [each for each in agreements if each.reading == "partly" or (each.high or 1.0) < _WEAK_LINK]
    for reading in ("reversed", "partly", "inconclusive"):
        if found := [each.stratum for each in poor if each.reading == reading]:
            yield say.relabel(reading, [] if None in found else list(map(str, found)))
