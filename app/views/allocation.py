"""How many items each stratum gets, to read and to hand to whoever labels."""

from planner._proposal.allocation_sheet import AllocationTable
from planner._wording.finding import Finding

from ..state.session import Session
from ..widgets.buttons import answer_in, table_buttons
from ..widgets.component import markup, stack, tag, text_table


class AllocationCard:
    def __init__(self, session: Session) -> None:
        self._session, self._table = session, markup()
        self.layout = stack(css="card allocation", visible=False)

    def show(self, found: Finding | None) -> None:
        self.layout.visible = found is not None
        if found is None:
            return
        if not self.layout.objects:  # a plan without strata never pays for the buttons
            buttons = table_buttons(
                self._session, "allocation", lambda outcome: AllocationTable(answer_in(outcome))
            )
            self.layout.extend([self._table, buttons])
        allocation = found.values["allocation"]
        self._table.object = (
            tag("h2", "Items to label") + text_table(allocation.rows) + tag("p", allocation.footnote, "help")
        )
