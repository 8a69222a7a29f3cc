"""A map of power over items and gap."""

from typing import Any

import numpy as np
from bokeh.models import ColorBar, CustomJSTickFormatter, HoverTool, LinearColorMapper
from bokeh.palettes import Cividis256
from bokeh.plotting import figure

from planner._catalog import INPUTS
from planner._engine.elementwise import Floats
from planner._planning.curves import PowerMap, power_map
from planner._planning.plan import Plan, study_of
from planner._wording.numbers import percent

from ..state.session import Paint, Session
from ..widgets.chart import Axis, Chart, Colours, effect_axis, legend
from ..widgets.component import markup, tag
from .base import PlanView, SlowPart


class MapView(PlanView):
    title = "Map"
    chart: Chart

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart, self._legend = Chart(), markup()
        self._part = SlowPart(session, self.chart.pane, self._legend)
        self.arrange(self._part.layout)

    def prepare_plan(self, plan: Plan) -> Paint:
        return lambda: self._part.update(lambda: power_map(plan), lambda found: self._show(plan, found))

    def _show(self, plan: Plan, found: PowerMap) -> None:
        y_axis, unit = effect_axis(INPUTS[found.axis].label, study_of(plan).graded)
        data = {
            "cells": _cells(found.items, unit * found.effects, 100 * found.power),
            "contour": {"x": found.contour, "y": unit * found.effects},
            "here": {"x": [plan.items], "y": [unit * getattr(plan, found.axis)]},
        }

        def draw(plot: figure, colours: Colours) -> None:
            sources, shades = self.chart.sources, LinearColorMapper(Cividis256, low=0, high=100)
            shade = {"field": "power", "transform": shades}
            cells = plot.quad("left", "right", "top", "bottom", source=sources["cells"], color=shade)
            for colour, width in (("white", 5), ("black", 2)):  # shows on any shade
                plot.line("x", "y", source=sources["contour"], color=colour, line_width=width)
            self.chart.mark_design(plot, colours._replace(paper="white"))
            tips = [("Items", "@x{0,0}"), (y_axis.label, "@y{0,0.[00]}"), ("Power", "@power{0}%")]
            plot.add_tools(HoverTool(renderers=[cells], tooltips=tips))
            scale = ColorBar(color_mapper=shades, width=10, padding=4, background_fill_alpha=0)
            scale.update(major_label_text_color=colours.text, major_tick_line_color=None)
            scale.formatter = CustomJSTickFormatter(code="return `${tick}%`")
            plot.add_layout(scale, "right")

        self.chart.show((Axis("Items", logarithmic=True), y_axis), self.session.dark, draw, data)
        key = legend(
            ("here", "This design"), ("contour", f"Where power reaches {percent(plan.target_power, 6)}")
        )
        blank = f" A {found.axis} that the other inputs rule out is left off." * bool(
            np.isnan(found.power).any()
        )
        self._legend.object = key + tag("p", f"The lighter the colour, the higher the power.{blank}", "help")


def _cells(items: Floats, effects: Floats, power: Floats) -> dict[str, Any]:
    row, column = np.nonzero(~np.isnan(power))
    across, up = np.exp(_edges(np.log(items))), _edges(effects)
    columns = {
        "left": across[column],
        "right": across[column + 1],
        "bottom": up[row],
        "top": up[row + 1],
        "x": items[column],
        "y": effects[row],
        "power": power[row, column],
    }
    return {name: values.astype(np.float32) for name, values in columns.items()}


def _edges(centres: Floats) -> Floats:
    padded = np.pad(centres, 1, "reflect", reflect_type="odd")
    return (padded[:-1] + padded[1:]) / 2
