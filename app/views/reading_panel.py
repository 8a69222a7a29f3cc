"""How the files were read, and the means to read them differently."""

from collections.abc import Callable
from dataclasses import replace

from planner._reading import READ_OPTIONS
from planner._wording.names import LABELS

from ..state.outcome import explain
from ..state.reading import Reading, Request
from ..widgets.component import Announcement, markup, stack, tag
from ..widgets.controls import Control, Edit, Section, choice
from ..widgets.form import Form

_ROLES = ("baseline", "candidate")


class ReadingPanel:
    def __init__(self, on_request: Callable[[Request], None]) -> None:
        self._on_request, self._reading, self._request = on_request, Reading(Request()), Request()
        self._problem, self._account, self._form = Announcement(), markup(), Form(self._edit, "pair")
        self.layout = stack(self._problem, self._account, self._form, visible=False)

    def show(self, reading: Reading | None, request: Request) -> None:
        self.layout.visible = reading is not None
        if reading is None:
            return
        self._reading, self._request = reading, request
        self._problem.say(tag("p", explain(reading.error), "problem") if reading.error else "")
        self._account.object = tag("pre", str(reading.results)) if reading.results else ""
        systems = {name: name for name in reading.results.models} if reading.results else {}
        pair = [
            choice(role, role.capitalize(), systems, name)
            for role, name in zip(_ROLES, reading.pair, strict=False)
        ]
        options = [
            Control(name, LABELS.lead(name), "text", help, request.options.get(name, ""))
            for name, help in READ_OPTIONS.items()
        ]
        self._form.draw([Section("", pair), Section("Read the files differently", options, True)])

    def _edit(self, edit: Edit) -> None:
        request = self._request
        if edit.name in READ_OPTIONS:
            self._on_request(replace(request, options={**request.options, edit.name: edit.text}))
        elif pair := self._reading.pair:
            place = _ROLES.index(edit.name)
            other = pair[place] if pair[1 - place] == edit.text else pair[1 - place]
            self._on_request(replace(request, pair=(other, edit.text) if place else (edit.text, other)))
