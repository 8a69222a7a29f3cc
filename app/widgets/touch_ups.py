"""What Panel's tabs, downloads and file drop lack: the keyboard, names for screen readers, and folders."""

from .component import Component


class TouchUps(Component):
    _esm = "touch_ups.js"

    def __init__(self) -> None:
        super().__init__("touch-ups")
