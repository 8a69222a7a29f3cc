"""Where the noise comes from, and what doubling each part would buy."""

from planner._planning.curves import NoiseSource, noise_of
from planner._planning.plan import Plan, verdict_of
from planner._wording.names import LABELS
from planner._wording.numbers import chance, label, money
from planner._wording.prompts import prompt_share

from ..state.session import Paint, Session
from ..widgets.component import markup, table, tag
from .base import PlanView

_SOURCES = {
    "clusters": "Which clusters you happened to pick",
    "items": "Which items you happened to pick",
    "runs": "Chance from one run to the next",
    "prompts": "Which prompts you happened to write",
}
_DOUBLED = {
    "clusters": "Twice the clusters",
    "items": "Twice the items",
    "runs": "Twice the runs",
    "prompts": "Twice the prompts",
}


class NoiseView(PlanView):
    title = "Noise"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._text = markup()
        self.arrange(self._text)

    def prepare_plan(self, plan: Plan) -> Paint:
        noise = noise_of(plan)
        price = f", for {money(plan.cost)}" if plan.cost else ""
        notes = [f"As it is, the design has {chance(noise.power)} power{price}."]
        notes += [each.text(LABELS) for each in verdict_of(plan).details if each.sentence is prompt_share]
        if plan.judged is not None:
            notes.append("Twice the items means twice the labels, and twice the judged items.")
        if plan.test not in ("t", "normal"):
            notes.append("All these figures are for the t test, which repeated runs need.")
        if noise.assumed:
            notes.append(f"The share from runs is assumed: give the {label(noise.assumed)} for your own.")
        header = ("Source", "Share of the noise", "With", "Power", *["Cost"] * bool(plan.cost))
        html = (
            tag("h2", "Where the noise comes from")
            + table(header, [_row(each) for each in noise.sources])
            + tag("p", " ".join(notes), "help")
        )
        return lambda: setattr(self._text, "object", html)


def _row(source: NoiseSource) -> list[str]:
    bar = f'<span class="bar"><span style="width:{source.share:.1%}"></span></span>'
    return [
        tag("td", _SOURCES[source.name]),
        f'<td class="share">{bar}{source.share:.0%}</td>',
        tag("td", _DOUBLED[source.name]),
        tag("td", chance(source.power_if_doubled), "figure"),
        tag("td", money(source.cost_if_doubled)) if source.cost_if_doubled else "",
    ]
