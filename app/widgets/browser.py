"""The page's ties to its browser: light or dark, the address bar, and a lost connection."""

from typing import Any

import param

from ..state.session import Session
from .component import Component


class Browser(Component):
    _esm = "browser.js"
    query = param.String()

    def __init__(self, session: Session) -> None:
        super().__init__(css_classes=["theme"])
        self._session = session

    def _handle_msg(self, data: Any) -> None:
        self._session.address = data["address"]
        if data["dark"] != self._session.dark:
            self._session.dark = data["dark"]
            self._session.refresh()
