"""The ranks that each system could hold, as a picture."""

from collections.abc import Mapping

from matplotlib.ticker import MaxNLocator

from ..._proposal.blocks import Chart
from ..._proposal.plotting import BLUE, GREY, figure_of, finish, png_of
from ..._wording import audits as say
from ..pictures import short_name

_MOST_ROWS = 45  # which fill a page


def ranks_chart(ranks: Mapping[str, tuple[int, int]], alpha: float) -> Chart:
    shown = list(ranks.items())[:_MOST_ROWS]
    figure = figure_of(0.7 + 0.16 * max(len(shown), 4))
    axes = figure.subplots()
    for row, (_, (best, worst)) in enumerate(shown):
        colour = BLUE if best == 1 else GREY
        axes.plot([best, worst], [row, row], "|-", color=colour, linewidth=1.8, markersize=6)
        axes.plot(row + 1, row, "o", color=colour, markersize=4.5)
    axes.set_yticks(range(len(shown)), [short_name(name) for name, _ in shown])
    axes.set_ylim(len(shown) - 0.4, -0.6)
    last = max(len(shown), *(worst for _, (_, worst) in shown))
    axes.set_xlim(0.5, last + 0.5)
    ticks = MaxNLocator(12, integer=True, steps=[1, 2, 5, 10]).tick_values(1, last)
    axes.set_xticks([1, *(tick for tick in ticks if 1 < tick <= last)])
    finish(axes, "Rank (blue could be first)")
    caption = say.ranks_caption(alpha, len(shown), len(ranks))
    return Chart(png_of(figure), caption, "The range of ranks that each system could hold")
