"""Checked inputs put together: which of them belong together, the design that they give, and the test."""

from collections.abc import Mapping, Set
from typing import Any

from .._catalog import INPUTS, ONE_SCORE_AIMS, in_group
from .._catalog.declaration import Group, Trait
from .._engine import estimators
from .._engine.elementwise import anywhere, round_up
from .._errors import InputError
from .._inputs.checking import is_graded
from .._wording import bounds, conflicts, looks
from .batches import has_looks
from .choosing import choose_method, choose_test
from .guide import USUAL, Guide
from .narrowing import narrowed
from .schemes import has_repeats, scheme_in_use, with_scheme
from .study import Study


def build(question: str, given: Mapping[str, Any], guide: Guide = USUAL) -> Study:
    """Raises InputError for inputs that cannot go together, whatever their values."""
    study = object.__new__(Study).but(**given, question=question, given=given, guide=guide)
    if question == "interval":
        return _of_one_score(study)
    study = study.but(estimator=estimators.of_gap(is_graded(given), study.paired))
    asked = study.decision
    if asked.has_margin and question == "gap":
        raise InputError(conflicts.smallest_gap_with_margin(study.goal))
    _check_pilot(study)
    check_applicable(given, study.traits, study.goal)
    if has_looks(study) and (study.goal not in ("difference", "non-inferiority")):
        raise InputError(looks.with_goal(study.goal))
    if study.gap is None and asked.has_margin:
        study = study.but(gap=0.0)
    elif study.gap is None and question != "gap":
        raise InputError(conflicts.gap_missing())
    study = _with_design(with_scheme(study))
    study = study.but(test=choose_test(asked, study.estimator, study.traits))
    is_idle = study.scheme == "judge" and not anywhere(scheme_in_use(study))
    return narrowed(study, study.clustered, study.repeats, False) if is_idle else study


def vary(study: Study, guide: Guide | None = None, **changes: Any) -> Study:
    """The same question, unsolved, with other inputs given. A change to None removes that input."""
    given = {name: value for name, value in {**study.given, **changes}.items() if value is not None}
    return build(study.question, given, guide or study.guide)


def _of_one_score(study: Study) -> Study:
    has_width = study.half_width is not None
    if study.has_bound:
        _check_bound(study)
        study = study.but(sides=1)
    elif study.seeks_size != has_width:
        raise InputError(conflicts.items_or_half_width(has_width))
    estimator = estimators.of_one_score(is_graded(study.given))
    study = study.but(estimator=estimator, paired=estimator.paired, gap=0.0)
    check_applicable(study.given, study.traits, study.goal)
    study = _with_design(study)
    return study.but(method=choose_method(study.method, estimator, study.traits, study.sides == 1))


def _check_bound(study: Study) -> None:
    aims = [name for name in ONE_SCORE_AIMS if name in study.given]
    if len(aims) > 1:
        raise InputError(bounds.one_aim(aims))
    for name, allowed in (("sides", (1,)), ("method", ("auto", "exact"))):
        if study.given.get(name, allowed[0]) not in allowed:
            raise InputError(bounds.always_exact(aims[0], name))


def check_applicable(given: Mapping[str, Any], traits: Set[Trait], goal: str) -> None:
    if "margin" in traits and given.get("margin") is None:
        raise InputError(conflicts.margin_missing(goal))
    for name, value in given.items():
        spec = INPUTS[name]
        if spec.only_with and (lacks := spec.lacks(traits)) and anywhere(value != spec.default):
            raise InputError(conflicts.does_not_apply(name, lacks, goal))


def _check_pilot(study: Study) -> None:
    if study.pilot is None:
        return
    if not study.paired:
        raise InputError(conflicts.pilot_unpaired())
    if study.pilot.sd_diff is None and study.graded:
        raise InputError(conflicts.pilot_is_pass_fail())
    if study.runs_per_score > 1:
        asked = ["runs"] * (study.question == "runs") + [
            name for name in in_group(Group.RUNS) if study.changed(name)
        ]
        if asked:
            raise InputError(
                conflicts.runs_are_the_pilots(asked[0], study.pilot.measure, study.runs_per_score)
            )
    if study.pilot.sd_diff == 0 and study.sd_diff is None:
        raise InputError(conflicts.pilot_has_no_variance())


def _with_design(study: Study) -> Study:
    """Any two of items, clusters and cluster size give the third."""
    study = _with_pilots_clusters(study)
    question, items, clusters, size = study.question, study.items, study.clusters, study.cluster_size
    repeats = question == "runs" or anywhere(
        has_repeats(study.but(prompts=2) if _seeks_prompts(study) else study)
    )
    clustered = size is not None and anywhere(size > 1)

    if question == "cheapest":
        return study.but(
            repeats=repeats or searches_runs(study), clustered=clustered or searches_cluster_size(study)
        )
    if question in ("items", "clusters") or study.seeks_size:
        fixed = "items" if question == "clusters" else "clusters"
        if fixed in study.given and size is not None:
            raise InputError(conflicts.nothing_to_work_out(fixed))
        return study.but(repeats=repeats, clustered=clustered or fixed in study.given)
    if items is None:
        if clusters is None or size is None:
            raise InputError(conflicts.items_missing())
        items = round_up(clusters * size)
    elif clusters is None:
        clusters = items if size is None else round_up(items / size)
    return study.but(repeats=repeats, items=items, clusters=clusters, clustered=anywhere(items > clusters))


def _with_pilots_clusters(study: Study) -> Study:
    if takes_pilots_cluster_size(study):
        study = study.but(cluster_size=study.estimate("cluster_size"))
    return study.but(cluster_cv=study.estimate("cluster_cv")) if study.measures("cluster_cv") else study


def takes_pilots_cluster_size(study: Study) -> bool:
    """Not where the user has said how large clusters are or may be, or asks just that."""
    given, question = study.given, study.question
    spreads_items = question == "clusters" and "items" in given
    size_is_settled = "clusters" in given and ("items" in given or question == "items")
    return study.measures("cluster_size") and not (
        spreads_items or size_is_settled or "max_cluster_size" in given
    )


def could_search(study: Study, name: str) -> bool:
    """Whether `cheapest` is free to choose this input."""
    return name not in study.given and anywhere(getattr(study, INPUTS[name].searched_up_to) > 1)


def searches_runs(study: Study) -> bool:
    """An optimiser never bets on an assumed value."""
    return study.knows(study.estimator.run_input) and could_search(study, "runs")


def searches_prompts(study: Study) -> bool:
    return study.knows("prompt_sd") and could_search(study, "prompts")


def _seeks_prompts(study: Study) -> bool:
    return study.scheme == "prompts" and (
        study.question == "prompts" or (study.question == "cheapest" and searches_prompts(study))
    )


def searches_cluster_size(study: Study) -> bool:
    return study.knows("icc") and could_search(study, "cluster_size")
