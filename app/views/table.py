"""Build a table around the plan, then copy it or download it."""

from planner._proposal.exporting import as_html
from planner._proposal.tables import Table
from planner._wording.names import LABELS

from ..state.outcome import Outcome
from ..state.session import Paint, Session
from ..widgets.buttons import table_buttons
from ..widgets.component import markup
from ..widgets.controls import Edit
from ..widgets.form import Form
from .base import AnswerView, SlowPart
from .table_form import TableForm


class TableView(AnswerView):
    title = "Table"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._form, self._preview = Form(self._edit, "builder"), markup(css="prose sheet")
        self._part = SlowPart(session, self._preview, table_buttons(session, "table", self._table))
        self.arrange(self._form, self._part.layout)

    def _fitted(self, outcome: Outcome) -> TableForm:
        return TableForm(self.session.snapshot.table, outcome)

    def _table(self, outcome: Outcome) -> Table:
        return self._fitted(outcome).table()

    def _edit(self, edit: Edit) -> None:
        session = self.session
        if not self.excuse_for(session.outcome):
            session.show(session.snapshot._replace(table=self._fitted(session.outcome).edited(edit)))

    def prepare_body(self, outcome: Outcome) -> Paint:
        def paint() -> None:
            form = self._fitted(outcome)
            self._form.draw(form.sections())
            self._part.update(lambda: as_html(form.table(), LABELS), self._show)

        return paint

    def _show(self, html: str) -> None:
        self._preview.object = html
