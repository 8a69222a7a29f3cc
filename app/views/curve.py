"""The first chart: power, or an error bar, along the quantity that the question is about."""

from bokeh.models import HoverTool
from bokeh.plotting import figure

from planner._catalog import INPUTS
from planner._planning.curves import curve_of
from planner._planning.plan import power_in
from planner._wording.numbers import percent

from ..state.outcome import Outcome
from ..state.session import Paint, Session
from ..widgets.chart import POWER_AXIS, Axis, Chart, Colours, effect_axis, legend
from ..widgets.component import markup
from .base import AnswerView


class CurveView(AnswerView):
    title = "Curve"
    chart: Chart

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart, self._legend = Chart(), markup()
        self.arrange(self.chart.pane, self._legend)

    def prepare_body(self, outcome: Outcome) -> Paint:
        answer, is_ceiling = outcome.centre, outcome.answer is None
        curve, graded = curve_of(answer, is_ceiling), outcome.draft.graded
        target = None if power_in(answer) is None else answer.target_power
        y_axis, y_unit = effect_axis("Error bar, each way", graded) if target is None else (POWER_AXIS, 100)
        x_axis, x_unit = Axis(INPUTS[curve.axis].label, logarithmic=True), 1
        if curve.axis == "gap":
            x_axis, x_unit = effect_axis("Gap", graded)
        heights = {"y": curve.y, "low": curve.low, "high": curve.high}
        data = {
            "curve": {"x": x_unit * curve.x} | {name: y_unit * values for name, values in heights.items()},
            "here": {"x": [x_unit * curve.here[0]], "y": [y_unit * curve.here[1]]},
        }
        key = [("here", "As near as it comes" if is_ceiling else "This design")]
        if target is not None:
            key.append(("target", f"The {percent(target, 6)} target"))
        if (curve.low != curve.high).any():
            key.append(("band", "The usual range of what is assumed"))

        def draw(plot: figure, colours: Colours) -> None:
            source = self.chart.sources["curve"]
            plot.varea("x", "low", "high", source=source, color=colours.line, alpha=0.18)
            line = plot.line("x", "y", source=source, color=colours.line, line_width=2.5)
            self.chart.mark_design(plot, colours)
            tips = [
                (x_axis.label, "@x{0,0.[00]}"),
                (y_axis.label, "@y{0,0.[0]}%" if target else "@y{0,0.[00]}"),
            ]
            plot.add_tools(HoverTool(renderers=[line], tooltips=tips, mode="vline"))

        def paint() -> None:
            self.chart.show((x_axis, y_axis), self.session.dark, draw, data, target)
            self._legend.object = legend(*key)

        return paint
