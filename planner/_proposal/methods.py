"""The methods paragraph: the plan in the words of a proposal or a paper."""

from collections.abc import Iterator

from .._engine.power import ENUMERATED_TESTS
from .._inputs.request import MARGIN_GOALS, Request
from .._planning.answers import Interval, Plan
from .._planning.phrases import aim_phrase, design_phrase, gap_phrase, level_phrase, power_phrase, test_phrase
from .._planning.provenance import input_rows
from .._version import VERSION
from .._wording.numbers import counted, listed, percent, points, show
from .rules import input_name

# The inputs that describe the systems and their grading, in the order in which they are told.
_DESCRIPTIVE = (
    "accuracy",
    "mean",
    "discordance",
    "sd_diff",
    "sd",
    "flip_rate",
    "run_sd",
    "icc",
    "cluster_cv",
    "label_error",
    "grader_error",
)


def methods_paragraph(answer: Plan | Interval) -> str:
    return " ".join(_comparison(answer) if isinstance(answer, Plan) else _one_score(answer))


def _comparison(plan: Plan) -> Iterator[str]:
    request = plan._request
    systems = "a candidate with a baseline" if plan.models == 2 else f"{plan.models:,} systems"
    yield f"We will compare {systems} on {design_phrase(request)}."
    sharing = "The systems answer the same items" if plan.paired else "Each system answers items of its own"
    yield f"{sharing}, and {_scoring(request)}."
    if plan.goal == "best":
        yield "We will rank the systems by mean score, with no significance test."
    else:
        subject = plan.goal if plan.goal in MARGIN_GOALS else "the difference"
        yield f"We will test {subject} with {test_phrase(request)}, {level_phrase(request)}."
    yield from _basis(request)
    aim = aim_phrase(request)
    if plan.goal in MARGIN_GOALS:
        aim += f", if the true gap is {gap_phrase(request)}" if plan.gap else ", if the true gap is 0"
    verdict = "which meets" if plan.resolves else "which falls short of"
    yield (
        f"The design then has {power_phrase(request, plan.power)} to {aim}, "
        f"{verdict} the target of {percent(plan.target_power, 6)}."
    )
    confidence = percent(1 - 2 * plan.alpha / plan.sides, 6)
    if plan.goal != "best":
        width = points(plan.half_width, request.graded, 2)
        yield f"We expect a {confidence} interval of about ±{width} around an observed gap."
    yield f"{_computation(plan)} (eval-planner {VERSION})."


def _one_score(interval: Interval) -> Iterator[str]:
    request = interval._request
    yield f"We will score the system on {design_phrase(request)}; {_scoring(request)}."
    allowances = ["widened for clusters"] * (interval.clusters < interval.items)
    allowances += ["narrowed for repeated runs"] * (interval.runs > 1)
    adjusted = f", {listed(allowances)}" if allowances else ""
    confidence = percent(1 - interval.alpha, 6)
    yield f"We will report its score with {test_phrase(request)} at {confidence} confidence{adjusted}."
    yield from _basis(request)
    width = points(interval.half_width, request.graded, 2)
    yield f"We then expect an error bar of ±{width} (eval-planner {VERSION})."


def _scoring(request: Request) -> str:
    return f"each answer {'gets a graded score' if request.graded else 'is scored as a pass or a fail'}"


def _basis(request: Request) -> Iterator[str]:
    rows = {row.name: row for row in input_rows(request)}
    by_source: dict[str, list[str]] = {"given": [], "measured": [], "assumed": []}
    for name in _DESCRIPTIVE:
        if name in rows and (name != "cluster_cv" or request.cluster_cv):
            words = input_name(request, name)
            article = "an" if words.startswith(("accuracy", "ICC", "SD")) else "a"
            by_source[rows[name].source].append(f"{article} {words} of {rows[name].value}")
    if given := by_source["given"]:
        yield f"We plan for {listed(given)}."
    if measured := by_source["measured"]:
        yield (
            f"From a pilot of {counted(request.pilot.items, 'item')}, allowing for its noise with "
            f"{show('assurance', request.assurance)} assurance, we take {listed(measured)}."
        )
    if assumed := by_source["assumed"]:
        yield f"For lack of a measurement, we assume {listed(assumed)}."


def _computation(plan: Plan) -> str:
    if plan.goal == "best":
        return "The chance comes from a normal approximation"
    if plan.test in ENUMERATED_TESTS:
        return "Power was computed by enumerating the test's outcomes"
    if plan.test == "normal":
        return "Power comes from the normal distribution, with the variance taken as known"
    corrected = plan.paired and not plan._request.graded
    return (
        "Power comes from the noncentral t distribution"
        + ", corrected for skew where that applies" * corrected
    )
