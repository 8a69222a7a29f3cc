"""A comparison's pictures: the gaps against zero and the margin, and cost against score."""

from collections.abc import Sequence
from typing import Any

from matplotlib.ticker import FuncFormatter, PercentFormatter

from .._proposal.blocks import Chart
from .._proposal.formats.plain import one_line
from .._proposal.plotting import FONT_SIZE, GREY, INK, LINES, figure_of, finish, png_of
from .._wording import memos as say
from .._wording.numbers import money
from .analysis import Analysis
from .comparison_sheets import score_heading
from .designs.account import Breakdown
from .rows import PairResult, SystemResult

_MOST_ROWS, _LONGEST_NAME, _LONGEST_ALONE = 15, 28, 40
_GOOD, _BAD = LINES[0][0], LINES[1][0]
# Shape tells them apart too, for those who cannot see the colours.
_MARKS = {"inconclusive": (GREY, "white"), "worse": (_BAD, _BAD), "higher": (INK, INK), "lower": (INK, INK)}


def charts_of(
    systems: Sequence[SystemResult],
    pairs: Sequence[PairResult],
    choice: str | None,
    analysis: Analysis,
    breakdown: Breakdown | None = None,
) -> list[Chart]:
    if not pairs:
        return []
    shown, decision = pairs[:_MOST_ROWS], analysis.decision
    labels, leader = [f"{short_name(pair.candidate)} − {short_name(pair.baseline)}" for pair in shown], None
    if len(shown) > 1 and len({pair.candidate for pair in shown}) == 1:
        leader = short_name(shown[0].candidate, _LONGEST_ALONE)
        labels = [f"against {short_name(pair.baseline, _LONGEST_ALONE)}" for pair in shown]
    caption = say.forest_caption(decision.confidence, decision.has_margin, len(shown), len(pairs))
    charts = [_forest(shown, labels, caption, analysis, leader)]
    if breakdown is not None:
        labels = list(map(short_name, breakdown.rows))
        rows = list(breakdown.rows.values())
        caption = f"{breakdown.subject}: {rows[0].candidate} minus {rows[0].baseline}."
        charts.append(_forest(rows, labels, caption, analysis, short_name(rows[0].candidate)))
    if systems[0].cost_per_run is not None:
        charts.append(_cost_and_score(systems, choice, analysis))
    return charts


def short_name(name: str, longest: int = _LONGEST_NAME) -> str:
    """Matplotlib reads text between dollar signs as mathematics."""
    name = one_line(name)
    return (name if len(name) <= longest else f"{name[:10]}…{name[11 - longest :]}").replace("$", r"\$")


def _forest(
    pairs: Sequence[PairResult],
    labels: Sequence[str],
    caption: str,
    analysis: Analysis,
    candidate: str | None = None,
) -> Chart:
    figure = figure_of(0.85 + 0.17 * max(len(pairs), 2))
    axes, scale, decision = figure.subplots(), 1 if analysis.graded else 100, analysis.decision
    for row, pair in enumerate(pairs):
        colour, fill = _MARKS.get(pair.reading, (_GOOD, _GOOD))
        if pair.low is not None and pair.high is not None:
            axes.plot([scale * pair.low, scale * pair.high], [row, row], color=colour, linewidth=1.8)
        axes.plot(scale * pair.gap, row, "o", color=colour, markerfacecolor=fill, markersize=5.5, zorder=3)
    axes.axvline(0, color=INK, linewidth=0.9)
    edges = {"non-inferiority": [-analysis.direction.sign], "equivalence": [-1, 1]}.get(decision.goal, [])
    for edge in edges:
        axes.axvline(edge * scale * decision.margin, color=_BAD, linestyle="--", linewidth=1.1)
    axes.set_yticks(range(len(pairs)), labels)
    axes.set_ylim(len(pairs) - 0.4, -0.6)
    direction = analysis.direction
    finish(
        axes,
        say.gap_axis(analysis.graded, None if direction.in_doubt else direction.lower_is_better, candidate),
    )
    axes.grid(False, axis="y")
    return Chart(png_of(figure), caption, "Each gap with its interval, against zero")


def _cost_and_score(systems: Sequence[SystemResult], choice: str | None, analysis: Analysis) -> Chart:
    figure = figure_of(2.3)
    axes = figure.subplots()
    costs = [system.cost_per_run or 0.0 for system in systems]
    for place, (system, cost) in enumerate(zip(systems, costs, strict=True)):
        colour = _GOOD if system.tier == 1 else GREY
        if system.low is not None and system.high is not None:
            axes.plot([cost, cost], [system.low, system.high], color=colour, linewidth=1.2)
        is_choice = system.name == choice
        axes.plot(
            cost, system.mean, "*" if is_choice else "o", color=colour, markersize=12 if is_choice else 5
        )
        if place < _MOST_ROWS or is_choice:
            # Neighbours in cost take turns above and below, so that their names do not collide.
            above = sorted(range(len(costs)), key=costs.__getitem__).index(place) % 2 == 0
            end = (system.high if above else system.low) or system.mean
            style: dict[str, Any] = {
                "fontsize": FONT_SIZE - 1.5,
                "ha": "center",
                "va": "bottom" if above else "top",
            }
            axes.annotate(
                short_name(system.name),
                (cost, end),
                (0, 2 if above else -2),
                textcoords="offset points",
                **style,
            )
    if min(costs) > 0 and max(costs) > 10 * min(costs):
        axes.set_xscale("log")
        axes.xaxis.set_minor_formatter("")
    axes.margins(x=0.15, y=0.15)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: money(value) if value >= 0 else ""))
    if not analysis.graded:
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_ylabel(score_heading(analysis), fontsize=FONT_SIZE)
    finish(axes, "Cost per run")
    return Chart(png_of(figure), say.cost_caption(choice is not None), "Each system's score by its cost")
