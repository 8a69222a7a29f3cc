"""What the charts share: their look, and a figure that is rebuilt only when its axes change."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

import panel as pn
from bokeh.models import (
    ColumnDataSource,
    CustomJSTicker,
    CustomJSTickFormatter,
    DataRange1d,
    NoOverlap,
    Range1d,
    Span,
)
from bokeh.plotting import figure

from .component import styled


class Colours(NamedTuple):
    """The lines are from Okabe and Ito's palette, which suits colour-blind readers."""

    line: str
    mark: str
    other: str
    text: str
    grid: str
    paper: str


LIGHT = Colours("#0072b2", "#d55e00", "#009e73", "#4b5563", "#e8eaee", "#ffffff")
DARK = Colours("#56b4e9", "#e69f00", "#2fc79b", "#aab2bf", "#2c323c", "#1b1f26")

# Bokeh's own log ticks are uneven over less than two decades.
_ROUND_TICKS = """
const {start, end} = cb_data.range;
const decades = Math.log10(end / start);
if (!(decades > 0 && decades < 30)) return [];
const steps = decades > 3.2 ? [1] : decades > 2.2 ? [1, 3] : decades > 1 ? [1, 2, 5] : [1, 2, 3, 5, 7];
const ticks = [];
for (let power = Math.floor(Math.log10(start)); 10 ** power <= end; power++)
    ticks.push(...steps.map((step) => step * 10 ** power));
return ticks.filter((tick) => start <= tick && tick <= end);
"""
# Not toLocaleString, which takes longer than drawing the rest of the chart.
_TICK_LABEL = """
const [size, letter] = Math.abs(tick) >= 1e6 ? [1e6, "M"] : Math.abs(tick) >= 1e5 ? [1e3, "k"] : [1, ""];
const digits = `${Number((tick / size).toPrecision(6))}`.replace(/(?<=^-?\\d+)(?=(\\d{3})+$)/g, ",");
return before + digits + letter + after;
"""


class Axis(NamedTuple):
    label: str
    logarithmic: bool = False
    before: str = ""  # on each tick's label
    after: str = ""


POWER_AXIS = Axis("Power", after="%")


class Chart:
    """New numbers go into the same figure, which repaints in a third of the time of a new one."""

    def __init__(self) -> None:
        self.pane = pn.pane.Bokeh(sizing_mode="stretch_width", **styled("chart", "page"))
        self.sources: dict[str, ColumnDataSource] = {}
        self._shape: Hashable = None
        self._target: Span | None = None

    def show(
        self,
        axes: tuple[Axis, Axis],
        dark: bool,
        draw: Callable[[figure, Colours], None],
        data: Mapping[str, Any],
        target: float | None = None,
    ) -> None:
        """`draw` adds glyphs for `self.sources`, which has the keys of `data`. `target` is a power."""
        if (axes, dark) != self._shape:
            colours = DARK if dark else LIGHT
            self.sources = {name: ColumnDataSource(columns) for name, columns in data.items()}
            plot = _blank_figure(*axes, colours)
            draw(plot, colours)
            self._target = None
            if target is not None:
                self._target = Span(location=100 * target, line_color=colours.text, line_dash=[6, 4])
                plot.add_layout(self._target)
            self._shape, self.pane.object = (axes, dark), plot
            return
        for name, columns in data.items():
            self.sources[name].data = columns
        if self._target is not None and target is not None:
            self._target.location = 100 * target

    def put_away(self) -> None:
        """Bokeh measures even a hidden figure at every layout, which slows the whole page."""
        if self._shape is not None:
            self._shape = self.pane.object = None

    def mark_design(self, plot: figure, colours: Colours) -> None:
        source = self.sources["here"]
        plot.scatter(
            "x", "y", source=source, size=14, color=colours.mark, line_color=colours.paper, line_width=2
        )


def _blank_figure(x: Axis, y: Axis, colours: Colours) -> figure:
    plot = figure(
        height=320,
        sizing_mode="stretch_width",
        tools="",
        toolbar_location=None,
        x_axis_type="log" if x.logarithmic else "linear",
        x_range=DataRange1d(range_padding=0.02),
        y_range=Range1d(0, 103) if y.after == "%" else DataRange1d(range_padding=0.02),
        background_fill_color=colours.paper,
        border_fill_color=colours.paper,
        outline_line_color=None,
        min_border_right=24,
    )
    # The browser works these out, and need not send them back at every move.
    plot.x_range.syncable = plot.y_range.syncable = plot.syncable = False
    for drawn, axis in ((plot.xaxis, x), (plot.yaxis, y)):
        drawn.axis_label = axis.label
        drawn.formatter = CustomJSTickFormatter(
            args={"before": axis.before, "after": axis.after}, code=_TICK_LABEL
        )
    if x.logarithmic:
        plot.xaxis.ticker = plot.xgrid.ticker = CustomJSTicker(major_code=_ROUND_TICKS)
    plot.xaxis.major_label_policy = NoOverlap(min_distance=8)
    plot.axis.axis_label_text_font = plot.axis.major_label_text_font = "system-ui"
    plot.axis.axis_label_text_color = plot.axis.major_label_text_color = colours.text
    plot.axis.axis_label_text_font_style = "normal"
    plot.axis.major_label_text_font_size = "12px"
    plot.axis.axis_line_color = plot.axis.major_tick_line_color = plot.axis.minor_tick_line_color = None
    plot.grid.grid_line_color = colours.grid
    return plot


def effect_axis(label: str, graded: bool) -> tuple[Axis, int]:
    """The axis for a gap, margin or error bar, and the factor that takes values to its unit."""
    return (Axis(f"{label} (score units)"), 1) if graded else (Axis(f"{label} (points)"), 100)


def legend(*entries: tuple[str, str]) -> str:
    """Each entry is a swatch's class in styles/text.css, and our own words. As text it wraps on a phone."""
    items = "".join(f'<li><span class="swatch {swatch}"></span>{words}</li>' for swatch, words in entries)
    return f'<ul class="legend">{items}</ul>'
