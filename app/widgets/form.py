"""A form in the page. It is one component, because a slider must repaint before a dozen widgets could."""

from collections.abc import Callable, Sequence
from typing import Any

import param

from .component import Component
from .controls import Edit, Section, to_json


class Form(Component):
    _esm = "form.js"
    spec = param.String(to_json([], 0))
    dims_answer = param.Boolean(doc="Whether the answer is out of date while an edit is being worked on.")

    def __init__(self, on_edit: Callable[[Edit], None], css_class: str, dims_answer: bool = False) -> None:
        super().__init__(css_class, "form", dims_answer=dims_answer)
        self._on_edit = on_edit
        self.edits_seen = 0

    def draw(self, sections: Sequence[Section], edits_seen: int | None = None) -> None:
        """`edits_seen` is its value when the sections' contents were settled. Later edits are not undone."""
        self.spec = to_json(sections, self.edits_seen if edits_seen is None else edits_seen)

    def _handle_msg(self, data: Any) -> None:
        self.edits_seen = data["count"]
        self._on_edit(Edit(data["name"], data.get("text", ""), data.get("value"), data.get("waive")))
