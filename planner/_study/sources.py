"""Where each of a study's values came from."""

from collections.abc import Set
from functools import cache

from .._catalog import ACCEPTED, GROUPED, INPUTS
from .._catalog.declaration import Trait
from .._engine.elementwise import anywhere
from .._wording.terms import Source
from .building import searches_runs
from .study import Study


@cache
def _needed(traits: Set[Trait]) -> tuple[str, ...]:
    """The inputs that set the variance of such a study."""
    return tuple(
        name
        for name in GROUPED
        if (INPUTS[name].if_missing == "assumed" or INPUTS[name].sets_scale) and INPUTS[name].matters(traits)
    )


def open_names(study: Study) -> list[str]:
    """The inputs that this study needs and the user did not give."""
    return [name for name in _needed(study.traits) if name not in study.given]


def assumed_names(study: Study) -> tuple[str, ...]:
    return tuple(name for name in open_names(study) if not study.measures(name))


def measured_names(study: Study) -> tuple[str, ...]:
    if study.pilot is None:
        return ()
    design = ["cluster_size"] * (study.cluster_size is not None) + ["cluster_cv"]
    if not study.clustered or (study.question == "cheapest" and anywhere(study.max_cluster_size > 1)):
        design = []  # there are no clusters, or the search chose them
    return tuple(name for name in open_names(study) + design if study.measures(name))


def _solved_names(study: Study) -> set[str]:
    """What the question works out, and the sizes that follow from the others."""
    names = {"items", study.question} | ({"clusters", "cluster_size"} if study.clustered else set())
    names |= {"half_width"} if study.of_one_score else set()
    return names | ({"runs"} if study.question == "cheapest" and searches_runs(study) else set())


def sources_of(study: Study) -> dict[str, Source]:
    """For each input in use, in the order of the declarations."""
    accepted, traits = ACCEPTED[study.question], study.traits
    defaults = {name for name, spec in accepted.items() if spec.default is not None and spec.matters(traits)}
    by_source: dict[Source, Set[str]] = {
        "given": study.given.keys(),
        "measured": set(measured_names(study)),
        "assumed": set(assumed_names(study)),
        "solved": _solved_names(study),
        "default": defaults | ({"gap"} if "margin" in traits else set()),
    }
    found = ((name, [source for source, names in by_source.items() if name in names]) for name in INPUTS)
    return {name: sources[0] for name, sources in found if sources}
