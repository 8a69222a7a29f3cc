"""Power against cost, for the plan's mix and for the plain ones that it was chosen over."""

from bokeh.models import HoverTool
from bokeh.plotting import figure

from planner._planning.curves import CostLine, cost_lines
from planner._planning.plan import Plan
from planner._wording.numbers import counted, percent

from ..state.outcome import Outcome
from ..state.session import Paint, Session
from ..widgets.chart import POWER_AXIS, Axis, Chart, Colours, legend
from ..widgets.component import markup
from .base import PlanView

_COST_AXIS = Axis("Cost", logarithmic=True, before="$")
# Each line's class in styles/text.css, and its dashes: colour is never the only difference.
_LINES = {"first": [], "second": [9, 4], "third": [2, 3]}


class CostView(PlanView):
    title = "Cost"
    chart: Chart

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart, self._legend = Chart(), markup()
        self.arrange(self.chart.pane, self._legend)

    def excuse_for(self, outcome: Outcome) -> str:
        is_free = outcome.answer is not None and not outcome.answer.cost
        return (
            super().excuse_for(outcome)
            or "Enter a cost under “Costs” to see what more power costs." * is_free
        )

    def prepare_plan(self, plan: Plan) -> Paint:
        lines = dict(zip(_LINES, cost_lines(plan), strict=False))
        data: dict[str, dict[str, list[float]]] = {name: {"x": [], "y": []} for name in _LINES}
        data |= {
            name: {"x": line.cost.tolist(), "y": (100 * line.power).tolist()} for name, line in lines.items()
        }
        data["here"] = {"x": [plan.cost], "y": [100 * plan.power]}
        key = [("here", "This design"), *((name, _mix(line)) for name, line in lines.items())]
        key.append(("target", f"The {percent(plan.target_power, 6)} target"))

        def paint() -> None:
            self.chart.show((_COST_AXIS, POWER_AXIS), self.session.dark, self._draw, data, plan.target_power)
            self._legend.object = legend(*key)

        return paint

    def _draw(self, plot: figure, colours: Colours) -> None:
        drawn = [
            plot.line(
                "x", "y", source=self.chart.sources[name], color=colour, line_width=2.5, line_dash=dashes
            )
            for (name, dashes), colour in zip(
                _LINES.items(), (colours.line, colours.other, colours.text), strict=True
            )
        ]
        self.chart.mark_design(plot, colours)
        plot.add_tools(HoverTool(renderers=drawn, tooltips=[("Cost", "@x{$0,0}"), ("Power", "@y{0.0}%")]))


def _mix(line: CostLine) -> str:
    items = (
        "Independent items" if line.cluster_size == 1 else f"{counted(line.cluster_size, 'item')} a cluster"
    )
    return f"{items}, {counted(line.runs, 'run')} each"
