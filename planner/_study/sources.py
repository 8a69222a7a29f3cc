"""Where each of a study's values came from."""

from collections.abc import Set

from .._catalog import ACCEPTED, INPUTS
from .._wording.terms import Source
from .assumptions import only_weighed, open_names
from .building import searches_prompts, searches_runs, takes_pilots_cluster_size
from .forcing import overruled_names
from .schemes import takes_pilots_prompts, takes_pilots_strata
from .study import Study


def assumed_names(study: Study) -> tuple[str, ...]:
    return tuple(name for name in open_names(study) if not study.measures(name))


def accuracy_matters(study: Study) -> bool:
    """Of a paired study it only sets the discordance that is assumed."""
    return not study.paired or "discordance" in open_names(study)


def leans(study: Study) -> bool:
    """Whether `assurance` bears on it."""
    guessed = set(assumed_names(study)) - {"accuracy", *study.guide.pinned}
    return study.pilot is not None or bool(guessed)


def measured_names(study: Study) -> tuple[str, ...]:
    if study.pilot is None:
        return ()
    design = (["cluster_size"] * takes_pilots_cluster_size(study) + ["cluster_cv"]) * study.clustered
    names, overruled = [*open_names(study), *only_weighed(study), *design], overruled_names(study)
    layout = ["strata"] * takes_pilots_strata(study) + ["prompts"] * takes_pilots_prompts(study)
    return (*(name for name in names if study.measures(name) and name not in overruled), *layout)


def _solved_names(study: Study) -> set[str]:
    """What the question works out, and the sizes that follow from the others."""
    names = {"items", study.question} | ({"clusters", "cluster_size"} if study.clustered else set())
    names |= {"half_width"} if study.of_one_score else set()
    if study.question != "cheapest":
        return names
    searched = {
        "runs": searches_runs(study),
        "prompts": searches_prompts(study),
        "judged": study.scheme == "judge",
    }
    return names | {name for name in searched if searched[name]}


def sources_of(study: Study) -> dict[str, Source]:
    """For each input in use, in the order of the declarations."""
    accepted, traits = ACCEPTED[study.question], study.traits
    defaults = {name for name, spec in accepted.items() if spec.default is not None and spec.matters(traits)}
    by_source: dict[Source, Set[str]] = {
        "given": study.given.keys(),
        "measured": set(measured_names(study)),
        "assumed": set(assumed_names(study)),
        "solved": _solved_names(study) | set(overruled_names(study)),
        "default": defaults
        | {*["assurance"] * (leans(study) and not study.of_one_score)}
        | ({"gap"} if "margin" in traits else set()),
    }
    found = ((name, [source for source, names in by_source.items() if name in names]) for name in INPUTS)
    return {name: sources[0] for name, sources in found if sources}
