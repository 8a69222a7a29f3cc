"""Checked inputs put together: which of them belong together, the design that they give, and the test."""

from typing import Any

from .._engine.elementwise import anywhere, round_up
from .._engine.power import ENUMERATED_TESTS
from .._errors import InputError
from .checking import is_graded
from .request import MARGIN_GOALS, USUAL, Guide, Request

_PASS_FAIL_ONLY = ("accuracy", "discordance", "flip_rate")


def build(question: str, given: dict[str, Any], guide: Guide = USUAL) -> Request:
    """Raises InputError for inputs that cannot go together, whatever their values."""
    request = Request()
    vars(request).update(given, question=question, given=given, guide=guide, graded=is_graded(given))
    if question == "interval":
        _prepare_interval(request)
    else:
        _check_goal(request)
        _check_pilot(request)
    _check_score_kind(request)
    _complete_design(request)
    if question == "interval":
        request.method = _choose_method(request)
    else:
        complications = complications_of(request.graded, request.clustered, request.repeats)
        request.test = choose_test(request.test, request.goal, request.paired, complications)
    return request


def _prepare_interval(request: Request) -> None:
    if (request.items is not None or _sized_by_clusters(request)) == (request.half_width is not None):
        raise InputError(
            "Give either items, to get the interval, or half_width, to get the items that it takes; not both."
            if request.half_width is not None
            else "Give items, to get the interval, or half_width, to get the items that it takes."
        )
    if request.mean is not None and not request.graded:
        raise InputError(
            "mean is for graded scores. Give sd too; or for pass/fail scores, give accuracy instead."
        )
    # One system's variance is half that of an unpaired comparison with itself, so that model serves.
    request.paired, request.gap = False, 0.0


def _sized_by_clusters(request: Request) -> bool:
    return request.clusters is not None and request.cluster_size is not None


def check_margin(goal: str, margin: Any) -> None:
    if goal in MARGIN_GOALS and margin is None:
        raise InputError(f"goal {goal!r} needs a margin: the largest gap that you could live with.")
    if goal not in MARGIN_GOALS and margin is not None:
        raise InputError(
            f"margin has no meaning for goal {goal!r}. "
            "Set goal to 'non-inferiority' or 'equivalence', or leave margin out."
        )


def _check_goal(request: Request) -> None:
    if request.goal in MARGIN_GOALS and request.question == "gap":
        raise InputError(
            f"The smallest gap is not supported with goal {request.goal!r}. "
            "Ask for power at a few margins instead."
        )
    check_margin(request.goal, request.margin)
    if request.gap is None and request.goal in MARGIN_GOALS:
        request.gap = 0.0
    elif request.gap is None and request.question != "gap":
        raise InputError(
            "gap is missing. Give the smallest difference that you care about, such as 0.05 for 5 points."
        )


def _check_pilot(request: Request) -> None:
    pilot = request.pilot
    if pilot is None:
        return
    if not request.paired:
        raise InputError(
            "A pilot is not supported with paired=False. "
            "Give its accuracy (or sd) and its ICC of the scores directly."
        )
    for name in ("label_error", "grader_error"):
        if anywhere(getattr(request, name) > 0):
            raise InputError(
                f"{name} is not supported with a pilot, whose scores already hold it. Leave it out."
            )
    if pilot.sd_diff is None and request.graded:
        raise InputError("The pilot has pass/fail scores, so sd_diff and sd do not apply. Leave them out.")
    if pilot.sd_diff == 0 and request.sd_diff is None:
        raise InputError(
            "The pilot gives no variance to plan from: "
            "the two systems differ by the same amount on every item. "
            "Run a larger pilot, or give sd_diff."
        )


def _check_score_kind(request: Request) -> None:
    given = request.given
    if not request.graded:
        if "run_sd" in given:
            raise InputError(
                "run_sd is for graded scores. Give sd_diff (or sd) too, or use flip_rate for pass/fail."
            )
        if "discordance" in given and not request.paired:
            raise InputError(
                "discordance needs both systems to answer the same items. With paired=False, leave it out."
            )
        return
    for name in (*_PASS_FAIL_ONLY, "label_error", "grader_error"):
        if name in given and (name in _PASS_FAIL_ONLY or anywhere(given[name] > 0)):
            raise InputError(
                f"{name} is for pass/fail scores, and is not supported with graded ones (sd_diff or sd). "
                "Leave out one or the other."
            )
    if request.paired and "sd" in given:
        raise InputError(
            "sd is for unpaired designs. Give sd_diff, the SD of the per-item differences, instead; "
            "or set paired=False."
        )
    if not request.paired and "sd_diff" in given:
        raise InputError(
            "sd_diff needs both systems to answer the same items. With paired=False, give sd instead."
        )


def _complete_design(request: Request) -> None:
    """Any two of items, clusters and cluster size give the third."""
    question = request.question
    if request.pilot is not None:
        _take_clusters_from_pilot(request)
    items, clusters, size = request.items, request.clusters, request.cluster_size
    request.repeats = question == "runs" or anywhere(request.runs > 1)
    request.clustered = size is not None and anywhere(size > 1)

    if question == "cheapest":
        request.repeats |= varies_runs(request)
        request.clustered |= varies_cluster_size(request)
    elif question in ("items", "clusters") or request.half_width is not None:
        fixed = "items" if question == "clusters" else "clusters"
        if getattr(request, fixed) is not None:
            if size is not None:
                raise InputError(
                    f"{fixed} and cluster_size together leave nothing to work out. Give one of them."
                )
            request.clustered = True
    else:
        if items is None:
            if not _sized_by_clusters(request):
                raise InputError("items is missing. Give items, or both clusters and cluster_size.")
            items = round_up(clusters * size)
        elif clusters is None:
            clusters = items if size is None else round_up(items / size)
        request.items, request.clusters = items, clusters
        request.clustered = anywhere(items > clusters)


def _take_clusters_from_pilot(request: Request) -> None:
    spreads_items = request.question == "clusters" and request.items is not None
    searches_size = request.question == "cheapest" and anywhere(request.max_cluster_size > 1)
    size_is_settled = request.clusters is not None and (
        request.items is not None or request.question == "items"
    )
    if request.measures("cluster_size") and not (spreads_items or searches_size or size_is_settled):
        request.cluster_size = request.pilot.cluster_size
    if request.measures("cluster_cv") and not searches_size:
        request.cluster_cv = request.pilot.cluster_cv


def varies_runs(request: Request) -> bool:
    """An optimiser never bets on an assumed value."""
    return request.knows_run_noise and "runs" not in request.given and anywhere(request.max_runs > 1)


def varies_cluster_size(request: Request) -> bool:
    known = request.icc is not None or request.measures("icc")
    return known and "cluster_size" not in request.given and anywhere(request.max_cluster_size > 1)


def complications_of(graded: bool, clustered: bool, repeats: bool) -> list[str]:
    """What a design has beyond independent pass/fail items run once."""
    found = (("graded scores", graded), ("clusters", clustered), ("several runs", repeats))
    return [name for name, holds in found if holds]


def choose_test(test: str, goal: str, paired: bool, complications: list[str]) -> str:
    if goal == "best":
        if test not in ("auto", "normal"):
            raise InputError(
                f"test {test!r} is not supported with goal 'best', which uses no test. Leave test out."
            )
        return "normal"
    has_margin = goal in MARGIN_GOALS
    if test == "auto":
        if complications or (has_margin and not paired):
            return "t"
        return "mid-p" if paired and not has_margin else "score"
    if test in ENUMERATED_TESTS:
        if complications:
            raise InputError(
                f"test {test!r} is not supported with {complications[0]}. Use test 't', or leave test out."
            )
        if has_margin and not (paired and test == "score"):
            options = "'score' or 't'" if paired else "'t' when unpaired"
            raise InputError(f"test {test!r} is not supported with goal {goal!r}. Use test {options}.")
        if test == "mid-p" and not paired:
            raise InputError("test 'mid-p' is not supported with paired=False. Use test 'score' or 'exact'.")
    return test


def _choose_method(request: Request) -> str:
    usual = "t" if request.graded else "wilson"
    plain = not (request.graded or request.clustered or request.repeats)
    if request.method in ("auto", usual):
        return usual
    if request.method == "exact" and plain:
        return "exact"
    kind = (
        "graded scores"
        if request.graded
        else "pass/fail scores"
        if request.method == "t"
        else "runs or clusters"
    )
    raise InputError(
        f"method {request.method!r} is not supported with {kind}. Use {usual!r}, or leave method out."
    )
