"""Build a table around the plan, then copy it or download it."""

from planner._planning.plan import Interval, Plan
from planner._proposal.exporting import TABLE_FORMATS, as_file, as_html
from planner._proposal.tables import Table
from planner._wording.names import LABELS

from ..state.session import Paint, Session
from ..widgets.buttons import Buttons, Copy, Download
from ..widgets.component import markup
from ..widgets.controls import Edit
from ..widgets.form import Form
from .base import AnswerView, SlowPart
from .table_form import TableChoices


class TableView(AnswerView):
    title = "Table"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._choices = TableChoices()
        self._form, self._preview = Form(self._edit, "builder"), markup()
        copy = Copy(
            "Copy the table",
            lambda answer: as_file(self._table(answer), ".md", LABELS).decode(),
            lambda answer: as_html(self._table(answer), LABELS),
        )
        downloads = (self._download(suffix, name) for suffix, name in TABLE_FORMATS.items())
        self._part = SlowPart(session, self._preview, Buttons(session, copy, *downloads))
        self.arrange(self._form, self._part.layout)

    def _table(self, answer: Plan | Interval) -> Table:
        return self._choices.fitted_to(answer).table(answer)

    def _download(self, suffix: str, name: str) -> Download:
        return Download(name, f"table{suffix}", lambda answer: as_file(self._table(answer), suffix, LABELS))

    def _edit(self, edit: Edit) -> None:
        self._choices = self._choices.edited(edit)
        self.session.refresh()

    def prepare_body(self, answer: Plan | Interval) -> Paint:
        def paint() -> None:
            self._choices = choices = self._choices.fitted_to(answer)
            self._form.draw(choices.sections(answer))
            self._part.update(lambda: as_html(choices.table(answer), LABELS), self._show)

        return paint

    def _show(self, html: str) -> None:
        self._preview.object = html
