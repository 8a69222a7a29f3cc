"""Build a table around the plan, then copy it or download it."""

from planner._planning.answers import Interval, Plan
from planner._proposal.sheet import TABLE_FORMATS
from planner._proposal.tables import Table

from .buttons import Buttons, Copy, Download
from .component import markup
from .controls import Edit
from .form import Form
from .session import Paint, Session
from .table_choices import TableChoices
from .view import AnswerView, SlowPart


class TableView(AnswerView):
    title = "Table"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._choices = TableChoices()
        self._form, self._preview = Form(self._edit, "builder"), markup()
        copy = Copy(
            "Copy the table",
            lambda answer: self._table(answer)._render(".md").decode(),
            lambda answer: self._table(answer)._html_fragment(),
        )
        downloads = (self._download(suffix, name) for suffix, name in TABLE_FORMATS.items())
        self._part = SlowPart(session, self._preview, Buttons(session, copy, *downloads))
        self.arrange(self._form, self._part.layout)

    def _table(self, answer: Plan | Interval) -> Table:
        return self._choices.fitted_to(answer).table(answer)

    def _download(self, suffix: str, name: str) -> Download:
        return Download(name, f"table{suffix}", lambda answer: self._table(answer)._render(suffix))

    def _edit(self, edit: Edit) -> None:
        self._choices = self._choices.edited(edit)
        self.session.refresh()

    def prepare_body(self, answer: Plan | Interval) -> Paint:
        def paint() -> None:
            self._choices = choices = self._choices.fitted_to(answer)
            self._form.draw(choices.sections(answer))
            self._part.update(lambda: choices.table(answer)._html_fragment(), self._show)

        return paint

    def _show(self, html: str) -> None:
        self._preview.object = html
