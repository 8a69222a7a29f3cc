"""The strip that picks a view."""

from collections.abc import Callable
from typing import Any

import param

from .component import Component


class Tabs(Component):
    _esm = "tabs.js"
    titles = param.List()
    active = param.String()

    def __init__(self, on_pick: Callable[[str], None]) -> None:
        super().__init__(css_classes=["tabs"])
        self._on_pick = on_pick

    def _handle_msg(self, data: Any) -> None:
        self._on_pick(data)
