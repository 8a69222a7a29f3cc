"""Planned against observed power, one panel for each group of cases."""

import io
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from .._errors import InputError
from .._files import write_whole
from .._wording.backtests import not_a_picture
from .cases import GROUPS
from .summary import Backtest

_FORMATS = ("png", "svg", "pdf")


def plot_format(path: str) -> str:
    if (suffix := Path(path).suffix.lower()[1:]) not in _FORMATS:
        raise InputError(not_a_picture(path))
    return suffix


def save_plot(result: Backtest, path: str) -> None:
    groups = [group for group in GROUPS if any(each.case.group == group for each in result.outcomes)]
    figure = Figure(figsize=(2.5 * len(groups) + 0.5, 3), dpi=130, layout="constrained")
    panels = figure.subplots(1, len(groups), sharex=True, sharey=True, squeeze=False)[0]
    for panel, group in zip(panels, groups, strict=True):
        points = [
            (each.case.plan.power, each.observed) for each in result.outcomes if each.case.group == group
        ]
        panel.axline((0.8, 0.8), slope=1, color="0.5", linewidth=0.8)
        panel.scatter(*zip(*points, strict=True), s=10, alpha=0.55, color="#0072B2", linewidths=0)
        panel.set_title(group.name, fontsize=9)
        panel.set_xlabel("Planned power")
        panel.xaxis.set_major_formatter(PercentFormatter(1, 0))
        panel.yaxis.set_major_formatter(PercentFormatter(1, 0))
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("Observed power")
    image = io.BytesIO()
    figure.savefig(image, format=plot_format(path))
    write_whole(path, image.getvalue())
