"""Phrases that verdicts, tables and reports share."""

import math
from collections.abc import Callable

from .._engine.elementwise import anywhere
from .._inputs.request import MARGIN_GOALS, Request
from .._wording.numbers import chance, counted, money, number, percent, points
from .evaluate import cost_of, power_of, score_interval

_INTERVALS = {"wilson": "Wilson's interval", "exact": "the Clopper-Pearson interval", "t": "the t interval"}


def design_phrase(request: Request) -> str:
    """Such as "200 items in 40 clusters with 3 runs each"."""
    text = counted(request.items, "item") + (
        "" if request.paired or request.question == "interval" else " per system"
    )
    if request.clusters < request.items:
        text += f" in {number(request.clusters)} clusters of {number(request.items / request.clusters)}"
    return text + (f", with {number(request.runs)} runs per item" if request.runs > 1 else "")


def subject_phrase(request: Request) -> str:
    """The design as the subject of a sentence."""
    return design_phrase(request) + ("," if request.runs > 1 else "")


def gap_phrase(request: Request) -> str:
    if request.question != "gap":
        return points(request.gap, request.graded, 4)
    # A smallest gap is rounded up, so that it is still resolved as printed; a hair does not count.
    digits = 2 if request.gap < 0.1 and not request.graded else 3
    return points(_rounded(request.gap * (1 - 2e-4), digits, math.ceil), request.graded, digits)


def aim_phrase(request: Request) -> str:
    """What the eval is to do, such as "resolve a gap of 10 points"."""
    if request.goal in MARGIN_GOALS:
        margin = points(request.margin, request.graded)
        if request.goal == "equivalence":
            return f"show that the two systems are within {margin} of each other"
        return f"show that the candidate is no more than {margin} worse"
    if request.goal == "best":
        return f"put the best of {request.models} systems on top when it leads by {gap_phrase(request)}"
    return f"resolve a gap of {gap_phrase(request)}"


def power_phrase(request: Request, power: float) -> str:
    text = chance(power, request.target_power)
    return f"a chance of {text}" if request.goal == "best" else f"{text} power"


def test_phrase(request: Request) -> str:
    """The analysis that the request plans for."""
    if request.question == "interval":
        return _INTERVALS[request.method]
    if request.goal == "best":
        return "a ranking by mean score, with no test"
    # A search may have considered clusters or runs, and then chosen a design without them.
    clustered, repeats = anywhere(request.clusters < request.items), anywhere(request.runs > 1)
    return name_of_test(request.test, request.paired, clustered, repeats, request.goal)


def name_of_test(test: str, paired: bool, clustered: bool, repeats: bool, goal: str) -> str:
    if test in ("t", "normal"):
        name = f"a {'paired' if paired else 'two-sample'} {'t' if test == 't' else 'z'} test"
        name += " on each item's mean over its runs" if repeats else ""
        return name + (" with cluster-jackknife errors" if clustered else "")
    if goal in MARGIN_GOALS:
        return "Tango's score test"
    if paired:
        return "McNemar's " + ("chi-square test without correction" if test == "score" else f"{test} test")
    return "Fisher's exact test" if test == "exact" else "the pooled two-proportion z test"


def level_phrase(request: Request) -> str:
    """Such as "two-sided at alpha 5%"."""
    if request.goal in MARGIN_GOALS:
        each = "each side" if request.goal == "equivalence" else "one-sided"
        text = f"{each} at {percent(request.alpha / request.sides)} against the margin"
    else:
        text = f"{'two' if request.sides == 2 else 'one'}-sided at alpha {percent(request.alpha)}"
    if request.comparison_count > 1:
        text += (
            f", split over {number(request.comparison_count)} comparisons (Bonferroni; power is for each one)"
        )
    return text


def answer_phrase(answer: Request | None) -> str:
    """The bare answer to a request's question, such as "152 items"."""
    if answer is None:
        return "out of reach"
    match answer.question:
        case "interval" if answer.half_width is None:
            return "±" + points(score_interval(answer).half_width, answer.graded, 2)
        case "items" | "interval":
            return counted(answer.items, "item")
        case "runs":
            return counted(answer.runs, "run")
        case "clusters":
            return counted(answer.clusters, "cluster")
        case "gap":
            return gap_phrase(answer)
        case "cheapest" if answer.budget is None:
            return money(cost_of(answer))
    return power_phrase(answer, power_of(answer))


def rounded_down(value: float, digits: int) -> float:
    """For a limit that must still hold as printed."""
    return _rounded(value * (1 + 1e-12), digits, math.floor)


def _rounded(value: float, digits: int, to_whole: Callable[[float], int]) -> float:
    if value <= 0:
        return 0.0
    step = 10.0 ** (math.floor(math.log10(value)) - digits + 1)
    return to_whole(value / step) * step
