"""A plan's batches, as a table and a picture."""

from bokeh.plotting import figure

from planner._wording.finding import Finding
from planner._wording.looks import about_z, schedule_header, schedule_rows

from ..widgets.chart import Axis, Chart, Colours, legend
from ..widgets.component import markup, stack, table, tag

_KEY = legend(("first", "Above: stop, it is shown"), ("second", "Below: give up"))


class Schedule:
    def __init__(self) -> None:
        self.layout, self._chart, self._table = stack(visible=False), Chart(), markup(css="sheet")

    def show(self, schedule: Finding | None, dark: bool) -> None:
        self.layout.visible = schedule is not None
        if schedule is None:
            self._chart.put_away()
            return
        if not self.layout.objects:  # a plan with one batch never pays for the chart
            self.layout.extend([self._table, self._chart.pane, markup(_KEY)])
        batches, margin = schedule.values["batches"], schedule.values["margin"]
        rows = [[tag("td", cell) for cell in cells] for cells, _ in schedule_rows(batches)]
        self._table.object = table(schedule_header(margin), rows) + tag("p", about_z(margin), "basis")
        columns = {
            name: [getattr(batch, name) for batch in batches] for name in ("items", "success_z", "futility_z")
        }
        self._chart.show((Axis("Items labelled"), Axis("z")), dark, self._draw, {"bounds": columns})

    def _draw(self, plot: figure, colours: Colours) -> None:
        source, plot.height = self._chart.sources["bounds"], 220
        plot.varea("items", "futility_z", "success_z", source=source, color=colours.text, alpha=0.1)
        for name, colour, dashes in (
            ("success_z", colours.line, "solid"),
            ("futility_z", colours.other, "dashed"),
        ):
            plot.line("items", name, source=source, color=colour, line_width=2.5, line_dash=dashes)
            plot.scatter("items", name, source=source, color=colour, size=7)
