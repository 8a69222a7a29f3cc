"""A proposal's charts."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator, PercentFormatter

from .._catalog import INPUTS
from .._planning.curves import CostLine, Curve, cost_lines, curve_of
from .._planning.plan import Interval, Plan, power_in, study_of
from .._study.describing import size_of
from .._wording.numbers import counted, money, number, percent, smallest_gap
from .._wording.terms import Batch
from .blocks import Chart
from .plotting import BLUE, FONT_SIZE, GREY, INK, LINES, figure_of, finish, png_of


def chart_of(answer: Plan | Interval) -> Chart:
    curve = curve_of(answer)
    mixes = cost_lines(answer) if isinstance(answer, Plan) and answer.question == "cheapest" else []
    figure = figure_of()
    panels = figure.subplots(1, 2 if mixes else 1, squeeze=False)[0]
    _draw_curve(panels[0], answer, curve)
    description = f"{_measure(answer)} by {_along(answer, curve).lower()}"
    caption = f"{description}; the dot is this plan."
    if _has_band(curve):
        caption += " The band shows the assumed inputs at the ends of their usual ranges."
    if mixes and isinstance(answer, Plan):
        _draw_costs(panels[1], answer, mixes)
        description += ", and by cost"
        caption = f"Left: {caption[0].lower()}{caption[1:]} Right: what each mix buys for the money."
    return Chart(png_of(figure), caption, description)


def schedule_chart(batches: Sequence[Batch], margin: bool) -> Chart:
    figure = figure_of()
    axes = figure.subplots()
    items = [batch.items for batch in batches]
    success, futility = [batch.success_z for batch in batches], [batch.futility_z for batch in batches]
    axes.fill_between(items, futility, success, color=GREY, alpha=0.1, lw=0, label="Label the next batch")
    shown = "no worse" if margin else "the gap is shown"
    for bounds, name, (colour, dashes) in zip(
        (success, futility), (f"Above: stop, {shown}", "Below: give up"), LINES, strict=False
    ):
        axes.plot(items, bounds, marker="o", markersize=4, color=colour, linestyle=dashes, label=name)
    axes.set_xticks(items, [f"{count:,}" for count in items])
    axes.set_ylabel("z", fontsize=FONT_SIZE)
    finish(axes, "Items labelled")
    return Chart(png_of(figure), "When to stop, at each look.", "The bounds on z by the items labelled")


def _measure(answer: Plan | Interval) -> str:
    if power_in(answer) is not None:
        return "Chance of ranking first" if study_of(answer).decision.only_ranks else "Power"
    return "Error bar"


def _scale(answer: Plan | Interval) -> tuple[int, str]:
    return (1, "score units") if study_of(answer).graded else (100, "points")


def _along(answer: Plan | Interval, curve: Curve) -> str:
    if curve.axis == "gap":
        return f"Gap ({_scale(answer)[1]})"
    per_system = size_of(study_of(answer)).per_system and curve.axis != "runs"
    return INPUTS[curve.axis].label + " per system" * per_system


def _has_band(curve: Curve) -> bool:
    return not np.allclose(curve.low, curve.high)


def _draw_curve(axes: Axes, answer: Plan | Interval, curve: Curve) -> None:
    factor, unit = _scale(answer)
    across, up = factor if curve.axis == "gap" else 1, factor if power_in(answer) is None else 1
    x, y = curve.here
    if _has_band(curve):
        axes.fill_between(curve.x * across, curve.low * up, curve.high * up, color=BLUE, alpha=0.15, lw=0)
    axes.plot(curve.x * across, curve.y * up, color=BLUE, linewidth=1.8)
    if curve.axis == "gap":
        axes.set_xlim(*((0, None) if x > 0 else (None, 0)))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
        where = smallest_gap(x, study_of(answer).graded)
    else:
        _log_scale(axes)
        where = counted(x, curve.axis.removesuffix("s"))
    if power_in(answer) is not None:
        _power_scale(axes, answer)
    else:
        axes.set_ylim(bottom=0)
        axes.set_ylabel(f"{_measure(answer)} (± {unit})", fontsize=FONT_SIZE)
    _mark(axes, x * across, y * up, where)
    finish(axes, _along(answer, curve))


def _draw_costs(axes: Axes, plan: Plan, mixes: list[CostLine]) -> None:
    for mix, (colour, dashes) in zip(mixes, LINES, strict=False):
        size = f"Clusters of {number(mix.cluster_size)}" if mix.cluster_size > 1 else "Single items"
        name = f"{size}, {counted(mix.runs, 'run')}"
        axes.plot(mix.cost, mix.power, color=colour, linestyle=dashes, linewidth=1.6, label=name)
    axes.set_xlim(0, min(2.5 * plan.cost, max(mix.cost.max() for mix in mixes)))
    axes.xaxis.set_major_locator(MaxNLocator(4))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: money(value)))
    _power_scale(axes, plan, labelled=False)
    _mark(axes, plan.cost, plan.power, money(plan.cost))
    finish(axes, "Cost")


def _log_scale(axes: Axes) -> None:
    axes.set_xscale("log")
    axes.margins(x=0.02)
    low, high = axes.get_xlim()
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 300 and high < 1e5 else (1,)))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
    axes.xaxis.set_minor_locator(NullLocator())


def _power_scale(axes: Axes, plan: Plan | Interval, labelled: bool = True) -> None:
    axes.set_ylim(0, 1.02)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    name = f"Target: {percent(plan.target_power, 6)}" if labelled else None
    axes.axhline(plan.target_power, color=INK, linestyle=":", linewidth=1, label=name)
    if labelled:
        axes.set_ylabel(_measure(plan), fontsize=FONT_SIZE)


def _mark(axes: Axes, x: float, y: float, name: str) -> None:
    axes.plot(
        x, y, "o", color=INK, markeredgecolor="white", clip_on=False, zorder=5, label=f"This plan: {name}"
    )
