"""What can be downloaded of a comparison or an audit."""

from collections.abc import Callable
from typing import Any

import panel as pn

from planner._analysis.auditing.audit import ITEM_FORMATS, Audit, items_file
from planner._analysis.comparison import Comparison
from planner._errors import InputError
from planner._proposal.exporting import REPORT_FORMATS
from planner._proposal.reports import render_report
from planner._wording.names import LABELS, Names

from ..state.session import Session
from ..widgets.buttons import Download, button_row, table_buttons
from ..widgets.component import stack


class RunFiles:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._result: Comparison | Audit | None = None
        self._memos, self._audit = self._row("memo", REPORT_FORMATS, render_report), stack()
        self._items = self._row("item table", ITEM_FORMATS, items_file)
        self.layout = stack(self._memos, self._items, self._audit)

    def show(self, result: Comparison | Audit | None) -> None:
        self._result = result
        self._memos.visible, self._audit.visible = isinstance(result, Comparison), isinstance(result, Audit)
        self._items.visible = isinstance(result, Audit) and not result.item_table.empty
        if self._audit.visible and not self._audit.objects:
            tables = table_buttons(self._session, "audit", lambda _: self._on_show())
            self._audit.extend([self._row("audit report", REPORT_FORMATS, render_report), tables])

    def _on_show(self) -> Comparison | Audit:
        if self._result is None:
            raise InputError("There is no result yet.")
        return self._result

    def _row(
        self, what: str, formats: dict[str, str], render: Callable[[Any, str, Names], bytes]
    ) -> pn.Column:
        def download(suffix: str, name: str) -> Download:
            file = what.replace(" ", "-") + suffix
            return Download(
                self._session, f"{name} {what}", file, lambda _: render(self._on_show(), suffix, LABELS)
            )

        return button_row(*(download(suffix, name) for suffix, name in formats.items()))
