"""The page's ties to its browser: light or dark, the address bar, and Back."""

from typing import Any
from urllib.parse import parse_qs

import param

from ..state.link_reading import read_link
from ..state.links import query_of
from ..state.session import Session
from ..state.snapshot import Snapshot
from .component import Component


class Browser(Component):
    """Panel's Location rewrites the address at every change, and has no steps for Back to undo."""

    _esm = "browser.js"
    query = param.String()
    owns_page = param.Boolean(doc="False in a notebook, whose address and theme are its own.")

    def __init__(self, session: Session, owns_page: bool) -> None:
        super().__init__("theme", "button", owns_page=owns_page)
        self._session = session
        if owns_page:
            session.on_step.append(self._add_step)

    def follow(self) -> None:
        if self.owns_page:
            self.query = query_of(self._session.snapshot)

    def _add_step(self, before: Snapshot) -> None:
        self._send_msg({"before": query_of(before), "after": query_of(self._session.snapshot)})

    def _handle_msg(self, data: Any) -> None:
        if "returned_to" in data:
            self._session.show(*read_link(parse_qs(data["returned_to"], keep_blank_values=True)))
            return
        if self.owns_page:
            self._session.address = data["address"]
        if data["dark"] != self._session.dark:
            self._session.dark = data["dark"]
            self._session.refresh()
